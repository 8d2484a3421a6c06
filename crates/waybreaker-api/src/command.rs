//! What can be asked of a level, and each answer as JSON.

use std::io::Write;

use serde::Deserialize;
use serde_json::Value;
use waybreaker_io::option_groups::{
    ENDS, ENGINE, FIELD, FIRST, LEVEL, LIMITS, READING, RULES, SOLVE, VERIFY,
};
use waybreaker_io::{OptionGroup, read_attempt};

use crate::{Error, Question, Survey};

/// What can be asked of one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Command {
    #[default]
    Solve,
    Tradeoff,
    Field,
    Verify,
    Improve,
    Diameter,
    Pairs,
}

impl Command {
    /// The options that it takes.
    pub const fn groups(self) -> &'static [OptionGroup] {
        match self {
            Self::Solve => &[SOLVE, LEVEL, READING, ENDS, RULES, LIMITS, FIRST, ENGINE],
            Self::Improve => &[LEVEL, READING, ENDS, RULES, LIMITS, FIRST, ENGINE],
            Self::Tradeoff => &[LEVEL, READING, ENDS, RULES, LIMITS, ENGINE],
            Self::Field => &[FIELD, LEVEL, READING, ENDS, RULES, LIMITS, ENGINE],
            Self::Diameter => &[LEVEL, READING, RULES, LIMITS],
            Self::Pairs => &[LEVEL, READING, ENDS, RULES, LIMITS],
            Self::Verify => &[VERIFY, LEVEL, READING, ENDS, RULES, LIMITS, ENGINE],
        }
    }

    /// Those of its options that still apply once the map has been read.
    pub fn asking_groups(self) -> Vec<OptionGroup> {
        self.groups().iter().filter(|group| group.heading != READING.heading).copied().collect()
    }
}

impl Question<'_> {
    fn write_json(
        &mut self,
        command: Command,
        route: Option<&str>,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let attempt = route.map(read_attempt).transpose();
        let attempt = attempt.map_err(|error| Error::from(error).within("route"))?;
        match command {
            Command::Solve => serde_json::to_writer(out, &self.solve()?.report(self))?,
            Command::Tradeoff => {
                let front = self.tradeoff()?;
                serde_json::to_writer(out, &self.tradeoff_report(&front, true))?;
            }
            Command::Diameter => {
                let diameter = self.diameter()?;
                serde_json::to_writer(out, &self.diameter_report(&diameter))?;
            }
            Command::Pairs => {
                let pairs = self.pairs()?;
                serde_json::to_writer(out, &self.pairs_report(&pairs, true))?;
            }
            Command::Field => self.field()?.write_json(out, self.map())?,
            Command::Verify => {
                let review = self.verify(&attempt.ok_or(Error::NoAttempt)?)?;
                serde_json::to_writer(out, &review.report(self))?;
            }
            Command::Improve => {
                serde_json::to_writer(out, &self.improve(attempt.as_ref())?.report(self))?;
            }
        }
        Ok(())
    }

    /// Runs a command, and gives the JSON that the command line prints for it, with the `notes` that
    /// it would add. Only `verify` and `improve` have use for a `route`.
    ///
    /// # Errors
    /// Those of the command.
    pub fn json(&mut self, command: Command, route: Option<&str>) -> Result<String, Error> {
        let mut json = Vec::new();
        self.write_json(command, route, &mut json)?;
        Ok(self.add_notes(command, String::from_utf8(json).expect("JSON is text")))
    }

    /// As [`json`](Self::json) would give a field of this question, but without its grids. That is
    /// for a front end that hands those over as arrays.
    pub fn field_summary(&self, survey: &Survey) -> String {
        self.add_notes(Command::Field, survey.summary(self.map()))
    }

    fn add_notes(&self, command: Command, mut json: String) -> String {
        let idle = self.idle_options(command);
        let mut notes: Vec<&str> =
            self.level.notes.iter().chain(&self.options.notes).map(String::as_str).collect();
        idle.for_each(|note| notes.push(note));
        if !notes.is_empty() {
            json.pop();
            json += &format!(r#","notes":{}}}"#, Value::from(notes));
        }
        json
    }
}
