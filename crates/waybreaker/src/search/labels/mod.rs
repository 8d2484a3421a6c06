//! Any rules while no rock moves: A* over labels, each a cell and a way of getting there.
//!
//! Labels leave the queue best first. So a label is worth keeping only if it has used fewer breaks
//! than every label settled on its cell before, and the first one settled on a goal is optimal.
//!
//! The search never remembers which walls it broke. A route that returns to a broken wall, or cuts
//! its corner, could have gone straight on from that wall for no more of any count.

use super::estimate::Estimate;
use super::goals::Goals;
use super::rank::{Frontier, Ranking};
use super::{Meter, Search, Task, Verdict};
use crate::route::Trail;
use crate::{Cell, Cost, Count, Counts, Direction, Effect, Limit, Map, Pos};

/// Units of [`Meter`] work in settling one label.
const WORK_PER_LABEL: u64 = 100;

/// What a rock is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rocks {
    /// Bedrock: the routes found push nothing.
    Fixed,
    /// Floor: if no route is found, no pushing would give one.
    Absent,
}

/// How the search spreads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spread {
    /// From the starts, toward the goal first.
    ToGoal,
    /// From the starts, evenly.
    Outward,
    /// Evenly from the task's starts, against the walker: counts are of routes *to* those cells.
    Inward,
}

/// A label that is known to be the best with so few breaks on its cell.
#[derive(Clone, Copy)]
pub(crate) struct Settled {
    pub cell: Pos,
    pub counts: Counts,
    id: u32,
}

/// The last step of a label's route.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    parent: u32,
    cell: Pos,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    link: Link,
    cost: Cost,
    steps: u32,
    breaks: u32,
}

const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(crate) struct Labels {
    /// For each cell: 0, or the complement of the fewest breaks of a label settled there.
    thrift: Vec<u32>,
    /// The width that `thrift` was last written with.
    cols: usize,
    links: Vec<Link>,
    frontier: Frontier<Candidate>,
    goals: Goals,
}

impl Labels {
    /// Starts a search, whose labels the caller then draws one by one.
    pub fn begin<'s, 't>(
        &'s mut self,
        task: &Task<'t>,
        rocks: Rocks,
        spread: Spread,
        meter: &mut Meter,
    ) -> Result<Run<'s, 't>, Limit> {
        self.wipe(task.map, meter)?;
        self.goals.load(task);
        let estimate =
            if spread == Spread::ToGoal { Estimate::to_goal(task) } else { Estimate::none() };
        let mut run = Run {
            ranking: Ranking::new(task.order()),
            store: self,
            task: *task,
            rocks,
            spread,
            estimate,
        };
        for &cell in task.starts {
            if run.cell(cell) != Cell::Bedrock {
                // Only an inward search has walls among its sources.
                let counts =
                    Counts { breaks: u32::from(run.cell(cell) == Cell::Wall), ..Counts::default() };
                run.offer(Link { parent: NO_PARENT, cell }, counts, meter)?;
            }
        }
        Ok(run)
    }

    /// Finds the best route on which no rock moves. With rocks about, that bounds nothing else.
    pub fn find(
        &mut self,
        task: &Task,
        rocks: Rocks,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        let mut run = self.begin(task, rocks, Spread::ToGoal, meter)?;
        while let Some(label) = run.next(meter)? {
            if run.is_goal(label) {
                run.trace(label, trail);
                return Ok(Verdict::Found);
            }
            if !task.map.has_rocks() {
                meter.prove(
                    task,
                    (label.counts + run.estimate.from(label.cell)).get(task.order()[0]),
                );
            }
        }
        Ok(Verdict::NoRoute)
    }

    /// Undoes the last search in time proportional to it, not to the map.
    fn wipe(&mut self, map: &Map, meter: &mut Meter) -> Result<(), Limit> {
        for Link { cell, .. } in self.links.drain(..) {
            self.thrift[cell.row as usize * self.cols + cell.col as usize] = 0;
        }
        if self.thrift.len() < map.area() {
            self.thrift = meter.zeroed(map.area())?;
        } else {
            meter.claim(map.area() * size_of::<u32>())?;
        }
        self.cols = map.cols() as usize;
        meter.adopt(&mut self.links)?;
        self.frontier.restart(meter)
    }
}

