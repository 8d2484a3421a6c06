//! The cost between every cell and the nearest of many sources.

mod regions;

pub use self::regions::Region;
use crate::search::labels::{Rocks, Spread};
use crate::search::meter::Meter;
use crate::search::task::Task;
use crate::{Cost, Count, Goal, Limit, Pos, Query, QueryError, Solver};

/// Which way a field's routes run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Flow {
    /// From each cell to the nearest goal. Standing on a wall takes one of the budget.
    #[default]
    ToGoal,
    /// From the nearest start to each cell.
    FromStart,
}

/// What a field covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldOptions {
    /// Which way its routes run.
    pub flow: Flow,
    /// Cells that cost more than this get no value.
    pub within: Option<Cost>,
}

impl From<Flow> for FieldOptions {
    fn from(flow: Flow) -> Self {
        Self { flow, within: None }
    }
}

impl FieldOptions {
    /// Sets [`within`](Self#structfield.within).
    #[must_use]
    pub fn within(self, cost: Cost) -> Self {
        Self { within: Some(cost), ..self }
    }
}

/// Why there is no field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FieldError {
    /// The query does not fit the map.
    #[error(transparent)]
    Query(#[from] QueryError),
    /// The search stopped early.
    #[error("the field hit a limit ({limit}) at a cost of {lower_bound}")]
    Limit {
        /// What stopped it.
        limit: Limit,
        /// No cell that was still without a value costs less than this.
        lower_bound: Cost,
    },
}

/// The least cost of each cell of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    rows: u32,
    cols: u32,
    values: Vec<f64>,
    farthest: Option<(Pos, f64)>,
}

impl Field {
    /// The value that [`values`](Self::values) gives a cell that is blocked or out of reach.
    pub const UNREACHED: f64 = -1.0;

    /// The map's rows.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The map's columns.
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// A cell's cost, unless it is blocked or out of reach.
    pub fn get(&self, at: impl Into<Pos>) -> Option<f64> {
        let Pos { row, col } = at.into();
        let value = (row < self.rows && col < self.cols)
            .then(|| self.values[row as usize * self.cols as usize + col as usize]);
        value.filter(|&value| value != Self::UNREACHED)
    }

    /// Every cell's cost in reading order, with [`UNREACHED`](Self::UNREACHED) where it has none.
    pub fn values(&self) -> impl ExactSizeIterator<Item = f64> {
        self.values.iter().copied()
    }

    /// The cell that costs most, the first in reading order among equals, and its cost.
    pub fn farthest(&self) -> Option<(Pos, f64)> {
        self.farthest
    }
}

impl Solver {
    /// Finds the least cost of every cell. Rocks stay put, and walls within the budget get a value.
    ///
    /// The query needs only the end that the flow names: the other may be empty. Its order of counts
    /// plays no part.
    ///
    /// ```
    /// use waybreaker::{Board, Flow, Solver};
    ///
    /// let board: Board = "G3.#.".parse()?;
    /// let query = board.query()?;
    /// let field = Solver::new(board.map).field(&query, Flow::ToGoal)?;
    /// assert_eq!(field.values().collect::<Vec<_>>(), [0.0, 1.0, 4.0, -1.0, -1.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If that end is missing or does not fit the map, or a limit is hit.
    pub fn field(
        &mut self,
        query: &Query,
        options: impl Into<FieldOptions>,
    ) -> Result<Field, FieldError> {
        let (map, options) = (&self.map, options.into());
        let exits: Vec<Pos>;
        let (sources, spread) = match (options.flow, &query.goal) {
            (Flow::FromStart, _) => {
                query.check_starts(map).map(|()| (&query.starts, Spread::Outward))?
            }
            (Flow::ToGoal, Goal::Cells(cells)) => {
                query.check_goal(map).map(|()| (cells, Spread::Inward))?
            }
            (Flow::ToGoal, Goal::Exit) => {
                exits = map.border().filter(|at| !query.starts.contains(at)).collect();
                (&exits, Spread::Inward)
            }
            (Flow::ToGoal, Goal::Targets(_)) => return Err(QueryError::TargetsUnsupported.into()),
        };
        let mut task =
            Task::with(map, query, query.rules.budget().most(), &[Count::Cost, Count::Breaks]);
        task.starts = sources;
        let mut meter = Meter::new(&query.limits);
        let mut field =
            Field { rows: map.rows(), cols: map.cols(), values: Vec::new(), farthest: None };
        let mut reached = Cost::ZERO;

        let mut fill = || {
            meter.begin()?;
            meter.reserve(&mut field.values, map.area())?;
            field.values.resize(map.area(), Field::UNREACHED);
            let mut run = self.engines.labels.begin(&task, Rocks::Fixed, spread, &mut meter)?;
            while let Some(label) = run.next(&mut meter)? {
                let (cost, value) = (label.counts.cost, &mut field.values[map.index(label.cell)]);
                if options.within.is_some_and(|most| cost > most) {
                    break;
                }
                if *value == Field::UNREACHED {
                    *value = cost.to_f64();
                    if cost > reached || field.farthest.is_none_or(|(cell, _)| label.cell < cell) {
                        field.farthest = Some((label.cell, *value));
                    }
                    reached = cost;
                }
            }
            Ok(())
        };
        fill().map_err(|limit| FieldError::Limit { limit, lower_bound: reached })?;
        Ok(field)
    }
}
