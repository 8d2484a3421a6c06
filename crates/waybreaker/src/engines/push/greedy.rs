//! Some route, quickly: a best-first search over steps that enters each cell only a few times.
//!
//! As in width-based planning, a state is dropped unless something about it is still new, here the
//! walker's cell. That takes time in proportion to the map, and may miss every route, so the quota
//! of each cell doubles until one is found. It proves nothing, so states are told apart by a hash.

use super::grid::{Grid, Push};
use super::steps::Heuristic;
use crate::kit::bit_plane::CellId;
use crate::kit::queue::Heap;
use crate::kit::table::{HashIndex, hash_of};
use crate::kit::{Meter, Stop};

/// How many steps nearer to a goal a push must lead to be worth making first.
const STEPS_PER_PUSH: u32 = 4;

/// The most that a node takes in the queue, among the pushes and among the nodes seen.
const BYTES_PER_NODE: usize = 72;

/// The number of the state before any push.
const START: u32 = 0;

#[derive(Clone, Default)]
pub(super) struct Greedy {
    heuristic: Heuristic,
    /// For each state but the first: the push that leads to it, and the state before.
    pushes: Vec<(Push, u32)>,
    /// For each state: the Zobrist hash of the cells where its rocks differ from the start's.
    hashes: Vec<u32>,
    /// Each cell that has been entered, under a hash of it and of the rocks at the time.
    seen: HashIndex,
    /// How often each cell has been entered.
    visits: Vec<u32>,
    /// How often each may be. It is 0 until the first turn of a query.
    quota: u32,
    /// The walker's cell, the state and its number of pushes. Among equals, the newest is first.
    queue: Heap<(u32, u32), (CellId, u32, u32)>,
    queued: u32,
}

impl Greedy {
    pub fn begin(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        (self.quota, self.queued) = (0, 0);
        self.heuristic.wipe(meter)
    }

    /// Leaves the pushes of some route in `plan`. It goes on where its last turn ended, and gives
    /// up when its turn is over or once it has had its share of the memory.
    pub fn run(
        &mut self,
        grid: &Grid,
        plan: &mut Vec<Push>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.quota == 0 {
            self.heuristic.begin(grid, meter)?;
            self.queue.begin(meter)?;
            self.seen.begin(meter)?;
            meter.adopt(&mut self.pushes)?;
            meter.adopt(&mut self.hashes)?;
            meter.fit_zeroed(&mut self.visits, grid.cells())?;
        }
        while (self.queued as usize) < meter.memory_limit() / 8 / BYTES_PER_NODE {
            meter.spend(16)?;
            let Some((_, (cell, state, pushes))) = self.queue.pop() else {
                self.restart(grid, meter)?;
                continue;
            };
            if grid.goals.has(cell) {
                plan.clear();
                plan.extend(self.lineage(state));
                plan.reverse();
                return Ok(());
            }
            meter.expand(1, pushes.into())?;
            for step in grid.steps() {
                self.step(
                    grid,
                    Push::new(cell.wrapping_add_signed(step), step),
                    (state, pushes),
                    meter,
                )?;
            }
        }
        Err(Stop::GaveUp)
    }

    fn restart(&mut self, grid: &Grid, meter: &mut Meter) -> Result<(), Stop> {
        (self.quota, self.queued) = (self.quota.saturating_mul(2).max(2), 0);
        self.pushes.clear();
        self.hashes.clear();
        self.seen.clear();
        meter.push(&mut self.hashes, 0)?;
        for visits in self.visits[..grid.cells()].chunks_mut(1 << 16) {
            visits.fill(0);
            meter.work(visits.len() as u64 / 8)?;
        }
        grid.starts.iter().try_for_each(|&start| self.enter(grid, (start, START, 0), meter))
    }

    /// Takes the step of a push, which is a mere walk if there is no rock.
    #[inline]
    fn step(
        &mut self,
        grid: &Grid,
        push: Push,
        (state, pushes): (u32, u32),
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (cell, rocks) = (push.rock, self.hashes[state as usize]);
        if !grid.floor.has(cell)
            || self.visits[cell as usize] >= self.quota
            || self.has_seen(cell, rocks)
        {
            return Ok(());
        }
        let has_rock = |cell| {
            let latest = self.lineage(state).find(|made| made.rock == cell || made.ahead() == cell);
            latest.map_or(grid.rocks.has(cell), |made| made.ahead() == cell)
        };
        if !has_rock(cell) {
            return self.enter(grid, (cell, state, pushes), meter);
        }
        let Some(push) = grid.legal(push, has_rock) else { return Ok(()) };
        let rocks = rocks ^ hash_of(cell) ^ hash_of(push.ahead());
        if self.has_seen(cell, rocks) {
            return Ok(());
        }
        meter.push(&mut self.pushes, (push, state))?;
        meter.push(&mut self.hashes, rocks)?;
        self.enter(grid, (cell, self.pushes.len() as u32, pushes + 1), meter)
    }

    #[inline]
    fn enter(
        &mut self,
        grid: &Grid,
        node @ (cell, state, pushes): (CellId, u32, u32),
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.visits[cell as usize] += 1;
        self.seen.insert(hash_of((cell, self.hashes[state as usize])), cell, meter)?;
        self.queued = self.queued.wrapping_add(1);
        let key =
            self.heuristic.distance(grid, cell, meter)?.saturating_add(STEPS_PER_PUSH * pushes);
        Ok(self.queue.push((key, !self.queued), node, meter)?)
    }

    #[inline]
    fn has_seen(&self, cell: CellId, rocks: u32) -> bool {
        self.seen.find(hash_of((cell, rocks)), |other| other == cell).is_some()
    }

    /// The pushes that lead to a state, last first.
    #[inline]
    fn lineage(&self, state: u32) -> impl Iterator<Item = Push> {
        let link = |state: u32| self.pushes.get(state.checked_sub(1)? as usize);
        std::iter::successors(link(state), move |&&(_, before)| link(before)).map(|link| link.0)
    }
}
