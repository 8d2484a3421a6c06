//! The one level that most commands work on.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use waybreaker::{QueryError, Solver};
use waybreaker_api::{Command, Error, Options, Picked, Question, Reader, name_of, pick_level};
use waybreaker_io::{Document, Format, Level, ReadError, RequestError, Scenario};

use crate::flags::{Flags, TakesOptions};
use crate::output::{self, OutFile};
use crate::search::{self, advise};
use crate::{interrupt, words};

/// One map, and the options of the command `C`.
#[derive(clap::Args)]
pub struct MapArgs<C: TakesOptions> {
    /// The map's file, or - for standard input
    map: PathBuf,
    #[command(flatten)]
    flags: Flags<C>,
}

/// A level, and where it came from.
pub struct Opened {
    pub level: Level,
    pub options: Options,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    pub format: Format,
    /// What to call it in a message.
    pub name: String,
}

/// The levels of a file that were asked for, and where they came from.
pub struct Loaded {
    pub levels: Vec<Result<Level, ReadError>>,
    /// The index in the file of the first of them.
    pub first: usize,
    /// How many the file has.
    count: usize,
    pub format: Format,
    pub scenario: Option<Scenario>,
    pub options: Options,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    pub name: String,
}

impl<C: TakesOptions> MapArgs<C> {
    /// The level that `--level` picks, or the only one.
    pub fn open(&self) -> Result<Opened> {
        self.read(true)?.pick()
    }

    /// The level that `--level` picks, or all of them.
    pub fn load(&self) -> Result<Loaded> {
        self.read(self.flags.0.level.is_some())
    }

    fn read(&self, is_one_enough: bool) -> Result<Loaded> {
        let (name, options) = (name_of(&self.map), self.flags.0.clone());
        let mut reader = Reader::in_folder(&options, Path::new(""))?;
        let (first, count, levels, format, scenario) = if is_one_enough {
            let picked = reader.pick(&self.map, options.level).map_err(|error| match error {
                Error::LevelNotChosen(_) | Error::NoSuchLevel { .. } => advise(error),
                other => other.into(),
            });
            let Picked { index, count, level, format, scenario, .. } =
                picked.with_context(|| name.clone())?;
            (index, count, vec![level], format, scenario)
        } else {
            let Document { levels, format, scenario, .. } =
                reader.read(&self.map).with_context(|| name.clone())?;
            (0, levels.len(), levels, format, scenario)
        };
        Ok(Loaded { levels, first, count, format, scenario, options, inputs: reader.inputs, name })
    }
}

impl Loaded {
    /// The only level that was loaded.
    pub fn pick(self) -> Result<Opened> {
        let Self { mut levels, first, count, format, options, inputs, mut name, .. } = self;
        let index = pick_level(&levels, None).map_err(advise).with_context(|| name.clone())?;
        if count > 1 && options.level.is_some() {
            name = format!("{name}, level {} of {count}", first + 1);
        }
        let level = levels.swap_remove(index).with_context(|| name.clone())?;
        Ok(Opened { level, options, inputs, name, format })
    }
}

impl Opened {
    /// The question that the options put to the level, for a command.
    pub fn ask(&self, command: Command) -> Result<Question<'_>> {
        let limits = search::begin(&self.options, 1);
        // It is never freed: after a large search, that would only hold up the answer.
        let solver = Box::leak(Box::new(Solver::new(self.level.board.map.clone())));
        let mut question = Question::new(&self.options, &self.level, solver)
            .map_err(|error| self.misfit(error))?;
        question.query.limits = limits;
        output::remark_notes(question.idle_options(command));
        Ok(question)
    }

    /// An error in asking something of the level. How it was read may be the cause, so any notes
    /// on that come first.
    pub fn misfit(&self, error: Error) -> anyhow::Error {
        self.remark_notes();
        let (map, frame) = (&self.level.board.map, self.level.frame);
        let error = match error {
            Error::Request(RequestError::Query(QueryError::NoStart))
                if self.format == Format::Scenario =>
            {
                anyhow!("a scenario is a list of queries: solve them with `waybreaker batch`")
            }
            Error::Request(RequestError::Query(
                outside @ (QueryError::StartOutside(_) | QueryError::GoalOutside(_)),
            )) if frame.is_some() => anyhow!("{outside}: for a point in metres, write Xm,Ym"),
            Error::Request(outside @ RequestError::PointOutside(_)) => {
                let corners = [(map.rows() - 1, 0), (0, map.cols() - 1)];
                let [low, high] = corners.map(|at| words::place(at.into(), map, frame));
                anyhow!("{outside}, which reaches from {low} to {high}")
            }
            error => advise(error),
        };
        error.context(self.name.clone())
    }

    /// The file that `--out` names, if any, and which of `kinds` its extension asks for.
    pub fn out_file<K: Copy>(
        &self,
        path: Option<&Path>,
        kinds: &[(&str, K)],
    ) -> Result<Option<(OutFile, K)>> {
        OutFile::of_kind(path, &self.inputs, kinds)
    }

    /// How the file was read, the level's title and any notes, a line each.
    pub fn heading(&self) -> String {
        let (map, title) = (&self.level.board.map, &self.level.title);
        let read_as =
            format!("{}: read as {}, {}×{}", self.name, self.format, map.rows(), map.cols());
        let title = title.iter().map(|title| format!("Title: {}", words::title(title)));
        let notes = self.level.notes.iter().map(|note| format!("Note: {note}"));
        [read_as]
            .into_iter()
            .chain(title)
            .chain(notes)
            .map(|line| format!("{}\n", words::line(&line)))
            .collect()
    }

    /// Tells the answer: as its JSON if that is given, or else for people, under the heading.
    pub fn tell(
        &self,
        json: Option<impl Serialize>,
        describe: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        match json {
            Some(json) => {
                self.remark_notes();
                output::tell_json(&json)
            }
            None => {
                output::tell(|out| write!(out, "{}", self.heading()).and_then(|()| describe(out)))
            }
        }
    }

    /// Saves the answer, and [tells](Self::tell) it. After Ctrl-C there may be no time for both, so
    /// telling comes first.
    pub fn save_and_tell(
        &self,
        save: impl FnOnce() -> Result<()>,
        json: Option<impl Serialize>,
        describe: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if interrupt::has_come() {
            self.tell(json, describe).and_then(|()| save())
        } else {
            save().and_then(|()| self.tell(json, describe))
        }
    }

    /// Puts the notes on standard error, for when standard output is not for people.
    pub fn remark_notes(&self) {
        output::remark_notes(&self.level.notes);
    }
}
