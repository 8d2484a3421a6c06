//! Lower bounds on the walk that remains, from geometry alone.

use super::task::Task;
use crate::{Cost, Counts, Goal, Moves, Pos, Weight};

/// Past this many goals, measuring to each costs more than the sharper bound saves.
const MOST_GOALS_MEASURED: usize = 8;

/// The counts of a walk to the goal over an empty map. No step lowers any of them by more than
/// it adds to the route's own, so a best-first search settles each state at its optimum.
pub(super) struct Estimate<'a> {
    aim: Aim<'a>,
    moves: Moves,
    weight: Weight,
}

enum Aim<'a> {
    Nowhere,
    Cells(&'a [Pos]),
    /// The corners of the box round many goals.
    Within(Pos, Pos),
    /// The map's last cell.
    Border(Pos),
}

impl<'a> Estimate<'a> {
    pub fn to_goal(task: &Task<'a>) -> Self {
        let aim = match task.goal {
            Goal::Targets(_) => Aim::Nowhere,
            Goal::Exit => Aim::Border(Pos::new(task.map.rows() - 1, task.map.cols() - 1)),
            Goal::Cells(cells) if cells.len() <= MOST_GOALS_MEASURED => Aim::Cells(cells),
            Goal::Cells(cells) => {
                let corner = |pick: fn(u32, u32) -> u32| {
                    cells
                        .iter()
                        .fold(cells[0], |a, b| Pos::new(pick(a.row, b.row), pick(a.col, b.col)))
                };
                Aim::Within(corner(u32::min), corner(u32::max))
            }
        };
        Self { aim, moves: task.moves, weight: task.map.weight_floor() }
    }

    /// Zero everywhere, for a search that spreads evenly.
    pub fn none() -> Self {
        Self { aim: Aim::Nowhere, moves: Moves::Four, weight: Weight::ONE }
    }

    #[inline]
    pub fn from(&self, at: Pos) -> Counts {
        let to = |goal: Pos| self.across(at.row.abs_diff(goal.row), at.col.abs_diff(goal.col));
        match self.aim {
            Aim::Nowhere => Counts::default(),
            Aim::Cells(cells) => {
                let least = |a: Counts, b: Counts| Counts {
                    cost: a.cost.min(b.cost),
                    steps: a.steps.min(b.steps),
                    ..a
                };
                cells.iter().copied().map(to).reduce(least).unwrap_or_default()
            }
            Aim::Within(low, high) => {
                to(Pos::new(at.row.clamp(low.row, high.row), at.col.clamp(low.col, high.col)))
            }
            Aim::Border(last) => {
                self.across(at.row.min(at.col).min(last.row - at.row).min(last.col - at.col), 0)
            }
        }
    }

    #[inline]
    fn across(&self, rows: u32, cols: u32) -> Counts {
        let (straight, diagonal) = match self.moves {
            Moves::Four => (rows + cols, 0),
            Moves::Eight => (rows.abs_diff(cols), rows.min(cols)),
        };
        Counts {
            cost: Cost::of(straight, diagonal, self.weight),
            steps: straight + diagonal,
            breaks: 0,
            pushes: 0,
        }
    }
}
