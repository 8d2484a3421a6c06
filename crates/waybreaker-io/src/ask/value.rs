//! An option's value, in the ways that people write one.

use std::ffi::OsStr;
use std::fmt::Display;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use waybreaker::{Name, Weight};

/// What was given. It need not be text, since a path need not be.
#[derive(Clone, Copy)]
pub(super) struct Value<'a>(pub &'a OsStr);

impl<'a> Value<'a> {
    pub fn text(self) -> Result<&'a str, String> {
        self.0.to_str().ok_or_else(|| self.expected("text in UTF-8"))
    }

    /// For a type that says itself what it expected.
    pub fn parse<T: FromStr<Err: Display>>(self) -> Result<T, String> {
        self.text()?.parse().map_err(|error: T::Err| error.to_string())
    }

    pub fn switch(self) -> Result<bool, String> {
        self.plain("", "true or false")
    }

    pub fn ordinal(self) -> Result<NonZeroU32, String> {
        self.plain("", "a whole number from 1")
    }

    /// Names parted by commas, of which there may be none.
    pub fn names(self) -> Result<Vec<Name>, String> {
        let names = self.text()?.split(',').map(str::trim).filter(|name| !name.is_empty());
        names.map(|name| Value(name.as_ref()).parse()).collect()
    }

    /// Numbers from 1, and ranges of them that may lack an end: `2,5-8,20-`.
    pub fn ranges(self) -> Result<Vec<RangeInclusive<u32>>, String> {
        let range = |part: &str| {
            let ends = ["..", "-", "–"].iter().find_map(|dash| part.split_once(dash));
            let (first, last) = ends.unwrap_or((part, part));
            let end = |text: &str, open| {
                if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() }
            };
            let range = end(first, 1)?..=end(last, u32::MAX)?;
            (*range.start() > 0 && !range.is_empty() && !part.trim().is_empty()).then_some(range)
        };
        let ranges: Option<_> = self.text()?.split(',').map(range).collect();
        ranges.ok_or_else(|| self.expected("numbers from 1 and ranges, such as 2,5-8,20-"))
    }

    /// A value that may be followed by its `unit`.
    pub fn plain<T: FromStr>(self, unit: &str, expected: &str) -> Result<T, String> {
        let text = self.text()?.trim();
        text.strip_suffix(unit).unwrap_or(text).trim().parse().map_err(|_| self.expected(expected))
    }

    /// More seconds than a clock can count are as good as no limit.
    pub fn seconds(self) -> Result<Option<Duration>, String> {
        const EXPECTED: &str = "seconds, such as 2 or 0.5";
        match self.plain::<f64>("s", EXPECTED)? {
            seconds if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).ok()),
            _ => Err(self.expected(EXPECTED)),
        }
    }

    pub fn large_whole(self) -> Result<u64, String> {
        let digits = self.text()?.trim().replace('_', "");
        let is_whole = |number: &f64| *number >= 0.0 && number.fract() == 0.0;
        let scientific = || digits.parse().ok().filter(is_whole).map(|number| number as u64);
        let number = digits.parse().ok().or_else(scientific);
        number.ok_or_else(|| self.expected("a whole number, such as 50000 or 1e6"))
    }

    pub fn bytes(self) -> Result<usize, String> {
        let (text, expected) = (self.text()?.trim(), || self.expected("a size such as 512M or 4G"));
        // parse-size overflows in rounding a number whose digits go on after those of `u64::MAX`.
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        if digits.split_once(&u64::MAX.to_string()).is_some_and(|(_, rest)| !rest.is_empty()) {
            return Err(expected());
        }
        let bytes =
            parse_size::Config::new().with_binary().parse_size(text).map_err(|_| expected())?;
        Ok(usize::try_from(bytes).unwrap_or(usize::MAX))
    }

    /// A cost that may be 0, with a note if it had to be rounded.
    pub fn cost(self, name: &str, notes: &mut Vec<String>) -> Result<Option<Weight>, String> {
        let range = format!("0, or a number from {} to {}", Weight::MIN, Weight::MAX);
        let given: f64 = self.plain("", &range)?;
        let cost = (given != 0.0).then(|| Weight::new(given)).transpose();
        let cost = cost.map_err(|_| self.expected(&range))?;
        // The tolerance is for numbers that have been through single precision.
        let rounded = cost.filter(|cost| (cost.to_f64() - given).abs() > 1e-7 * given);
        notes.extend(rounded.map(|cost| format!("the {name} {given} was rounded to {cost}")));
        Ok(cost)
    }

    fn expected(self, what: &str) -> String {
        format!("expected {what}, found {:?}", self.0)
    }
}
