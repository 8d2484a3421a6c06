//! A reusable solver. Its results are plain tuples, which the Python half makes into classes.

use std::sync::{Mutex, MutexGuard, TryLockError};

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waybreaker::{Cell, Edit, Measure, Obstacle, Outcome, Route, Status};
use waybreaker_api::{Answer, Command, Error, Question, Review, Verdict};
use waybreaker_draw::Scene;
use waybreaker_io::{Attempt, Verification, read_attempt, report};

use crate::arrays::{self, Cells, pair};
use crate::field::Field;
use crate::guard::{detached, interruptible, raised, refusal};
use crate::keywords::Asked;
use crate::level::{Level, drawn};

/// Cost, steps, breaks, pushes, path, moves, broken walls and turns.
type RouteFields<'py> = (f64, u32, u32, u32, Cells<'py>, String, Cells<'py>, u32);
/// Status, the counts minimised, route, limit, lower bound, engine, states and best route.
type OutcomeFields<'py> = (
    Word,
    Vec<Word>,
    Option<RouteFields<'py>>,
    Option<Word>,
    Option<f64>,
    Word,
    u64,
    Option<RouteFields<'py>>,
);
/// The outcome; the cause with its route, cell, key and widest size; the nearest cell with its being
/// proven and its route; the hint; and the bytes of the number of routes, or the limit on counting.
type AnswerFields<'py> = (
    OutcomeFields<'py>,
    Option<(Word, Option<RouteFields<'py>>, Option<Pair>, Option<Word>, Option<u32>)>,
    Option<(Pair, bool, RouteFields<'py>)>,
    Option<String>,
    (Option<Vec<u8>>, Option<Word>),
);
type PairsFields<'py> = (Word, Vec<Pair>, Vec<Vec<OutcomeFields<'py>>>);
/// Whether it is complete, its fault, its legal part, whether it is optimal, the optimum, and the
/// mistakes.
type ReviewFields<'py> = (
    bool,
    Option<String>,
    RouteFields<'py>,
    Option<bool>,
    Option<OutcomeFields<'py>>,
    Option<MistakeFields>,
);
/// The move that lost the par, the one that made the level unwinnable, and any limit.
type MistakeFields = (Option<usize>, Option<usize>, Option<Word>);
/// Status, front, limit and lower bound.
type TradeoffFields<'py> = (Word, Vec<RouteFields<'py>>, Option<Word>, Option<f64>);
type Word = &'static str;
type Pair = (u32, u32);

fn fields<'py>(py: Python<'py>, route: &Route) -> PyResult<RouteFields<'py>> {
    let (counts, path, broken) =
        (route.totals(), arrays::cells(py, route.path())?, arrays::cells(py, route.broken())?);
    Ok((
        counts.cost.to_f64(),
        counts.steps,
        counts.breaks,
        counts.pushes,
        path,
        route.to_string(),
        broken,
        counts.turns,
    ))
}

fn outcome_fields<'py>(
    py: Python<'py>,
    outcome: &Outcome,
    minimized: &[Measure],
) -> PyResult<OutcomeFields<'py>> {
    let route = outcome.route().map(|route| fields(py, route)).transpose()?;
    let (limit, lower_bound) = match outcome.status {
        Status::Limit { limit, lower_bound } => (Some(limit.name()), Some(lower_bound.to_f64())),
        Status::Found(_) | Status::NoRoute => (None, None),
    };
    let minimized = minimized.iter().map(|count| count.name()).collect();
    let Outcome { status, engine, states, best, .. } = outcome;
    let best = best.as_ref().map(|route| fields(py, route)).transpose()?;
    Ok((status.name(), minimized, route, limit, lower_bound, engine.name(), *states, best))
}

/// Unlike the command's JSON, Python calls an incomplete attempt not optimal.
pub fn is_optimal(verdict: Verdict) -> Option<bool> {
    if verdict == Verdict::Incomplete { Some(false) } else { verdict.is_optimal() }
}

#[derive(FromPyObject)]
enum Content<'py> {
    Tile(String),
    Costs(PyReadonlyArray1<'py, f64>),
    Cost(f64),
}

#[derive(FromPyObject)]
enum Places<'py> {
    One(Pair),
    Many(PyReadonlyArray2<'py, u32>),
}

#[derive(FromPyObject)]
enum Given<'py> {
    Moves(String),
    Path(PyReadonlyArray2<'py, u32>),
}

impl Given<'_> {
    fn attempt(self) -> PyResult<Attempt> {
        match self {
            Self::Moves(text) => read_attempt(&text).map_err(|error| refusal("route", error)),
            Self::Path(cells) => Ok(Attempt::Path(arrays::positions(&cells))),
        }
    }
}

#[pyclass(frozen, module = "waybreaker._native")]
pub struct Solver {
    /// The level as it was before any edit, for its marks, rules and frame.
    origin: Py<Level>,
    solver: Mutex<waybreaker::Solver>,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(origin: Py<Level>) -> Self {
        Self { solver: waybreaker::Solver::new(origin.get().map().clone()).into(), origin }
    }

