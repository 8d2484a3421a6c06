//! Solving and verifying many maps, with the results in columns.

use std::collections::BTreeMap;

use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use waybreaker::{Count, Counts, Direction, Route, Status};
use waybreaker_io::{Attempt, read_attempt};

use crate::arrays::{self, Cells};
use crate::batch::{Batch, Fallible};

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// Cost, steps, breaks and pushes.
type CountColumns<'py> = (Column<'py, f64>, Column<'py, i64>, Column<'py, i64>, Column<'py, i64>);
/// Statuses, counts, first moves, lower bounds, moves, paths and errors.
type Solved<'py> = (
    Column<'py, u8>,
    CountColumns<'py>,
    Column<'py, i8>,
    Column<'py, f64>,
    Option<Vec<Option<String>>>,
    Option<Vec<Option<Cells<'py>>>>,
    BTreeMap<usize, String>,
);
/// Which are legal, which are complete, which are optimal, their counts, and the faults.
type Verified<'py> = (
    Column<'py, bool>,
    Column<'py, bool>,
    Column<'py, bool>,
    CountColumns<'py>,
    BTreeMap<usize, String>,
);

#[derive(FromPyObject)]
pub enum Attempts<'py> {
    Codes(PyReadonlyArray2<'py, i8>),
    Moves(Vec<String>),
}

/// What is kept of an outcome: little, since there may be millions.
enum Label {
    Found { counts: Counts, first_move: Option<Direction>, route: Option<Box<Route>> },
    NoRoute,
    Limit { lower_bound: f64 },
}

#[pyfunction]
pub fn solve_many<'py>(
    py: Python<'py>,
    batch: Batch<'py>,
    routes: bool,
    advance: Option<Py<PyAny>>,
) -> PyResult<Solved<'py>> {
    let labels = batch.run(py, advance, |solver, query, _| {
        let outcome = solver.solve(query)?;
        let label = match &outcome.status {
            Status::Found(route) => Label::Found {
                counts: route.counts(),
                first_move: route.directions().first().copied(),
                route: routes.then(|| Box::new(route.clone())),
            },
            Status::NoRoute => Label::NoRoute,
            Status::Limit { lower_bound, .. } => Label::Limit { lower_bound: lower_bound.to_f64() },
        };
        solver.recycle(outcome);
        Ok(label)
    })?;

    let statuses = labels.iter().map(|label| match label {
        Ok(Label::Found { .. }) => 0,
        Ok(Label::NoRoute) => 1,
        Ok(Label::Limit { .. }) => 2,
        Err(_) => 3,
    });
    let counts = labels
        .iter()
        .map(|label| if let Ok(Label::Found { counts, .. }) = label { Some(counts) } else { None });
    let first_moves = labels.iter().map(|label| {
        if let Ok(Label::Found { first_move: Some(way), .. }) = label { *way as i8 } else { -1 }
    });
    let bounds = labels.iter().map(|label| {
        if let Ok(Label::Limit { lower_bound }) = label { *lower_bound } else { -1.0 }
    });
    let kept = labels.iter().map(|label| {
        if let Ok(Label::Found { route, .. }) = label { route.as_deref() } else { None }
    });
    let moves = routes.then(|| kept.clone().map(|route| route.map(Route::to_string)).collect());
    let paths = routes.then(|| {
        kept.map(|route| route.map(|route| arrays::cells(py, route.path())).transpose()).collect()
    });
    let errors = labels
        .iter()
        .enumerate()
        .filter_map(|(index, label)| Some((index, label.as_ref().err()?.to_string())));
    Ok((
        PyArray1::from_iter(py, statuses),
        count_columns(py, counts),
        PyArray1::from_iter(py, first_moves),
        PyArray1::from_iter(py, bounds),
        moves,
        paths.transpose()?,
        errors.collect(),
    ))
}

/// What is kept of a verification.
struct Score {
    counts: Counts,
    complete: bool,
    optimal: bool,
    fault: Option<String>,
}

#[pyfunction]
pub fn verify_many<'py>(
    py: Python<'py>,
    batch: Batch<'py>,
    attempts: Attempts<'py>,
    optimal: bool,
    advance: Option<Py<PyAny>>,
) -> PyResult<Verified<'py>> {
    let (codes, texts) = match &attempts {
        Attempts::Codes(codes) => (Some(codes.as_array()), &[][..]),
        Attempts::Moves(texts) => (None, texts.as_slice()),
    };
    let scores = batch.run(py, advance, |solver, query, index| {
        let direction = |code: &i8| Direction::ALL.get(usize::try_from(*code).ok()?).copied();
        let attempt = match &codes {
            Some(codes) => Attempt::Moves(codes.row(index).iter().map_while(direction).collect()),
            None => read_attempt(&texts[index])?,
        };
        let verdict = attempt.verify(solver.map(), query)?;
        let (counts, complete) = (verdict.route.counts(), verdict.complete);
        let best = (optimal && complete).then(|| solver.solve(query)).transpose()?;
        let ties = |best: &Route| {
            let is_equal = |&count: &Count| best.counts().get(count) == counts.get(count);
            query.rules.minimized(solver.map()).iter().all(is_equal)
        };
        let optimal = best.is_some_and(|best| best.route().is_some_and(ties));
        Ok(Score { counts, complete, optimal, fault: verdict.fault.map(|fault| fault.message) })
    })?;

    let flags = |holds: fn(&Score) -> bool| {
        PyArray1::from_iter(py, scores.iter().map(|score| score.as_ref().is_ok_and(holds)))
    };
    let fault = |score: &Fallible<Score>| {
        score.as_ref().map_or_else(|error| Some(error.to_string()), |score| score.fault.clone())
    };
    Ok((
        flags(|score| score.fault.is_none()),
        flags(|score| score.complete),
        flags(|score| score.optimal),
        count_columns(py, scores.iter().map(|score| Some(&score.as_ref().ok()?.counts))),
        scores
            .iter()
            .enumerate()
            .filter_map(|(index, score)| Some((index, fault(score)?)))
            .collect(),
    ))
}

fn count_columns<'py, 'a>(
    py: Python<'py>,
    counts: impl Iterator<Item = Option<&'a Counts>> + Clone,
) -> CountColumns<'py> {
    let whole = |pick: fn(&Counts) -> u32| {
        PyArray1::from_iter(py, counts.clone().map(|counts| counts.map_or(-1, |c| pick(c).into())))
    };
    let cost = PyArray1::from_iter(
        py,
        counts.clone().map(|counts| counts.map_or(-1.0, |counts| counts.cost.to_f64())),
    );
    (
        cost,
        whole(|counts| counts.steps),
        whole(|counts| counts.breaks),
        whole(|counts| counts.pushes),
    )
}
