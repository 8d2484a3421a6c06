//! Label-correcting A*, a bucket at a time: Δ-stepping with a heuristic.
//!
//! A bucket holds the cells whose cost plus estimate falls in one range. They are expanded
//! together, in no order and with few branches, and a cell that later gets cheaper is queued again.
//! So once a bucket stays empty, every cell in its range or below has its least cost.
//!
//! A bucket that keeps refilling lies on a plateau, where order does matter. It is finished best
//! first, and depth first among ties, which bounds how often any cell is expanded.
//!
//! Any order ends with the same costs. So in narrow passages it runs ahead of its bucket, for as long
//! as there is one way on.

use std::hint::select_unpredictable;

use super::cell_steps::CellSteps;
use super::trace::descend;
use crate::heuristic::Geometric;
use crate::kit::queue::{Buckets, Heap, bucket_width};
use crate::kit::sqrt2::Scale;
use crate::kit::{Meter, Stop, neighbours};
use crate::model::Trail;
use crate::model::bit_grid::set_bits;
use crate::plan::{GoalSet, Task};
use crate::{Cell, Cost, Direction, Limit, Pos};

/// How many times a bucket is expanded whole before it counts as a plateau.
const MOST_ROUNDS: u32 = 6;

/// Cells expanded between two visits to the queue.
const CHUNK: usize = 32;

/// The cells that it follows a passage for. A cheaper way in may undo them all.
const LONGEST_RUN: u64 = 24;

/// Units of [`Meter`] work in expanding a cell.
const WORK_PER_CELL: u64 = 6;

/// What a search is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// A route to one of the goals, unless that takes more than so many states.
    Route { goals: &'a GoalSet, most_states: u64 },
    /// Every cost up to a bound: of routes from the task's starts or, if `inward`, to them.
    Field { inward: bool, within: Option<Cost> },
}

/// How the cells of a bucket are expanded.
#[derive(Clone, Copy)]
pub(crate) enum Expansion {
    Together,
    /// Each with the passage that leads on from it.
    AlongPassages,
}

#[derive(Clone, Copy, Default)]
struct Entry<K> {
    cost: K,
    at: Pos,
}

/// The memory of a search.
#[derive(Clone, Default)]
pub(crate) struct BucketAStar<S: Scale> {
    /// The complement of each cell's cost, so that a fresh zero is worse than any.
    table: Vec<S::Key>,
    /// The cells written, until they are so many that wiping all `used` is as quick.
    written: Vec<u32>,
    used: usize,
    buckets: Buckets<Entry<S::Key>>,
    batch: Vec<Entry<S::Key>>,
    offers: Vec<S::Key>,
    /// The neighbours that the last expansion made cheaper, each with its key in the queue.
    improved: Vec<(S::Key, Entry<S::Key>)>,
    plateau: Heap<S::Key, Entry<S::Key>>,
}

impl<S: Scale> BucketAStar<S> {
    /// Searches a map without rocks, and gives the cheapest goal if it has one to reach.
    pub fn run(
        &mut self,
        task: &Task,
        purpose: Purpose,
        expansion: Expansion,
        meter: &mut Meter,
    ) -> Result<Option<Pos>, Stop> {
        self.begin(task.map.area(), meter)?;
        let (estimate, within) = match purpose {
            Purpose::Route { .. } => (Geometric::to_goal(task), None),
            Purpose::Field { within, .. } => (Geometric::none(), within),
        };
        let width = (u128::from(bucket_width(task.map)) * u128::from(S::STRAIGHT))
            << u8::from(task.unit.is_halved);
        let mut run = Run {
            store: self,
            task,
            purpose,
            estimate,
            expansion,
            steps: CellSteps::new(task, matches!(purpose, Purpose::Field { inward: true, .. })),
            shift: width.ilog2(),
            cutoff: within.map_or(!S::Key::default(), S::key_above),
            goal: None,
            most_states: match purpose {
                Purpose::Route { most_states, .. } => meter.states().saturating_add(most_states),
                Purpose::Field { .. } => u64::MAX,
            },
        };
        run.seed(meter)?;
        run.drain(meter)?;
        if run.goal.is_some() && run.cutoff.into() > S::MOST {
            return Err(Stop::GaveUp);
        }
        Ok(run.goal)
    }

