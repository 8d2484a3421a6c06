//! The routes between every two of a few cells.

use super::field::FieldTask;
use super::series::Series;
use crate::engines::Engines;
use crate::kit::neighbours;
use crate::model::Trail;
use crate::plan::{Needs, Task};
use crate::{Effect, Engine, Limit, Map, Outcome, Pos, Query, QueryError, Solver, Status};

/// From so many cells on, where costs vary, one field to each is quicker than a search from each.
const FEWEST_FOR_FIELDS: usize = 5;

/// An outcome for each ordered pair of some cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pairs {
    /// The cells, as they were given.
    pub cells: Vec<Pos>,
    /// For each cell to start from, an outcome for each cell to go to.
    pub outcomes: Vec<Vec<Outcome>>,
}

impl Pairs {
    /// The most cells that can be paired.
    pub const MOST_CELLS: usize = 256;

    /// The limit that left some pair undecided, if one did.
    pub fn limit(&self) -> Option<Limit> {
        self.outcomes.iter().flatten().find_map(|outcome| match outcome.status {
            Status::Limit { limit, .. } => Some(limit),
            Status::Found(_) | Status::NoRoute => None,
        })
    }
}

impl Solver {
    /// Finds an optimal route from each of some cells to each. Every route begins on the unchanged
    /// map, with the whole budget.
    ///
    /// The query's ends play no part, and its limits are for all the routes together. The routes
    /// themselves count against that on memory.
    ///
    /// ```
    /// use waybreaker::{Map, Query, Solver};
    ///
    /// let cells = [(0, 0), (0, 3), (2, 0)].map(Into::into);
    /// let pairs = Solver::new(Map::new(3, 4)?).pairs(&Query::new((0, 0), (0, 0)), &cells)?;
    /// assert_eq!(pairs.outcomes[1][2].route().map(|route| route.counts().steps), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are no cells or too many, one could not be a start, or the rules do not fit the map.
    pub fn pairs(&mut self, query: &Query, cells: &[Pos]) -> Result<Pairs, QueryError> {
        if cells.len() > Pairs::MOST_CELLS {
            return Err(QueryError::TooManyCells { given: cells.len(), most: Pairs::MOST_CELLS });
        }
        let mut query = query.clone();
        (query.starts, query.goal) = (cells.to_vec(), crate::Goal::Cells(cells.to_vec()));
        query.check(&self.map)?;
        let mut series = Series::within(&query.limits);
        let mut outcomes = vec![Vec::new(); cells.len()];
        for &to in cells {
            (query.starts, query.goal) = (cells.to_vec(), to.into());
            let (engines, map) = self.engines.for_size(&self.map, query.rules.size.get());
            let by_field = by_field(engines, map, &query.reduced(&self.map), &mut series);
            for (place, row) in outcomes.iter_mut().enumerate() {
                query.starts = vec![cells[place]];
                let known = by_field.as_ref().map(|outcomes| outcomes[place].clone());
                let outcome =
                    known.unwrap_or_else(|| series.outcome(&mut self.engines, &self.map, &query));
                row.push(series.keep(outcome));
            }
        }
        Ok(Pairs { cells: cells.to_vec(), outcomes })
    }
}

/// The outcome from each start, read from one field to the goal, if that is the quicker way.
fn by_field(
    engines: &mut Engines,
    map: &Map,
    query: &Query,
    series: &mut Series,
) -> Option<Vec<Outcome>> {
    let task = Task::new(map, query);
    let weighted = Needs::DIAGONALS | Needs::ENTRY_COSTS | Needs::MEAN_COSTS | Needs::LEAST_COST;
    let is_quicker = query.starts.len() >= FEWEST_FOR_FIELDS && map.is_weighted();
    if !is_quicker || !task.needs.are_within(Needs::PLACE | weighted) {
        return None;
    }
    let (goals, mut inward, mut meter) = (task.goal_cells(), task, task.meter(&series.limits));
    inward.starts = &goals;
    let mut field = FieldTask::new(inward, true);
    field.wants_directions = true;
    let field = meter.begin().and_then(|()| field.fill(&mut engines.labels, &mut meter));
    let states = meter.states();
    series.charge(states);
    let field = field.ok()?;
    let outcome = |&start: &Pos| {
        let (mut trail, mut at) = (Trail { start, ..Trail::default() }, start);
        while let Some(way) = neighbours::directions(field.directions_at(at)).next() {
            trail.add(way, Effect::Walk);
            at = at.step(way);
        }
        let found = |_| Status::Found(task.publish(task.price(trail)));
        let status = field.counted(start).map_or(Status::NoRoute, found);
        Outcome { status, engine: Engine::Weighted, states, best: None }
    };
    Some(query.starts.iter().map(outcome).collect())
}
