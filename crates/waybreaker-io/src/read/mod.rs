//! Telling a file's format, and reading it.

mod costs;
mod detect;
mod faults;
mod files;
mod finish;
mod format;
mod grid;
mod image;
mod legend;
pub mod limits;
mod movingai;
mod npy;
mod options;
mod paint;
mod radius;
mod ros;
mod scenario;
mod sokoban;
mod source;
mod table;
mod text_map;
mod tiled;
mod xml;

use std::borrow::Cow;
use std::cell::LazyCell;

pub use costs::{Costs, Rounding};
pub use files::{Files, NoFiles};
pub use format::Format;
pub(crate) use grid::CODES;
pub use grid::{Grid, fill_from_bytes};
pub use legend::Legend;
pub use npy::{Chunk, Stack};
pub use options::{Numbers, ReadOptions, Unknown};
pub use scenario::{Scenario, ScenarioQuery};

use crate::judge::Problem;
use crate::{Level, ReadError, decode};
use faults::{ambiguous, no_map, quoted, titled, unsupported, within};
use files::open;
use source::Source;

type Levels = Vec<Result<Level, ReadError>>;

/// All that a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The format that it was read as.
    pub format: Format,
    /// Its levels in order: at least one. A bad one does not spoil the rest.
    pub levels: Vec<Result<Level, ReadError>>,
    /// The queries of a Moving AI scenario, whose map is the only level.
    pub scenario: Option<Scenario>,
}

/// Reads a file.
///
/// ```
/// use waybreaker_io::{Format, NoFiles, ReadOptions, read};
///
/// let document = read(b"2,0,1\r\n1,0,3\r\n", &ReadOptions::default(), &NoFiles)?;
/// assert_eq!(document.format, Format::Csv);
/// assert_eq!(document.levels[0].clone()?.board.to_string(), "S.#\n#.G\n");
/// # Ok::<(), waybreaker_io::ReadError>(())
/// ```
///
/// # Errors
/// If the file as a whole can't be read, or an option makes no sense.
pub fn read(bytes: &[u8], options: &ReadOptions, files: &dyn Files) -> Result<Document, ReadError> {
    limits::check_file_size(bytes.len() as u64)?;
    options.check()?;
    let text = LazyCell::new(|| decode(bytes));
    let file = File { bytes, text: &text, options, files };
    let mut document = match options.format.or_else(|| detect::by_signature(bytes)) {
        Some(format) => file.read_as(format)?,
        None => file.read_detected()?,
    };
    if document.levels.is_empty() {
        return Err(no_map());
    }
    for entry in &mut document.levels {
        if let Ok(level) = entry
            && let Err(error) = finish::level(level, document.format, options)
        {
            *entry = Err(titled(error, level.title.as_deref()));
        }
    }
    Ok(document)
}

impl Document {
    fn of(format: Format, levels: Levels) -> Self {
        Self { format, levels, scenario: None }
    }

    fn of_judge(problem: Problem, levels: Vec<Level>) -> Self {
        Self::of(Format::Judge(problem), levels.into_iter().map(Ok).collect())
    }
}

/// A file being read.
struct File<'a, F> {
    bytes: &'a [u8],
    /// Decoded only if its format is one of text.
    text: &'a LazyCell<Cow<'a, str>, F>,
    options: &'a ReadOptions,
    files: &'a dyn Files,
}

impl<'a, F: FnOnce() -> Cow<'a, str>> File<'a, F> {
    /// Reads text as the format that it looks like or, failing that, as the one judge's it fits.
    fn read_detected(&self) -> Result<Document, ReadError> {
        detect::refuse_foreign(self.bytes)?;
        let mut result = self.read_as(detect::by_content(&Source::new(self.text), self.options));
        let first_error = match &mut result {
            Ok(document) => document.levels.first_mut().and_then(|level| level.as_mut().err()),
            Err(error) => Some(error),
        };
        match first_error.and_then(|error| detect::judge_instead(self.bytes, error)) {
            Some((problem, levels)) => Ok(Document::of_judge(problem, levels)),
            None => result,
        }
    }

    fn read_as(&self, format: Format) -> Result<Document, ReadError> {
        let Self { bytes, options, files, .. } = *self;
        let source = || Source::new(self.text);
        let levels = match format {
            Format::Text => text_map::read(&source(), None, options)?,
            Format::Matrix => text_map::read_matrices(&source(), options)?,
            Format::Csv | Format::Json => table::read(&source(), format, options)?,
            Format::Npy => npy::read(bytes, options)?,
            Format::Sokoban => sokoban::read(&source())?,
            Format::Slc => sokoban::read_slc(&source())?,
            Format::MovingAi => vec![Ok(movingai::read(&source(), options)?)],
            Format::Scenario => return scenario::read(&source(), options, files),
            Format::Image => vec![Ok(image::read(bytes, options)?)],
            Format::Ros => vec![Ok(ros::read(&source(), options, files)?)],
            Format::Tiled => vec![Ok(tiled::read(&source(), options.legend(), files)?)],
            Format::Judge(problem) => return Ok(Document::of_judge(problem, problem.read(bytes)?)),
        };
        Ok(Document::of(format, levels))
    }
}
