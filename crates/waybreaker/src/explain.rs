//! Why there is no route.

use crate::route::Trail;
use crate::search::Verdict;
use crate::search::labels::Rocks;
use crate::search::meter::Meter;
use crate::search::task::Task;
use crate::{Budget, Cell, Count, Goal, Limit, Query, QueryError, Route, Solver, Status};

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
        let map = &self.map;
        match &query.goal {
            Goal::Targets(targets) => {
                let distinct: std::collections::BTreeSet<_> = targets.iter().collect();
                if distinct.len() > map.count(Cell::Rock) {
                    return Ok(Obstacle::TooFewRocks);
                } else if targets.iter().any(|&target| map.cell(target) == Cell::Bedrock) {
                    return Ok(Obstacle::Bedrock);
                }
            }
            Goal::Exit
                if map
                    .border()
                    .all(|at| map.cell(at) == Cell::Bedrock || query.starts.contains(&at)) =>
            {
                return Ok(Obstacle::NoExit);
            }
            Goal::Cells(_) | Goal::Exit if map.has_rocks() => {
                let task = Task::with(map, query, Budget::Any.most(), &[Count::Breaks]);
                let mut meter = Meter::new(&query.limits);
                match self.engines.labels.find(
                    &task,
                    Rocks::Absent,
                    &mut meter,
                    &mut Trail::default(),
                ) {
                    Ok(Verdict::Found) => {}
                    Ok(Verdict::NoRoute) => return Ok(Obstacle::Bedrock),
                    Err(limit) => return Ok(Obstacle::Unknown(limit)),
                }
            }
            Goal::Cells(_) | Goal::Exit => {}
        }

        // With no wall to break, the quicker engines for rocks alone can answer.
        let budget = if map.count(Cell::Wall) == 0 { Budget::AtMost(0) } else { Budget::Any };
        let unbounded =
            Query { engine: None, ..query.clone() }.breaks(budget).minimize([Count::Breaks]);
        Ok(match self.solve(&unbounded)?.status {
            Status::Found(route) => Obstacle::Walls(route),
            Status::NoRoute if self.map.has_rocks() => Obstacle::Rocks,
            Status::NoRoute => Obstacle::Bedrock,
            Status::Limit { limit, .. } => Obstacle::Unknown(limit),
        })
    }
}
