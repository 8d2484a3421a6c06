//! Lower bounds on the way to a goal cell that know of walls, rocks and the breaks left.
//!
//! The tables are of the unchanged map, where a rock gives way to one push and then vanishes. The
//! walker may have opened cells since, by breaking or pushing. But what is left of a route after it
//! last enters such a cell, or cuts its corner, is as good as a route from that cell on the
//! unchanged map. So the least of a table over the walker's cell and the opened ones is a bound.

use super::deltas::Changes;
use super::presolve::Presolve;
use crate::engines::weighted::Lengths;
use crate::engines::weighted::blocks::Coverage;
use crate::heuristic::{RelaxedMap, UNREACHABLE};
use crate::kit::Meter;
use crate::kit::padded::PaddedGrid;
use crate::plan::Task;
use crate::{Cell, Cost, Count, Counts, Direction, Limit, Moves, Pos, Weight};

/// With this many breaks left or more, the tables take them to be unlimited.
const MANY_BREAKS: u32 = 3;

pub(super) struct Tables {
    grid: PaddedGrid,
    budget: u32,
    breaks: Vec<u32>,
    /// For each number of breaks left.
    steps: Vec<Vec<u32>>,
    pushes: Vec<Vec<u32>>,
    /// Exact, but for the rocks.
    lengths: Option<Lengths>,
}

impl Tables {
    /// The tables for a task, unless its goal is targets.
    pub fn new(
        task: &Task,
        presolve: &mut Presolve,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Limit> {
        if !task.goal_is_place() {
            return Ok(None);
        }
        let relaxed = RelaxedMap::new(task, Cell::Rock, meter)?;
        let mut by_breaks_left = |count| -> Result<_, Limit> {
            let mut tables: Vec<Vec<u32>> = Vec::new();
            while task.budget != u32::MAX && tables.len() as u32 <= task.budget.min(MANY_BREAKS - 1)
            {
                let tighter = tables.last().map_or(&[][..], Vec::as_slice);
                tables.push(relaxed.fewest_within(count, tighter, meter)?);
            }
            if task.budget >= MANY_BREAKS {
                tables.push(relaxed.fewest(count, meter)?);
            }
            Ok(tables)
        };
        let (steps, pushes) = (by_breaks_left(Count::Steps)?, by_breaks_left(Count::Pushes)?);
        let breaks = relaxed.fewest(Count::Breaks, meter)?;
        let (grid, lengths) =
            (relaxed.grid, lengths_without_rocks(task, &relaxed, presolve, meter)?);
        Ok(Some(Self { grid, budget: task.budget, breaks, steps, pushes, lengths }))
    }

    /// The count that measures a route's length, if there is an exact table of it.
    pub fn length(&self) -> Option<Count> {
        self.lengths.as_ref().map(Lengths::count)
    }

    /// Lower bounds on the rest of a route, or `None` if there can be none.
    pub fn from(&self, task: &Task, walker: Pos, broken: u32, changes: &Changes) -> Option<Counts> {
        let layer = ((self.budget - broken) as usize).min(self.steps.len() - 1);
        let [mut steps, mut breaks, mut pushes] = [UNREACHABLE; 3];
        let mut length = None;
        for at in opened(task, changes).chain([walker]) {
            let (index, approach) = (self.grid.index(at), approach(task, walker, at));
            steps = steps.min(self.steps[layer][index].saturating_add(approach));
            pushes = pushes.min(self.pushes[layer][index]);
            breaks = breaks.min(self.breaks[index]);
            length = least(length, self.length_after(task, approach, at, broken));
        }
        let is_open = steps != UNREACHABLE && broken + breaks <= task.budget;
        let rest =
            Counts { cost: Cost::of(steps, 0, task.map.weight_floor()), steps, breaks, pushes };
        match self.length() {
            Some(count) => {
                is_open.then_some(rest.with_at_least(count, length?, task.map.weight_floor()))
            }
            None => is_open.then_some(rest),
        }
    }

    /// A lower bound on the [length](Self::length) of the rest of a route that comes within a step
    /// of `cell`, or `None` if there can be no such route.
    pub fn by_way_of(
        &self,
        task: &Task,
        walker: Pos,
        broken: u32,
        cell: Pos,
        changes: &Changes,
    ) -> Option<Cost> {
        // A route may break a wall on the way there and cut its corner after. The tables would go
        // through that wall, so the step into it must not be counted as well.
        let uncounted = if task.corners_matter() { self.budget - broken } else { 0 };
        let after =
            |steps: u32, at| self.length_after(task, steps.saturating_sub(uncounted), at, broken);

        let there = span(task, walker, cell).saturating_sub(1);
        let beside = task.moves.directions().iter().map(|&way| cell.step(way));
        let directly = beside.chain([cell]).map(|at| after(there, at));
        let back = |at| there + approach(task, cell, at).saturating_sub(1);
        let by_opened = opened(task, changes).map(|at| after(back(at), at));
        directly.chain(by_opened).flatten().min()
    }

    /// The least length of so many steps to a cell and then the way from it, if there is one.
    fn length_after(&self, task: &Task, steps: u32, at: Pos, broken: u32) -> Option<Cost> {
        let lengths = self.lengths.as_ref().filter(|_| task.map.contains(at))?;
        let step =
            if lengths.count() == Count::Cost { task.map.weight_floor() } else { Weight::ONE };
        Some(Cost::of(steps, 0, step) + lengths.from(task.map, at, broken)?)
    }
}

/// The lengths on the map without the rocks that can ever be pushed. The others are bedrock.
fn lengths_without_rocks(
    task: &Task,
    relaxed: &RelaxedMap,
    presolve: &mut Presolve,
    meter: &mut Meter,
) -> Result<Option<Lengths>, Limit> {
    if !task.map.has_rocks() {
        return Lengths::new(task, Coverage::Everywhere, meter);
    }
    let mut map = presolve.take_map_without_rocks();
    for at in task.map.rocks() {
        let index = relaxed.grid.index(at);
        let can_push = |&way: &Direction| {
            relaxed.cells[relaxed.grid.step(index, way.opposite().offset())] != Cell::Bedrock
                && relaxed.gives_way(index, way)
        };
        if !Direction::STRAIGHT.iter().any(can_push) {
            map.set(at, Cell::Bedrock).expect("a rock is on the map");
        }
        meter.work(8)?;
    }
    let relaxed = Task::with(&map, task.query, task.budget, &task.measures);
    let lengths = Lengths::new(&relaxed, Coverage::Everywhere, meter);
    meter.release(task.map.bytes());
    lengths
}

/// The changed cells that were not floor.
fn opened<'c>(task: &'c Task, changes: &'c Changes) -> impl Iterator<Item = Pos> + 'c {
    changes.iter().map(|change| change.0).filter(|&at| task.map.cell(at) != Cell::Floor)
}

/// The fewest steps between two cells of an empty map.
fn span(task: &Task, from: Pos, to: Pos) -> u32 {
    match task.moves {
        Moves::Four => from.manhattan(to),
        Moves::Eight => from.chebyshev(to),
    }
}

/// The fewest steps to where an opened cell is of use. To cut its corner, that is beside it.
fn approach(task: &Task, from: Pos, to: Pos) -> u32 {
    span(task, from, to).saturating_sub(u32::from(task.moves == Moves::Eight))
}

fn least(one: Option<Cost>, other: Option<Cost>) -> Option<Cost> {
    one.into_iter().chain(other).min()
}
