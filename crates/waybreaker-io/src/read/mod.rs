//! Telling a file's format, and reading it.

use crate::{Level, ReadError, decode};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Our own text map.
    Text,
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("text")
    }
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, if it is not to be detected.
    pub format: Option<Format>,
}

/// The files that a file may name.
pub trait Files {
    /// The bytes of a file, by its path from the folder of the one being read.
    ///
    /// # Errors
    /// If there is no such file, or it can't be read.
    fn open(&self, path: &str) -> std::io::Result<Vec<u8>>;
}

/// All that a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The format that it was read as.
    pub format: Format,
    /// Its levels in order. A bad one does not spoil the rest.
    pub levels: Vec<Result<Level, ReadError>>,
}

/// Reads a file.
///
/// # Errors
/// If the file as a whole can't be read.
pub fn read(bytes: &[u8], _: &ReadOptions, _: &dyn Files) -> Result<Document, ReadError> {
    let board = decode(bytes)
        .parse::<waybreaker::Board>()
        .map_err(|error| ReadError::malformed(error.to_string()))?;
    Ok(Document { format: Format::Text, levels: vec![Ok(board.into())] })
}
