//! Python's `Query`, put to a level.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::intern;
use pyo3::prelude::*;
use waybreaker::{Budget, Limits, Moves, Pos, Query, QueryError, Weight};
use waybreaker_io::{End, Level, Request, RequestError, Spot};

use crate::guard::refusal;

pub struct Question {
    pub request: Request,
    pub limits: Limits,
}

/// A value that is given either as itself or in the words of the command line.
#[derive(FromPyObject)]
enum Spelt<T> {
    Plain(T),
    Text(String),
}

impl<T> Spelt<T> {
    fn read<U: FromStr<Err: Display>>(
        self,
        argument: &str,
        from_plain: impl Fn(T) -> U,
    ) -> PyResult<U> {
        match self {
            Self::Plain(value) => Ok(from_plain(value)),
            Self::Text(text) => parse(argument, &text),
        }
    }
}

pub fn parse<T: FromStr<Err: Display>>(argument: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| refusal(argument, error))
}

impl FromPyObject<'_, '_> for Question {
    type Error = PyErr;

    fn extract(query: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        macro_rules! given {
            ($name:literal as $kind:ty) => {
                query.getattr(intern!(query.py(), $name))?.extract::<Option<$kind>>()?
            };
        }
        type Places = Vec<Spelt<(u32, u32)>>;
        fn places<U: FromStr<Err: Display>>(
            name: &str,
            given: Option<Places>,
            wrap: fn(Spot) -> U,
        ) -> PyResult<Vec<U>> {
            given
                .into_iter()
                .flatten()
                .map(|place| place.read(name, |cell| wrap(Spot::Cell(Pos::from(cell)))))
                .collect()
        }

        let mut request = Request::default();
        request.from = places("start", given!("start" as Places), |spot| spot)?;
        request.to = places("goal", given!("goal" as Places), End::At)?;
        request.targets = places("targets", given!("targets" as Places), |spot| spot)?;
        request.breaks = given!("breaks" as Spelt<u32>)
            .map(|budget| budget.read("breaks", Budget::AtMost))
            .transpose()?;
        request.break_cost = given!("break_cost" as f64).map(|cost| Weight::new(cost).ok());
        request.moves =
            given!("moves" as u8).map(|moves| if moves == 8 { Moves::Eight } else { Moves::Four });
        request.cut_corners =
            given!("cut_corners" as String).map(|rule| parse("cut_corners", &rule)).transpose()?;
        request.rocks_cross_goals = given!("rocks_cross_goals" as bool);
        let counts = given!("minimize" as Vec<String>).unwrap_or_default();
        request.minimize =
            counts.iter().map(|count| parse("minimize", count)).collect::<PyResult<_>>()?;

        let mut limits = Limits::default();
        limits.time = given!("time_limit" as f64)
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        limits.memory = given!("memory_limit" as u64)
            .map_or(limits.memory, |bytes| bytes.try_into().unwrap_or(usize::MAX));
        limits.states = given!("state_limit" as u64);
        Ok(Self { request, limits })
    }
}

impl Question {
    pub fn on(&self, level: &Level) -> Result<Query, RequestError> {
        Ok(self.request.query(level)?.limits(self.limits.clone()))
    }
}

/// A `ValueError` that names the argument which does not fit the map.
pub fn misfit(error: impl Into<RequestError>) -> PyErr {
    use QueryError::{NoStart, RepeatedCount, StartBlocked, StartOutside};
    let error = error.into();
    let argument = match error {
        RequestError::Query(NoStart | StartOutside(_) | StartBlocked { .. }) => "start",
        RequestError::Query(RepeatedCount(_)) => "minimize",
        RequestError::Query(_) | RequestError::ExitAmongCells => "goal",
        _ => "start or goal",
    };
    refusal(argument, error)
}
