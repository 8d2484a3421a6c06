//! The manifest: which levels to check, under which options, and what they should give.

use std::collections::BTreeMap;
use std::ops::Range;

use clap::Parser;
use toml_edit::Document;
use waybreaker_api::Options;
use waybreaker_io::{Place, ReadError};

use super::expect::{Expectation, Par};
use super::keys::{Field, OWN_KEYS, OptionKeys, Source};

/// The only version of the format so far.
const VERSION: i64 = 1;

pub struct Manifest<'a> {
    pub entries: Vec<Entry<'a>>,
}

/// One `[[levels]]` table, with the defaults filled in.
pub struct Entry<'a> {
    pub index: usize,
    source: Source<'a>,
    span: Option<Range<usize>>,
    pub patterns: Vec<String>,
    pub pick: Option<Pick>,
    pub options: Options,
    expected: Expectation,
    /// Pars of single levels, by `file`, or `file#N` in a pack. They override the entry's own.
    pub pars: BTreeMap<String, Par>,
}

/// One level out of a pack.
pub enum Pick {
    Number(i64),
    Title(String),
}

impl<'a> Manifest<'a> {
    pub fn parse(text: &'a str) -> Result<Self, ReadError> {
        let source = Source(text);
        let document =
            Document::parse(text).map_err(|error| source.fault(error.span(), error.message()))?;
        let (mut defaults, mut tables) = (BTreeMap::new(), Vec::new());
        for field in source.fields(document.as_table()) {
            match field.key.as_str() {
                "version" if field.item.as_integer() == Some(VERSION) => {}
                "version" => {
                    return Err(field
                        .expected(&format!("{VERSION}, the version that this waybreaker reads")));
                }
                "defaults" => defaults = source.settings(field.table()?)?,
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
        if let Some(pars) = defaults.get("pars") {
            return Err(pars.fault("`pars` belongs in the [[levels]] table of its files".into()));
        } else if tables.is_empty() {
            return Err(source.fault(None, "expected at least one [[levels]] table"));
        }
        let entries = tables.into_iter().enumerate().map(|(index, table)| {
            let mut fields = defaults.clone();
            fields.extend(source.settings(table)?);
            Entry::parse(index, source, table.span(), fields)
        });
        Ok(Self { entries: entries.collect::<Result<_, _>>()? })
    }
}

impl<'a> Entry<'a> {
    fn parse(
        index: usize,
        source: Source<'a>,
        span: Option<Range<usize>>,
        mut fields: BTreeMap<String, Field>,
    ) -> Result<Self, ReadError> {
        let [files, level, solvable, solution, par, pars, whole_budget, every_part] =
            OWN_KEYS.map(|key| fields.remove(key));
        let (mut flags, mut options) = (Vec::new(), Options::default());
        for field in fields.values() {
            flags.extend(field.flags()?);
            // Parsing as we go blames the key that is at fault.
            options =
                OptionKeys::try_parse_from(&flags).map_err(|error| field.rejected(&error))?.flags.0;
        }
        fields.values().try_for_each(|field| field.switch_off(&mut options))?;

        let files =
            files.ok_or_else(|| source.fault(span.clone(), "expected `files` in this table"))?;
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
            needs_every_part: every_part.map_or(Ok(false), |field| field.flag())?,
            notes_unneeded: false,
            solution: solution.map(|field| field.moves()).transpose()?,
        };
        if !expected.solvable && (expected.solution.is_some() || expected.needs_every_part) {
            return Err(source.fault(
                span,
                "a level that is not solvable can't have a solution or need its parts",
            ));
        }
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
            return Err(source
                .fault(span, "a level that is not solvable can't have a par or need its budget"));
        }
        Ok(Self {
            index,
            source,
            span,
            patterns: files.words()?,
            pick: pick.transpose()?,
            options,
            expected,
            pars,
        })
    }

    /// Counting lines takes a pass over the text, so it waits for an error.
    pub fn place(&self) -> Place {
        self.source.place(self.span.clone())
    }

    /// What the entry's level with this key should give.
    pub fn expectation(&self, key: &str) -> Expectation {
        let par = self.pars.get(key).unwrap_or(&self.expected.par);
        Expectation { par: par.clone(), ..self.expected.clone() }
    }
}
