//! Reading a file in the format that it is said to have, or seems to.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::detect;
use crate::error::no_map;
use crate::formats::{
    described, esri, image, ldtk, line_maze, movingai, npy, ros, scenario, signature, sokoban,
    table, text_map, tiled,
};
use crate::level::Levels;
use crate::text::source::{Source, is_blank};
use crate::text::{is_guessed, xml};
use crate::{ErrorKind, Files, Format, ReadError, ReadOptions, Scenario, decode_as};

/// What a format's reader found.
pub(super) struct Contents {
    pub format: Format,
    pub levels: Levels,
    pub scenario: Option<Scenario>,
}

/// Reads every level, or `only` the one with that index.
pub(super) fn contents(
    bytes: &[u8],
    options: &ReadOptions,
    files: &dyn Files,
    only: Option<usize>,
) -> Result<Contents, ReadError> {
    let signed = signature::format(bytes);
    let is_text = matches!(signed, Ok(None));
    let label = options.encoding.as_ref().filter(|_| is_text);
    let as_named = label.map(|label| decode_as(bytes, label)).transpose()?;
    // The judges' readers take bytes.
    let (bytes, signed) = match as_named.as_deref() {
        Some(text) => (text.as_bytes(), signature::format(text.as_bytes())),
        None => (bytes, signed),
    };
    let text = LazyCell::new(|| as_named.as_deref().map_or_else(|| xml::decoded(bytes), Cow::from));
    let file = File { bytes, text: &text, options, files, only };
    let mut contents = match options.format {
        Some(format) => file.read_as(format)?,
        None => file.read_detected(signed?)?,
    };
    if is_text && !bytes.starts_with(b"<?xml") && is_guessed(bytes) {
        contents.levels.caution(
            "the file is not in UTF-8, so its letters are a guess; `--encoding latin1`, or another \
             name, settles them",
        );
    }
    Ok(contents)
}

/// Whether a reading gave nothing, and not because a part of its format is refused.
fn is_malformed(result: &Result<Contents, ReadError>) -> bool {
    match result {
        Ok(contents) => contents.levels.are_all_malformed(),
        Err(error) => error.kind == ErrorKind::Malformed,
    }
}

struct File<'a, F> {
    bytes: &'a [u8],
    /// Decoded only if its format is one of text.
    text: &'a LazyCell<Cow<'a, str>, F>,
    options: &'a ReadOptions,
    files: &'a dyn Files,
    only: Option<usize>,
}

impl<'a, F: FnOnce() -> Cow<'a, str>> File<'a, F> {
    /// Reads a file as its signature, its extension or its content says or, failing those, as the
    /// one judge's input that it fits.
    fn read_detected(&self, signed: Option<Format>) -> Result<Contents, ReadError> {
        let Self { bytes, options, files, .. } = *self;
        if let Some(format) = signed {
            return self.read_as(format);
        }
        let source = Source::new(self.text);
        signature::refuse_binary(source.text)?;
        esri::refuse_grass(&source)?;
        if source.text.chars().all(is_blank) {
            return Err(no_map());
        } else if described::is_in(&source) {
            return self.read_as(Format::Text);
        }
        let by_content = || detect::by_content(&source, options);
        let mut result = match files.own_name().and_then(|it| detect::by_extension(it, options)) {
            None => self.read_as(by_content()),
            Some(format) => match self.read_as(format) {
                // The name is wrong only if the file is sound as something else.
                failed if is_malformed(&failed) && by_content() != format => {
                    let other = self.read_as(by_content());
                    if other.as_ref().is_ok_and(|it| it.levels.has_level) { other } else { failed }
                }
                read => return read,
            },
        };
        let first_fault = match &mut result {
            Ok(contents) => contents.levels.first_fault(),
            Err(error) => Some(error),
        };
        let Some((problem, cases)) = first_fault.and_then(|it| detect::judge_instead(bytes, it))
        else {
            return result;
        };
        let mut levels = Levels::wanting(self.only);
        cases.into_iter().for_each(|case| levels.push(case));
        Ok(Contents { format: Format::Judge(problem), levels, scenario: None })
    }

    fn read_as(&self, format: Format) -> Result<Contents, ReadError> {
        let Self { bytes, options, files, only, .. } = *self;
        let (source, numeric) = (|| Source::new(self.text), &*options.for_numbers());
        let mut contents = Contents { format, levels: Levels::wanting(only), scenario: None };
        let (levels, legend) = (&mut contents.levels, options.legend());
        match format {
            Format::Text if described::is_in(&source()) => {
                described::read(&source(), options, levels)?;
            }
            Format::Text => {
                text_map::read(&source(), None, options, levels)?;
                levels.kept.iter_mut().flatten().for_each(described::note_stray_option);
                let note = "this is drawn like a line maze, but each character was read as a cell; \
                    `--format line-maze` reads the lines as walls between rooms";
                let is_doubted = options.format.is_none() && line_maze::is_in(&source(), legend);
                levels.note(is_doubted.then(|| note.into()));
            }
            Format::LineMaze => line_maze::read(&source(), legend, levels)?,
            #[cfg(feature = "all-formats")]
            Format::Npz => crate::formats::archive::npz::read(bytes, numeric, levels)?,
            #[cfg(feature = "all-formats")]
            Format::Workbook => crate::formats::archive::workbook::read(bytes, numeric, levels)?,
            #[cfg(not(feature = "all-formats"))]
            Format::Npz | Format::Workbook => {
                return Err(crate::error::unsupported(format!(
                    "this build does not read {format}"
                )));
            }
            Format::Esri => levels.push(esri::read(&source(), options, files)?),
            Format::Ldtk => ldtk::read(&source(), legend, files, levels)?,
            Format::Matrix => text_map::read_matrices(&source(), numeric, levels)?,
            Format::Csv | Format::Json => table::read(&source(), format, numeric, levels)?,
            Format::Npy => npy::read(bytes, numeric, levels)?,
            Format::Sokoban => sokoban::read(&source(), levels)?,
            Format::Slc => sokoban::read_slc(&source(), levels)?,
            Format::MovingAi => levels.push(movingai::read(&source(), options)?),
            Format::Scenario => {
                let (level, scenario) = scenario::read(&source(), options, files)?;
                levels.push(level);
                contents.scenario = Some(scenario);
            }
            Format::Image => {
                levels.push(image::read(bytes, options)?);
                levels.note(ros::pointer(files));
            }
            Format::Ros => levels.push(ros::read(&source(), options, files)?),
            Format::Tiled => levels.push(tiled::read(&source(), legend, files)?),
            Format::Judge(problem) => {
                problem.read(bytes)?.into_iter().for_each(|case| levels.push(case));
            }
        }
        Ok(contents)
    }
}
