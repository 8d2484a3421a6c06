//! Block A* over blocks of 8×8 cells, with a vector kernel in place of its distance database.
//!
//! A block is visited a few times, but each visit is a few hundred vector instructions for all of
//! its cells. A budget makes it run in [`layers`], one for each number of breaks, and for a route
//! [`lagrangian`] relaxation keeps those layers to a corridor.

mod dual;
mod lagrangian;
mod lane;
mod layers;
mod relax;
mod search;
mod steps;
mod table;
mod units;

pub(crate) use self::lane::Lane;
use self::search::{BlockSearch, Scratch, WORK_PER_VISIT, Walls};
use self::steps::Steps;
pub(crate) use self::table::Table;
use self::units::Units;
use crate::heuristic::Geometric;
use crate::kit::{Meter, Stop};
use crate::model::Trail;
use crate::plan::{Task, Verdict};
use crate::{Cost, Pos};

/// Where every step costs 1, passages that take more visits than this are quicker cell by cell.
const MOST_VISITS_ON_STEPS: u64 = 2;
/// With so many breaks, passages no longer confine the routes.
const MANY_LAYERS: u32 = 32;

/// The cells whose costs are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coverage {
    Everywhere,
    /// Those on any of the shortest routes between the starts and the goal.
    ShortestRoutes,
}

/// The memory of the searches on keys of one width. Their maps have no rocks, and they give up if
/// the totals don't fit.
#[derive(Clone, Default)]
pub(crate) struct Blocks<L> {
    forward: Scratch<L>,
    backward: Scratch<L>,
}

impl<L: Lane> Blocks<L> {
    pub fn route(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Stop> {
        if task.budget > 0 {
            return self.route_within_budget(task, meter, trail);
        }
        let (steps, heuristic) = (Steps::new::<L>(task, false)?, Geometric::to_goal(task));
        let mut search = BlockSearch::begin(&mut self.forward, steps, heuristic, meter)?;
        search.proves_bounds = true;
        search.start(Walls::Closed, &task.goal_cells(), meter)?;
        search.run(None, meter)?;
        let Some(goal) = search.goal else {
            return self.forward.farthest_if_exact(meter).map(|_| Verdict::NoRoute);
        };
        if search.cutoff > steps.units.most::<L>() {
            return Err(Stop::GaveUp);
        }
        search.trace(goal, 0, trail);
        Ok(Verdict::Found)
    }

    /// The cost of every cell up to a bound, and the cell that costs most. Routes run from the
    /// task's starts or, if `inward`, to them.
    pub fn field(
        task: &Task,
        inward: bool,
        within: Option<Cost>,
        meter: &mut Meter,
    ) -> Result<(Table<L>, Option<Pos>), Stop> {
        let (steps, mut scratch) = (Steps::new::<L>(task, inward)?, Scratch::<L>::default());
        let mut search = BlockSearch::begin(&mut scratch, steps, Geometric::none(), meter)?;
        let (walls, layers) = match task.budget {
            0 => (Walls::Closed, 0),
            u32::MAX => (Walls::Open(0), 0),
            budget => (Walls::Layered { keeps_all: false }, budget),
        };
        search.start(walls, &[], meter)?;
        let cutoff = within.map_or(u64::MAX, |cost| steps.units.key_past(cost));
        (search.cutoff, search.proves_bounds) = (cutoff, layers == 0);
        if steps.units == Units::Steps && layers < MANY_LAYERS {
            search.visits_per_block = MOST_VISITS_ON_STEPS;
        }
        search.run(None, meter)?;
        for _ in 0..layers {
            if !search.next_layer(meter)? {
                break;
            }
            search.run(None, meter)?;
        }
        if let Some(most) = within {
            let (Scratch { table, touched, .. }, units) = (&mut scratch, steps.units);
            let is_beyond =
                |key: u64| key >= cutoff || (key <= units.most::<L>() && units.cost(key) > most);
            for &block in touched.iter() {
                meter.work(WORK_PER_VISIT)?;
                for cell in table.rows(block).flatten() {
                    let slack = &mut table.slacks[cell];
                    *slack = if slack.key().is_some_and(is_beyond) { L::ZERO } else { *slack };
                }
            }
        }
        let farthest = scratch.farthest_if_exact(meter)?;
        Ok((scratch.table, farthest))
    }

    /// The costs of the routes to a task's starts, for each number of breaks until more gain nothing.
    /// After `most_layers` tables, or alone if the budget has no end, comes one for any number.
    ///
    /// If only the shortest routes are covered, other cells may have a cost that is too high, or none.
    pub fn fields(
        task: &Task,
        coverage: Coverage,
        most_layers: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Table<L>>, Stop> {
        // The last of too few tables would have shorter routes than the budget allows.
        let is_bounded = coverage == Coverage::ShortestRoutes
            && (task.budget < most_layers || task.budget == u32::MAX);
        let (heuristic, goals) = if is_bounded {
            (Geometric::to_goal(task), task.goal_cells())
        } else {
            (Geometric::none(), Vec::new())
        };
        let (steps, mut scratch) = (Steps::new::<L>(task, true)?, Scratch::<L>::default());
        let mut search = BlockSearch::begin(&mut scratch, steps, heuristic, meter)?;
        search.keeps_ties = true;
        let walls =
            if task.budget == 0 { Walls::Closed } else { Walls::Layered { keeps_all: false } };
        let mut tables = Vec::new();
        search.start(walls, &goals, meter)?;
        for breaks in 0..=task.budget {
            let serves_any = task.budget == u32::MAX || (task.budget > 0 && breaks == most_layers);
            if serves_any {
                search.start(Walls::Open(0), &goals, meter)?;
            }
            search.run(None, meter)?;
            if serves_any || breaks == task.budget {
                break;
            }
            tables.push(search.scratch.table.copy(meter)?);
            if !search.next_layer(meter)? {
                break;
            }
        }
        scratch.farthest_if_exact(meter)?;
        tables.push(scratch.table);
        Ok(tables)
    }
}

impl<L: Lane> Scratch<L> {
    /// The cell with the highest key. If that is exact, no route ran out of slack.
    fn farthest_if_exact(&self, meter: &mut Meter) -> Result<Option<Pos>, Stop> {
        let farthest = self.table.farthest(&self.touched, meter)?;
        match farthest.and_then(|at| self.table.key(at)) {
            Some(key) if key > self.table.units.most::<L>() => Err(Stop::GaveUp),
            _ => Ok(farthest),
        }
    }
}
