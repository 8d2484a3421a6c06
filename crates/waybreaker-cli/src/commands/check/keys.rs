//! A manifest's keys and values, with their places in its text.
//!
//! An option's key is its flag's name, and its value goes through the flag's own parser. So the
//! two can't drift apart.

use std::ops::Range;

use clap::{CommandFactory, Parser};
use toml_edit::{Item, TableLike, Value};
use waybreaker::Count;
use waybreaker_io::{Place, ReadError};

use super::expect::Par;
use crate::input::ReadArgs;
use crate::search::SearchArgs;

/// The keys that are not also flags.
pub const OWN_KEYS: [&str; 6] = ["files", "level", "solvable", "par", "pars", "needs-whole-budget"];

/// The keys that are.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub struct Options {
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

/// The manifest's text, for turning spans into places.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    pub fn place(self, span: Option<Range<usize>>) -> Place {
        Place::of(self.0.as_bytes(), span.map_or(0, |span| span.start))
    }

    pub fn fault(self, span: Option<Range<usize>>, message: impl Into<String>) -> ReadError {
        ReadError::malformed(message).at(self.place(span))
    }

    pub fn fields(self, table: &'a dyn TableLike) -> impl Iterator<Item = Field<'a>> {
        table.iter().map(move |(key, item)| {
            let span = table.key(key).and_then(|key| key.span());
            Field { key: key.replace('_', "-"), item, span, source: self }
        })
    }
}

/// A key and its value.
#[derive(Clone)]
pub struct Field<'a> {
    pub key: String,
    pub item: &'a Item,
    span: Option<Range<usize>>,
    source: Source<'a>,
}

impl<'a> Field<'a> {
    /// The field with one of the values inside it in place of its own.
    pub fn holding(&self, item: &'a Item) -> Self {
        Self { item, ..self.clone() }
    }

    pub fn fault(&self, message: String) -> ReadError {
        self.source.fault(self.span.clone(), message)
    }

    pub fn expected(&self, what: &str) -> ReadError {
        self.source.fault(
            self.item.span().or(self.span.clone()),
            format!("expected `{}` to be {what}", self.key),
        )
    }

    pub fn rejected(&self, error: &clap::Error) -> ReadError {
        let reason = error.to_string();
        let reason = reason.lines().next().unwrap_or_default().trim_start_matches("error: ");
        self.fault(reason.replace("'--", "'"))
    }

    pub fn table(&self) -> Result<&'a dyn TableLike, ReadError> {
        self.item.as_table_like().ok_or_else(|| self.expected("a table"))
    }

    pub fn flag(&self) -> Result<bool, ReadError> {
        self.item.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn par(&self) -> Result<Par, ReadError> {
        let expected = || self.expected("a table of counts, such as { steps = 12, breaks = 1 }");
        let amount = |(count, item): (&str, &Item)| {
            let amount = item
                .as_float()
                .or(item.as_integer().map(|whole| whole as f64))
                .filter(|amount| *amount >= 0.0);
            count.parse::<Count>().ok().zip(amount).ok_or_else(expected)
        };
        self.item.as_table_like().ok_or_else(expected)?.iter().map(amount).collect()
    }

    /// A value, or each of a list, as it would be typed after a flag. `[2, 3]` is the one position 2,3.
    pub fn words(&self) -> Result<Vec<String>, ReadError> {
        fn word(value: &Value) -> Option<String> {
            match value {
                Value::String(text) => Some(text.value().clone()),
                Value::Integer(number) => Some(number.value().to_string()),
                Value::Float(number) => Some(number.value().to_string()),
                Value::Array(pair) if pair.len() == 2 => {
                    Some(format!("{},{}", pair.get(0)?.as_integer()?, pair.get(1)?.as_integer()?))
                }
                _ => None,
            }
        }
        let whole = self.item.as_value().and_then(word).map(|word| vec![word]);
        let listed =
            || self.item.as_array().filter(|list| !list.is_empty())?.iter().map(word).collect();
        whole.or_else(listed).ok_or_else(|| self.expected("text, a number, or a list of them"))
    }

    pub fn flags(&self) -> Result<Vec<String>, ReadError> {
        let (key, options) = (&self.key, Options::command());
        let is_named = |arg: &&clap::Arg| {
            arg.get_long()
                .into_iter()
                .chain(arg.get_all_aliases().unwrap_or_default())
                .any(|name| name == key)
        };
        match options.get_arguments().find(is_named) {
            Some(arg) if arg.get_action().takes_values() => {
                Ok(self.words()?.iter().map(|word| format!("--{key}={word}")).collect())
            }
            Some(_) => Ok(self.flag()?.then(|| format!("--{key}")).into_iter().collect()),
            None => {
                let known: Vec<&str> = OWN_KEYS
                    .into_iter()
                    .chain(options.get_arguments().filter_map(clap::Arg::get_long))
                    .collect();
                Err(self
                    .fault(format!("unknown key {key:?}; expected one of {}", known.join(", "))))
            }
        }
    }
}
