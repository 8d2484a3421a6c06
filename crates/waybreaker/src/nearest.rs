//! The best that can be done when the goal is shut off.

use crate::route::Trail;
use crate::search::labels::{Rocks, Spread};
use crate::search::meter::Meter;
use crate::search::task::Task;
use crate::{Cost, Count, Goal, Limit, Pos, Query, QueryError, Route, Solver};

/// A route to the reachable cell that is closest to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nearest {
    /// The cheapest route to any of the cells closest to the goal in a straight line.
    pub route: Route,
    /// The limit that stopped the search, if one did. The route is then only the best seen so far.
    pub limit: Option<Limit>,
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
    /// As [`solve`](crate::solve), and if the goal is targets.
    pub fn nearest(&mut self, query: &Query) -> Result<Nearest, QueryError> {
        let map = &self.map;
        query.check(map)?;
        let goals = match &query.goal {
            Goal::Cells(cells) => cells.clone(),
            Goal::Exit => map.border().filter(|at| !query.starts.contains(at)).collect(),
            Goal::Targets(_) => return Err(QueryError::TargetsUnsupported),
        };
        let task = Task::with(map, query, query.rules.budget().most(), &[Count::Cost]);
        let mut meter = Meter::new(&query.limits);
        let mut trail = Trail { start: query.starts[0], ..Trail::default() };
        let closeness =
            |at: Pos, cost: Cost| (goals.iter().map(|&goal| squared_gap(at, goal)).min(), cost);
        let mut best = closeness(trail.start, Cost::ZERO);

        // Keeps the state that comes closest, even if a limit then ends the search.
        macro_rules! approach {
            ($begin:expr, $cell:ident) => {
                $begin.and_then(|mut run| {
                    let mut closest = None;
                    let ended = loop {
                        match meter.work(goals.len() as u64).and_then(|()| run.next(&mut meter)) {
                            Ok(Some(state)) if closeness(state.$cell, state.counts.cost) < best => {
                                (best, closest) =
                                    (closeness(state.$cell, state.counts.cost), Some(state));
                            }
                            Ok(Some(_)) => {}
                            done => break done.map(drop),
                        }
                    };
                    if let Some(state) = closest {
                        trail.clear();
                        run.trace(state, &mut trail);
                    }
                    ended
                })
            };
        }
        let mut ended = approach!(
            self.engines.labels.begin(&task, Rocks::Fixed, Spread::Outward, &mut meter),
            cell
        );
        if ended.is_ok() && map.has_rocks() {
            ended = approach!(self.engines.general.begin(&task, &mut meter), walker);
        }
        Ok(Nearest { route: task.price(trail), limit: ended.err() })
    }
}

fn squared_gap(a: Pos, b: Pos) -> u64 {
    u64::from(a.row.abs_diff(b.row)).pow(2) + u64::from(a.col.abs_diff(b.col)).pow(2)
}
