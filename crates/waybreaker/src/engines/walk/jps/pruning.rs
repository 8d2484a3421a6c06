//! Neighbour pruning: the natural and forced neighbours of a cell, as one table.
//!
//! A turn is left out if the cell that it leads to can be reached from the one before by a shorter
//! route, or by one as short that takes its diagonal step first.

use crate::engines::walk::rays::Rays;
use crate::kit::neighbours;
use crate::{CutCorners, Direction, Pos};

/// The arrival of a start, from which every way is needed.
pub(super) const AT_START: u8 = 8;

/// A set of directions for each number of sides needed, arrival, and 3×3 block of floor.
static SUCCESSORS: [[[u8; 512]; 9]; 3] = {
    let mut table = [[[0; 512]; 9]; 3];
    let mut index = 0;
    while index < 3 * 9 * 512 {
        let (sides, arrival, block) = (index / (9 * 512), index / 512 % 9, index % 512);
        let mut way = 0;
        while way < 8 && block & 1 << 4 != 0 {
            if Block(block, sides as u8).needs(arrival, Direction::ALL[way].offset()) {
                table[sides][arrival][block] |= 1 << way;
            }
            way += 1;
        }
        index += 1;
    }
    table
};

/// The ways on from a cell, given the number of the direction that led into it.
#[inline(always)]
pub(super) fn successors(
    floor: &Rays,
    rule: CutCorners,
    at: Pos,
    arrival: u8,
) -> impl Iterator<Item = Direction> + use<> {
    let ray = floor.ray(at, Direction::Right);
    let row = |down| floor.window(ray.wrapping_add(floor.offset(Direction::Right, (down, -1)))) & 7;
    let block = row(-1) | row(0) << 3 | row(1) << 6;
    let ways =
        SUCCESSORS[usize::from(rule.free_sides_needed())][usize::from(arrival)][block as usize];
    neighbours::directions(ways)
}

/// The floor round a cell in reading order, and how many free sides a diagonal step needs.
struct Block(usize, u8);

impl Block {
    const fn is_free(&self, down: i32, right: i32) -> bool {
        self.0 >> (4 + 3 * down + right) & 1 == 1
    }

    /// Whether one legal step joins two cells, each given by its offset from the middle.
    const fn joins(&self, from: (i32, i32), to: (i32, i32)) -> bool {
        let sides = self.is_free(from.0, to.1) as u8 + self.is_free(to.0, from.1) as u8;
        let is_near = from.0.abs_diff(to.0) <= 1 && from.1.abs_diff(to.1) <= 1;
        is_near && self.is_free(from.0, from.1) && self.is_free(to.0, to.1) && sides >= self.1
    }

    const fn needs(&self, arrival: usize, to: (i32, i32)) -> bool {
        if arrival == AT_START as usize {
            return self.joins((0, 0), to);
        }
        let from = Direction::ALL[arrival].opposite().offset();
        if !self.joins((0, 0), to) || self.joins(from, to) {
            return false;
        }
        // The only other route of two steps that can be as short goes through this cell.
        let is_square_turn = from.0 * to.0 + from.1 * to.1 == 0;
        let (down, right) = (from.0 + to.0, from.1 + to.1);
        let via = (down.signum(), right.signum());
        let is_straight_on = down == 0 && right == 0;
        let is_better = Direction::ALL[arrival].is_diagonal() == is_square_turn;
        is_straight_on || !(is_better && self.joins(from, via) && self.joins(via, to))
    }
}
