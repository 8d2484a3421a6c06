//! The levels of a file, of which only those that are wanted get built.

use super::Level;
use crate::{ErrorKind, ReadError};

/// Takes a file's levels in order. A bad one does not spoil the rest.
///
/// If only one is wanted, the others are just counted, once one of them has shown the file to be
/// sound. Until then they are built and dropped, so that a format is told alike either way.
#[derive(Default)]
pub(crate) struct Levels {
    /// The index of the only one that is wanted.
    only: Option<usize>,
    pub count: usize,
    /// Those that are wanted.
    pub kept: Vec<Result<Level, ReadError>>,
    /// What is wrong with the first, if that is not kept.
    first_fault: Option<ReadError>,
    pub has_level: bool,
    /// Whether any was refused for another cause than being malformed.
    has_refusal: bool,
}

impl Levels {
    pub fn wanting(only: Option<usize>) -> Self {
        Self { only, ..Self::default() }
    }

    pub fn add(&mut self, build: impl FnOnce() -> Result<Level, ReadError>) {
        let is_wanted = self.only.is_none_or(|only| only == self.count);
        if is_wanted || !self.has_level {
            let level = build();
            self.has_level |= level.is_ok();
            self.has_refusal |= level.as_ref().is_err_and(|it| it.kind != ErrorKind::Malformed);
            if is_wanted {
                self.kept.push(level);
            } else if self.count == 0 {
                self.first_fault = level.err();
            }
        }
        self.count += 1;
    }

    /// Adds a level that is built already.
    pub fn push(&mut self, level: Level) {
        self.add(|| Ok(level));
    }

    /// Adds the levels of a part of the file, such as a sheet, and gives those that are kept. A part
    /// that fails as a whole counts as one bad level.
    #[cfg(feature = "all-formats")]
    pub fn add_part(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<(), ReadError>,
    ) -> &mut [Result<Level, ReadError>] {
        let only = self.only.map(|only| only.checked_sub(self.count).unwrap_or(usize::MAX));
        let (mut part, before) = (Self::wanting(only), self.kept.len());
        if let Err(error) = read(&mut part) {
            part = Self::wanting(only);
            part.add(|| Err(error));
        }
        self.count += part.count;
        self.has_level |= part.has_level;
        self.has_refusal |= part.has_refusal;
        self.kept.append(&mut part.kept);
        &mut self.kept[before..]
    }

    /// Gives every level a note that holds for all of them.
    pub fn note(&mut self, note: Option<String>) {
        self.kept.iter_mut().flatten().for_each(|level| level.notes.extend(note.clone()));
    }

    /// Adds a doubt about the whole file to every level's notes, or to its error.
    pub fn caution(&mut self, doubt: &str) {
        for level in &mut self.kept {
            match level {
                Ok(level) => level.notes.push(doubt.into()),
                Err(error) => error.message += &format!(" ({doubt})"),
            }
        }
    }

    pub fn are_all_malformed(&self) -> bool {
        !(self.has_level || self.has_refusal)
    }

    pub fn first_fault(&mut self) -> Option<&mut ReadError> {
        match self.only {
            None | Some(0) => self.kept.first_mut()?.as_mut().err(),
            Some(_) => self.first_fault.as_mut(),
        }
    }
}
