//! Any order of the counts as one comparable value, and a queue by that value.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::meter::Meter;
use crate::{Cost, Count, Counts, Limit};

/// Counts arranged so that the smaller rank is the better route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    before_cost: [u32; 3],
    cost: Cost,
    after_cost: [u32; 3],
}

/// Ranks counts by a task's order, and breaks ties by the counts that it leaves out.
#[derive(Clone, Copy)]
pub(super) struct Ranking {
    /// For steps, breaks and pushes: a slot of `before_cost` or, from 3, of `after_cost`.
    slots: [usize; 3],
}

impl Ranking {
    pub fn new(order: &[Count]) -> Self {
        let unnamed = Count::ALL.iter().filter(|count| !order.contains(count));
        let (mut slots, mut next) = ([0; 3], 0);
        for count in order.iter().chain(unnamed) {
            match count {
                Count::Cost => next = 2,
                Count::Steps => slots[0] = next,
                Count::Breaks => slots[1] = next,
                Count::Pushes => slots[2] = next,
            }
            next += 1;
        }
        Self { slots }
    }

    #[inline]
    pub fn rank(&self, counts: Counts) -> Rank {
        let mut whole = [0; 6];
        for (slot, count) in
            self.slots.into_iter().zip([counts.steps, counts.breaks, counts.pushes])
        {
            whole[slot] = count;
        }
        let [a, b, c, d, e, f] = whole;
        Rank { before_cost: [a, b, c], cost: counts.cost, after_cost: [d, e, f] }
    }
}

/// Gives the item of least rank and, among equals, the one with the most steps behind it: that one
/// is nearest to the goal.
#[derive(Clone)]
pub(super) struct Frontier<T>(BinaryHeap<Ranked<T>>);

impl<T: Ord> Frontier<T> {
    pub fn restart(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        self.0.clear();
        let mut buffer = std::mem::take(&mut self.0).into_vec();
        meter.adopt(&mut buffer)?;
        self.0 = buffer.into();
        Ok(())
    }

    #[inline]
    pub fn push(
        &mut self,
        rank: Rank,
        steps: u32,
        item: T,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.0.len() == self.0.capacity() {
            let growth = meter.claim_growth::<Ranked<T>>(self.0.capacity(), 1)?;
            self.0.try_reserve_exact(growth).map_err(|_| Limit::Memory)?;
        }
        self.0.push(Ranked { rank, steps, item });
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.0.pop().map(|ranked| ranked.item)
    }
}

impl<T: Ord> Default for Frontier<T> {
    fn default() -> Self {
        Self(BinaryHeap::new())
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Ranked<T> {
    rank: Rank,
    steps: u32,
    item: T,
}

impl<T: Ord> Ord for Ranked<T> {
    /// The order is total, so the route found does not hang on how the heap treats ties.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other
            .rank
            .cmp(&self.rank)
            .then(self.steps.cmp(&other.steps))
            .then_with(|| self.item.cmp(&other.item))
    }
}

impl<T: Ord> PartialOrd for Ranked<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
