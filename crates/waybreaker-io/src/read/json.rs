//! JSON's errors, with their place in the file.

use super::source::Source;
use crate::{Place, ReadError, printable};

/// The error of parsing a file's text from `start` on.
pub(super) fn fault(source: &Source, start: &str, error: &serde_json::Error) -> ReadError {
    let (origin, text) = (source.place(start), error.to_string());
    let place = match error.line() {
        0 | 1 => {
            Place { line: origin.line, column: origin.column + error.column().saturating_sub(1) }
        }
        line => Place { line: origin.line + line - 1, column: error.column().max(1) },
    };
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    ReadError::malformed(format!("bad JSON: {}", printable(cause))).at(place)
}
