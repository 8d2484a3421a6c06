//! A reusable solver. Its results are plain tuples, which the Python half makes into classes.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use waybreaker::{
    Cell, Cost, FieldError, FieldOptions, Flow, Obstacle, Query, QueryError, Route, Status, Weight,
};
use waybreaker_draw::Scene;
use waybreaker_io::{Attempt, Verification, read_attempt, report};

use crate::arrays::{self, Cells, pair};
use crate::guard::{LimitError, detached, interruptible, refusal};
use crate::level::{Level, drawn};
use crate::question::{Question, misfit};

/// Cost, steps, breaks, pushes, path, moves and broken walls.
type RouteFields<'py> = (f64, u32, u32, u32, Cells<'py>, String, Cells<'py>);
/// Status, the counts minimised, route, limit, lower bound, engine and states.
type OutcomeFields<'py> =
    (Word, Vec<Word>, Option<RouteFields<'py>>, Option<Word>, Option<f64>, Word, u64);
/// Status, front, limit and lower bound.
type TradeoffFields<'py> = (Word, Vec<RouteFields<'py>>, Option<Word>, Option<f64>);
type Word = &'static str;
type Pair = (u32, u32);

fn fields<'py>(py: Python<'py>, route: &Route) -> PyResult<RouteFields<'py>> {
    let (counts, path, broken) =
        (route.counts(), arrays::cells(py, route.path())?, arrays::cells(py, route.broken())?);
    Ok((
        counts.cost.to_f64(),
        counts.steps,
        counts.breaks,
        counts.pushes,
        path,
        route.to_string(),
        broken,
    ))
}

#[derive(FromPyObject)]
enum Content {
    EntryCost(f64),
    Cell(String),
}

#[derive(FromPyObject)]
enum Given<'py> {
    Moves(String),
    Path(PyReadonlyArray2<'py, u32>),
}

#[pyclass(module = "waybreaker._native")]
pub struct Solver {
    /// The level as it was before any edit, for its marks, rules and frame.
    origin: Py<Level>,
    solver: waybreaker::Solver,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(origin: Py<Level>) -> Self {
        Self { solver: waybreaker::Solver::new(origin.get().map().clone()), origin }
    }

    /// The level as it is now.
    fn level(&self) -> Level {
        let mut level = self.origin.get().0.clone();
        level.board.map.clone_from(self.solver.map());
        Level(level)
    }

    fn edit(&mut self, at: Pair, content: Content) -> PyResult<()> {
        let edited = match content {
            Content::EntryCost(f64::INFINITY) => self.solver.set(at, Cell::Bedrock),
            Content::EntryCost(cost) => self
                .solver
                .set_entry_cost(at, Weight::new(cost).map_err(|error| refusal("cost", error))?),
            Content::Cell(name) => self.solver.set(
                at,
                match name.as_str() {
                    "floor" => Cell::Floor,
                    "wall" => Cell::Wall,
                    "rock" => Cell::Rock,
                    _ => Cell::Bedrock,
                },
            ),
        };
        edited.map_err(|error| refusal("cell", error))
    }

    fn prepare(&mut self, py: Python<'_>, like: Question, queries: usize) -> PyResult<()> {
        self.search(py, &like, |solver, query| solver.prepare(query, queries).map(drop))
    }

