//! The cost between every cell and the nearest of many sources.

mod bfs;
mod directions;
mod fill;
mod ledger;
mod owners;
mod regions;
mod task;
mod values;
mod window;

pub use self::regions::Region;
pub(super) use self::task::FieldTask;
use self::values::Values;
pub(super) use self::window::Window;
use crate::model::cost::Unit;
use crate::plan::{Needs, Task};
use crate::{Budget, Cost, Count, Goal, Limit, Map, Pos, Query, QueryError, Reach, Solver};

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
    /// What the values count, if not cost: steps or breaks. For breaks, the budget is unlimited
    /// unless the query gives one.
    pub by: Option<Count>,
    /// Whether to find [every optimal move](Field::directions).
    pub directions: bool,
    /// Whether to find [each cell's nearest source](Field::owners).
    pub owners: bool,
}

impl From<Flow> for FieldOptions {
    fn from(flow: Flow) -> Self {
        Self { flow, ..Self::default() }
    }
}

impl FieldOptions {
    /// Sets [`within`](Self#structfield.within).
    #[must_use]
    pub fn within(self, cost: Cost) -> Self {
        Self { within: Some(cost), ..self }
    }

    /// Sets [`by`](Self#structfield.by).
    #[must_use]
    pub fn by(self, count: Count) -> Self {
        Self { by: Some(count), ..self }
    }

    /// Sets [`directions`](Self#structfield.directions).
    #[must_use]
    pub fn directions(self, directions: bool) -> Self {
        Self { directions, ..self }
    }

    /// Sets [`owners`](Self#structfield.owners).
    #[must_use]
    pub fn owners(self, owners: bool) -> Self {
        Self { owners, ..self }
    }

    /// Refuses, by name, what a field with these options can't take.
    fn check(&self, task: &Task) -> Result<(), QueryError> {
        let refuse = |question, rule| Err(QueryError::Unsupported { question, rule });
        let plain = Needs::PLACE
            | Needs::TERRAIN
            | Needs::MEAN_COSTS
            | Needs::ROCKS
            | Needs::COUNTS
            | Needs::ROCK_TILES;
        // A broken wall changes later slides, so the search would need every set of them.
        if task.needs.has(Needs::ICE) && task.budget > 0 {
            return refuse("a field", "ice together with breaks");
        }
        task.needs.check(plain | Needs::FIXED_TILES, "a field")?;
        match self.by.unwrap_or(Count::Cost) {
            Count::Cost if self.directions && self.flow == Flow::FromStart => {
                task.needs.check(plain | Needs::WALL_COSTS, "a field of directions from the start")
            }
            Count::Cost => Ok(()),
            Count::Pushes => refuse("a field", "pushes as its count"),
            _ if self.directions || self.owners => {
                refuse("a field of steps or breaks", "directions or owners")
            }
            _ => task.needs.check(plain, "a field of steps or breaks"),
        }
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
#[derive(Clone, Debug)]
pub struct Field {
    rows: u32,
    cols: u32,
    /// The cells that `values` covers. The rest have none.
    window: Window,
    values: Values,
    unit: Unit,
    /// The walker's.
    size: u32,
    farthest: Option<Pos>,
    directions: Option<Vec<u8>>,
    owners: Option<Vec<i32>>,
    sources: Vec<Pos>,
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
    #[inline]
    pub fn get(&self, at: impl Into<Pos>) -> Option<f64> {
        self.cost(at).map(Cost::to_f64)
    }

    /// The same, exactly.
    #[inline]
    pub fn cost(&self, at: impl Into<Pos>) -> Option<Cost> {
        self.counted(at.into()).map(|cost| self.unit.cost(cost))
    }

    /// If the options asked: for each cell in reading order, bit `d` is set if a step in
    /// `Direction::ALL[d]` begins an optimal route to the goal. In a field from the start, it leads
    /// back along one.
    ///
    /// It is 0 at a source, where there is no route, and where only a jump will do.
    ///
    /// ```
    /// use waybreaker::{Board, FieldOptions, Solver};
    ///
    /// let board: Board = "G. ..".parse()?;
    /// let (query, options) = (board.query()?, FieldOptions::default().directions(true));
    /// let field = Solver::new(board.map).field(&query, options)?;
    /// assert_eq!(field.directions(), Some(&[0, 0b100, 0b001, 0b101][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn directions(&self) -> Option<&[u8]> {
        self.directions.as_deref()
    }

    /// If the options asked: for each cell in reading order, the index of its nearest
    /// [source](Self::sources). The lowest wins a tie, and -1 is none.
    pub fn owners(&self) -> Option<&[i32]> {
        self.owners.as_deref()
    }

    /// With owners, the goals or the starts that it was measured from, in reading order.
    pub fn sources(&self) -> &[Pos] {
        &self.sources
    }

    /// A cell's cost in the unit of its search.
    #[inline]
    pub(super) fn counted(&self, at: Pos) -> Option<Cost> {
        self.values.cost(self.window.inward(at)?)
    }

    pub(super) fn directions_at(&self, at: Pos) -> u8 {
        self.directions()
            .map_or(0, |all| all[at.row as usize * self.cols as usize + at.col as usize])
    }

    /// Every cell's cost in reading order, with [`UNREACHED`](Self::UNREACHED) where it has none.
    ///
    /// They are written out all at once, so collecting them into a `Vec` costs nothing more.
    pub fn values(&self) -> impl ExactSizeIterator<Item = f64> {
        let mut all = Vec::with_capacity(self.rows as usize * self.cols as usize);
        (0..self.rows).for_each(|row| self.append_row(row, &mut all));
        all.into_iter()
    }

    /// Appends one row of the [values](Self::values), for a caller that has its own place for them.
    pub fn append_row(&self, row: u32, values: &mut Vec<f64>) {
        let (before, margin) = (values.len(), self.window.first.col);
        if let Some(first) = self.window.inward(Pos::new(row, margin)) {
            values.resize(before + margin as usize, Self::UNREACHED);
            self.values.append_row(first.row, self.unit, values);
        }
        values.resize(before + self.cols as usize, Self::UNREACHED);
    }

    /// The cell that costs most, the first in reading order among equals, and its cost.
    pub fn farthest(&self) -> Option<(Pos, f64)> {
        self.farthest.and_then(|at| Some((at, self.get(at)?)))
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.cols == other.cols
            && self.values().eq(other.values())
            && (&self.directions, &self.owners) == (&other.directions, &other.owners)
    }
}

impl Solver {
    /// Finds the least cost of every cell. Rocks stay put, and walls within the budget get a value.
    ///
    /// The query needs only the end that the flow names: the other may be empty. Its order of
    /// counts plays no part.
    ///
    /// On ice, a cell's value is that of a route that begins or ends on it. Keys and doors, items
    /// and a turn cost are refused, since a cell's value would depend on how it was reached.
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
        let (options, size) = (options.into(), query.rules.size.get());
        let (inward, by) = (options.flow == Flow::ToGoal, options.by.unwrap_or(Count::Cost));
        let mut query = query.clone();
        if by == Count::Breaks {
            query.rules.breaks.get_or_insert(Budget::Any);
        }
        if !inward {
            // The goal plays no part, so it is not checked, and no search may see it.
            (query.goal, query.rules.reach) = (Goal::Cells(Vec::new()), Reach::NONE);
        }
        query.check_rules(&self.map)?;
        if inward { query.check_goal(&self.map) } else { query.check_starts(&self.map) }?;

