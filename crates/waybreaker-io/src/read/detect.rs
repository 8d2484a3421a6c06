//! Telling a format from a file's content.

use super::source::{Source, is_blank, trim};
use super::{Format, ReadOptions, sokoban, table, text_map, unsupported};
use crate::judge::Problem;
use crate::{ErrorKind, Level, ReadError};

/// How many lines are looked at for the keywords of a header.
const HEADER_LINES: usize = 64;

/// The binary format that a file's first bytes announce.
pub(super) fn by_signature(bytes: &[u8]) -> Option<Format> {
    match bytes {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Format::Npy),
        [0x89, b'P', b'N', b'G', ..]
        | [0xFF, 0xD8, 0xFF, ..]
        | [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, 0, ..]
        | [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..] => Some(Format::Image),
        _ => None,
    }
}

/// Refuses by name the kinds of file that people may take for one of ours.
pub(super) fn refuse_foreign(bytes: &[u8]) -> Result<(), ReadError> {
    const TO_PNG: &str = "save it as PNG";
    let (kind, remedy) = match bytes {
        [b'P', b'K', 3, 4, ..] => {
            ("a zip archive (.npz, .xlsx or .ods)", "save one grid as .npy or CSV")
        }
        [0xD0, 0xCF, 0x11, 0xE0, ..] => ("an Excel workbook", "save the sheet as CSV"),
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] => ("a compressed file", "unpack it first"),
        [b'G', b'I', b'F', b'8', ..] => ("a GIF image", TO_PNG),
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => ("a TIFF image", TO_PNG),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            ("a WebP image", TO_PNG)
        }
        [b'%', b'P', b'D', b'F', ..] => ("a PDF document", TO_PNG),
        [b'{', b'\\', b'r', b't', b'f', ..] => ("rich text", "save it as plain text"),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => ("UTF-32 text", "save it as UTF-8"),
        _ => return Ok(()),
    };
    Err(unsupported(format!("this is {kind}, which is not supported; {remedy}")))
}

/// The format that text looks most like.
pub(super) fn by_content(source: &Source, options: &ReadOptions) -> Format {
    let legend = options.legend();
    let text = source.text.trim_start_matches(is_blank);
    let head = || source.lines().take(HEADER_LINES).map(trim);
    let has_line = |word: &str| {
        head().any(|line| {
            line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        })
    };
    if text.starts_with('<') && !legend.names('<') {
        if text.contains("<SokobanLevels") || text.contains("<L>") {
            Format::Slc
        } else {
            Format::Tiled
        }
    } else if text.starts_with(['{', '/']) && text.contains("\"tilewidth\"") {
        Format::Tiled
    } else if table::is_bracketed(text) && !legend.names('[') {
        Format::Json
    } else if has_line("height") && has_line("width") && has_line("map") || has_line("type octile")
    {
        Format::MovingAi
    } else if text
        .trim_start_matches('"')
        .get(..7)
        .is_some_and(|word| word.eq_ignore_ascii_case("version"))
    {
        Format::Scenario
    } else if has_line("image:") || has_line("free_thresh") || has_line("resolution:") {
        Format::Ros
    } else if legend.is_empty() && sokoban::is_in(source) {
        Format::Sokoban
    } else if table::is_delimited(source, legend) {
        Format::Csv
    } else if is_matrix(source, options) {
        Format::Matrix
    } else {
        Format::Text
    }
}

/// Whether the rows are digits alone, or have a 0 and neither the floor nor the walls of a text map.
fn is_matrix(source: &Source, options: &ReadOptions) -> bool {
    let (mut only_digits, mut has_zero) = (true, false);
    for row in text_map::blocks(source, options.legend()).flat_map(|block| block.rows) {
        if memchr::memchr2(b'.', b'#', row.as_bytes()).is_some() {
            return false;
        }
        has_zero = has_zero || row.contains('0');
        only_digits &=
            has_zero || row.chars().all(|letter| letter.is_ascii_digit() || is_blank(letter));
    }
    only_digits || has_zero
}

/// After an error, tries the judges' readers. If just one fits and its form is unmistakable, that
/// is the answer. Otherwise the error gains the names of those that fit.
pub(super) fn judge_instead(bytes: &[u8], error: &mut ReadError) -> Option<(Problem, Vec<Level>)> {
    // The rest share their forms with one another, or with plain grids.
    const UNMISTAKABLE: [&str; 6] =
        ["boj-8960", "boj-14442", "cses-1193", "lc-1263", "lc-1293", "lc-1926"];
    if !matches!(error.kind, ErrorKind::Malformed | ErrorKind::Ambiguous) {
        return None;
    }
    let read = |&problem: &Problem| Some((problem, problem.read(bytes).ok()?));
    let mut fits: Vec<_> = Problem::ALL.iter().filter_map(read).collect();
    let names: Vec<_> = fits.iter().map(|(problem, _)| problem.name()).collect();
    match names[..] {
        [] => {}
        [only] if UNMISTAKABLE.contains(&only) => return fits.pop(),
        _ => {
            error.message +=
                &format!(" (as a judge's input, it fits `--format` {})", names.join(" or "))
        }
    }
    None
}
