//! The steps that are open from a cell, from the [bits round it](BitGrid::around).
//!
//! Each answer has bit `d` set for a step in `Direction::ALL[d]`.

#[cfg(doc)]
use crate::model::bit_grid::BitGrid;
use crate::model::bit_grid::set_bits;
use crate::{CutCorners, Direction};

/// For each corner rule and each 3×3 block of floor, the steps onto that floor.
static OPEN: [[u8; 512]; 3] =
    [open_ways(CutCorners::None), open_ways(CutCorners::One), open_ways(CutCorners::Both)];

/// The steps onto floor.
#[inline(always)]
pub(crate) fn walks(rule: CutCorners, floor: usize) -> u8 {
    OPEN[rule as usize][floor % 512]
}

/// The steps into walls. Only floor lets a diagonal one pass.
#[inline(always)]
pub(crate) fn breaks(rule: CutCorners, floor: usize, walls: usize) -> u8 {
    const CORNERS: usize = 0b101_000_101;
    const STRAIGHT: u8 = 0b1111;
    walks(CutCorners::Both, walls) & (walks(rule, floor | CORNERS) | STRAIGHT)
}

/// The directions that such a mask has a bit for.
#[inline(always)]
pub(crate) fn directions(mask: u8) -> impl Iterator<Item = Direction> {
    set_bits(mask.into()).map(|bit| Direction::ALL[bit as usize % 8])
}

const fn place(down: i32, right: i32) -> i32 {
    3 * (down + 1) + right + 1
}

const fn open_ways(rule: CutCorners) -> [u8; 512] {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * 8 {
        let (block, way) = (index / 8, Direction::ALL[index % 8]);
        let (down, right) = way.offset();
        let free_sides = (block >> place(down, 0) & 1) + (block >> place(0, right) & 1);
        let clears_corners = !way.is_diagonal() || free_sides >= rule.free_sides_needed() as usize;
        if clears_corners && block >> place(down, right) & 1 == 1 {
            table[block] |= 1 << way as u8;
        }
        index += 1;
    }
    table
}