    /// Writes the route to the goal just found into an empty trail.
    pub fn trace(&self, task: &Task, goal: Pos, trail: &mut Trail) {
        let key = |at, _| Some(!self.table[task.map.index(at)]);
        let (steps, index) = (CellSteps::new(task, false), |at| task.map.index(at));
        let step_from = |at: Pos, way| steps.key::<S>(way, index(at.step(way)), index(at));
        descend(task, (goal, false), key, step_from, trail);
    }

    /// The key of each cell from some place in reading order on, if the last search reached it.
    #[inline(always)]
    pub fn keys(&self, first: usize) -> impl Iterator<Item = Option<S::Key>> {
        self.table[first..self.used].iter().map(|&slot| (slot != S::Key::default()).then(|| !slot))
    }

    /// Undoes the last search in time proportional to it, not to the map.
    fn begin(&mut self, area: usize, meter: &mut Meter) -> Result<(), Limit> {
        if self.is_listing_writes() {
            self.written.iter().for_each(|&index| self.table[index as usize] = S::Key::default());
        } else if self.used > 1 << 22 {
            // Fresh pages are paid for as they are touched, under the meter's eye.
            self.table = Vec::new();
        } else {
            self.table[..self.used].fill(S::Key::default());
        }
        self.used = 0;
        meter.adopt(&mut self.written)?;
        meter.fit_zeroed(&mut self.table, area)?;
        self.used = area;
        self.offers.resize(64, S::Key::default());
        self.improved.resize(CHUNK * S::WAYS, Default::default());
        meter.adopt(&mut self.batch)?;
        self.buckets.begin();
        self.plateau.begin(meter)
    }

    fn is_listing_writes(&self) -> bool {
        self.written.len() < (self.used / 32).min(1 << 20)
    }
}

/// A search under way.
struct Run<'a, S: Scale> {
    store: &'a mut BucketAStar<S>,
    task: &'a Task<'a>,
    purpose: Purpose<'a>,
    estimate: Geometric<'a>,
    expansion: Expansion,
    steps: CellSteps<'a>,
    /// Turns a key into the number of its bucket.
    shift: u32,
    /// Nothing with this key or more matters. It is the cost of `goal`, once there is one.
    cutoff: S::Key,
    goal: Option<Pos>,
    /// It gives up when the meter has counted more.
    most_states: u64,
}

