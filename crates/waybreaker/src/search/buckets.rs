//! A queue that hands out its items a bucket at a time, lowest number first.

use super::heap::Heap;
use super::meter::Meter;
use crate::{Cell, Limit, Map, Pos, Weight};

const RING: usize = u64::BITS as usize;

/// The room that a bucket keeps between searches: too little to charge for.
const KEPT_ITEMS: usize = 256;

/// The next few buckets stand in a ring. Items due later than those wait in a heap.
#[derive(Clone)]
pub(crate) struct Buckets<T> {
    ring: [Vec<T>; RING],
    /// A bit for each place in the ring that holds anything.
    occupied: u64,
    /// The number of the last bucket taken. Nothing is pushed below it.
    now: u64,
    later: Heap<u64, T>,
}

impl<T> Buckets<T> {
    pub fn restart(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        for bucket in &mut self.ring {
            bucket.clear();
            bucket.shrink_to(KEPT_ITEMS);
        }
        (self.occupied, self.now) = (0, 0);
        self.later.restart(meter)
    }

    #[inline]
    pub fn push(&mut self, number: u64, item: T, meter: &mut Meter) -> Result<(), Limit> {
        if number - self.now >= RING as u64 {
            return self.later.push(number, item, meter);
        }
        let place = number as usize % RING;
        meter.reserve(&mut self.ring[place], 1)?;
        self.ring[place].push(item);
        self.occupied |= 1 << place;
        Ok(())
    }

    /// Replaces `batch` with the lowest bucket, which may then be filled again, and gives its number.
    #[inline]
    pub fn take(&mut self, batch: &mut Vec<T>, meter: &mut Meter) -> Result<Option<u64>, Limit> {
        let ahead = self.occupied.rotate_right((self.now % RING as u64) as u32);
        let in_ring = (ahead != 0).then(|| self.now + u64::from(ahead.trailing_zeros()));
        let in_heap = self.later.least();
        let Some(number) = in_ring.into_iter().chain(in_heap).min() else { return Ok(None) };
        batch.clear();
        self.now = number;
        let place = number as usize % RING;
        std::mem::swap(batch, &mut self.ring[place]);
        self.occupied &= !(1 << place);
        while self.later.least() == Some(number) {
            meter.work(16)?;
            meter.reserve(batch, 1)?;
            batch.extend(self.later.pop().map(|(_, item)| item));
        }
        Ok(Some(number))
    }
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self { ring: [const { Vec::new() }; RING], occupied: 0, now: 0, later: Heap::default() }
    }
}

/// A range of costs for one bucket, in thousandths, such that most steps leave their bucket but
/// stay in the ring. It is judged from a sample of the cells, and affects only speed.
pub(crate) fn bucket_width(map: &Map) -> u32 {
    const SAMPLES: usize = 32;
    if !map.is_weighted() {
        return Weight::ONE.thousandths();
    }
    let (mut weights, mut len) = ([Weight::ONE; SAMPLES], 0);
    for serial in 1..=SAMPLES as u32 {
        // Multiples of two irrational fractions scatter evenly, and fall in with no pattern.
        let scatter = |fraction: u32, side: u32| {
            ((u64::from(serial.wrapping_mul(fraction)) * u64::from(side)) >> 32) as u32
        };
        let at = Pos::new(scatter(0xC13F_A9A9, map.rows()), scatter(0x91E1_0DA5, map.cols()));
        weights[len] = map.entry_cost(at);
        len += usize::from(map.cell(at) == Cell::Floor);
    }
    weights[..len].sort_unstable();
    let (light, heavy) = (weights[len / 8].thousandths(), weights[len * 7 / 8].thousandths());
    light.max(heavy / 16).min(light.saturating_mul(8))
}
