//! A map that answers questions.

use serde_json::to_string;
use wasm_bindgen::prelude::*;
use waybreaker::{Edit, Pos, Status};
use waybreaker_api::{Command, Options, Question, with_json_options};
use waybreaker_io::{End, Level, Spot, read_attempt, report};

use crate::grid::command_named;
use crate::refusal::{Refusal, Result};
use crate::watch::{Listener, watch};

/// WebAssembly can address 4 GiB, and a phone gives a page much less.
const MEMORY: usize = 1 << 30;

/// A level, its working memory, and the options that hold unless a call says otherwise.
#[wasm_bindgen]
pub struct Solver {
    /// As it was before any edit.
    pub(crate) level: Level,
    solver: waybreaker::Solver,
    defaults: Options,
}

/// A field: its values as an array, and the rest as JSON.
#[wasm_bindgen]
pub struct Survey(waybreaker_api::Survey, String);

#[wasm_bindgen]
impl Solver {
    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.solver.map().rows()
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.solver.map().cols()
    }

    /// What a cell holds, as a legend spells it.
    pub fn get(&self, row: u32, col: u32) -> String {
        self.solver.map().tile((row, col)).to_string()
    }

    /// Changes what a cell holds.
    pub fn set(&mut self, row: u32, col: u32, meaning: &str) -> Result<()> {
        let edit = meaning.parse::<Edit>().map_err(Refusal::new)?;
        self.solver.edit([(Pos::new(row, col), edit)]).map_err(Refusal::new)
    }

    /// Runs a command, and answers in the command line's JSON.
    pub fn run(
        &mut self,
        command: &str,
        given: &str,
        route: Option<String>,
        listener: Option<Listener>,
    ) -> Result<String> {
        let command = command_named(command)?;
        let options = self.options(command, given)?;
        Ok(self.question(&options, listener)?.json(command, route.as_deref())?)
    }

    /// A trade-off in JSON, with each point's counts but not its route.
    #[wasm_bindgen(js_name = tradeoffCounts)]
    pub fn tradeoff_counts(&mut self, given: &str) -> Result<String> {
        let options = self.options(Command::Tradeoff, given)?;
        let mut question = self.question(&options, None)?;
        let curve = question.tradeoff()?;
        Ok(to_string(&question.tradeoff_report(&curve, false))?)
    }

    /// What each step of a route changes, in JSON.
    pub fn trace(&mut self, given: &str, route: &str) -> Result<String> {
        let options = self.options(Command::Tradeoff, given)?;
        let question = self.question(&options, None)?;
        Ok(to_string(&question.trace(&read_attempt(route)?)?.report(&question))?)
    }

    /// Every cell's cost.
    pub fn field(&mut self, given: &str) -> Result<Survey> {
        let options = self.options(Command::Field, given)?;
        let mut question = self.question(&options, None)?;
        let survey = question.field()?;
        let summary = question.field_summary(&survey);
        Ok(Survey(survey, summary))
    }

    /// Precomputes what so many queries would pay for.
    pub fn prepare(&mut self, queries: usize, given: &str) -> Result<()> {
        let options = self.options(Command::Tradeoff, given)?;
        self.question(&options, None)?.prepare(queries)?;
        Ok(())
    }

    /// The row and column of each cell of an optimal route, or nothing if there is none.
    pub fn path(&mut self, row: u32, col: u32, to_row: u32, to_col: u32) -> Result<Vec<u32>> {
        let mut options = self.defaults.clone();
        let [start, goal] = [Pos::new(row, col), Pos::new(to_row, to_col)].map(Spot::Cell);
        let request = &mut options.request;
        (request.from, request.to, request.targets) =
            (vec![start], vec![End::At(goal)], Vec::new());
        let mut question = self.question(&options, None)?;
        let outcome = question.outcome()?;
        let mut cells = Vec::new();
        match &outcome.status {
            Status::Found(route) => {
                cells.reserve_exact(2 * (route.counts().steps as usize + 1));
                route.path().for_each(|at| cells.extend_from_slice(&report::pair(at)));
            }
            Status::NoRoute => {}
            &Status::Limit { limit, lower_bound } => return Err(Refusal::at(limit, lower_bound)),
        }
        question.recycle(outcome);
        Ok(cells)
    }
}

impl Solver {
    pub(crate) fn new(level: Level, mut defaults: Options) -> Self {
        defaults.limits.memory = MEMORY;
        Self { solver: waybreaker::Solver::new(level.board.map.clone()), level, defaults }
    }

    /// The defaults under a call's options. A list that is given replaces the default one.
    pub(crate) fn options(&self, command: Command, given: &str) -> Result<Options> {
        Ok(with_json_options(&self.defaults, &command.asking_groups(), given)?)
    }

    pub(crate) fn question<'a>(
        &'a mut self,
        options: &'a Options,
        listener: Option<Listener>,
    ) -> Result<Question<'a>> {
        let mut question = Question::new(options, &self.level, &mut self.solver)?;
        watch(&mut question, listener);
        Ok(question)
    }
}

#[wasm_bindgen]
impl Survey {
    /// The values in reading order, with -1 for none.
    pub fn values(&self) -> Vec<f64> {
        self.0.values().collect()
    }

    /// A bit for each optimal first move of each cell, if the options ask.
    pub fn directions(&self) -> Option<Vec<u8>> {
        self.0.field.directions().map(<[u8]>::to_vec)
    }

    /// The index of each cell's nearest source, if the options ask.
    pub fn owners(&self) -> Option<Vec<i32>> {
        self.0.field.owners().map(<[i32]>::to_vec)
    }

    /// All else that the command line says of it.
    pub fn summary(&self) -> String {
        self.1.clone()
    }
}
