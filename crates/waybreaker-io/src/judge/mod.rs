//! Contest problems. Each is a reader, a query and a printer, with no search of its own.

use crate::{ErrorKind, Level, ReadError};

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// PushPush.
    Boj8960,
}

impl Problem {
    /// Every problem.
    pub const ALL: &[Self] = &[Self::Boj8960];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        "boj-8960"
    }

    /// Reads the judge's input: a level for each case, with the problem's start, goal and rules.
    ///
    /// # Errors
    /// If the input is not in the judge's form.
    pub fn read(self, _: &[u8]) -> Result<Vec<Level>, ReadError> {
        Err(ReadError::new(ErrorKind::Unsupported, "judges' inputs are not read yet"))
    }
}
