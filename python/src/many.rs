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

    // One pass, since the labels of a large batch are far more than any cache holds.
    let size = labels.len();
    let (mut statuses, mut first_moves) = (Vec::with_capacity(size), Vec::with_capacity(size));
    let (mut counts, mut bounds) = (CountLists::new(size), Vec::with_capacity(size));
    let (mut kept, mut errors) = (Vec::new(), BTreeMap::new());
    for (index, label) in labels.into_iter().enumerate() {
        let (status, found, first_move, bound, route) = match label {
            Ok(Label::Found { counts, first_move, route }) => {
                (0, Some(counts), first_move, -1.0, route)
            }
            Ok(Label::NoRoute) => (1, None, None, -1.0, None),
            Ok(Label::Limit { lower_bound }) => (2, None, None, lower_bound, None),
            Err(error) => {
                errors.insert(index, error.to_string());
                (3, None, None, -1.0, None)
            }
        };
        statuses.push(status);
        counts.push(found);
        first_moves.push(first_move.map_or(-1, |way| way as i8));
        bounds.push(bound);
        kept.extend(routes.then_some(route));
    }
    let kept = kept.iter().map(Option::as_deref);
    let moves = routes.then(|| kept.clone().map(|route| route.map(Route::to_string)).collect());
    let paths = routes.then(|| {
        kept.map(|route| route.map(|route| arrays::cells(py, route.path())).transpose()).collect()
    });
    Ok((
        PyArray1::from_vec(py, statuses),
        counts.into_columns(py),
        PyArray1::from_vec(py, first_moves),
        PyArray1::from_vec(py, bounds),
        moves,
        paths.transpose()?,
        errors,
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

    let mut counts = CountLists::new(scores.len());
    scores.iter().for_each(|score| counts.push(score.as_ref().ok().map(|score| score.counts)));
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
        counts.into_columns(py),
        scores
            .iter()
            .enumerate()
            .filter_map(|(index, score)| Some((index, fault(score)?)))
            .collect(),
    ))
}

/// The [`CountColumns`] while they are filled, with -1 for an item that has no counts.
struct CountLists {
    costs: Vec<f64>,
    wholes: [Vec<i64>; 3],
}

impl CountLists {
    fn new(size: usize) -> Self {
        Self { costs: Vec::with_capacity(size), wholes: [(); 3].map(|()| Vec::with_capacity(size)) }
    }

    fn push(&mut self, counts: Option<Counts>) {
        self.costs.push(counts.map_or(-1.0, |counts| counts.cost.to_f64()));
        let wholes = counts.map_or([-1; 3], |of| [of.steps, of.breaks, of.pushes].map(i64::from));
        self.wholes.iter_mut().zip(wholes).for_each(|(list, count)| list.push(count));
    }

    fn into_columns(self, py: Python<'_>) -> CountColumns<'_> {
        let [steps, breaks, pushes] = self.wholes.map(|list| PyArray1::from_vec(py, list));
        (PyArray1::from_vec(py, self.costs), steps, breaks, pushes)
    }
}