        let (engines, map) = self.engines.for_size(&self.map, size);
        let reduced = query.reduced(map);
        let mut task = Task::with(map, &reduced, query.rules.budget().most(), &[by]);
        options.check(&task)?;
        let mut seeds = if inward { task.goal_cells() } else { query.starts.clone() };
        let (mut sources, mut owners) = (Vec::new(), Vec::new());
        if options.owners {
            sources = self::sources(&query, inward, seeds, map);
            (seeds, owners) = owners::seeds(&sources, query.rules.reach, map);
        }
        task.starts = &seeds;
        let unit = if by == Count::Cost { task.unit } else { Unit::default() };
        let field = FieldTask {
            by,
            within: options.within.map(|cost| unit.count(cost)),
            wants_directions: options.directions,
            owners: options.owners.then_some(&owners),
            ..FieldTask::new(task, inward)
        };
        let mut meter = task.meter(&query.limits).counting_in(unit, unit);
        match meter.begin().and_then(|()| field.fill(&mut engines.labels, &mut meter)) {
            Ok(field) => Ok(Field { size, sources, ..field }),
            Err(limit) => Err(FieldError::Limit { limit, lower_bound: meter.lower_bound() }),
        }
    }
}

/// The cells that owners are counted among, given those that the search spreads from.
fn sources(query: &Query, inward: bool, mut seeds: Vec<Pos>, map: &Map) -> Vec<Pos> {
    match &query.goal {
        Goal::Cells(goals) if inward => seeds.clone_from(goals),
        Goal::Exit if inward && query.rules.size.get() > 1 => {
            seeds.retain(|&at| at != Pos::new(map.rows() - 1, map.cols() - 1));
        }
        _ => {}
    }
    seeds.sort_unstable();
    seeds.dedup();
    seeds
}
