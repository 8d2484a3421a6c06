//! The levels that an entry of the manifest names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use waybreaker_api::Reader;
use waybreaker_io::{Level, ReadError};

use super::files::{self, Match};
use super::manifest::{Entry, Pick};
use crate::words;

type ReadLevel = Result<Level, ReadError>;

/// Which level a result is of.
pub struct Subject {
    pub entry: usize,
    /// From the manifest's folder, with forward slashes.
    pub file: String,
    /// From 1, in a pack.
    pub number: Option<usize>,
}

impl Subject {
    /// `file`, or `file#N` in a pack.
    pub fn key(&self) -> String {
        self.number.map_or_else(|| self.file.clone(), |number| format!("{}#{number}", self.file))
    }
}

impl Entry<'_> {
    /// Reads the entry's levels. A file or level that can't be read is a result of its own.
    pub fn levels(
        &self,
        folder: &Path,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Vec<(Subject, Result<Level>)>> {
        let mut reader = Reader::in_folder(&self.options, folder).with_context(|| self.place())?;
        let mut found = Vec::new();
        for (path, is_file) in self.files(folder).with_context(|| self.place())? {
            let file = files::name(
                path.strip_prefix(folder).ok().filter(|_| path.is_absolute()).unwrap_or(&path),
            );
            let subject = |number| Subject { entry: self.index, file: file.clone(), number };
            let document = is_file.and_then(|()| Ok(reader.read(&folder.join(&path))?));
            match document.and_then(|document| self.picked(document.levels)) {
                Ok(levels) => found.extend(
                    levels
                        .into_iter()
                        .map(|(number, level)| (subject(number), level.map_err(Into::into))),
                ),
                Err(error) => found.push((subject(None), Err(error))),
            }
        }
        inputs.append(&mut reader.inputs);
        found.extend(self.strays(&found));
        Ok(found)
    }

    /// A par whose level has gone missing, or is misspelt, must not pass for one that is met.
    fn strays(&self, found: &[(Subject, Result<Level>)]) -> Vec<(Subject, Result<Level>)> {
        let keys: HashSet<String> = found.iter().map(|(subject, _)| subject.key()).collect();
        let stray = |key: &String| {
            let error = anyhow!(
                "it is in `pars`, but is no level of the entry at {}: correct or remove that par",
                self.place()
            );
            (Subject { entry: self.index, file: key.clone(), number: None }, Err(error))
        };
        self.pars.keys().filter(|key| !keys.contains(*key)).map(stray).collect()
    }

    /// Each file once.
    fn files(&self, folder: &Path) -> Result<Vec<Match>> {
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for pattern in &self.patterns {
            all.extend(files::matches(folder, pattern)?);
        }
        all.retain(|(path, _)| seen.insert(path.clone()));
        Ok(all)
    }

    /// The levels that the entry picks out of a file, each with its number.
    fn picked(&self, levels: Vec<ReadLevel>) -> Result<Vec<(Option<usize>, ReadLevel)>> {
        let count = levels.len();
        // A bad level has no title, so it may be the one that is meant.
        let first_bad = (1..).zip(&levels).find_map(|(number, level)| {
            let error = level.as_ref().err()?;
            Some(format!(", unless it is level {number}, which is bad: {error}"))
        });
        let is_picked = |(number, level): &(usize, ReadLevel)| match &self.pick {
            None => true,
            Some(Pick::Number(picked)) => usize::try_from(*picked) == Ok(*number),
            Some(Pick::Title(title)) => {
                level.as_ref().is_ok_and(|level| level.title.as_ref() == Some(title))
            }
        };
        let picked: Vec<_> = (1..)
            .zip(levels)
            .filter(is_picked)
            .map(|(number, level)| ((count > 1).then_some(number), level))
            .collect();
        match &self.pick {
            Some(Pick::Number(number)) if picked.is_empty() => Err(anyhow!(
                "it has {}, so there is no level {number}",
                words::many(count, "level")
            )),
            Some(Pick::Title(title)) if picked.is_empty() => {
                Err(anyhow!("it has no level titled {title:?}{}", first_bad.unwrap_or_default()))
            }
            None if picked.is_empty() => Err(anyhow!("it has no levels")),
            _ => Ok(picked),
        }
    }
}
