//! Turning bytes into text.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::error::misspelt;
use crate::{Place, ReadError};

/// The text of a file, without any byte-order mark: UTF-8, UTF-16 that has a mark, or else the
/// legacy encoding that fits best, such as Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    auto_encoder::auto_encode_bytes(bytes).into()
}

/// Whether [`decode`] has only a guess to go by.
pub(crate) fn is_guessed(bytes: &[u8]) -> bool {
    decode_as(bytes, "utf-8").is_err()
}

/// The text of a file in the encoding that web browsers know by this label or, if it has a
/// byte-order mark, in that of the mark.
///
/// # Errors
/// If the label is not known, or some of the bytes stand for no character.
pub fn decode_as<'b>(bytes: &'b [u8], label: &str) -> Result<Cow<'b, str>, ReadError> {
    const EXAMPLES: &str =
        "an encoding such as utf-8, utf-16le, utf-16be, latin1, euc-kr, shift_jis or gbk";
    let named = Encoding::for_label_no_replacement(label.as_bytes());
    let (text, used, is_damaged) = named.ok_or_else(|| misspelt(EXAMPLES, label))?.decode(bytes);
    if !is_damaged {
        return Ok(text);
    }
    let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
    let message = format!("expected text in {}, found bytes that are not", used.name());
    Err(ReadError::malformed(message).at(Place::of(text.as_bytes(), offset)))
}
