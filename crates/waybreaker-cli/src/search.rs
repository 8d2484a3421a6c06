//! The options that every searching command takes.

use std::time::Duration;

use anyhow::{Result, anyhow};
use waybreaker::{
    Budget, Count, CutCorners, Engine, Limits, Map, Moves, Query, QueryError, Solver, Weight,
};
use waybreaker_io::{End, Level, Request, RequestError, Spot};

use crate::{interrupt, memory, output};

#[derive(Clone, Debug, clap::Args)]
pub struct SearchArgs {
    /// Start here, not at the map's own starts (repeatable; Xm,Ym is in metres)
    #[arg(long, value_name = "R,C", allow_hyphen_values = true, help_heading = "Ends")]
    from: Vec<Spot>,
    /// Go here, not to the map's own goals (repeatable); `exit` is any border cell
    #[arg(long, value_name = "R,C|exit", allow_hyphen_values = true, help_heading = "Ends")]
    to: Vec<End>,
    /// Put a rock here, not on the map's own targets (repeatable)
    #[arg(
        long,
        value_name = "R,C",
        allow_hyphen_values = true,
        help_heading = "Ends",
        conflicts_with = "to"
    )]
    target: Vec<Spot>,

    /// Break at most this many walls [default: 0, or any when breaks are minimised first]
    #[arg(
        long = "break",
        visible_alias = "breaks",
        value_name = "K|any",
        allow_negative_numbers = true,
        help_heading = "Rules"
    )]
    breaks: Option<Budget>,
    /// Add this to the cost of each step that breaks a wall [default: 0]
    #[arg(long, value_name = "C", value_parser = break_cost, allow_negative_numbers = true, help_heading = "Rules")]
    break_cost: Option<BreakCost>,
    /// 4, or 8 with diagonals [default: 4]
    #[arg(long, value_name = "4|8", help_heading = "Rules")]
    moves: Option<Moves>,
    /// How many of the two cells beside a diagonal step may be blocked [default: none]
    #[arg(long, value_name = "none|one|both", help_heading = "Rules")]
    cut_corners: Option<CutCorners>,
    /// Let rocks be pushed onto goal cells
    #[arg(long, help_heading = "Rules")]
    rocks_cross_goals: bool,
    /// Counts in order of priority, from cost, steps, breaks, pushes [default: pushes with rocks, else cost]
    #[arg(
        long,
        alias = "minimise",
        value_name = "COUNTS",
        value_delimiter = ',',
        help_heading = "Rules"
    )]
    minimize: Vec<Count>,

    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// Give up at this much working memory, such as 512M [default: 2G, or half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes, allow_negative_numbers = true, help_heading = "Limits")]
    memory_limit: Option<usize>,
    /// Give up after this many states: the same point on every run
    #[arg(long, value_name = "N", value_parser = states, allow_negative_numbers = true, help_heading = "Limits")]
    state_limit: Option<u64>,
    /// Force an engine, for tests and benchmarks; the names may change between versions
    #[arg(long, value_name = "NAME", help_heading = "Limits")]
    engine: Option<Engine>,
}

/// The same question, ready to be put to any number of levels.
#[derive(Clone, Debug)]
pub struct Question {
    pub request: Request,
    pub limits: Limits,
    engine: Option<Engine>,
}

impl SearchArgs {
    /// The question, for so many searches at once. From here on Ctrl-C ends a search, not the process.
    pub fn question(&self, searches: usize) -> Question {
        let mut request = Request::default();
        (request.from, request.to, request.targets) =
            (self.from.clone(), self.to.clone(), self.target.clone());
        (request.breaks, request.moves, request.cut_corners) =
            (self.breaks, self.moves, self.cut_corners);
        request.break_cost = self.break_cost.map(BreakCost::reported);
        request.rocks_cross_goals = self.rocks_cross_goals.then_some(true);
        request.minimize.clone_from(&self.minimize);

        let mut limits = Limits::default().cancel(interrupt::catch());
        limits.memory = self.memory_limit.unwrap_or_else(|| memory::default_limit(searches));
        (limits.time, limits.states) = (self.time_limit, self.state_limit);
        Question { request, limits, engine: self.engine }
    }

    /// For a command that always minimises cost.
    pub fn remark_if_minimizing(&self, command: &str) {
        if self.minimize.first().is_some_and(|&count| count != Count::Cost) {
            output::remark(format_args!(
                "note: {command} compares costs, whatever --minimize says"
            ));
        }
    }
}

impl Question {
    /// The query on a level, which may yet lack a start or a goal.
    pub fn on(&self, level: &Level) -> Result<Query, RequestError> {
        Ok(self.without_limits(level)?.limits(self.limits.clone()))
    }

    pub fn without_limits(&self, level: &Level) -> Result<Query, RequestError> {
        let mut query = self.request.query(level)?;
        query.engine = self.engine;
        Ok(query)
    }

    pub fn is_interrupted(&self) -> bool {
        self.limits.cancel.as_ref().is_some_and(|flag| flag.is_cancelled())
    }
}

/// A solver that is never freed: after a large search, that would only hold up the answer.
pub fn lasting_solver(map: &Map) -> &'static mut Solver {
    Box::leak(Box::new(Solver::new(map.clone())))
}

/// Adds the flag that would put an error right.
pub fn advise(error: impl Into<RequestError>) -> anyhow::Error {
    let error = error.into();
    let advice = match &error {
        RequestError::NoFrame => "give one with --resolution",
        RequestError::Query(QueryError::NoStart) => "mark one on the map, or give --from ROW,COL",
        RequestError::Query(QueryError::NoGoal) => {
            "mark one on the map, or give --to ROW,COL or --to exit"
        }
        RequestError::Query(QueryError::MixedGoals) => "choose with --to or --target",
        _ => return error.into(),
    };
    anyhow!("{error}: {advice}")
}

#[derive(Clone, Copy, Debug)]
struct BreakCost {
    given: f64,
    weight: Option<Weight>,
}

impl BreakCost {
    fn reported(self) -> Option<Weight> {
        if let Some(weight) = self.weight.filter(|weight| weight.to_f64() != self.given) {
            output::remark(format_args!(
                "note: the break cost {} was rounded to {weight}",
                self.given
            ));
        }
        self.weight
    }
}

fn break_cost(text: &str) -> Result<BreakCost> {
    let expected = || anyhow!("expected 0, or a number from {} to {}", Weight::MIN, Weight::MAX);
    let given: f64 = text.trim().parse().map_err(|_| expected())?;
    let weight = (given != 0.0).then(|| Weight::new(given)).transpose().map_err(|_| expected())?;
    Ok(BreakCost { given, weight })
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|_| !text.ends_with("ms"));
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| anyhow!("expected seconds, such as 2 or 0.5"))
}

pub fn states(text: &str) -> Result<u64> {
    let digits = text.trim().replace('_', "");
    let whole = |number: &f64| *number >= 0.0 && number.fract() == 0.0;
    let scientific = || digits.parse().ok().filter(whole).map(|number| number as u64);
    let states = digits.parse().ok().or_else(scientific);
    states.ok_or_else(|| anyhow!("expected a whole number, such as 50000 or 1e6"))
}

pub fn bytes(text: &str) -> Result<usize> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    Ok(usize::try_from(bytes.map_err(|_| anyhow!("expected a size such as 512M or 4G"))?)
        .unwrap_or(usize::MAX))
}