    /// The level as it is now.
    fn level(&self) -> PyResult<Level> {
        let mut level = self.origin.get().0.clone();
        level.board.map.clone_from(self.solver()?.map());
        Ok(Level(level))
    }

    /// Makes all the edits or none. Gives what to say if other costs had to be rounded.
    fn edit(&self, cells: Places, content: Content) -> PyResult<Option<String>> {
        let mut solver = self.solver()?;
        let (map, places) = (solver.map(), solver.map().cost_places());
        let of_cost = |cost: f64| match cost {
            f64::INFINITY => Ok(Edit::Cell(Cell::Bedrock)),
            _ => waybreaker_io::weight_on(map, cost)
                .map(Edit::Cost)
                .map_err(|error| refusal("cost", error)),
        };
        let edits = match content {
            Content::Cost(cost) => vec![of_cost(cost)?],
            Content::Costs(costs) => {
                costs.as_array().iter().map(|&cost| of_cost(cost)).collect::<PyResult<_>>()?
            }
            Content::Tile(meaning) => {
                vec![meaning.parse().map_err(|error| refusal("content", error))?]
            }
        };
        let cells = match cells {
            Places::One(at) => vec![at.into()],
            Places::Many(cells) => arrays::positions(&cells),
        };
        let edited = solver.edit(cells.into_iter().zip(edits.into_iter().cycle()));
        edited.map_err(|error| refusal("cell", error))?;
        let kept = solver.map().cost_places();
        Ok((kept < places)
            .then(|| format!("to make room, every cost was rounded to {kept} decimal places")))
    }

