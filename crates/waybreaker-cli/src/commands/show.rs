//! `waybreaker show`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::json;
use waybreaker::{Board, Cell, Goal, Pos, Query, Rules};
use waybreaker_draw::{Picture, Scene};
use waybreaker_io::{Format, Level, printable, write};

use crate::exit::Exit;
use crate::input::{Loaded, MapArgs, Opened};
use crate::output::{self, OutFile};
use crate::words;

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Npy,
    Picture(Picture),
}

const KINDS: [(&str, Kind); 4] = [
    ("txt", Kind::Text),
    ("npy", Kind::Npy),
    ("svg", Kind::Picture(Picture::Svg)),
    ("png", Kind::Picture(Picture::Png)),
];

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON object for each level, not a picture
    #[arg(long)]
    json: bool,
    /// Also convert to a text map (.txt) or a matrix (.npy), or draw a .svg or a .png
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let loaded = self.map.load()?;
        let file =
            self.out.as_deref().map(|path| OutFile::new(path, &loaded.inputs)).transpose()?;
        let levels = &loaded.document.levels;
        if loaded.level.is_none() && levels.len() > 1 && levels.iter().any(Result::is_ok) {
            return self.show_pack(&loaded, file);
        }
        let queries = loaded.document.scenario.as_ref().map(|scenario| {
            let bad = scenario.queries.iter().filter(|query| query.is_err()).count();
            let path = printable(&scenario.map_path);
            format!(
                "Queries on {path}: {}, of which {bad} can't be asked\n",
                scenario.queries.len()
            )
        });
        let index = loaded.level.map_or(0, |number| number.get() - 1);
        let opened = loaded.pick()?;
        if let Some(file) = file {
            file.write_bytes(
                &convert(&[&opened.level], file.kind(&KINDS)?).with_context(|| opened.name())?,
            )?;
        }
        if self.json {
            output::print_json(&report(&opened.level, opened.format, index))?;
        } else {
            output::print(|out| describe(out, &opened, &queries.unwrap_or_default()))?;
        }
        Ok(Exit::Success)
    }

    /// A line for each level. A bad one is an error that leaves the rest listed, but not converted.
    fn show_pack(&self, loaded: &Loaded, file: Option<OutFile>) -> Result<Exit> {
        let (name, format, all) = (&loaded.name, loaded.document.format, &loaded.document.levels);
        let mut levels = Vec::new();
        for (index, level) in all.iter().enumerate() {
            match level {
                Ok(level) => levels.push((index, level)),
                Err(error) => output::remark(format_args!(
                    "error: {name}, level {} of {}: {error}",
                    index + 1,
                    all.len()
                )),
            }
        }
        let is_sound = levels.len() == all.len();
        match file {
            Some(_) if !is_sound => bail!("nothing was written, since a level is bad"),
            Some(file) => {
                let levels: Vec<_> = levels.iter().map(|&(_, level)| level).collect();
                file.write_bytes(
                    &convert(&levels, file.kind(&KINDS)?).with_context(|| name.clone())?,
                )?;
            }
            None => {}
        }
        output::print(|out| {
            if self.json {
                return levels.iter().try_for_each(|&(index, level)| {
                    output::json_line(&mut *out, &report(level, format, index))
                });
            }
            writeln!(
                out,
                "{}: read as {format}, {} levels; --level N shows one",
                printable(name),
                all.len()
            )?;
            levels.iter().try_for_each(|&(index, Level { board, title, .. })| {
                let title = title
                    .as_deref()
                    .map(|title| format!(" ({})", printable(title)))
                    .unwrap_or_default();
                writeln!(
                    out,
                    "{}{title}: {}×{}, {}",
                    index + 1,
                    board.map.rows(),
                    board.map.cols(),
                    counts(board)
                )
            })
        })?;
        Ok(if is_sound { Exit::Success } else { Exit::BadInput })
    }
}

/// One level or several as the bytes of a file.
fn convert(levels: &[&Level], kind: Kind) -> Result<Vec<u8>> {
    let bytes = match (kind, levels) {
        (Kind::Picture(picture), [level]) => {
            let query = marks(&level.board);
            let scene = Scene::new(&level.board.map, &query).title(level.title.as_deref());
            return Ok(waybreaker_draw::route_picture(&scene, picture)?);
        }
        (Kind::Picture(_), _) => bail!("a picture holds one level: pick it with --level N"),
        (Kind::Text, _) => {
            let texts: Result<Vec<_>, _> = levels.iter().map(|level| write::text(level)).collect();
            texts?.join("\n").into_bytes()
        }
        (Kind::Npy, [level]) => write::npy(&level.board)?,
        (Kind::Npy, _) => {
            let (first, mut bytes) = (&levels[0].board.map, Vec::new());
            let shape = [levels.len(), first.rows() as usize, first.cols() as usize];
            write::npy_stack(&mut bytes, shape, levels.iter().map(|level| &level.board))?;
            bytes
        }
    };
    if let Some(frame) = levels[0].frame {
        let side = frame.resolution;
        output::remark(format_args!(
            "note: the file has the cells but not their place in metres; --resolution {side} restores the scale"
        ));
    }
    if levels[0].rules != Rules::default() {
        output::remark(
            "note: the file has the map but not its format's rules, such as a budget of breaks",
        );
    }
    Ok(bytes)
}

