//! Entry costs from a grid of numbers.

use std::fmt;
use std::sync::Arc;

use waybreaker::{Board, Cell, Map, Pos, Symbol, Weight};

use super::source::Source;
use super::{Format, Grid, detect, limits, npy, table, unsupported};
use crate::{ReadError, decode};

/// An entry cost for each cell of a map, all of them valid. Clones share their memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Costs {
    cols: usize,
    values: Arc<[f64]>,
}

impl Costs {
    /// Reads one grid of numbers: `.npy`, JSON, CSV, or rows of digits.
    ///
    /// # Errors
    /// If the file is not that, or a cost is zero, negative, NaN or too large.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        limits::check_file_size(bytes.len() as u64)?;
        detect::refuse_foreign(bytes)?;
        match detect::by_signature(bytes) {
            Some(Format::Npy) => npy::read_costs(bytes),
            Some(_) => Err(unsupported("costs come from .npy, JSON or CSV, not from an image")),
            None => table::read_costs(&Source::new(&decode(bytes))),
        }
    }

    /// Copies a grid, if its size is a map's and every cost is valid.
    pub(super) fn new(grid: &Grid<impl Fn(usize, usize) -> f64>) -> Result<Self, ReadError> {
        Map::check_size(grid.rows, grid.cols)?;
        grid.weigh()?;
        // An iterator of known length fills the `Arc` with no copy.
        let value = |index| (grid.value)(index / grid.cols, index % grid.cols);
        Ok(Self { cols: grid.cols, values: (0..grid.rows * grid.cols).map(value).collect() })
    }

    pub(super) fn grid(&self) -> Grid<'_, impl Fn(usize, usize) -> f64> {
        let rows = self.values.len() / self.cols;
        Grid::new(rows, self.cols, |row, col| self.values[row * self.cols + col])
    }
}

impl<F: Fn(usize, usize) -> f64> Grid<'_, F> {
    /// Gives a board's floor these entry costs. An infinite one makes any cell bedrock; otherwise
    /// walls stay as they are. After an error the board is unchanged.
    ///
    /// # Errors
    /// If the sizes differ, a cost is zero, negative, NaN or too large, or a start or a rock would
    /// be buried in bedrock.
    pub fn apply_costs(&self, board: &mut Board) -> Result<Option<Rounding>, ReadError> {
        let map = &mut board.map;
        let (rows, cols) = (map.rows() as usize, map.cols() as usize);
        if (rows, cols) != (self.rows, self.cols) {
            return Err(ReadError::malformed(format!(
                "the costs have {} rows and {} columns, but the map has {rows} and {cols}",
                self.rows, self.cols
            )));
        }
        let Weighed { weights, infinite, is_exact } = self.weigh()?;
        let is_buried = |at: &Pos| {
            map.contains(*at) && (self.value)(at.row as usize, at.col as usize).is_infinite()
        };
        if let Some(at) = board.starts.iter().copied().chain(map.rocks()).find(is_buried) {
            let message = "an infinite cost means bedrock, but a start or a rock is there";
            return Err(self.locate(at, ReadError::malformed(message)));
        }
        infinite.into_iter().try_for_each(|at| map.set(at, Cell::Bedrock))?;
        map.set_entry_costs(weights)?;
        if is_exact {
            return Ok(None);
        }
        Ok(Rounding::of(self.cells().filter(|&(at, _)| map.cell(at) != Cell::Wall)))
    }

    /// Converts every cost in one pass, since for a single route that takes as long as the search.
    fn weigh(&self) -> Result<Weighed, ReadError> {
        let mut weights = vec![Weight::ONE; self.rows * self.cols];
        let (mut infinite, mut is_exact) = (Vec::new(), true);
        for (row, weights) in weights.chunks_mut(self.cols).enumerate() {
            for (col, slot) in weights.iter_mut().enumerate() {
                let (at, value) = (Pos::new(row as u32, col as u32), (self.value)(row, col));
                match Weight::new(value) {
                    Ok(weight) => {
                        *slot = weight;
                        is_exact &= weight.to_f64() == value;
                    }
                    Err(_) if value == f64::INFINITY => infinite.push(at),
                    Err(_) => return Err(self.locate(at, ReadError::malformed(refusal(value)))),
                }
            }
        }
        Ok(Weighed { weights, infinite, is_exact })
    }
}

/// A grid of valid costs as a map keeps them.
struct Weighed {
    weights: Vec<Weight>,
    infinite: Vec<Pos>,
    /// Whether none was rounded.
    is_exact: bool,
}

/// How far costs were moved to make them multiples of [`Weight::MIN`]. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rounding {
    /// How many costs changed.
    pub cells: usize,
    /// The cell that changed most.
    pub worst: Pos,
    /// How much it changed.
    pub by: f64,
}

impl Rounding {
    pub(super) fn of(costs: impl Iterator<Item = (Pos, f64)>) -> Option<Self> {
        let mut rounding = Self { cells: 0, worst: Pos::default(), by: 0.0 };
        costs.for_each(|(at, value)| {
            let Ok(kept) = Weight::new(value).map(Weight::to_f64) else { return };
            // 0.1 stored as an `f32` was meant as 0.1, and is not worth a report.
            if kept != value && f64::from(kept as f32) != value {
                rounding.cells += 1;
                if (kept - value).abs() > rounding.by {
                    (rounding.worst, rounding.by) = (at, (kept - value).abs());
                }
            }
        });
        (rounding.cells > 0).then_some(rounding)
    }
}

impl fmt::Display for Rounding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cells, worst, by } = self;
        let step = Weight::MIN;
        write!(
            f,
            "costs were rounded to multiples of {step}: {cells} changed, by at most {by:.1e} (at {worst})"
        )
    }
}

/// The cell that a cost makes.
#[inline]
pub(super) fn symbol(cost: f64) -> Option<Symbol> {
    if cost == f64::INFINITY {
        Some(Symbol::Bedrock)
    } else {
        Weight::new(cost).ok().map(Symbol::Floor)
    }
}

pub(super) fn refusal(cost: f64) -> String {
    let (least, most) = (Weight::MIN, Weight::MAX);
    format!("expected a cost from {least} to {most}, or inf for bedrock, found {cost}")
}