    fn prepare(&self, py: Python<'_>, like: Asked, queries: usize) -> PyResult<()> {
        self.search(py, like, |question| question.prepare(queries).map(drop))
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        mut asked: Asked,
        explain: bool,
        nearest: bool,
        after: Option<Given>,
        count_routes: bool,
    ) -> PyResult<AnswerFields<'py>> {
        (asked.0.skips_explaining, asked.0.nearest) = (!explain, nearest);
        asked.0.count_routes = count_routes;
        asked.0.after = after.map(Given::attempt).transpose()?;
        let (answer, minimized) = self.ask(py, asked, Command::Solve, |question| {
            Ok((question.solve()?, question.minimized().to_vec()))
        })?;
        let (hint, routes_limit) = (answer.hint(), answer.routes_limit().map(|limit| limit.name()));
        let routes =
            answer.routes.as_ref().and_then(|count| Some(count.as_ref().ok()?.to_le_bytes()));
        let Answer { outcome, obstacle, nearest, .. } = answer;
        let obstacle = obstacle.map(|obstacle| -> PyResult<_> {
            let route = if let Obstacle::Walls(route) = &obstacle { Some(route) } else { None };
            let (route, (cell, key)) =
                (route.map(|route| fields(py, route)).transpose()?, report::culprit(&obstacle));
            Ok((report::cause(&obstacle), route, cell.map(pair), key, report::widest(&obstacle)))
        });
        let nearest = nearest.map(|nearest| -> PyResult<_> {
            Ok((pair(nearest.route.end()), nearest.limit.is_none(), fields(py, &nearest.route)?))
        });
        Ok((
            outcome_fields(py, &outcome, &minimized)?,
            obstacle.transpose()?,
            nearest.transpose()?,
            hint,
            (routes, routes_limit),
        ))
    }

    fn tradeoff<'py>(&self, py: Python<'py>, asked: Asked) -> PyResult<TradeoffFields<'py>> {
        let curve = self.ask(py, asked, Command::Tradeoff, |question| question.tradeoff())?;
        let front = curve.front.iter().map(|route| fields(py, route)).collect::<PyResult<_>>()?;
        let (limit, bound) =
            curve.limit.map(|limit| (limit.name(), curve.lower_bound.to_f64())).unzip();
        Ok((report::tradeoff_status(&curve), front, limit, bound))
    }

    /// Finds the curve again, and plots it.
    fn draw_tradeoff(&self, py: Python<'_>, asked: Asked, kind: &str) -> PyResult<Vec<u8>> {
        let curve = self.search(py, asked, |question| question.tradeoff())?;
        let title = &self.origin.get().0.title;
        detached(py, || {
            drawn(kind, |picture| {
                waybreaker_draw::tradeoff_picture(&curve, title.as_deref(), picture)
            })
        })
    }

    fn field(&self, py: Python<'_>, asked: Asked, extent: &Bound<PyDict>) -> PyResult<Field> {
        self.ask(py, asked.of_field(extent)?, Command::Field, |question| {
            question.field().map(Field)
        })
    }

    /// The status, the route and any limit.
    fn diameter<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
    ) -> PyResult<(Word, Option<RouteFields<'py>>, Option<Word>)> {
        let diameter = self.ask(py, asked, Command::Diameter, |question| question.diameter())?;
        let route = diameter.route.as_ref().map(|route| fields(py, route)).transpose()?;
        Ok((report::diameter_status(&diameter), route, diameter.limit.map(|limit| limit.name())))
    }

    /// The status, the cells, and the outcome from each to each.
    fn pairs<'py>(&self, py: Python<'py>, asked: Asked) -> PyResult<PairsFields<'py>> {
        let (pairs, minimized) = self.ask(py, asked, Command::Pairs, |question| {
            Ok((question.pairs()?, question.minimized()))
        })?;
        let row =
            |row: &Vec<Outcome>| row.iter().map(|it| outcome_fields(py, it, &minimized)).collect();
        let outcomes = pairs.outcomes.iter().map(row).collect::<PyResult<_>>()?;
        Ok((
            report::pairs_status(&pairs),
            pairs.cells.iter().copied().map(pair).collect(),
            outcomes,
        ))
    }

    /// The first cell and the size of each region that a field of this map does not reach.
    fn cut_off(&self, field: &Field) -> PyResult<Vec<(Pair, usize)>> {
        let regions = field.0.field.cut_off(self.solver()?.map());
        Ok(regions.iter().map(|region| (pair(region.first), region.cells)).collect())
    }

    fn draw_field(
        &self,
        py: Python<'_>,
        asked: Asked,
        field: &Field,
        kind: &str,
    ) -> PyResult<Vec<u8>> {
        let level = &self.origin.get().0;
        let query = asked.0.query(level).map_err(raised)?;
        let solver = self.solver()?;
        let scene = Scene::new(solver.map(), &query).title(level.title.as_deref());
        let metres_per_cell =
            level.frame.filter(|_| field.0.extent.by.is_none()).map(|frame| frame.resolution);
        detached(py, || {
            drawn(kind, |picture| {
                waybreaker_draw::field_picture(&scene, &field.0.field, metres_per_cell, picture)
            })
        })
    }

    fn improve<'py>(
        &self,
        py: Python<'py>,
        asked: Asked,
        given: Option<Given>,
    ) -> PyResult<OutcomeFields<'py>> {
        let attempt = given.map(Given::attempt).transpose()?;
        let (improved, minimized) = self.ask(py, asked, Command::Improve, |question| {
            Ok((question.improve(attempt.as_ref())?, question.minimized().to_vec()))
        })?;
        outcome_fields(py, &improved.outcome, &minimized)
    }

    fn verify<'py>(
        &self,
        py: Python<'py>,
        mut asked: Asked,
        given: Given,
        optimal: bool,
        mistakes: bool,
    ) -> PyResult<ReviewFields<'py>> {
        let attempt = given.attempt()?;
        (asked.0.optimal, asked.0.mistakes) = (optimal, mistakes);
        let (Review { verification, optimum, verdict, mistakes, .. }, minimized) =
            self.ask(py, asked, Command::Verify, |question| {
                Ok((question.verify(&attempt)?, question.minimized().to_vec()))
            })?;
        let Verification { complete, fault, route, .. } = verification;
        Ok((
            complete,
            fault.map(|fault| fault.message),
            fields(py, &route)?,
            is_optimal(verdict).filter(|_| optimal),
            optimum.map(|optimum| outcome_fields(py, &optimum, &minimized)).transpose()?,
            mistakes.map(|found| {
                (found.lost_par, found.unwinnable, found.limit.map(|limit| limit.name()))
            }),
        ))
    }
}

impl Solver {
    /// The Python half has threads take turns, so only a call from within a search finds this taken.
    fn solver(&self) -> PyResult<MutexGuard<'_, waybreaker::Solver>> {
        self.solver.try_lock().or_else(|error| match error {
            TryLockError::WouldBlock => Err(PyRuntimeError::new_err(
                "this solver is in a search, so a signal handler that interrupts it can't use it",
            )),
            // A panic may leave the engines in any state.
            TryLockError::Poisoned(poisoned) => {
                let mut solver = poisoned.into_inner();
                *solver = waybreaker::Solver::new(solver.map().clone());
                self.solver.clear_poison();
                Ok(solver)
            }
        })
    }

    /// As [`search`](Self::search), with a warning for each option that changes nothing.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        asked: Asked,
        command: Command,
        work: impl FnOnce(&mut Question) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (notes, answer) = self
            .search(py, asked, |question| Ok((question.idle_options(command), work(question)?)))?;
        for note in notes {
            let warn = py.import("waybreaker._query")?.getattr("warn_of_idle_option")?;
            warn.call1((note,))?;
        }
        Ok(answer)
    }

    fn search<T: Send>(
        &self,
        py: Python<'_>,
        Asked(options): Asked,
        work: impl FnOnce(&mut Question) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        interruptible(py, options, |options| {
            let mut solver = self.solver()?;
            let question = Question::new(options, &self.origin.get().0, &mut solver);
            question.and_then(|mut question| work(&mut question)).map_err(raised)
        })
    }
}