/// The query that a board's marks ask, however incomplete.
fn marks(board: &Board) -> Query {
    Query::from_any(
        board.starts.clone(),
        board.goal().unwrap_or_else(|_| Goal::Cells(board.goals.clone())),
    )
}

/// "40 floor, 12 walls, 0 bedrock, 2 rocks".
fn counts(board: &Board) -> String {
    let [floor, walls, bedrock, rocks] = cell_counts(board);
    format!(
        "{floor} floor, {}, {bedrock} bedrock, {}",
        words::many(walls, "wall"),
        words::many(rocks, "rock")
    )
}

fn cell_counts(board: &Board) -> [usize; 4] {
    [Cell::Floor, Cell::Wall, Cell::Bedrock, Cell::Rock].map(|kind| board.map.count(kind))
}

/// The least and the greatest entry cost of floor, if any is not 1.
fn cost_range(Board { map, .. }: &Board) -> Option<[f64; 2]> {
    let is_floor = |&at: &Pos| matches!(map.cell(at), Cell::Floor | Cell::Rock);
    let costs = || map.positions().filter(is_floor).map(|at| map.entry_cost(at));
    map.is_weighted().then(|| Some([costs().min()?.to_f64(), costs().max()?.to_f64()])).flatten()
}

fn describe(out: &mut dyn Write, opened: &Opened, queries: &str) -> io::Result<()> {
    let (level, board) = (&opened.level, &opened.level.board);
    writeln!(out, "{}{queries}Cells: {}", opened.heading(), counts(board))?;
    if let Some([least, most]) = cost_range(board) {
        writeln!(out, "Entry costs: {least} to {most}")?;
    }
    if let Some(frame) = level.frame {
        let ([x, y], side, yaw) = (frame.origin, frame.resolution, frame.yaw);
        writeln!(
            out,
            "Scale: {side} m a cell, with the bottom left corner at {x}m,{y}m and a yaw of {yaw}"
        )?;
    }
    for (name, cells) in
        [("Starts", &board.starts), ("Goals", &board.goals), ("Targets", &board.targets)]
    {
        if !cells.is_empty() {
            writeln!(out, "{name}: {}", words::list(cells))?;
        }
    }
    if board.to_exit {
        writeln!(out, "Goal: any exit")?;
    }
    if let Some(budget) = level.rules.breaks {
        writeln!(out, "Breaks allowed: {budget}")?;
    }
    let openings = level.openings();
    let listed = words::list(openings.iter().map(|opening| match opening.cells {
        1 => opening.middle.to_string(),
        cells => format!("{cells} cells around {}", opening.middle),
    }));
    writeln!(
        out,
        "Openings in the border: {}",
        if openings.is_empty() { "none" } else { &listed }
    )?;
    let query = marks(board);
    write!(
        out,
        "\n{}",
        waybreaker_draw::route_text(&Scene::new(&board.map, &query), output::screen())
    )
}

fn report(level: &Level, format: Format, index: usize) -> serde_json::Value {
    let board = &level.board;
    let pair = |at: &Pos| [at.row, at.col];
    let pairs = |cells: &[Pos]| cells.iter().map(pair).collect::<Vec<_>>();
    let [floor, walls, bedrock, rocks] = cell_counts(board);
    let openings = level.openings().into_iter();
    let openings =
        openings.map(|opening| json!({"middle": pair(&opening.middle), "cells": opening.cells}));
    json!({
        "format": format.name(),
        "index": index,
        "title": level.title,
        "rows": board.map.rows(),
        "cols": board.map.cols(),
        "floor": floor,
        "walls": walls,
        "bedrock": bedrock,
        "rocks": rocks,
        "costs": cost_range(board),
        "starts": pairs(&board.starts),
        "goals": pairs(&board.goals),
        "targets": pairs(&board.targets),
        "openings": openings.collect::<Vec<_>>(),
        "frame": level.frame.map(|frame| json!({"resolution": frame.resolution, "origin": frame.origin, "yaw": frame.yaw})),
        "notes": level.notes,
    })
}