    fn solve<'py>(&mut self, py: Python<'py>, question: Question) -> PyResult<OutcomeFields<'py>> {
        let (outcome, minimized) = self.search(py, &question, |solver, query| {
            Ok((
                solver.solve(query)?,
                query.rules.minimized(solver.map()).iter().map(|count| count.name()).collect(),
            ))
        })?;
        let route = outcome.route().map(|route| fields(py, route)).transpose()?;
        let (limit, lower_bound) = match outcome.status {
            Status::Limit { limit, lower_bound } => {
                (Some(limit.name()), Some(lower_bound.to_f64()))
            }
            Status::Found(_) | Status::NoRoute => (None, None),
        };
        Ok((
            outcome.status.name(),
            minimized,
            route,
            limit,
            lower_bound,
            outcome.engine.name(),
            outcome.states,
        ))
    }

    fn explain<'py>(
        &mut self,
        py: Python<'py>,
        question: Question,
    ) -> PyResult<(Word, Option<RouteFields<'py>>)> {
        let obstacle = self
            .search(py, &question, |solver, query| solver.explain(&afterthought(query, solver)))?;
        let route =
            if let Obstacle::Walls(route) = &obstacle { Some(fields(py, route)?) } else { None };
        Ok((report::cause(&obstacle), route))
    }

    fn nearest<'py>(
        &mut self,
        py: Python<'py>,
        question: Question,
    ) -> PyResult<(Pair, bool, RouteFields<'py>)> {
        let nearest = self
            .search(py, &question, |solver, query| solver.nearest(&afterthought(query, solver)))?;
        Ok((pair(nearest.route.end()), nearest.limit.is_none(), fields(py, &nearest.route)?))
    }

    fn tradeoff<'py>(
        &mut self,
        py: Python<'py>,
        question: Question,
    ) -> PyResult<TradeoffFields<'py>> {
        let curve = self.search(py, &question, |solver, query| solver.tradeoff(query))?;
        let front = curve.front.iter().map(|route| fields(py, route)).collect::<PyResult<_>>()?;
        let (limit, bound) =
            curve.limit.map(|limit| (limit.name(), curve.lower_bound.to_f64())).unzip();
        Ok((report::tradeoff_status(&curve), front, limit, bound))
    }

    /// Finds the curve again, and plots it.
    fn draw_tradeoff(
        &mut self,
        py: Python<'_>,
        question: Question,
        kind: &str,
    ) -> PyResult<Vec<u8>> {
        let (curve, title) = (
            self.search(py, &question, |solver, query| solver.tradeoff(query))?,
            &self.origin.get().0.title,
        );
        detached(py, || {
            drawn(kind, |picture| {
                waybreaker_draw::tradeoff_picture(&curve, title.as_deref(), picture)
            })
        })
    }

    fn field(
        &mut self,
        py: Python<'_>,
        question: Question,
        from_start: bool,
        within: Option<f64>,
    ) -> PyResult<Field> {
        let mut query = self.query(&question)?;
        if !from_start {
            self.origin.get().0.free_guessed_exit(&mut query);
        }
        interruptible(py, query, |query| {
            let mut options = FieldOptions::from(if query.goal.is_place() && !from_start {
                Flow::ToGoal
            } else {
                Flow::FromStart
            });
            options.within = within.map(Cost::from_f64);
            self.solver.field(query, options).map(Field).map_err(|error| match error {
                FieldError::Query(error) => misfit(error),
                limit => LimitError::new_err(limit.to_string()),
            })
        })
    }

    /// The first cell and the size of each region that a field of this map does not reach.
    fn cut_off(&self, field: &Field) -> Vec<(Pair, usize)> {
        field
            .0
            .cut_off(self.solver.map())
            .iter()
            .map(|region| (pair(region.first), region.cells))
            .collect()
    }

    fn draw_field(
        &self,
        py: Python<'_>,
        question: Question,
        field: &Field,
        kind: &str,
    ) -> PyResult<Vec<u8>> {
        let (query, level) = (self.query(&question)?, &self.origin.get().0);
        let scene = Scene::new(self.solver.map(), &query).title(level.title.as_deref());
        let metres_per_cell = level.frame.map(|frame| frame.resolution);
        detached(py, || {
            drawn(kind, |picture| {
                waybreaker_draw::field_picture(&scene, &field.0, metres_per_cell, picture)
            })
        })
    }

    fn verify<'py>(
        &mut self,
        py: Python<'py>,
        question: Question,
        given: Given,
    ) -> PyResult<(bool, Option<String>, RouteFields<'py>)> {
        let attempt = match given {
            Given::Moves(text) => read_attempt(&text).map_err(|error| refusal("route", error))?,
            Given::Path(cells) => Attempt::Path(arrays::positions(&cells)),
        };
        let Verification { complete, fault, route, .. } =
            self.search(py, &question, |solver, query| attempt.verify(solver.map(), query))?;
        Ok((complete, fault.map(|fault| fault.message), fields(py, &route)?))
    }
}

impl Solver {
    fn query(&self, question: &Question) -> PyResult<Query> {
        question.on(&self.origin.get().0).map_err(misfit)
    }

    fn search<T: Send>(
        &mut self,
        py: Python<'_>,
        question: &Question,
        search: impl FnOnce(&mut waybreaker::Solver, &Query) -> Result<T, QueryError> + Send,
    ) -> PyResult<T> {
        interruptible(py, self.query(question)?, |query| {
            search(&mut self.solver, query).map_err(misfit)
        })
    }
}

fn afterthought(query: &Query, solver: &waybreaker::Solver) -> Query {
    query.clone().limits(query.limits.clone().brief(solver.map()))
}

#[pyclass(frozen, module = "waybreaker._native")]
pub struct Field(waybreaker::Field);

#[pymethods]
impl Field {
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let values = detached(py, || Ok(self.0.values().collect()))?;
        PyArray1::from_vec(py, values).reshape([self.0.rows() as usize, self.0.cols() as usize])
    }

    fn farthest(&self) -> Option<(Pair, f64)> {
        self.0.farthest().map(|(cell, cost)| (pair(cell), cost))
    }
}
