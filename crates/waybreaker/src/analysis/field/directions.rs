//! Every optimal first move, read from a field's exact keys a row at a time.
//!
//! A move is optimal if a cell's key is its neighbour's plus the step's. With each cell's share of
//! the step put on its own side, that is one comparison of two rows for each direction.

use fearless_simd::dispatch;

use super::task::FieldTask;
use crate::kit::Meter;
use crate::model::bit_grid::set_bits;
use crate::{Count, CutCorners, Limit, Map, Moves};

/// An unsigned integer that holds a field's keys.
pub(super) trait Word: Copy + Eq + From<u32> {
    /// For a cell with no key. No key less a step, even wrapped round, comes to it.
    const NONE: Self;

    /// It plus a product, wrapping round.
    fn plus(self, units: u32, per_unit: Self) -> Self;

    /// It less a product, wrapping round.
    fn minus(self, units: u32, per_unit: Self) -> Self;
}

macro_rules! words {
    ($($word:ty),+) => {$(
        impl Word for $word {
            const NONE: Self = Self::MAX / 2;

            #[inline(always)]
            fn plus(self, units: u32, per_unit: Self) -> Self {
                self.wrapping_add(per_unit.wrapping_mul(units.into()))
            }

            #[inline(always)]
            fn minus(self, units: u32, per_unit: Self) -> Self {
                self.wrapping_sub(per_unit.wrapping_mul(units.into()))
            }
        }
    )+};
}

words!(u32, u64, u128);

/// How a search made keys of its steps.
pub(super) struct Pricing<K> {
    /// Whether it counted whole costs, and not the map's units.
    pub is_whole: bool,
    /// The key of one of those, on a straight step and on a diagonal one.
    pub per_unit: [K; 2],
}

/// One row, with a spare cell at each end.
struct Row<K> {
    keys: Vec<K>,
    /// For straight and diagonal steps: the key less the cell's share of a step from it, and the
    /// key plus its share of a step to it.
    leaving: [Vec<K>; 2],
    arriving: [Vec<K>; 2],
    /// All ones for floor.
    free: Vec<u8>,
    units: Vec<u32>,
}

