//! What a user asks of a level, over and above what its file says.

use std::str::FromStr;

use waybreaker::{Budget, Count, CutCorners, Goal, Moves, Pos, Query, QueryError, Rules, Weight};

use crate::Level;

/// A request that can't be understood, or does not fit its level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum RequestError {
    #[error("expected {expected}, found {found:?}")]
    Misspelt { expected: &'static str, found: String },
    #[error("metres were given, but the map has no resolution")]
    NoFrame,
    #[error("the point {}m,{}m is outside the map", .0[0], .0[1])]
    PointOutside([f64; 2]),
    #[error("`exit` can't be mixed with other goals")]
    ExitAmongCells,
    #[error(transparent)]
    Query(#[from] QueryError),
}

/// A place on a map, written `ROW,COL`, or `Xm,Ym` in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// A cell.
    Cell(Pos),
    /// A point in the level's [`Frame`](crate::Frame).
    Metres([f64; 2]),
}

impl Spot {
    /// The cell that it names on a level.
    ///
    /// # Errors
    /// If it is in metres, and the level has no frame or no cell there.
    pub fn on(self, level: &Level) -> Result<Pos, RequestError> {
        match self {
            Self::Cell(at) => Ok(at),
            Self::Metres(point) => {
                let frame = level.frame.ok_or(RequestError::NoFrame)?;
                frame.cell(&level.board.map, point).ok_or(RequestError::PointOutside(point))
            }
        }
    }
}

impl FromStr for Spot {
    type Err = RequestError;

    fn from_str(text: &str) -> Result<Self, RequestError> {
        let in_metres = || {
            let (x, y) = text.trim().strip_suffix('m')?.split_once(',')?;
            Some(Self::Metres([finite(x.trim().trim_end_matches('m'))?, finite(y)?]))
        };
        let misspelt =
            || misspelt("ROW,COL counted from 0, or a point in metres such as 1.5m,-2m", text);
        text.parse().map(Self::Cell).ok().or_else(in_metres).ok_or_else(misspelt)
    }
}

/// Somewhere to go: a [`Spot`], or `exit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// That place.
    At(Spot),
    /// Any exit.
    Exit,
}

impl FromStr for End {
    type Err = RequestError;

    fn from_str(text: &str) -> Result<Self, RequestError> {
        if text.trim().eq_ignore_ascii_case("exit") {
            return Ok(Self::Exit);
        }
        let expected = "ROW,COL counted from 0, a point in metres such as 1.5m,-2m, or `exit`";
        text.parse().map(Self::At).map_err(|_| misspelt(expected, text))
    }
}

/// A length in cells, or with an `m` after it in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distance {
    /// So many cells.
    Cells(f64),
    /// So many metres.
    Metres(f64),
}

impl Distance {
    /// The length in a level's cells.
    ///
    /// # Errors
    /// If it is in metres, and the level has no frame.
    pub fn on(self, level: &Level) -> Result<f64, RequestError> {
        match self {
            Self::Cells(cells) => Ok(cells),
            Self::Metres(metres) => {
                let cells = metres / level.frame.ok_or(RequestError::NoFrame)?.resolution;
                // 0.15 m is 3 cells of 0.05 m, though the division falls just short.
                Ok((cells * 1e9).round() / 1e9)
            }
        }
    }
}

impl FromStr for Distance {
    type Err = RequestError;

    fn from_str(text: &str) -> Result<Self, RequestError> {
        let length = |text| finite(text).filter(|&length| length >= 0.0);
        match text.trim().strip_suffix('m') {
            Some(metres) => length(metres).map(Self::Metres),
            None => length(text).map(Self::Cells),
        }
        .ok_or_else(|| misspelt("a length of 0 or more in cells, or in metres such as 0.3m", text))
    }
}

/// The ends and rules that a user gave. Whatever is left out comes from the level.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Request {
    /// Replace the level's starts.
    pub from: Vec<Spot>,
    /// Replace the level's goals and targets.
    pub to: Vec<End>,
    /// Replace the level's goals and targets.
    pub targets: Vec<Spot>,
    pub breaks: Option<Budget>,
    /// `Some(None)` asks for no break cost.
    pub break_cost: Option<Option<Weight>>,
    pub moves: Option<Moves>,
    pub cut_corners: Option<CutCorners>,
    pub rocks_cross_goals: Option<bool>,
    pub minimize: Vec<Count>,
}

impl Request {
    /// The query on a level. If nobody gave a start or a goal it has none, which a search reports.
    ///
    /// # Errors
    /// If a spot is not on the level, or there is more than one kind of goal.
    pub fn query(&self, level: &Level) -> Result<Query, RequestError> {
        let starts = if self.from.is_empty() {
            level.board.starts.clone()
        } else {
            cells(&self.from, level)?
        };
        let mut query = Query::from_any(starts, self.goal(level)?);
        query.rules = self.rules(&level.rules);
        Ok(query)
    }

    /// A format's rules, overridden by those given.
    pub fn rules(&self, defaults: &Rules) -> Rules {
        let mut rules = defaults.clone();
        rules.breaks = self.breaks.or(rules.breaks);
        rules.break_cost = self.break_cost.unwrap_or(rules.break_cost);
        rules.moves = self.moves.unwrap_or(rules.moves);
        rules.cut_corners = self.cut_corners.unwrap_or(rules.cut_corners);
        rules.rocks_cross_goals = self.rocks_cross_goals.unwrap_or(rules.rocks_cross_goals);
        if !self.minimize.is_empty() {
            rules.minimize.clone_from(&self.minimize);
        }
        rules
    }

    fn goal(&self, level: &Level) -> Result<Goal, RequestError> {
        let spot = |end: &End| if let End::At(spot) = *end { Some(spot) } else { None };
        let spots: Vec<Spot> = self.to.iter().filter_map(spot).collect();
        match (self.to.is_empty(), self.targets.is_empty()) {
            (true, true) => match level.board.goal() {
                Err(QueryError::NoGoal) => Ok(Goal::Cells(Vec::new())),
                marked => Ok(marked?),
            },
            (true, false) => cells(&self.targets, level).map(Goal::Targets),
            (false, true) if spots.is_empty() => Ok(Goal::Exit),
            (false, true) if spots.len() < self.to.len() => Err(RequestError::ExitAmongCells),
            (false, true) => cells(&spots, level).map(Goal::Cells),
            (false, false) => Err(QueryError::MixedGoals.into()),
        }
    }
}

fn cells(spots: &[Spot], level: &Level) -> Result<Vec<Pos>, RequestError> {
    spots.iter().map(|spot| spot.on(level)).collect()
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn misspelt(expected: &'static str, found: &str) -> RequestError {
    RequestError::Misspelt { expected, found: found.to_owned() }
}
