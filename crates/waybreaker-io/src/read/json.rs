//! JSON's errors, with their place in the file.

use super::source::Source;
use crate::{Place, ReadError, printable};

/// The error of parsing a file's text from `start` on.
pub(super) fn fault(source: &Source, start: &str, error: &serde_json::Error) -> ReadError {
    let place = source.place_within(start, Place { line: error.line(), column: error.column() });
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    ReadError::malformed(format!("bad JSON: {}", printable(cause))).at(place)
}
