//! The wording that all readers' errors share.

use crate::{ErrorKind, ReadError, printable};

/// An error in another file, whose lines must not be taken for this one's.
pub(super) fn within(error: ReadError, path: &str) -> ReadError {
    ReadError::new(error.kind, format!("in {}: {error}", printable(path)))
}

/// An error that names its level.
pub(super) fn titled(mut error: ReadError, title: Option<&str>) -> ReadError {
    if let Some(title) = title {
        error.message = format!("{} (in the level titled {})", error.message, quoted(title));
    }
    error
}

/// A piece of the user's text, safe and short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((cut, _)) => format!("`{}…`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

pub(super) fn no_map() -> ReadError {
    ReadError::malformed("expected a map, but the file holds none")
}

pub(super) fn unsupported(message: impl Into<String>) -> ReadError {
    ReadError::new(ErrorKind::Unsupported, message)
}

pub(super) fn ambiguous(message: impl Into<String>) -> ReadError {
    ReadError::new(ErrorKind::Ambiguous, message)
}
