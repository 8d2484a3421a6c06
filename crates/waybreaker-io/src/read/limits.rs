//! How large a file may be. A map's own limits are [`Map::MAX_CELLS`] and [`Map::MAX_SIDE`].
//!
//! [`Map::MAX_CELLS`]: waybreaker::Map::MAX_CELLS
//! [`Map::MAX_SIDE`]: waybreaker::Map::MAX_SIDE

use crate::{ErrorKind, ReadError};

/// The most bytes in a file that is read whole. A [`Stack`](crate::Stack) may be any size.
pub const FILE_BYTES: u64 = 1 << 30;
/// The most bytes that an image, or all the layers of a Tiled map, may unpack to.
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// The most cells in a Sokoban file, once its run lengths are expanded and its rows padded.
pub const SOKOBAN_CELLS: u64 = 1 << 28;
/// The most levels in a file that is read whole.
pub const LEVELS: u64 = 1 << 22;
/// How deep XML elements, JSON values and bracketed runs may nest.
pub const NESTING: u64 = 64;

/// Refuses a file of more than [`FILE_BYTES`]. Ask before loading one.
///
/// # Errors
/// If it has more.
pub fn check_file_size(bytes: u64) -> Result<(), ReadError> {
    check(bytes, FILE_BYTES, "bytes in a file")
}

pub(super) fn check_unpacked(bytes: u64) -> Result<(), ReadError> {
    check(bytes, UNPACKED_BYTES, "bytes once unpacked")
}

pub(super) fn check_levels(levels: usize) -> Result<(), ReadError> {
    check(levels as u64, LEVELS, "levels in a file")
}

pub(super) fn check_nesting(depth: usize) -> Result<(), ReadError> {
    check(depth as u64, NESTING, "levels of nesting")
}

pub(super) fn check(found: u64, limit: u64, what: &str) -> Result<(), ReadError> {
    if found <= limit {
        return Ok(());
    }
    let message = format!("{found} is past the limit of {limit} {what}");
    Err(ReadError::new(ErrorKind::TooLarge, message))
}
