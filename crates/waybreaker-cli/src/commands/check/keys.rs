//! A manifest's keys and values, with their places in its text.
//!
//! An option's key is its flag's name, and its value goes through the flag's own parser. So the
//! two can't drift apart.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use clap::{CommandFactory, Parser};
use serde_json::json;
use toml_edit::{Item, TableLike, Value};
use waybreaker::Measure;
use waybreaker_api::option_groups::{ENDS, ENGINE, FIRST, LIMITS, READING, RULES};
use waybreaker_api::{OptionGroup, Options};
use waybreaker_io::{Attempt, Place, ReadError, read_attempt};

use super::expect::Par;
use crate::flags::{Flags, TakesOptions};

/// The keys that are not also flags.
pub const OWN_KEYS: [&str; 8] = [
    "files",
    "level",
    "solvable",
    "solution",
    "par",
    "pars",
    "needs-whole-budget",
    "needs-every-part",
];

/// The keys that are.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub struct OptionKeys {
    #[command(flatten)]
    pub flags: Flags<Self>,
}

impl TakesOptions for OptionKeys {
    const GROUPS: &[OptionGroup] = &[READING, ENDS, RULES, LIMITS, FIRST, ENGINE];
}

static OPTIONS: LazyLock<clap::Command> = LazyLock::new(OptionKeys::command);

/// The option that has this name or alias.
fn option(key: &str) -> Option<&'static clap::Arg> {
    OPTIONS.get_arguments().find(|arg| {
        arg.get_long() == Some(key) || arg.get_all_aliases().is_some_and(|all| all.contains(&key))
    })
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

    /// A table's fields by their usual names. TOML itself can't see that two spellings are one key.
    pub fn settings(
        self,
        table: &'a dyn TableLike,
    ) -> Result<BTreeMap<String, Field<'a>>, ReadError> {
        let mut settings = BTreeMap::new();
        for mut field in self.fields(table) {
            if let Some(name) = option(&field.key).and_then(clap::Arg::get_long) {
                field.key = name.to_owned();
            }
            if settings.insert(field.key.clone(), field.clone()).is_some() {
                return Err(field.fault(format!("`{}` is given twice", field.key)));
            }
        }
        Ok(settings)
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

    pub fn moves(&self) -> Result<Attempt, ReadError> {
        let moves = self.item.as_str().ok_or_else(|| self.expected("moves, such as \"rrdL\""))?;
        read_attempt(moves).map_err(|error| self.fault(format!("in `{}`, {error}", self.key)))
    }

    pub fn par(&self) -> Result<Par, ReadError> {
        let counts = self.item.as_table_like();
        let counts = counts.ok_or_else(|| {
            self.expected("a table of counts, such as { steps = 12, breaks = 1 }")
        })?;
        let entry = |field: Field| {
            let count =
                field.key.parse::<Measure>().map_err(|error| field.fault(error.to_string()))?;
            let amount = field.item.as_float().or(field.item.as_integer().map(|n| n as f64));
            let amount = amount.filter(|amount| amount.is_finite() && *amount >= 0.0);
            Ok((count, amount.ok_or_else(|| field.expected("a number of 0 or more"))?))
        };
        self.source.fields(counts).map(entry).collect()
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

    /// A table of meanings, as the JSON object that `--legend` takes. Their order matters.
    fn legend(&self) -> Result<String, ReadError> {
        let entry = |(key, item)| {
            let meaning = self.holding(item).words()?.join(" ");
            Ok(format!("{}:{}", json!(key), json!(meaning)))
        };
        let entries: Result<Vec<_>, ReadError> = self.table()?.iter().map(entry).collect();
        Ok(format!("{{{}}}", entries?.join(",")))
    }

    /// Turns a switch off if it is `false`. No flag can say that, and a level may have it on.
    pub fn switch_off(&self, options: &mut Options) -> Result<(), ReadError> {
        let mut specs = OptionKeys::GROUPS.iter().flat_map(|group| group.specs);
        match specs.find(|spec| spec.flag == self.key && self.item.as_bool() == Some(false)) {
            Some(spec) => spec.set(options, "false").map_err(|error| self.fault(error.reason)),
            None => Ok(()),
        }
    }

    pub fn flags(&self) -> Result<Vec<String>, ReadError> {
        let key = &self.key;
        match option(key) {
            Some(_) if key == "legend" && self.item.is_table_like() => {
                Ok(vec![format!("--{key}={}", self.legend()?)])
            }
            Some(_) if key == "holding" => Ok(vec![format!("--{key}={}", self.words()?.join(","))]),
            Some(arg) if arg.get_action().takes_values() => {
                Ok(self.words()?.iter().map(|word| format!("--{key}={word}")).collect())
            }
            Some(_) => Ok(self.flag()?.then(|| format!("--{key}")).into_iter().collect()),
            None => {
                let known: Vec<&str> = OWN_KEYS
                    .into_iter()
                    .chain(OPTIONS.get_arguments().filter_map(clap::Arg::get_long))
                    .collect();
                Err(self
                    .fault(format!("unknown key {key:?}; expected one of {}", known.join(", "))))
            }
        }
    }
}
