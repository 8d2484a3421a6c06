//! Turning a job into lines of JSON.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use waybreaker::{CutCorners, Moves, Outcome, Status};
use waybreaker_io::{Frame, Options};

use super::jobs::{Items, Job, Prepared, mark_ends};
use super::worker::blank_level;
use super::{Tally, Worker};
use crate::{Command, Error, Question, write_json_line};

/// A scenario's lengths are good to 0.01.
const LENGTH_TOLERANCE: f64 = 0.0101;

/// The results of some consecutive items of one file.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Lines {
    /// A line of JSON for each.
    pub json: Vec<u8>,
    /// How they ended.
    pub tally: Tally,
    /// With [`Routes::Kept`], each item's index and outcome, if that has a route.
    pub solved: Vec<(usize, Outcome)>,
    /// The file's name and what is wrong with it, if it could not be read at all.
    pub unreadable: Option<String>,
}

/// What becomes of each route once its line is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routes {
    /// Its memory is used again.
    Dropped,
    /// It is handed over with the lines.
    Kept,
}

/// One thread's share of solving files.
pub(super) struct Solving<'a> {
    options: &'a Options,
    routes: Routes,
    worker: Worker<'a>,
    /// The scenario whose map the worker holds, if any.
    scenario: Option<Arc<Prepared>>,
}

impl<'a> Solving<'a> {
    pub fn new(options: &'a Options, routes: Routes) -> Self {
        Self { options, routes, worker: Worker::new(options), scenario: None }
    }

    pub fn run(&mut self, job: Job) -> Lines {
        let mut writer = Writer {
            file: job.file.to_string_lossy(),
            routes: self.routes,
            lines: Lines::default(),
        };
        if !matches!(job.items, Items::Queries(..)) && self.scenario.take().is_some() {
            self.worker = Worker::new(self.options);
        }
        match job.items {
            Items::Levels(levels) => {
                for (index, level) in levels {
                    let loaded = level.map(|level| self.worker.level = level);
                    self.solve_level(index, loaded.map_err(Error::from), &mut writer);
                }
            }
            Items::Grids(chunk) => {
                // An item fills in only the board, so nothing else may be left of another file's level.
                self.worker.level = blank_level();
                self.worker.level.frame = self.options.read.resolution.map(Frame::at_origin);
                for index in chunk.items().filter(|&index| self.options.picks(index)) {
                    let level = &mut self.worker.level;
                    let notes = chunk.fill(index, &mut level.board, &self.options.read);
                    let loaded = notes.map(|notes| level.notes = notes);
                    self.solve_level(index, loaded.map_err(Error::from), &mut writer);
                }
            }
            Items::Queries(scenario, range) => self.solve_queries(scenario, range, &mut writer),
            Items::Unreadable(error) => {
                writer.lines.unreadable = Some(format!("{}: {error}", writer.file));
                writer.error(None, None, &error);
            }
        }
        writer.lines
    }

    fn solve_level(&mut self, index: usize, loaded: Result<(), Error>, writer: &mut Writer) {
        if let Err(error) = loaded {
            writer.error(Some(index), None, &error);
        } else if let Err(error) = self.worker.ask(|question| writer.solve(index, question, None)) {
            writer.error(Some(index), self.worker.level.title.as_deref(), &error);
        }
    }

    fn solve_queries(&mut self, scenario: Arc<Prepared>, range: Range<usize>, writer: &mut Writer) {
        let worker = &mut self.worker;
        if !self.scenario.as_ref().is_some_and(|held| Arc::ptr_eq(held, &scenario)) {
            (worker.solver, worker.level) = (scenario.solver.clone(), scenario.level.clone());
        }
        for index in range.filter(|&index| self.options.picks(index)) {
            let solved = scenario.queries[index].clone().map_err(Error::from).and_then(|line| {
                mark_ends(&mut worker.level, &line);
                worker.ask_with(false, |question| {
                    let rules = &question.query.rules;
                    let is_as_stated = (rules.moves, rules.cut_corners, rules.budget().most())
                        == (Moves::Eight, CutCorners::None, 0);
                    writer.solve(index, question, is_as_stated.then_some(line.length))
                })
            });
            solved.unwrap_or_else(|error| writer.error(Some(index), None, &error));
        }
        self.scenario = Some(scenario);
    }
}

struct Writer<'a> {
    file: Cow<'a, str>,
    routes: Routes,
    lines: Lines,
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
    notes: &'a [&'a str],
}

impl Writer<'_> {
    fn solve(
        &mut self,
        index: usize,
        question: &mut Question,
        length: Option<f64>,
    ) -> Result<(), Error> {
        let outcome = match question.options.improve.then(|| question.improve(None)) {
            None | Some(Err(Error::NoSolution)) => question.outcome()?,
            Some(improved) => improved?.outcome,
        };
        let tally = &mut self.lines.tally;
        tally.best_routes += usize::from(outcome.best.is_some());
        match outcome.status {
            Status::Found(_) => tally.found += 1,
            Status::NoRoute => tally.no_routes += 1,
            Status::Limit { .. } => tally.limits += 1,
        }
        let cost = outcome.route().map(|route| route.counts().cost.to_f64());
        let is_match =
            |length: f64| cost.is_some_and(|cost| (cost - length).abs() < LENGTH_TOLERANCE);
        let stated_cost = length.filter(|&length| !is_match(length));
        tally.lengths += usize::from(length.is_some());
        tally.matches += usize::from(length.is_some() && stated_cost.is_none());

        let result =
            question.detail(question.options.routes).outcome_by(&outcome, question.minimized());
        let mut notes: Vec<&str> = question.level.notes.iter().map(String::as_str).collect();
        question.idle_options(Command::Solve).for_each(|note| notes.push(note));
        let (title, notes) = (question.level.title.as_deref(), notes.as_slice());
        let line = Line { file: &self.file, index: Some(index), title, result, stated_cost, notes };
        write(&mut self.lines.json, line);
        if self.routes == Routes::Kept && outcome.any_route().is_some() {
            self.lines.solved.push((index, outcome));
        } else {
            question.recycle(outcome);
        }
        Ok(())
    }

    fn error(&mut self, index: Option<usize>, title: Option<&str>, error: &Error) {
        #[derive(Serialize)]
        struct Failure {
            status: &'static str,
            error: String,
        }
        self.lines.tally.errors += 1;
        let result = Failure { status: "error", error: error.with_flags() };
        let line = Line { file: &self.file, index, title, result, stated_cost: None, notes: &[] };
        write(&mut self.lines.json, line);
    }
}

fn write(json: &mut Vec<u8>, line: impl Serialize) {
    write_json_line(json, &line).expect("a line of ours can be written to memory");
}
