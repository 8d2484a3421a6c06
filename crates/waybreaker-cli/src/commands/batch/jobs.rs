//! Cutting files into jobs: large enough that handing one out costs little, and small enough to
//! share evenly.

use std::fs::File;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use waybreaker::{Query, Solver};
use waybreaker_io::{Chunk, Document, Format, Level, ReadError, ScenarioQuery, Stack};

use crate::input::Reader;
use crate::search::{Question, advise};

/// A job of maps without rocks has about this many cells in all. Any map with rocks may be hard.
const CELLS_PER_JOB: usize = 1 << 16;
const QUERIES_PER_JOB: usize = 32;

/// An opened file.
pub enum Source {
    Levels(Vec<Result<Level, ReadError>>),
    Scenario(Box<Level>, Vec<Result<ScenarioQuery, ReadError>>),
    Stack(Stack<File>),
    Unreadable(anyhow::Error),
}

/// Some consecutive items of one file.
pub struct Job<'a> {
    pub file: &'a Path,
    pub items: Items,
}

pub enum Items {
    Levels(Vec<(usize, Result<Level, ReadError>)>),
    Queries(Arc<Prepared>, Range<usize>),
    Grids(Chunk),
    Unreadable(anyhow::Error),
}

/// A scenario, with a solver that has precomputed what its number of queries pays for.
pub struct Prepared {
    pub level: Level,
    pub solver: Solver,
    pub queries: Vec<Result<ScenarioQuery, ReadError>>,
}

impl Source {
    pub fn open(path: &Path, reader: &mut Reader) -> Self {
        // Anything that is not a sound stack on disk is left to the reader, which says what is wrong.
        let may_be_stack =
            path.is_file() && reader.options.format.is_none_or(|format| format == Format::Npy);
        if may_be_stack
            && let Some(stack) = File::open(path).ok().and_then(|file| Stack::open(file).ok())
        {
            return Self::Stack(stack);
        }
        let source = reader.read(path).and_then(|Document { mut levels, scenario, .. }| {
            Ok(match scenario {
                Some(scenario) => {
                    Self::Scenario(Box::new(levels.swap_remove(0)?), scenario.queries)
                }
                None => Self::Levels(levels),
            })
        });
        source.unwrap_or_else(Self::Unreadable)
    }

    pub fn items(&self) -> usize {
        match self {
            Self::Levels(levels) => levels.len(),
            Self::Scenario(_, queries) => queries.len(),
            Self::Stack(stack) => stack.len(),
            Self::Unreadable(_) => 1,
        }
    }

    pub fn into_jobs<'a>(
        self,
        file: &'a Path,
        question: &Question,
    ) -> impl Iterator<Item = Job<'a>> + Send + use<'a> {
        let items: Box<dyn Iterator<Item = Items> + Send> = match self {
            Self::Levels(levels) => Box::new(runs_of_levels(levels)),
            Self::Scenario(level, queries) => {
                Box::new(runs_of_queries(Prepared::new(*level, queries, question)))
            }
            Self::Stack(stack) => Box::new(runs_of_grids(stack)),
            Self::Unreadable(error) => Box::new(std::iter::once(Items::Unreadable(error))),
        };
        items.map(move |items| Job { file, items })
    }
}

impl Prepared {
    fn new(
        mut level: Level,
        queries: Vec<Result<ScenarioQuery, ReadError>>,
        question: &Question,
    ) -> Self {
        let mut solver = Solver::new(level.board.map.clone());
        if let Some(Ok(mut like)) =
            queries.iter().flatten().next().map(|first| ask(&mut level, first, question))
        {
            // Limits are for each item, and routes must not hang on whether the clock let this finish.
            (like.limits.time, like.limits.states) = (None, None);
            // A query that does not fit is reported when its turn comes.
            let _ = solver.prepare(&like, queries.len());
        }
        Self { level, solver, queries }
    }
}

/// The query that a line of a scenario makes on its level.
pub fn ask(level: &mut Level, line: &ScenarioQuery, question: &Question) -> Result<Query> {
    level.board.starts.splice(.., [line.start]);
    level.board.goals.splice(.., [line.goal]);
    question.on(level).map_err(advise)
}

fn runs_of_levels(levels: Vec<Result<Level, ReadError>>) -> impl Iterator<Item = Items> {
    let mut levels = levels.into_iter().enumerate();
    std::iter::from_fn(move || {
        let (mut run, mut cells) = (Vec::new(), 0);
        while cells < CELLS_PER_JOB
            && let Some((index, level)) = levels.next()
        {
            let map = level.as_ref().map(|level| &level.board.map);
            cells += map.map_or(1, |map| if map.has_rocks() { CELLS_PER_JOB } else { map.area() });
            run.push((index, level));
        }
        (!run.is_empty()).then_some(Items::Levels(run))
    })
}

fn runs_of_queries(scenario: Prepared) -> impl Iterator<Item = Items> {
    let (count, scenario) = (scenario.queries.len(), Arc::new(scenario));
    let run_from = move |first| {
        Items::Queries(Arc::clone(&scenario), first..count.min(first + QUERIES_PER_JOB))
    };
    (0..count).step_by(QUERIES_PER_JOB).map(run_from)
}

fn runs_of_grids(stack: Stack<File>) -> impl Iterator<Item = Items> {
    let (rows, cols) = stack.item_size();
    // A short stack is cut finer, in case its few maps are hard ones.
    let most = (CELLS_PER_JOB / (rows * cols).max(1)).min(stack.len() / 256).max(1);
    let mut stack = Some(stack);
    std::iter::from_fn(move || {
        let mut chunk = Chunk::default();
        match stack.as_mut()?.read_chunk(most, &mut chunk) {
            Ok(has_items) => has_items.then_some(Items::Grids(chunk)),
            Err(error) => stack.take().map(|_| Items::Unreadable(error.into())),
        }
    })
}
