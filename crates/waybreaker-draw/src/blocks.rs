//! Scaling a map down, by cutting it into blocks of cells.

use waybreaker::{Field, Map, Pos};

/// A map cut into equal blocks. Those of the last row and column may be cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blocks {
    /// The rows of cells in a block.
    pub height: u32,
    /// The columns of cells in a block.
    pub width: u32,
    /// The rows of blocks.
    pub rows: u32,
    /// The columns of blocks.
    pub cols: u32,
    map_rows: u32,
    map_cols: u32,
}

impl Blocks {
    pub fn new(map: &Map, height: u32, width: u32) -> Self {
        let (map_rows, map_cols) = (map.rows(), map.cols());
        let (height, width) = (height.min(map_rows), width.min(map_cols));
        let (rows, cols) = (map_rows.div_ceil(height), map_cols.div_ceil(width));
        Self { height, width, rows, cols, map_rows, map_cols }
    }

    /// Whether a block is more than one cell.
    pub fn is_scaled(&self) -> bool {
        self.height > 1 || self.width > 1
    }

    /// The block that a cell is in.
    pub fn of(&self, cell: Pos) -> Pos {
        Pos::new(cell.row / self.height, cell.col / self.width)
    }

    /// Every block, in reading order.
    pub fn all(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// The cells of a block.
    pub fn cells(&self, block: Pos) -> impl Iterator<Item = Pos> + use<> {
        let (top, left) = (block.row * self.height, block.col * self.width);
        let rows = top..(top + self.height).min(self.map_rows);
        let cols = left..(left + self.width).min(self.map_cols);
        rows.flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)))
    }

    /// The mean of a block's values, leaving out the cells that have none.
    pub fn mean(&self, block: Pos, value: impl Fn(Pos) -> Option<f64>) -> Option<f64> {
        let values = self.cells(block).filter_map(value);
        let (sum, count) = values.fold((0.0, 0.0), |(sum, count), next| (sum + next, count + 1.0));
        (count > 0.0).then(|| sum / count)
    }
}

/// The highest value in a field.
pub(crate) fn highest(field: &Field) -> f64 {
    field.farthest().map_or(0.0, |(_, value)| value)
}