impl<S: Scale> Run<'_, S> {
    fn seed(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let map = self.task.map;
        for &at in self.task.starts {
            let (start, index) = (Entry { cost: S::Key::default(), at }, map.index(at));
            meter.work(WORK_PER_CELL)?;
            if map.cell(at) == Cell::Floor && self.store.table[index] != !start.cost {
                meter.push(&mut self.store.written, index as u32)?;
                self.store.table[index] = !start.cost;
                let key = self.priority_of(start);
                self.store.buckets.push(self.bucket_of(key), start, meter)?;
            }
        }
        Ok(())
    }

    fn drain(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut batch = std::mem::take(&mut self.store.batch);
        let (mut last, mut rounds, mut next_report) = (None, 0, 0);
        while let Some(number) = self.store.buckets.take(&mut batch, meter)? {
            let floor = u128::from(number) << self.shift;
            if floor >= self.cutoff.into() {
                break;
            } else if floor + (1 << self.shift) > S::MOST || meter.states() > self.most_states {
                return Err(Stop::GaveUp);
            }
            rounds = if last.replace(number) == Some(number) { rounds + 1 } else { 0 };
            if meter.states() >= next_report {
                meter.prove(S::cost_below(floor));
                next_report = meter.states() + 64;
            }
            match self.expansion {
                _ if rounds >= MOST_ROUNDS => self.cross_plateau(number, &mut batch, meter)?,
                Expansion::Together => {
                    batch.chunks(CHUNK).try_for_each(|chunk| self.expand_together(chunk, meter))?
                }
                Expansion::AlongPassages => {
                    batch.iter().try_for_each(|&entry| self.follow_passage(entry, meter))?
                }
            }
        }
        self.store.batch = batch;
        Ok(())
    }

    fn expand_together(&mut self, chunk: &[Entry<S::Key>], meter: &mut Meter) -> Result<(), Limit> {
        let count = self.relax(chunk, meter)?;
        let BucketAStar { improved, buckets, .. } = &mut *self.store;
        for &(key, entry) in improved[..count].iter().filter(|(key, _)| *key < self.cutoff) {
            buckets.push((key >> self.shift).into() as u64, entry, meter)?;
        }
        Ok(())
    }

    fn follow_passage(&mut self, mut entry: Entry<S::Key>, meter: &mut Meter) -> Result<(), Limit> {
        if self.store.table[self.task.map.index(entry.at)] != !entry.cost {
            return meter.work(1);
        }
        let (is_listing, mut run) = (self.store.is_listing_writes(), 1);
        while let Some(next) = self.expand_one(entry, is_listing, run < LONGEST_RUN, meter)? {
            (entry, run) = (next, run + 1);
        }
        meter.expand(run, WORK_PER_CELL * run)
    }

    /// Lowers the costs round a cell, and queues those neighbours. If there is just one and the
    /// caller `may_go_on`, it gets that instead.
    #[inline(always)]
    fn expand_one(
        &mut self,
        Entry { cost, at }: Entry<S::Key>,
        is_listing: bool,
        mut may_go_on: bool,
        meter: &mut Meter,
    ) -> Result<Option<Entry<S::Key>>, Limit> {
        let (map, steps, mut onward) = (self.task.map, self.steps, None);
        for way in neighbours::directions(steps.ways::<S>(at)) {
            let (to, there) = (at.step(way), map.index(at.step(way)));
            let next = Entry { cost: cost + steps.key::<S>(way, map.index(at), there), at: to };
            if !next.cost <= self.store.table[there] {
                continue;
            }
            self.store.table[there] = !next.cost;
            if is_listing {
                meter.push(&mut self.store.written, there as u32)?;
            }
            if let Some((key, other)) = onward.replace((self.priority_of(next), next)) {
                self.store.buckets.push(self.bucket_of(key), other, meter)?;
                may_go_on = false;
            }
        }
        let Some((key, next)) = onward else { return Ok(None) };
        if may_go_on && key < self.cutoff && key.into() < S::MOST {
            return Ok(Some(next));
        }
        self.store.buckets.push(self.bucket_of(key), next, meter).map(|()| None)
    }

    /// Empties a bucket in exact order. `ties` brings its entries, and then serves as a stack.
    fn cross_plateau(
        &mut self,
        number: u64,
        ties: &mut Vec<Entry<S::Key>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for entry in ties.drain(..) {
            meter.work(WORK_PER_CELL)?;
            self.store.plateau.push(entry.cost + self.heuristic_at(entry.at), entry, meter)?;
        }
        while let Some((least, entry)) = self.store.plateau.pop() {
            meter.work(4 * WORK_PER_CELL)?;
            ties.push(entry);
            while let Some(entry) = ties.pop().filter(|_| least < self.cutoff) {
                if meter.states() > self.most_states {
                    return Err(Stop::GaveUp);
                }
                meter.reserve(ties, S::WAYS)?;
                for index in 0..self.relax(&[entry], meter)? {
                    let (key, entry) = self.store.improved[index];
                    if key == least {
                        ties.push(entry);
                    } else if self.bucket_of(key) == number {
                        self.store.plateau.push(key, entry, meter)?;
                    } else {
                        self.store.buckets.push(self.bucket_of(key), entry, meter)?;
                    }
                }
            }
            ties.clear();
        }
        Ok(())
    }

    /// Lowers the costs round some cells, and says how many entries that left in `improved`.
    #[inline(always)]
    fn relax(&mut self, chunk: &[Entry<S::Key>], meter: &mut Meter) -> Result<usize, Limit> {
        let (map, is_listing) = (self.task.map, self.store.is_listing_writes());
        if is_listing {
            meter.reserve(&mut self.store.written, chunk.len() * S::WAYS)?;
        }
        let (mut expanded, mut count) = (0, 0);
        for group in chunk.chunks(64 / S::WAYS) {
            for slot in set_bits(self.offer(group, &mut expanded)).map(|slot| slot as usize) {
                let at = group[slot / S::WAYS].at.step(Direction::ALL[slot % S::WAYS]);
                let entry = Entry { cost: self.store.offers[slot % 64], at };
                self.store.improved[count] = (self.priority_of(entry), entry);
                count += 1;
            }
        }
        let BucketAStar { improved, written, .. } = &mut *self.store;
        if is_listing {
            written.extend(improved[..count].iter().map(|(_, entry)| map.index(entry.at) as u32));
        }
        meter.expand(expanded, WORK_PER_CELL * chunk.len() as u64).map(|()| count)
    }

    /// Offers a cost to each neighbour of some cells, and gives a bit for each offer that was
    /// taken. No address here hangs on a cost, so the work on one cell need not wait for the last.
    #[inline(always)]
    fn offer(&mut self, group: &[Entry<S::Key>], expanded: &mut u64) -> u64 {
        let (table, offers) = (&mut self.store.table[..], &mut self.store.offers[..64]);
        let (steps, map) = (self.steps, self.task.map);
        let cols = map.cols() as isize;
        let (mut open, mut taken) = (0, 0);
        for (first, entry) in (0..).step_by(S::WAYS).zip(group) {
            let is_current = table[map.index(entry.at)] == !entry.cost;
            let ways = steps.ways::<S>(entry.at);
            open |= select_unpredictable(is_current, u64::from(ways), 0) << first;
            *expanded += u64::from(is_current);
        }
        for (first, &Entry { cost, at }) in (0..).step_by(S::WAYS).zip(group) {
            let (here, open, mut better) = (map.index(at), open >> first, 0);
            for &way in &Direction::ALL[..S::WAYS] {
                let (down, right) = way.offset();
                let beside = here.wrapping_add_signed(down as isize * cols + right as isize);
                // A closed step leads back to the same cell, which it can't improve.
                let there = select_unpredictable(open >> way as u8 & 1 == 1, beside, here);
                let cost = cost + steps.key::<S>(way, here, there);
                let known = table[there];
                table[there] = select_unpredictable(!cost > known, !cost, known);
                offers[(first + way as usize) % 64] = cost;
                better |= u64::from(!cost > known) << way as u8;
            }
            taken |= better << first;
        }
        taken
    }

    /// The key to queue an entry under. If it is the cheapest goal yet, that becomes the cutoff.
    #[inline(always)]
    fn priority_of(&mut self, Entry { cost, at }: Entry<S::Key>) -> S::Key {
        let Purpose::Route { goals, .. } = self.purpose else { return cost };
        let key = cost + self.heuristic_at(at);
        if key == cost && key < self.cutoff && goals.contains(self.task.map, at) {
            (self.cutoff, self.goal) = (cost, Some(at));
        }
        key
    }

    #[inline(always)]
    fn heuristic_at(&self, at: Pos) -> S::Key {
        let weight = u64::from(self.task.lightest_step().thousandths());
        self.estimate.least(at, |straight, diagonal| {
            S::key(u64::from(straight) * weight, u64::from(diagonal) * weight)
        })
    }

    #[inline(always)]
    fn bucket_of(&self, key: S::Key) -> u64 {
        (key >> self.shift).into() as u64
    }
}
