//! The kinds of map that a pack can hold.

use waybreaker::{Cell, Map, MapError};

use crate::dice::Dice;
use crate::maps;

/// A kind of map. See [`maps`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Family {
    Noise {
        walls: f64,
    },
    /// `bricked` is the chance that a cell of a passage is walled up.
    Maze {
        bricked: f64,
    },
    Rooms {
        side: u32,
        doors: f64,
    },
    Rubble {
        walls: f64,
        rocks: f64,
    },
}

impl Family {
    pub(super) fn map(self, rows: usize, cols: usize, dice: &mut Dice) -> Result<Map, MapError> {
        match self {
            Self::Noise { walls } => maps::noise(rows, cols, walls, dice.seed()),
            Self::Rooms { side, doors } => maps::rooms(rows, cols, side, doors, dice.seed()),
            Self::Rubble { walls, rocks } => maps::rubble(rows, cols, walls, rocks, dice.seed()),
            Self::Maze { bricked } => {
                let maze = maps::maze(rows, cols, dice.seed())?;
                let bricks = maps::noise(rows, cols, bricked, dice.seed())?;
                let is_wall = |at| maze.cell(at) == Cell::Wall || bricks.cell(at) == Cell::Wall;
                maps::map_of(rows, cols, |at| maps::wall_if(is_wall(at)))
            }
        }
    }
}
