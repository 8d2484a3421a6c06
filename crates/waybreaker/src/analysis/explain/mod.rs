//! Why there is no route.

mod tiles;

use std::collections::BTreeSet;

use super::series::Series;
use crate::engines::Engines;
use crate::engines::labels::Rocks;
use crate::kit::Meter;
use crate::model::Trail;
use crate::plan::{Task, Verdict};
use crate::{
    Budget, Cell, Count, Goal, Ground, Limit, Map, Name, Pos, Query, QueryError, Route, Solver,
    TileKind,
};

/// What stands between the walker and its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// Walls. This route gets through with the fewest breaks that any can.
    Walls(Route),
    /// Bedrock seals the goal off, whatever is broken or pushed.
    Bedrock,
    /// Rocks can't be pushed as they would have to be, however many walls are broken.
    Rocks,
    /// There are more targets than rocks.
    TooFewRocks,
    /// Every border cell is a start or bedrock.
    NoExit,
    /// A limit was hit before the cause was found.
    Unknown(Limit),
    /// A door whose key is out of reach. With such doors open, there is a route through this one.
    #[non_exhaustive]
    LockedDoor {
        /// Where it is.
        at: Pos,
        /// The name of its key.
        name: Name,
    },
    /// Tiles of one kind. Without them, and any others that were tried first, there is a route.
    #[non_exhaustive]
    Tiles {
        /// Their kind.
        kind: TileKind,
        /// One that is in the way, if one can be named.
        at: Option<Pos>,
    },
    /// The walker's size.
    #[non_exhaustive]
    TooWide {
        /// The largest size that has a route, or 0 if none has.
        widest: u32,
    },
}

impl Solver {
    /// Says why a query has no route. The query's limits bound the work.
    ///
    /// ```
    /// use waybreaker::{Board, Obstacle, Solver};
    ///
    /// let board: Board = "S##G".parse()?;
    /// let query = board.query()?;
    /// let Obstacle::Walls(route) = Solver::new(board.map).explain(&query)? else { panic!() };
    /// assert_eq!(route.counts().breaks, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](crate::solve).
    pub fn explain(&mut self, query: &Query) -> Result<Obstacle, QueryError> {
        query.check(&self.map)?;
        let (map, mut series) = (&self.map, Series::within(&query.limits));
        if query.rules.size.get() > 1 {
            return Ok(too_wide(map, query, &mut self.engines, &mut series)
                .unwrap_or_else(Obstacle::Unknown));
        }
        let query = &query.reduced(map);
        let cause = match plain_cause(map, query) {
            Some(cause) => Ok(cause),
            None if map.has_tiles() || query.rules.push_row.get() > 1 => {
                tiles::cause(map, query, &mut series)
            }
            None => {
                let mut query = query.clone();
                query.rules.turn_cost = None;
                Diagnosis { query, series }.cause(map, &mut self.engines)
            }
        };
        Ok(match cause {
            Ok(Obstacle::Walls(route)) => {
                Obstacle::Walls(route.with_turn_cost(map, &query.clone().breaks(Budget::Any)))
            }
            cause => cause.unwrap_or_else(Obstacle::Unknown),
        })
    }
}

/// Finds the largest size that has a route, by bisection.
fn too_wide(
    map: &Map,
    query: &Query,
    engines: &mut Engines,
    series: &mut Series,
) -> Result<Obstacle, Limit> {
    let (mut widest, mut stuck) = (0, query.rules.size.get());
    while stuck - widest > 1 {
        let size = widest.midpoint(stuck);
        let route = series.route(engines, map, &query.clone().size(size))?;
        *(if route.is_some() { &mut widest } else { &mut stuck }) = size;
    }
    Ok(Obstacle::TooWide { widest })
}

/// A cause that shows without any search.
fn plain_cause(map: &Map, query: &Query) -> Option<Obstacle> {
    let is_bedrock = |&at: &_| map.tile(at).ground == Ground::Bedrock;
    match &query.goal {
        Goal::Targets(targets) if BTreeSet::from_iter(targets).len() > map.count(Cell::Rock) => {
            Some(Obstacle::TooFewRocks)
        }
        Goal::Targets(targets) => targets.iter().any(is_bedrock).then_some(Obstacle::Bedrock),
        Goal::Exit => {
            Task::new(map, query).goal_cells().iter().all(is_bedrock).then_some(Obstacle::NoExit)
        }
        Goal::Cells(_) | Goal::Items => None,
    }
}

/// The searches behind an explanation on a map without tiles.
struct Diagnosis {
    query: Query,
    series: Series,
}

impl Diagnosis {
    /// The fewest breaks lie between those needed with the rocks gone and with the rocks fixed.
    /// Small budgets are far quicker to decide than large ones, so they are tried in turn.
    fn cause(&mut self, map: &Map, engines: &mut Engines) -> Result<Obstacle, Limit> {
        if !map.has_rocks() {
            let route = self.solve(map, engines, Budget::Any, Count::Breaks)?;
            return Ok(route.map_or(Obstacle::Bedrock, Obstacle::Walls));
        }
        let (mut fewest, mut unpushed) = (0, None);
        if !matches!(self.query.goal, Goal::Targets(_)) {
            let Some(route) = self.walk(map, engines, Rocks::Absent)? else {
                return Ok(Obstacle::Bedrock);
            };
            (fewest, unpushed) = (route.counts().breaks, self.walk(map, engines, Rocks::Fixed)?);
        }
        let walls = map.count(Cell::Wall) as u32;
        if unpushed.is_none() && walls > 0 && self.is_stuck_without_walls(map)? {
            return Ok(Obstacle::Rocks);
        }
        let enough = unpushed.as_ref().map_or(walls + 1, |route| route.counts().breaks);
        for budget in fewest..enough {
            if let Some(route) = self.solve(map, engines, budget.into(), Count::Pushes)? {
                return Ok(Obstacle::Walls(route));
            }
        }
        Ok(unpushed.map_or(Obstacle::Rocks, Obstacle::Walls))
    }

    /// Whether there would be no route even if every wall were floor.
    fn is_stuck_without_walls(&mut self, map: &Map) -> Result<bool, Limit> {
        let (mut open, mut meter) = (map.clone(), Meter::new(&self.series.limits));
        for at in map.wall_bits().ones() {
            open.set(at, Cell::Floor).expect("a wall is on the map");
            meter.work(2)?;
        }
        self.series.charge(0);
        Ok(self.solve(&open, &mut Engines::default(), 0.into(), Count::Pushes)?.is_none())
    }

    /// The route of fewest breaks that pushes nothing.
    fn walk(
        &mut self,
        map: &Map,
        engines: &mut Engines,
        rocks: Rocks,
    ) -> Result<Option<Route>, Limit> {
        let task = Task::with(map, &self.query, Budget::Any.most(), &[Count::Breaks, Count::Cost]);
        let (mut meter, mut trail) = (task.meter(&self.series.limits), Trail::default());
        meter.begin()?;
        let verdict = engines.labels.find(&task, rocks, &mut meter, &mut trail)?;
        let route = (verdict == Verdict::Found).then(|| task.publish(task.price(trail)));
        self.series.charge(meter.states());
        Ok(route)
    }

    fn solve(
        &mut self,
        map: &Map,
        engines: &mut Engines,
        budget: Budget,
        count: Count,
    ) -> Result<Option<Route>, Limit> {
        (self.query.rules.breaks, self.query.rules.minimize) = (Some(budget), vec![count]);
        self.series.route(engines, map, &self.query)
    }
}
