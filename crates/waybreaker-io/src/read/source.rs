//! A file's text: its lines, and the place of any piece of it.

use std::cell::Cell;

use crate::{Place, ReadError};

/// Text that can say where a slice of itself lies.
pub(super) struct Source<'t> {
    pub text: &'t str,
    /// The last offset looked up, with its place, so that many errors still cost one pass.
    last: Cell<(usize, Place)>,
}

const BEGINNING: (usize, Place) = (0, Place { line: 1, column: 1 });

impl<'t> Source<'t> {
    pub fn new(text: &'t str) -> Self {
        // DOS ended a file with Ctrl-Z, and some editors pad one with NULs.
        Self { text: text.trim_end_matches(['\u{1A}', '\0']), last: Cell::new(BEGINNING) }
    }

    /// Each line without its end.
    pub fn lines(&self) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        lines(self.text)
    }

    /// The offset of a slice of the text.
    pub fn offset(&self, piece: &str) -> usize {
        piece.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()).min(self.text.len())
    }

    /// Where a slice of the text begins.
    pub fn place(&self, piece: &str) -> Place {
        let offset = self.offset(piece);
        let (from, before) =
            Some(self.last.get()).filter(|last| last.0 <= offset).unwrap_or(BEGINNING);
        let further = Place::of(&self.text.as_bytes()[from..], offset - from);
        let place = match further.line {
            1 => Place { line: before.line, column: before.column + further.column - 1 },
            _ => Place { line: before.line + further.line - 1, column: further.column },
        };
        self.last.set((offset, place));
        place
    }

    /// A malformed file, at a slice of its text.
    pub fn fault(&self, piece: &str, message: impl Into<String>) -> ReadError {
        ReadError::malformed(message).at(self.place(piece))
    }

    /// An error with its place at a slice of the text.
    pub fn locate(&self, piece: &str, error: impl Into<ReadError>) -> ReadError {
        error.into().at(self.place(piece))
    }
}

/// Splits at LF, CRLF or CR. CRCRLF, which converting a file twice leaves, is one end too.
fn lines(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = rest.split_at(end);
        let line_end = match after.as_bytes() {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            other => other.len().min(1),
        };
        rest = &after[line_end..];
        Some(line)
    })
}

/// Whether a character shows nothing: white space, or one that has no width at all.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || has_no_width(letter)
}

/// Byte-order marks where files were joined, zero-width spaces, and the selectors after emoji.
pub(super) fn has_no_width(letter: char) -> bool {
    matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}')
}

/// The text without blanks at either end.
pub(super) fn trim(text: &str) -> &str {
    text.trim_end_matches(is_blank).trim_start_matches(is_blank)
}

/// The empty slice at the end of a piece, for the place of something that is missing there.
pub(super) fn end_of(piece: &str) -> &str {
    &piece[piece.len()..]
}

/// The message for a row of the wrong length.
pub(super) fn ragged(expected: usize, found: usize) -> String {
    format!("expected {expected} cells in this row, as in the first, but found {found}")
}
