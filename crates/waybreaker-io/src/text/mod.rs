//! A file as text: its characters, its lines, and the place of any piece of it.

mod encoding;
pub(crate) mod json;
pub(crate) mod runs;
pub(crate) mod source;
pub(crate) mod xml;
pub(crate) mod yaml;

pub(crate) use encoding::is_guessed;
pub use encoding::{decode, decode_as};