impl FieldTask<'_> {
    /// A bit for each optimal move of each cell, if any details are wanted. The map has no rocks,
    /// and no budget holds breaks back. `keys` gives those of one row.
    pub(super) fn directions<K: Word, Keys: Iterator<Item = Option<K>>>(
        &self,
        pricing: Pricing<K>,
        keys: impl Fn(u32) -> Keys,
        meter: &mut Meter,
    ) -> Result<Vec<u8>, Limit> {
        if !self.wants_details() {
            return Ok(Vec::new());
        }
        let (map, level) = (self.task.map, crate::simd::level());
        let cols = map.cols() as usize;
        let mut masks = meter.zeroed(map.area())?;
        meter.claim(3 * cols * (5 * size_of::<K>() + 5))?;
        let mut rows = [(); 3].map(|()| Row::blank(cols));
        for row in 0..=map.rows() {
            rows.rotate_left(1);
            dispatch!(level, _ => {
                if row < map.rows() {
                    let slots = rows[2].keys[1..=cols].iter_mut().zip(keys(row));
                    slots.for_each(|(slot, key)| *slot = key.unwrap_or(K::NONE));
                    self.price_row(row, &pricing, &mut rows[2]);
                } else {
                    rows[2] = Row::blank(cols);
                }
                if let Some(above) = (row as usize).checked_sub(1) {
                    self.compare(&rows, &mut masks[above * cols..][..cols]);
                }
            });
            meter.work(cols as u64 / 2)?;
        }
        Ok(masks)
    }

    #[inline(always)]
    fn price_row<K: Word>(&self, number: u32, pricing: &Pricing<K>, row: &mut Row<K>) {
        let (task, cols) = (&self.task, row.units.len());
        let in_units = |units: u32| if pricing.is_whole { units / 1000 } else { units };
        if task.order()[0] == Count::Steps {
            row.units.fill(1);
        } else if task.map.is_weighted() {
            let weights = &task.map.weights()[number as usize * cols..];
            row.units.iter_mut().zip(weights).for_each(|(units, &own)| *units = in_units(own));
        } else {
            row.units.fill(in_units(task.map.units_of_one()));
        }
        let is_mean = task.unit.is_halved;
        let shares = [!self.inward || is_mean, self.inward || is_mean];
        for kind in 0..if task.moves == Moves::Four { 1 } else { 2 } {
            let [from, to] =
                shares.map(|pays| if pays { pricing.per_unit[kind] } else { K::from(0) });
            let cells = row.keys[1..].iter().zip(&row.units);
            let sides = row.leaving[kind][1..].iter_mut().zip(&mut row.arriving[kind][1..]);
            for ((&key, &units), (leaving, arriving)) in cells.zip(sides) {
                *leaving = key.minus(units, from);
                *arriving = if key == K::NONE { key } else { key.plus(units, to) };
            }
            self.charge_walls(number, pricing, row, kind);
        }
        if task.moves == Moves::Eight {
            unpack(task.map, number, &mut row.free[1..=cols]);
        }
    }

    /// Adds the break cost to each step into a wall.
    #[inline(always)]
    fn charge_walls<K: Word>(
        &self,
        number: u32,
        pricing: &Pricing<K>,
        row: &mut Row<K>,
        kind: usize,
    ) {
        let units = self.task.break_cost.thousandths().0 as u32;
        if units == 0 {
            return;
        }
        let units = if pricing.is_whole { units / 1000 } else { units };
        for (first, &walls) in (1..).step_by(64).zip(self.task.map.wall_bits().row(number)) {
            for col in set_bits(walls).map(|bit| first + bit as usize) {
                let (leaving, arriving) =
                    (&mut row.leaving[kind][col], &mut row.arriving[kind][col]);
                if !self.inward {
                    *leaving = leaving.minus(units, pricing.per_unit[0]);
                } else if *arriving != K::NONE {
                    *arriving = arriving.plus(units, pricing.per_unit[0]);
                }
            }
        }
    }

    /// Finds the masks of the middle one of three rows.
    #[inline(always)]
    fn compare<K: Word>(&self, rows: &[Row<K>; 3], masks: &mut [u8]) {
        let (cols, own) = (masks.len(), &rows[1]);
        for &way in self.task.moves.directions() {
            let (down, right) = way.offset();
            let (other, first) = (&rows[(1 + down) as usize], (1 + right) as usize);
            let (kind, bit) = (usize::from(way.is_diagonal()), 1 << way as u8);
            let (leaving, arriving) =
                (&own.leaving[kind][1..=cols], &other.arriving[kind][first..][..cols]);
            if !way.is_diagonal() || self.task.cut_corners == CutCorners::Both {
                for col in 0..cols {
                    masks[col] |= if leaving[col] == arriving[col] { bit } else { 0 };
                }
                continue;
            }
            let (level, upright) = (&own.free[first..][..cols], &other.free[1..=cols]);
            let either = if self.task.cut_corners == CutCorners::One { u8::MAX } else { 0 };
            for col in 0..cols {
                let clear = level[col] & upright[col] | either & (level[col] | upright[col]);
                masks[col] |= clear & if leaving[col] == arriving[col] { bit } else { 0 };
            }
        }
        for (mask, &key) in masks.iter_mut().zip(&own.keys[1..]) {
            *mask = if key == K::NONE { 0 } else { *mask };
        }
    }
}

impl<K: Word> Row<K> {
    fn blank(cols: usize) -> Self {
        let keys = || vec![K::NONE; cols + 2];
        let (free, units) = (vec![0; cols + 2], vec![0; cols]);
        Self { keys: keys(), leaving: [keys(), keys()], arriving: [keys(), keys()], free, units }
    }
}

/// Writes a byte of ones for each floor cell of a row, and of zeros for any other.
#[inline(always)]
fn unpack(map: &Map, row: u32, bytes: &mut [u8]) {
    static BYTES: [[u8; 8]; 256] = {
        let (mut table, mut bit) = ([[0; 8]; 256], 0);
        while bit < 8 * 256 {
            table[bit / 8][bit % 8] = if (bit / 8) >> (bit % 8) & 1 == 1 { u8::MAX } else { 0 };
            bit += 1;
        }
        table
    };
    let mut eights = map.floor_bits().row(row).iter().flat_map(|word| word.to_le_bytes());
    let (whole, rest) = bytes.as_chunks_mut::<8>();
    whole.iter_mut().zip(&mut eights).for_each(|(bytes, bits)| *bytes = BYTES[usize::from(bits)]);
    rest.copy_from_slice(&BYTES[usize::from(eights.next().unwrap_or(0))][..rest.len()]);
}
