//! The manifest: which levels to check, under which options, and what they should give.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use toml_edit::{Document, TableLike};
use waybreaker_io::{Level, Place, ReadError};

use super::expect::{Expectation, Par};
use super::keys::{Field, OWN_KEYS, Options, Source};
use crate::input::ReadArgs;
use crate::search::SearchArgs;
use crate::words;

/// The only version of the format so far.
const VERSION: i64 = 1;

type ReadLevel = Result<Level, ReadError>;

pub struct Manifest {
    pub entries: Vec<Entry>,
}

/// One `[[levels]]` table, with the defaults filled in.
pub struct Entry {
    index: usize,
    place: Place,
    patterns: Vec<String>,
    pick: Option<Pick>,
    read: ReadArgs,
    pub search: SearchArgs,
    expected: Expectation,
    /// Pars of single levels, by [`Subject::key`]. They override the entry's own.
    pub pars: BTreeMap<String, Par>,
}

/// One level out of a pack.
enum Pick {
    Number(i64),
    Title(String),
}

/// Which level a result is of.
pub struct Subject {
    pub entry: usize,
    /// From the manifest's folder, with forward slashes.
    pub file: String,
    /// From 1, in a pack.
    pub number: Option<usize>,
}

impl Subject {
    /// `file`, or `file#N` in a pack.
    pub fn key(&self) -> String {
        self.number.map_or_else(|| self.file.clone(), |number| format!("{}#{number}", self.file))
    }
}

impl Manifest {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let source = Source(text);
        let document =
            Document::parse(text).map_err(|error| source.fault(error.span(), error.message()))?;
        let (mut defaults, mut tables) = (None, Vec::new());
        for field in source.fields(document.as_table()) {
            match field.key.as_str() {
                "version" if field.item.as_integer() == Some(VERSION) => {}
                "version" => {
                    return Err(field
                        .expected(&format!("{VERSION}, the version that this waybreaker reads")));
                }
                "defaults" => defaults = Some(field.table()?),
                "levels" => tables.extend(
                    field
                        .item
                        .as_array_of_tables()
                        .ok_or_else(|| field.expected("tables headed [[levels]]"))?,
                ),
                other => {
                    return Err(field.fault(format!(
                        "expected version, [defaults] or [[levels]], found {other:?}"
                    )));
                }
            }
        }
        if tables.is_empty() {
            return Err(source.fault(None, "expected at least one [[levels]] table"));
        }
        let entries = tables.into_iter().enumerate().map(|(index, table)| {
            // A later field replaces an earlier one of the same name.
            let fields = defaults
                .into_iter()
                .chain([table as &dyn TableLike])
                .flat_map(|table| source.fields(table));
            Entry::parse(
                index,
                source.place(table.span()),
                fields.map(|field| (field.key.clone(), field)).collect(),
            )
        });
        Ok(Self { entries: entries.collect::<Result<_, _>>()? })
    }
}

impl Entry {
    fn parse(
        index: usize,
        place: Place,
        mut fields: BTreeMap<String, Field>,
    ) -> Result<Self, ReadError> {
        let [files, level, solvable, par, pars, whole_budget] =
            OWN_KEYS.map(|key| fields.remove(key));
        let mut flags = Vec::new();
        for field in fields.values() {
            flags.extend(field.flags()?);
            // Parsing as we go blames the key that is at fault.
            Options::try_parse_from(&flags).map_err(|error| field.rejected(&error))?;
        }
        let Options { read, search } = Options::parse_from(&flags);

        let files = files
            .ok_or_else(|| ReadError::malformed("expected `files` in this table").at(place))?;
        let pick = level.map(|field| {
            let number = field.item.as_integer().map(Pick::Number);
            number
                .or(field.item.as_str().map(|title| Pick::Title(title.to_owned())))
                .ok_or_else(|| field.expected("a number or a title"))
        });
        let expected = Expectation {
            solvable: solvable.map_or(Ok(true), |field| field.flag())?,
            par: par.map(|field| field.par()).transpose()?.unwrap_or_default(),
            needs_whole_budget: whole_budget.map_or(Ok(false), |field| field.flag())?,
        };
        let pars = match pars {
            Some(all) => all
                .table()?
                .iter()
                .map(|(key, item)| Ok((key.to_owned(), all.holding(item).par()?)))
                .collect(),
            None => Ok::<_, ReadError>(BTreeMap::new()),
        }?;
        if !expected.solvable
            && (expected.needs_whole_budget || !expected.par.is_empty() || !pars.is_empty())
        {
            return Err(ReadError::malformed(
                "a level that is not solvable can't have a par or need its budget",
            )
            .at(place));
        }
        Ok(Self {
            index,
            place,
            patterns: files.words()?,
            pick: pick.transpose()?,
            read,
            search,
            expected,
            pars,
        })
    }

