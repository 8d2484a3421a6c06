//! The best that can be done when the goal is shut off.

mod bisection;
mod kd_tree;

use self::kd_tree::KdTree;
use super::series::Series;
use crate::engines::Engines;
use crate::engines::labels::{Rocks, Spread};
use crate::heuristic::Geometric;
use crate::kit::Meter;
use crate::model::Trail;
use crate::plan::{BestFirst, Needs, Task};
use crate::{Cost, Count, Goal, Limit, Map, Query, QueryError, Route, Solver};

/// A route to the reachable cell that is closest to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nearest {
    /// The cheapest route to any of the cells closest to the goal in a straight line.
    pub route: Route,
    /// The limit that stopped the search, if one did. The route is then only the best seen so far.
    pub limit: Option<Limit>,
}

impl Query {
    /// Checks that the [nearest](Solver::nearest) cell can be sought on a map.
    ///
    /// # Errors
    /// As [`check`](Self::check), and if there are targets or items, or rocks together with tiles,
    /// rows or a turn cost.
    pub fn check_nearest(&self, map: &Map) -> Result<(), QueryError> {
        self.check(map)?;
        let query = &self.reduced(map);
        let needs = by_cost(map, query).needs;
        if needs.has(Needs::ROCKS) {
            return needs
                .check(best_first_abilities(), "a search for the nearest cell among rocks");
        }
        let abilities = best_first_abilities() | Needs::FIXED_TILES | Needs::DOORS | Needs::TURNS;
        needs.check(abilities, "a search for the nearest cell")
    }
}

impl Solver {
    /// Gets as close to the goal as the rules allow. The query's limits bound the work.
    ///
    /// ```
    /// use waybreaker::{Board, Solver};
    ///
    /// let board: Board = "S..#G".parse()?;
    /// let query = board.query()?;
    /// assert_eq!(Solver::new(board.map).nearest(&query)?.route.end(), (0, 2).into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Query::check_nearest`].
    pub fn nearest(&mut self, query: &Query) -> Result<Nearest, QueryError> {
        query.check_nearest(&self.map)?;
        let (engines, map) = self.engines.for_size(&self.map, query.rules.size.get());
        let query = &query.reduced(map);
        let task = by_cost(map, query);
        let mut series = Series::within(&query.limits);
        if let Some(nearest) = best_first(&task, engines, &mut series) {
            return Ok(nearest);
        }
        // A turn cost bars no cell, so a search without it tells how near the walker can get.
        let mut turning_freely = query.clone();
        turning_freely.rules.turn_cost = None;
        let known = best_first(&by_cost(map, &turning_freely), engines, &mut series);
        Ok(bisection::nearest(&task, known, engines, series))
    }
}

/// The nearest cell in one run, if the task allows that.
fn best_first(task: &Task, engines: &mut Engines, series: &mut Series) -> Option<Nearest> {
    if !task.needs.are_within(best_first_abilities()) {
        return None;
    }
    let goals = KdTree::new(task.goal_cells());
    let trail = Trail { start: task.query.starts[0], ..Trail::default() };
    let distance = goals.nearest(trail.start, u64::MAX).unwrap_or(0);
    let mut approach = Approach { goals, distance, cost: Cost::ZERO, trail };
    let mut meter = task.meter(&series.limits);
    let (ended, states) = (approach.search(task, engines, &mut meter), meter.states());
    series.charge(states);
    Some(Nearest { route: task.publish(task.price(approach.trail)), limit: ended.err() })
}

fn by_cost<'a>(map: &'a Map, query: &'a Query) -> Task<'a> {
    Task::with(map, query, query.rules.budget().most(), &[Count::Cost])
}

/// What the searches take that show each cell as they settle it, so that one run is enough.
fn best_first_abilities() -> Needs {
    Needs::PLACE | Needs::TERRAIN | Needs::MEAN_COSTS | Needs::ROCKS | Needs::COUNTS
}

/// The closest that the walker is known to come.
struct Approach {
    goals: KdTree,
    /// The square of the distance that is left.
    distance: u64,
    cost: Cost,
    trail: Trail,
}

impl Approach {
    fn search(
        &mut self,
        task: &Task,
        engines: &mut Engines,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        meter.begin()?;
        self.follow(engines.labels.begin(task, Rocks::Fixed, Spread::Outward, meter)?, 0, meter)?;
        if !task.map.has_rocks() || (self.distance, self.cost) == (0, Cost::ZERO) {
            return Ok(());
        }
        // No pushing comes closer than a walker would with the rocks gone.
        let (mut least, mut closest) = (self.distance, Vec::new());
        let mut run = engines.labels.begin(task, Rocks::Absent, Spread::Outward, meter)?;
        while let Some(state) = run.next(meter)? {
            let Some(distance) = self.goals.nearest(state.cell, least) else { continue };
            if distance < std::mem::replace(&mut least, distance) {
                closest.clear();
            }
            meter.push(&mut closest, state.cell)?;
        }
        let closest = Goal::Cells(closest);
        self.follow(
            engines.general.astar.begin(task, Geometric::toward(&closest, task), meter)?,
            least,
            meter,
        )
    }

    /// Draws states until one leaves the least distance possible. Keeps the best, even after a
    /// limit.
    fn follow(
        &mut self,
        mut run: impl BestFirst,
        least: u64,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let mut best = None;
        let mut draw = || {
            while let Some(state) = run.next(meter)? {
                let Some(distance) = self.goals.nearest(state.cell, self.distance) else {
                    continue;
                };
                if (distance, state.counts.cost) < (self.distance, self.cost) {
                    (self.distance, self.cost, best) = (distance, state.counts.cost, Some(state));
                }
                if distance == least {
                    break;
                }
            }
            Ok(())
        };
        let ended = draw();
        if let Some(state) = best {
            self.trail.clear();
            run.trace(state, &mut self.trail);
        }
        ended
    }
}
