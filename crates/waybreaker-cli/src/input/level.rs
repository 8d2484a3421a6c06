//! The one level that most commands work on.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use waybreaker::{CutCorners, Moves, Query, QueryError};
use waybreaker_io::{Document, Format, Level, RequestError, printable};

use super::{ReadArgs, from_one, name_of};
use crate::output::{self, OutFile};
use crate::search::{SearchArgs, advise};
use crate::words;

/// One map.
#[derive(Clone, Debug, clap::Args)]
pub struct MapArgs {
    /// The map's file, or - for standard input
    map: PathBuf,
    /// Which level of a pack, from 1
    #[arg(long, value_name = "N", value_parser = from_one, help_heading = "Reading")]
    level: Option<NonZeroU32>,
    #[command(flatten)]
    read: ReadArgs,
}

/// A level, and where it came from.
pub struct Opened {
    pub level: Level,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    pub format: Format,
    /// What to call it in a message.
    pub name: String,
}

/// A whole file, and where it came from.
pub struct Loaded {
    pub document: Document,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    pub name: String,
    /// The level that was asked for.
    pub level: Option<NonZeroU32>,
}

impl MapArgs {
    pub fn open(&self) -> Result<Opened> {
        self.load()?.pick()
    }

    pub fn load(&self) -> Result<Loaded> {
        let mut reader = self.read.reader(Path::new(""))?;
        let name = name_of(&self.map);
        let document = reader.read(&self.map).with_context(|| name.clone())?;
        Ok(Loaded { document, inputs: reader.inputs, name, level: self.level })
    }
}

impl Loaded {
    /// The level that was asked for, or the only one.
    pub fn pick(self) -> Result<Opened> {
        let Self { document: Document { format, mut levels, .. }, inputs, mut name, level } = self;
        let count = levels.len();
        let index = match level {
            Some(number) if number.get() as usize <= count => number.get() as usize - 1,
            Some(number) => {
                bail!("{name} has {}, so there is no level {number}", words::many(count, "level"))
            }
            // Text that is no map at all falls into paragraphs too, and is not to be called a pack.
            None if count == 1 || levels.iter().all(Result::is_err) => 0,
            None => bail!(
                "{name} is a pack of {count} levels: pick one with --level N, or solve all with `waybreaker batch`"
            ),
        };
        if count > 1 && level.is_some() {
            name = format!("{name}, level {} of {count}", index + 1);
        }
        let level = levels.swap_remove(index).with_context(|| name.clone())?;
        Ok(Opened { level, inputs, name, format })
    }
}

impl Opened {
    /// The query that the options put to the level. From here on Ctrl-C ends a search.
    pub fn ask(&self, search: &SearchArgs) -> Result<Query> {
        let question = search.question(1);
        let query = question.on(&self.level).map_err(|error| self.misfit(error))?;
        let cuts_corners = question.request.cut_corners.is_some_and(|cut| cut != CutCorners::None);
        if cuts_corners && query.rules.moves == Moves::Four {
            output::remark("note: --cut-corners changes nothing without --moves 8");
        }
        Ok(query)
    }

    /// An error in asking something of the level. How it was read may be the cause, so any notes
    /// on that come first.
    pub fn misfit(&self, error: impl Into<RequestError>) -> anyhow::Error {
        self.remark_notes();
        let error = match error.into() {
            RequestError::Query(QueryError::NoStart) if self.format == Format::Scenario => {
                anyhow!("a scenario is a list of queries: solve them with `waybreaker batch`")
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
        let title = title.iter().map(|title| format!("Title: {title}"));
        let notes = self.level.notes.iter().map(|note| format!("Note: {note}"));
        [read_as]
            .into_iter()
            .chain(title)
            .chain(notes)
            .map(|line| format!("{}\n", printable(&line)))
            .collect()
    }

    /// Puts the notes on standard error, for when standard output is not for people.
    pub fn remark_notes(&self) {
        self.level.notes.iter().for_each(|note| output::remark(format_args!("note: {note}")));
    }
}
