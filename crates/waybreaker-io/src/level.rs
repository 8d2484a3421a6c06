//! One map, with all that its file says about it.

use waybreaker::{Board, Rules};

use crate::Frame;

/// One map out of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its title, as the file gives it.
    pub title: Option<String>,
    /// The map and its marks.
    pub board: Board,
    /// The rules that the format brings, such as a judge's budget.
    pub rules: Rules,
    /// Where the map lies in the world, if that is known.
    pub frame: Option<Frame>,
    /// What the user should know of how it was read: a rounding, or a choice made for them.
    pub notes: Vec<String>,
}

impl From<Board> for Level {
    fn from(board: Board) -> Self {
        Self { title: None, board, rules: Rules::default(), frame: None, notes: Vec::new() }
    }
}