impl Search for Labels {
    fn accepts(&self, task: &Task) -> bool {
        !task.map.has_rocks() && task.goal_is_place()
    }

    fn search(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        self.find(task, Rocks::Fixed, meter, trail)
    }
}

/// A search under way.
pub(crate) struct Run<'s, 't> {
    store: &'s mut Labels,
    task: Task<'t>,
    rocks: Rocks,
    spread: Spread,
    ranking: Ranking,
    estimate: Estimate<'t>,
}

impl Run<'_, '_> {
    /// Settles the best label left.
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<Settled>, Limit> {
        while let Some(Candidate { link, cost, steps, breaks }) = self.store.frontier.pop() {
            if !self.is_worth_keeping(link.cell, breaks) {
                meter.work(WORK_PER_LABEL / 4)?;
                continue;
            }
            meter.expand(1, WORK_PER_LABEL)?;
            meter.reserve(&mut self.store.links, 1)?;
            let id = u32::try_from(self.store.links.len())
                .ok()
                .filter(|&id| id != NO_PARENT)
                .ok_or(Limit::Memory)?;
            self.store.links.push(link);
            // When breaks come first no later label can have fewer, and none need be queued.
            let fewest = if self.task.order()[0] == Count::Breaks { 0 } else { breaks };
            self.store.thrift[self.task.map.index(link.cell)] = !fewest;
            let label =
                Settled { cell: link.cell, counts: Counts { cost, steps, breaks, pushes: 0 }, id };
            self.extend(label, meter)?;
            return Ok(Some(label));
        }
        Ok(None)
    }

    pub fn is_goal(&self, label: Settled) -> bool {
        self.store.goals.contains(self.task.map, label.cell)
    }

    /// From now on, looks only for routes with at most this many breaks.
    pub fn tighten(&mut self, budget: u32) {
        self.task.budget = budget;
    }

    /// Writes a label's route into an empty trail.
    pub fn trace(&self, label: Settled, trail: &mut Trail) {
        let mut link = self.store.links[label.id as usize];
        while let Some(&before) = self.store.links.get(link.parent as usize) {
            let direction =
                Direction::between(before.cell, link.cell).expect("a link joins neighbours");
            trail.add(direction, self.effect_of_entering(link.cell));
            link = before;
        }
        trail.start = link.cell;
        trail.reverse();
    }

    fn extend(&mut self, label: Settled, meter: &mut Meter) -> Result<(), Limit> {
        for &direction in self.task.moves.directions() {
            let cell = label.cell.step(direction);
            let is_free = |side| self.cell(side) == Cell::Floor;
            if self.cell(cell) == Cell::Bedrock
                || !self.task.clears_corners(label.cell, direction, is_free)
            {
                continue;
            }
            let entered = if self.spread == Spread::Inward { label.cell } else { cell };
            let step = self.task.step_counts(entered, direction, self.effect_of_entering(entered));
            let step = Counts { breaks: u32::from(self.cell(cell) == Cell::Wall), ..step };
            self.offer(Link { parent: label.id, cell }, label.counts + step, meter)?;
        }
        Ok(())
    }

    fn offer(&mut self, link: Link, counts: Counts, meter: &mut Meter) -> Result<(), Limit> {
        let Counts { cost, steps, breaks, .. } = counts;
        if !self.is_worth_keeping(link.cell, breaks) {
            return Ok(());
        }
        let rank = self.ranking.rank(counts + self.estimate.from(link.cell));
        self.store.frontier.push(rank, steps, Candidate { link, cost, steps, breaks }, meter)
    }

    fn is_worth_keeping(&self, cell: Pos, breaks: u32) -> bool {
        breaks <= self.task.budget && !breaks > self.store.thrift[self.task.map.index(cell)]
    }

    fn effect_of_entering(&self, cell: Pos) -> Effect {
        if self.cell(cell) == Cell::Wall { Effect::Break } else { Effect::Walk }
    }

    fn cell(&self, at: Pos) -> Cell {
        match (self.task.map.cell(at), self.rocks) {
            (Cell::Rock, Rocks::Fixed) => Cell::Bedrock,
            (Cell::Rock, Rocks::Absent) => Cell::Floor,
            (cell, _) => cell,
        }
    }
}
