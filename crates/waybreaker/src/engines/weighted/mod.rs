//! The cheapest route where steps differ in cost, with or without breaks.
//!
//! The methods work on integer keys that stand exactly for totals a + b√2. One that goes cell by
//! cell suits short routes and level ground, so it has the first turn: [`BucketAStar`] for a walk,
//! and the labels engine with a budget. [`Blocks`] cover ground many times as fast, if the totals
//! fit their keys. If not, or for a walk through narrow passages, the first has no end to its turn.

pub(crate) mod blocks;
pub(crate) mod bucket_astar;
mod cell_steps;
mod lengths;
mod passages;
mod trace;

use self::blocks::{Blocks, Coverage};
use self::bucket_astar::{BucketAStar, Expansion, Purpose};
pub(crate) use self::lengths::Lengths;
pub(crate) use self::passages::is_maze;
use super::labels::{Labels, Rocks};
use crate::heuristic::{Geometric, fewest_breaks};
use crate::kit::portfolio::{first_answer, outside_turns};
use crate::kit::sqrt2::{Narrow, Scale, Straight, Wide};
use crate::kit::{Meter, Stop};
use crate::model::Trail;
use crate::plan::{GoalSet, Needs, Search, Task, Verdict};
use crate::{Cost, Count, Goal, Limit, Moves};

/// The first turn, cell by cell, is so many states, and a few for each step of the straight way.
const LEAST_FIRST_TURN: u64 = 64;
const FIRST_TURN_PER_STEP: u64 = 4;
/// With a budget, blocks may cover the map to learn that an end is shut in. So the first turn also has
/// a state for so many cells. A map of no more than that needs no such turn.
const CELLS_PER_FIRST_STATE: usize = 256;
/// Exact lengths may cost as much as a label for so many cells, in each layer.
const CELLS_PER_LABEL: usize = 64;
/// Blocks also start from each goal, which takes as long as so many states.
const FIRST_STATES_PER_GOAL: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum Method {
    /// Cell by cell, for at most so many states.
    Cells(Expansion, u64),
    Blocks,
    WideBlocks,
    /// Cell by cell at any total.
    WideCells(Expansion),
}

impl Method {
    /// The methods for a search that covers much ground, fastest first.
    pub const THOROUGH: [Self; 4] = [
        Self::Blocks,
        Self::WideBlocks,
        Self::Cells(Expansion::Together, u64::MAX),
        Self::WideCells(Expansion::Together),
    ];
    /// The same for a walk through narrow passages.
    pub const IN_PASSAGES: [Self; 2] = [
        Self::Cells(Expansion::AlongPassages, u64::MAX),
        Self::WideCells(Expansion::AlongPassages),
    ];
}

#[derive(Clone, Default)]
pub(crate) struct Weighted {
    straight: Option<Box<BucketAStar<Straight>>>,
    narrow: Option<Box<BucketAStar<Narrow>>>,
    wide: Option<Box<BucketAStar<Wide>>>,
    blocks: Option<Box<Blocks<i32>>>,
    wide_blocks: Option<Box<Blocks<i64>>>,
    labels: Labels,
    goals: GoalSet,
}

impl Weighted {
    /// The states that a search cell by cell gets before blocks take over.
    pub fn first_turn(task: &Task) -> u64 {
        let states = LEAST_FIRST_TURN + FIRST_TURN_PER_STEP * u64::from(Geometric::span(task));
        let goals = match task.goal {
            Goal::Cells(cells) => cells.len().min(task.map.area() / 64) * FIRST_STATES_PER_GOAL,
            _ => (task.map.rows() + task.map.cols()) as usize,
        };
        match task.budget {
            0 => states,
            _ if task.map.area() <= CELLS_PER_FIRST_STATE => 0,
            _ => states / 2 + (goals + task.map.area() / CELLS_PER_FIRST_STATE) as u64,
        }
    }

    /// A key holds only the first of two lengths. But knowing that one exactly keeps labels to the
    /// routes that tie in it.
    fn break_ties(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        if !Labels::can_follow_guide(task) || (task.budget == 0 && is_maze(task.map)) {
            return self.labels.find(task, Rocks::Fixed, meter, trail);
        }
        let layers = if task.budget == u32::MAX { 1 } else { task.budget as usize + 1 };
        let patience =
            Self::first_turn(task) as usize + layers * (task.map.area() / CELLS_PER_LABEL);
        if let Some(verdict) = self.labels.find_soon(task, patience, meter, trail)? {
            return Ok(verdict);
        }
        match Lengths::new(task, Coverage::ShortestRoutes, meter)? {
            Some(lengths) => self.labels.find_guided(task, &lengths, meter, trail),
            None => self.labels.find(task, Rocks::Fixed, meter, trail),
        }
    }

