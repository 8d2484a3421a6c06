//! Turning bytes into text.

use std::borrow::Cow;
use std::str::FromStr;

use crate::error::misspelt;
use crate::{Place, ReadError};

/// The text of a file, without any byte-order mark: UTF-8, UTF-16 that has a mark, or else the
/// legacy encoding that fits best, such as Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    auto_encoder::auto_encode_bytes(bytes).into()
}

/// Whether [`decode`] has only a guess to go by.
pub(crate) fn is_guessed(bytes: &[u8]) -> bool {
    Encoding(encoding_rs::UTF_8).decode(bytes).is_err()
}

/// An encoding that the user names, by one of the labels that web browsers know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The text of a file in this encoding or, if it has a byte-order mark, in that of the mark.
    ///
    /// # Errors
    /// If some of its bytes stand for no character.
    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
        let (text, used, is_damaged) = self.0.decode(bytes);
        if !is_damaged {
            return Ok(text);
        }
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let message = format!("expected text in {}, found bytes that are not", used.name());
        Err(ReadError::malformed(message).at(Place::of(text.as_bytes(), offset)))
    }
}

impl FromStr for Encoding {
    type Err = ReadError;

    fn from_str(label: &str) -> Result<Self, ReadError> {
        const EXAMPLES: &str =
            "an encoding such as utf-8, utf-16le, utf-16be, latin1, euc-kr, shift_jis or gbk";
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| misspelt(EXAMPLES, label))
    }
}
