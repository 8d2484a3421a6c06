//! Turning a job into lines of JSON.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use waybreaker::{Board, CutCorners, Limits, Map, Moves, Query, Solver, Status};
use waybreaker_io::report::Detail;
use waybreaker_io::{Level, ReadOptions};

use super::jobs::{Items, Job, Prepared, ask};
use super::tally::Tally;
use crate::output;
use crate::search::{Question, advise};

/// A scenario's lengths are good to 0.01.
const LENGTH_TOLERANCE: f64 = 0.0101;

/// What is the same for every item.
pub struct Brief {
    pub question: Question,
    pub options: ReadOptions,
    pub with_routes: bool,
}

/// What one thread keeps from job to job.
pub struct Worker {
    solver: Solver,
    /// Where an array's items are read into, or a scenario's ends marked.
    level: Level,
    /// The scenario whose map `solver` and `level` hold, if any.
    scenario: Option<Arc<Prepared>>,
}

impl Default for Worker {
    fn default() -> Self {
        let map = Map::new(1, 1).expect("a valid size");
        Self { level: Board::new(map.clone()).into(), solver: Solver::new(map), scenario: None }
    }
}

impl Worker {
    pub fn run(&mut self, job: Job, brief: &Brief) -> (Vec<u8>, Tally) {
        let mut sheet = Sheet {
            file: &job.file.to_string_lossy(),
            brief,
            limits: brief.question.limits.clone(),
            lines: Vec::new(),
            tally: Tally::default(),
        };
        if !matches!(job.items, Items::Queries(..)) && self.scenario.take().is_some() {
            *self = Self::default();
        }
        match job.items {
            Items::Levels(levels) => {
                for (index, level) in levels {
                    match level {
                        Ok(mut level) => sheet.solve_level(index, &mut level, &mut self.solver),
                        Err(error) => sheet.error(Some(index), None, &error.into()),
                    }
                }
            }
            Items::Grids(chunk) => {
                for index in chunk.items() {
                    match chunk.fill(index, &mut self.level.board, &brief.options) {
                        Ok(notes) => {
                            self.level.notes = notes;
                            sheet.solve_level(index, &mut self.level, &mut self.solver);
                        }
                        Err(error) => sheet.error(Some(index), None, &error.into()),
                    }
                }
            }
            Items::Queries(scenario, range) => self.run_queries(scenario, range, &mut sheet),
            Items::Unreadable(error) => {
                output::remark(format_args!("error: {}: {error:#}", sheet.file));
                sheet.error(None, None, &error);
            }
        }
        (sheet.lines, sheet.tally)
    }

    fn run_queries(&mut self, scenario: Arc<Prepared>, range: Range<usize>, sheet: &mut Sheet) {
        if !self.scenario.as_ref().is_some_and(|held| Arc::ptr_eq(held, &scenario)) {
            (self.solver, self.level) = (scenario.solver.clone(), scenario.level.clone());
        }
        for index in range {
            let line = scenario.queries[index].clone().map_err(anyhow::Error::from);
            let asked = line.and_then(|line| {
                Ok((ask(&mut self.level, &line, &sheet.brief.question)?, line.length))
            });
            let solved = asked.and_then(|(query, length)| {
                let rules = &query.rules;
                let is_as_stated = (rules.moves, rules.cut_corners, rules.budget().most())
                    == (Moves::Eight, CutCorners::None, 0);
                sheet.solve(
                    index,
                    &self.level,
                    &mut self.solver,
                    &query,
                    is_as_stated.then_some(length),
                )
            });
            solved.unwrap_or_else(|error| sheet.error(Some(index), None, &error));
        }
        self.scenario = Some(scenario);
    }
}

/// The lines of one job.
struct Sheet<'a> {
    file: &'a str,
    brief: &'a Brief,
    /// Lent to each query: cloning them for each would have the threads fight over the Ctrl-C flag.
    limits: Limits,
    lines: Vec<u8>,
    tally: Tally,
}

#[derive(Serialize)]
struct Line<'a, T> {
    file: &'a str,
    /// Null for a file that could not be read at all.
    index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(flatten)]
    result: T,
    /// A scenario's length, where the route's is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    stated_cost: Option<f64>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

impl Sheet<'_> {
    /// Solves a level, whose map is traded for the solver's old one.
    fn solve_level(&mut self, index: usize, level: &mut Level, solver: &mut Solver) {
        let query = self.brief.question.without_limits(level).map_err(advise);
        let solved = query.and_then(|query| {
            std::mem::swap(solver.map_mut(), &mut level.board.map);
            let query = query.limits(std::mem::take(&mut self.limits));
            let solved = self.solve(index, level, solver, &query, None);
            self.limits = query.limits;
            solved
        });
        solved.unwrap_or_else(|error| self.error(Some(index), level.title.as_deref(), &error));
    }

    fn solve(
        &mut self,
        index: usize,
        level: &Level,
        solver: &mut Solver,
        query: &Query,
        length: Option<f64>,
    ) -> Result<()> {
        let outcome = solver.solve(query).map_err(advise)?;
        match outcome.status {
            Status::Found(_) => self.tally.found += 1,
            Status::NoRoute => self.tally.no_routes += 1,
            Status::Limit { .. } => self.tally.limits += 1,
        }
        let is_match = |length: f64| {
            outcome.route().is_some_and(|route| {
                (route.counts().cost.to_f64() - length).abs() < LENGTH_TOLERANCE
            })
        };
        let stated_cost = length.filter(|&length| !is_match(length));
        self.tally.lengths += usize::from(length.is_some());
        self.tally.matches += usize::from(length.is_some() && stated_cost.is_none());

        let detail = Detail::new(self.brief.with_routes, level.frame, solver.map());
        let result = detail.outcome(&outcome, query.rules.minimized(solver.map()));
        let (title, notes) = (level.title.as_deref(), level.notes.as_slice());
        self.write(&Line {
            file: self.file,
            index: Some(index),
            title,
            result,
            stated_cost,
            notes,
        });
        solver.recycle(outcome);
        Ok(())
    }

    fn error(&mut self, index: Option<usize>, title: Option<&str>, error: &anyhow::Error) {
        #[derive(Serialize)]
        struct Failure {
            status: &'static str,
            error: String,
        }
        self.tally.errors += 1;
        let result = Failure { status: "error", error: format!("{error:#}") };
        self.write(&Line { file: self.file, index, title, result, stated_cost: None, notes: &[] });
    }

    fn write(&mut self, line: &impl Serialize) {
        output::json_line(&mut self.lines, line).expect("a line of ours can be written to memory");
    }
}
