//! Families of maps. In each, the top left and the bottom right corner are free floor.
//!
//! ```
//! let map = waybreaker_gen::maps::serpentine(5, 4)?;
//! assert_eq!(waybreaker::Board::new(map), "..../###./..../.###/....".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every function fails only for a size that [`Map::check_size`] refuses.

use waybreaker::{Cell, Direction, Map, MapError, Pos};

use crate::dice::Dice;

/// Each cell is a wall with the chance `walls`.
pub fn noise(rows: usize, cols: usize, walls: f64, seed: u64) -> Result<Map, MapError> {
    let mut dice = Dice::new(seed);
    paint(rows, cols, |_| wall_if(dice.chance(walls)))
}

/// Each cell is a wall with the chance `walls`, and each other cell a rock with the chance `rocks`.
pub fn rubble(
    rows: usize,
    cols: usize,
    walls: f64,
    rocks: f64,
    seed: u64,
) -> Result<Map, MapError> {
    let mut dice = Dice::new(seed);
    paint(rows, cols, |_| match wall_if(dice.chance(walls)) {
        Cell::Floor if dice.chance(rocks) => Cell::Rock,
        cell => cell,
    })
}

/// One corridor that winds through every other row.
pub fn serpentine(rows: usize, cols: usize) -> Result<Map, MapError> {
    paint(rows, cols, |at| {
        let gap = if at.row % 4 == 1 { cols - 1 } else { 0 };
        wall_if(at.row % 2 == 1 && at.row as usize + 1 < rows && at.col as usize != gap)
    })
}

/// Long winding passages, with one way between any two crossings.
pub fn maze(rows: usize, cols: usize, seed: u64) -> Result<Map, MapError> {
    let (mut map, mut dice) = (paint(rows, cols, |_| Cell::Wall)?, Dice::new(seed));
    // Crossings lie on even rows and columns, and the far corner may not be one.
    let corner = far_corner(&map);
    map.set(corner, Cell::Wall)?;
    map.set((0, 0), Cell::Floor)?;
    let (mut trail, mut ways) = (vec![Pos::default()], Vec::new());
    while let Some(&at) = trail.last() {
        let leads_on = |&way: &Direction| map.cell(at.step(way).step(way)) == Cell::Wall;
        ways.clear();
        ways.extend(Direction::STRAIGHT.into_iter().filter(leads_on));
        if ways.is_empty() {
            trail.pop();
        } else {
            let way = *dice.pick(&ways);
            let (passage, crossing) = (at.step(way), at.step(way).step(way));
            map.set(passage, Cell::Floor)?;
            map.set(crossing, Cell::Floor)?;
            trail.push(crossing);
        }
    }
    map.set((corner.row, corner.col & !1), Cell::Floor)?;
    map.set(corner, Cell::Floor)?;
    Ok(map)
}

/// Square rooms of `side` cells, at least 1. Each wall between two has a door with the chance
/// `doors`.
pub fn rooms(rows: usize, cols: usize, side: u32, doors: f64, seed: u64) -> Result<Map, MapError> {
    let pitch = side.clamp(1, Map::MAX_SIDE as u32) + 1;
    let is_wall = |line: u32, lines: usize| line % pitch == pitch - 1 && line as usize + 1 < lines;
    let mut map = paint(rows, cols, |at| wall_if(is_wall(at.row, rows) || is_wall(at.col, cols)))?;
    let mut dice = Dice::new(seed);
    let firsts = |lines: u32| (0..lines).step_by(pitch as usize);
    for (top, left) in firsts(map.rows()).flat_map(|top| firsts(cols as u32).map(move |l| (top, l)))
    {
        let row = top + dice.below((pitch - 1).min(map.rows() - top));
        let col = left + dice.below((pitch - 1).min(map.cols() - left));
        for door in [Pos::new(row, left + pitch - 1), Pos::new(top + pitch - 1, col)] {
            if dice.chance(doors) && map.contains(door) {
                map.set(door, Cell::Floor)?;
            }
        }
    }
    Ok(map)
}

/// The bottom right cell.
pub fn far_corner(map: &Map) -> Pos {
    Pos::new(map.rows() - 1, map.cols() - 1)
}

pub(crate) fn wall_if(is_wall: bool) -> Cell {
    if is_wall { Cell::Wall } else { Cell::Floor }
}

/// A map with each cell as given, asked for in reading order.
pub(crate) fn map_of(
    rows: usize,
    cols: usize,
    mut cell: impl FnMut(Pos) -> Cell,
) -> Result<Map, MapError> {
    let mut map = Map::new(rows, cols)?;
    map.positions().try_for_each(|at| map.set(at, cell(at)))?;
    Ok(map)
}

fn paint(rows: usize, cols: usize, cell: impl FnMut(Pos) -> Cell) -> Result<Map, MapError> {
    let mut map = map_of(rows, cols, cell)?;
    map.set((0, 0), Cell::Floor)?;
    map.set(far_corner(&map), Cell::Floor)?;
    Ok(map)
}