    /// For a task with one length. If breaks come first, its budget is the fewest that will do.
    fn find(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        let Self { straight, narrow, wide, blocks, wide_blocks, labels, goals } = self;
        goals.begin(task);
        let is_cheapest_walk = task.budget == 0 && task.order() == [Count::Cost];
        let in_maze = is_cheapest_walk && is_maze(task.map);
        let brief = (is_cheapest_walk && !in_maze)
            .then(|| Method::Cells(Expansion::Together, Self::first_turn(task)));
        let rest = if in_maze { &Method::IN_PASSAGES[..] } else { &Method::THOROUGH };
        first_answer(brief.iter().chain(rest), |&method| {
            let route = |most_states| Purpose::Route { goals, most_states };
            match method {
                Method::Blocks => blocks.get_or_insert_default().route(task, meter, trail),
                Method::WideBlocks => wide_blocks.get_or_insert_default().route(task, meter, trail),
                _ if !is_cheapest_walk => Ok(labels.find(task, Rocks::Fixed, meter, trail)?),
                Method::Cells(expansion, most) if task.moves == Moves::Four => {
                    walk(straight, task, route(most), expansion, meter, trail)
                }
                Method::Cells(expansion, most) => {
                    walk(narrow, task, route(most), expansion, meter, trail)
                }
                Method::WideCells(expansion) => {
                    walk(wide, task, route(u64::MAX), expansion, meter, trail)
                }
            }
        })
    }

    /// As [`Blocks::pareto_front`], for a task with a budget. If the totals are beyond blocks, gives
    /// the budget that is left to do.
    pub fn pareto_front(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        mut report: impl FnMut(Trail),
    ) -> Result<Option<u32>, Limit> {
        let mut task = *task;
        first_answer(Method::THOROUGH, |method| {
            let mut budget = task.budget;
            let report = &mut |trail: Trail| {
                budget = (trail.breaks.len() as u32).saturating_sub(1);
                report(trail);
            };
            let ended = match method {
                Method::Blocks => {
                    self.blocks.get_or_insert_default().pareto_front(&task, meter, report)
                }
                Method::WideBlocks => {
                    self.wide_blocks.get_or_insert_default().pareto_front(&task, meter, report)
                }
                _ => return Ok(Some(task.budget)),
            };
            task.budget = budget;
            ended.map(|()| None)
        })
    }
}

impl Search for Weighted {
    fn abilities(&self) -> Needs {
        Needs::PLACE | Needs::TERRAIN | Needs::MEAN_COSTS | Needs::COUNTS
    }

    fn suits(&self, task: &Task) -> bool {
        match task.order() {
            order if has_two_lengths(order) => order[0] != Count::Breaks,
            order => task.budget > 0 || order.contains(&Count::Cost),
        }
    }

    fn search(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        if has_two_lengths(task.order()) {
            return self.break_ties(task, meter, trail);
        }
        if task.budget > 0
            && let Some(verdict) =
                self.labels.find_soon(task, Self::first_turn(task) as usize, meter, trail)?
        {
            return Ok(verdict);
        } else if task.order()[0] != Count::Breaks {
            return self.find(task, meter, trail);
        }
        let fewest = outside_turns(fewest_breaks(task, task.starts, &task.goal_cells(), meter))?;
        let Some(fewest) = fewest else { return Ok(Verdict::NoRoute) };
        meter.prove(Cost::whole(fewest));
        let rest = Task::with(task.map, task.query, fewest, task.order());
        if fewest > 0 {
            return self.find(&rest, meter, trail);
        }
        // A walk's bounds would be on its length, where the caller is told of breaks.
        meter.aside(|meter| self.find(&rest, meter, trail))
    }
}

fn has_two_lengths(order: &[Count]) -> bool {
    order.contains(&Count::Cost) && order.contains(&Count::Steps)
}

fn walk<S: Scale + Default>(
    search: &mut Option<Box<BucketAStar<S>>>,
    task: &Task,
    purpose: Purpose,
    expansion: Expansion,
    meter: &mut Meter,
    trail: &mut Trail,
) -> Result<Verdict, Stop> {
    let search = search.get_or_insert_default();
    let Some(goal) = search.run(task, purpose, expansion, meter)? else {
        return Ok(Verdict::NoRoute);
    };
    search.trace(task, goal, trail);
    Ok(Verdict::Found)
}
