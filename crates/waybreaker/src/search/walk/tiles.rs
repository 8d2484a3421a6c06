//! A map's floor as 8×8 tiles of one word each.

use super::bits::transpose;
use crate::search::meter::Meter;
use crate::{Direction, Limit, Map, Pos};

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// A tile's row and column. An empty tile borders the map all round, so the first real one is 1,1.
pub(super) type Tile = [u32; 2];

/// Where a map's tiles lie in a table. A cell is bit `8 * row + column` of its tile.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    stride: usize,
    pub len: usize,
}

impl Tiling {
    #[inline]
    pub fn of(map: &Map) -> Self {
        let [rows, stride] = [map.rows(), map.cols()].map(|side| side.div_ceil(8) as usize + 2);
        Self { stride, len: rows * stride }
    }

    #[inline]
    pub fn index(self, [row, col]: Tile) -> usize {
        row as usize * self.stride + col as usize
    }

    /// The index of a cell's tile, and the cell's bit in it.
    #[inline]
    pub fn locate(self, at: Pos) -> (usize, u64) {
        (self.index(tile_of(at)), 1 << place_in_tile(at))
    }

    /// Writes the floor of every tile into a table of zeros.
    pub fn load(self, map: &Map, tiles: &mut [u64], meter: &mut Meter) -> Result<(), Limit> {
        for (top, band) in (0..map.rows()).step_by(8).zip(tiles.chunks_mut(self.stride).skip(1)) {
            for (word, eight) in band[1..self.stride - 1].chunks_mut(8).enumerate() {
                let mut block = [0; 8];
                for (bits, row) in block.iter_mut().zip(top..map.rows()) {
                    *bits = map.floor_bits().row(row)[word];
                }
                transpose(&mut block);
                eight.copy_from_slice(&block[..eight.len()]);
            }
            meter.work(self.stride as u64)?;
        }
        Ok(())
    }
}

/// The tile of a cell that is on the map or next to it.
#[inline]
pub(super) fn tile_of(at: Pos) -> Tile {
    [at.row, at.col].map(|line| line.wrapping_add(8) / 8)
}

#[inline]
pub(super) fn place_in_tile(at: Pos) -> u32 {
    at.row % 8 * 8 + at.col % 8
}

/// The first of some cells of a tile.
pub(super) fn first_cell([row, col]: Tile, cells: u64) -> Pos {
    let place = cells.trailing_zeros();
    Pos::new((row - 1) * 8 + place / 8, (col - 1) * 8 + place % 8)
}

/// The cells of a tile that lie above a row of the map.
#[inline]
pub(super) fn above([tile_row, _]: Tile, row: u32) -> u64 {
    let rows = (row + 8).saturating_sub(tile_row * 8);
    if rows >= 8 { u64::MAX } else { (1 << (rows * 8)) - 1 }
}

/// The cells of a tile that lie left of a column of the map.
#[inline]
pub(super) fn left_of([_, tile_col]: Tile, col: u32) -> u64 {
    let cols = (col + 8).saturating_sub(tile_col * 8).min(8);
    FIRST_COLUMN * ((1 << cols) - 1)
}

/// Where a straight step takes some cells: those that stay in the tile, and those that enter the next.
#[inline(always)]
pub(super) fn step(cells: u64, way: Direction) -> (u64, u64) {
    match way {
        Direction::Up => (cells >> 8, cells << 56),
        Direction::Down => (cells << 8, cells >> 56),
        Direction::Left => ((cells & !FIRST_COLUMN) >> 1, (cells & FIRST_COLUMN) << 7),
        _ => ((cells & !LAST_COLUMN) << 1, (cells & LAST_COLUMN) >> 7),
    }
}
