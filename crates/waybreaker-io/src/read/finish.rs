//! The options that apply to a level whatever its format: scale, costs and radius.

use std::collections::BTreeSet;

use waybreaker::{Board, Cell, Direction, Map, Pos};

use crate::cells::{oddities, radius};
use crate::{Distance, Format, Frame, Level, ReadError, ReadOptions};

/// Applies the options to a level that has just been read.
pub(super) fn level(
    level: &mut Level,
    format: Format,
    options: &ReadOptions,
) -> Result<(), ReadError> {
    level.notes.extend(idle_options(format, level.frame.is_some(), options));
    level.frame = level.frame.or_else(|| options.resolution.map(Frame::at_origin));
    let metres_per_cell = level.frame.map(|frame| frame.resolution);
    board(&mut level.board, metres_per_cell, options, &mut level.notes)?;
    if matches!(format, Format::Image | Format::LineMaze) {
        mark_openings(level);
    }
    Ok(())
}

/// Applies the costs and the radius, and notes any odd tiles.
pub(super) fn board(
    board: &mut Board,
    metres_per_cell: Option<f64>,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(), ReadError> {
    notes.extend_from_slice(&options.legend().notes);
    if let Some(costs) = &options.costs {
        let costs = costs.grid().nodata(options.nodata);
        notes.extend(costs.apply_costs(board)?.map(|rounding| rounding.to_string()));
        notes
            .extend(options.wall_costs.is_none().then(|| costs.unused_costs(&board.map)).flatten());
    }
    if let Some(costs) = &options.wall_costs {
        notes.extend(
            costs
                .grid()
                .nodata(options.nodata)
                .apply_wall_costs(board)?
                .map(|rounding| rounding.to_string()),
        );
    }
    if board.map.has_tiles() {
        notes.extend(oddities::notes(board));
    }
    if let Some((at, tile)) = options.radius.and_then(|_| board.map.tiles().next()) {
        return Err(ReadError::malformed(format!(
            "a radius does not take tiles, such as {tile} at {at}"
        )));
    }
    let radius = match (options.radius, metres_per_cell) {
        (None, _) => return Ok(()),
        (Some(Distance::Cells(cells)), _) => cells,
        (Some(Distance::Metres(metres)), Some(side)) => metres / side,
        (Some(Distance::Metres(_)), None) => {
            let message = "the radius is in metres, but the map has no scale; give `--resolution`";
            return Err(ReadError::malformed(message));
        }
    };
    let closed = radius::thicken_walls(&mut board.map, radius);
    let cells = |count: f64| format!("{count} cell{}", if count == 1.0 { "" } else { "s" });
    let (radius, closed) = (cells((radius * 1e3).round() / 1e3), cells(closed as f64));
    if let Some(start) = board.starts.iter().find(|&&at| board.map.cell(at) != Cell::Floor) {
        let message = format!("the start at {start} is within the radius ({radius}) of a wall");
        return Err(ReadError::malformed(message));
    }
    notes.push(format!(
        "floor within the radius ({radius}) of a wall or of bedrock was closed: {closed}"
    ));
    Ok(())
}

/// A note for each option that was given but has no bearing on this format.
pub(super) fn idle_options(
    format: Format,
    has_frame: bool,
    options: &ReadOptions,
) -> impl Iterator<Item = String> {
    use Format::{
        Csv, Esri, Image, Json, Judge, Matrix, Npy, Npz, Ros, Slc, Sokoban, Text, Workbook,
    };
    let has_numbers = matches!(format, Matrix | Csv | Json | Npy | Npz | Workbook | Esri);
    let has_costs = has_numbers || options.costs.is_some() || options.wall_costs.is_some();
    let idle = [
        ("encoding", options.encoding.is_some() && matches!(format, Image | Npy | Npz | Workbook)),
        ("value for no data", options.nodata.is_some() && !has_costs),
        ("threshold", options.threshold.is_some() && format != Image),
        ("inversion", options.invert && format != Image),
        ("cropping", options.crop && format != Image),
        (
            "cell size",
            options.cell_size.is_some() && !matches!(format, Image | Ros | Text | Matrix),
        ),
        ("choice for unknown cells", options.unknown.is_some() && format != Ros),
        ("resolution", options.resolution.is_some() && has_frame && format != Image),
        ("choice of labels", options.labels.is_some() && !matches!(format, Csv | Workbook)),
        ("choice of numbers", options.numbers.is_some() && !has_numbers),
        ("legend", options.legend.is_some() && matches!(format, Sokoban | Slc | Ros | Judge(_))),
    ];
    let note = move |(option, _)| format!("the {option} does not apply to the {format} format");
    idle.into_iter().filter(|&(_, is_idle)| is_idle).map(note)
}

/// Gives a drawn maze with two openings and no marks a start in one and a goal in the other.
fn mark_openings(level: &mut Level) {
    let board = &level.board;
    if !(board.starts.is_empty() && board.goals.is_empty() && board.targets.is_empty()) {
        return;
    }
    let mut openings = level.openings();
    if openings.len() > 2 {
        let real = openings.into_iter().filter(|opening| leads_in(&board.map, opening.middle));
        openings = real.take(3).collect();
    }
    if let [start, goal] = openings[..] {
        let (start, goal) = (start.middle, goal.middle);
        (level.board.starts, level.board.goals) = (vec![start], vec![goal]);
        level.has_guessed_ends = true;
        level.notes.push(format!(
            "the border's two openings are the start ({start}) and the goal ({goal})"
        ));
    }
}

/// Whether floor joins a cell of the border to one within it, as it does not from a mere nick.
fn leads_in(map: &Map, from: Pos) -> bool {
    let (mut seen, mut stack) = (BTreeSet::from([from]), vec![from]);
    while let Some(at) = stack.pop() {
        let next = Direction::STRAIGHT.map(|way| at.step(way)).into_iter();
        let floor = next.filter(|&it| map.cell(it) == Cell::Floor);
        if floor.clone().any(|it| !map.is_border(it)) {
            return true;
        }
        stack.extend(floor.filter(|&it| seen.insert(it)));
    }
    false
}