    /// What one of the entry's levels should give.
    pub fn expectation(&self, subject: &Subject) -> Expectation {
        let par = self.pars.get(&subject.key()).unwrap_or(&self.expected.par);
        Expectation { par: par.clone(), ..self.expected }
    }

    /// Reads the entry's levels. A file or level that can't be read is a result of its own.
    pub fn levels(
        &self,
        folder: &Path,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Vec<(Subject, Result<Level>)>> {
        let mut reader = self.read.reader(folder).with_context(|| self.place)?;
        let mut found = Vec::new();
        for file in self.files(folder).with_context(|| self.place)? {
            let subject = |number| Subject { entry: self.index, file: file.clone(), number };
            match reader.read(&folder.join(&file)).and_then(|document| self.picked(document.levels))
            {
                Ok(levels) => found.extend(
                    levels
                        .into_iter()
                        .map(|(number, level)| (subject(number), level.map_err(Into::into))),
                ),
                Err(error) => found.push((subject(None), Err(error))),
            }
        }
        inputs.append(&mut reader.inputs);
        Ok(found)
    }

    fn files(&self, folder: &Path) -> Result<Vec<String>> {
        let mut files = Vec::new();
        for pattern in &self.patterns {
            let in_folder =
                Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
            let mut paths = glob::glob(&in_folder.to_string_lossy())
                .with_context(|| format!("in {pattern:?}"))?
                .collect::<Result<Vec<_>, _>>()?;
            paths.retain(|path| !path.is_dir());
            // A level that has gone missing must not pass for one that is right.
            anyhow::ensure!(!paths.is_empty(), "no file matches {pattern:?}");
            let tidy = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
            for path in paths.iter().map(|path| tidy(path)) {
                let file = path
                    .strip_prefix(tidy(folder))
                    .unwrap_or(&path)
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/");
                if !files.contains(&file) {
                    files.push(file);
                }
            }
        }
        Ok(files)
    }

    /// The levels that the entry picks out of a file, each with its number.
    fn picked(&self, levels: Vec<ReadLevel>) -> Result<Vec<(Option<usize>, ReadLevel)>> {
        let count = levels.len();
        let is_picked = |(number, level): &(usize, ReadLevel)| match &self.pick {
            None => true,
            Some(Pick::Number(picked)) => usize::try_from(*picked) == Ok(*number),
            Some(Pick::Title(title)) => {
                level.as_ref().is_ok_and(|level| level.title.as_ref() == Some(title))
            }
        };
        let picked: Vec<_> = (1..)
            .zip(levels)
            .filter(is_picked)
            .map(|(number, level)| ((count > 1).then_some(number), level))
            .collect();
        match &self.pick {
            Some(Pick::Number(number)) if picked.is_empty() => Err(anyhow!(
                "it has {}, so there is no level {number}",
                words::many(count, "level")
            )),
            Some(Pick::Title(title)) if picked.is_empty() => {
                Err(anyhow!("it has no level titled {title:?}"))
            }
            _ => Ok(picked),
        }
    }
}
