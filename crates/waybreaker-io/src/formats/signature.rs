//! What a file's first bytes say that it is.

use crate::error::unsupported;
use crate::{Format, ReadError};

/// The binary format that a file's first bytes announce, if any. An archive is opened to tell.
pub(crate) fn format(bytes: &[u8]) -> Result<Option<Format>, ReadError> {
    refuse_foreign(bytes)?;
    Ok(match bytes {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Format::Npy),
        #[cfg(feature = "all-formats")]
        [b'P', b'K', 3, 4, ..] => Some(super::archive::format(bytes)?),
        [0x89, b'P', b'N', b'G', ..]
        | [0xFF, 0xD8, 0xFF, ..]
        | [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, 0, ..]
        | [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..]
        | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Format::Image),
        _ if is_tiff_or_webp(bytes) => Some(Format::Image),
        _ => None,
    })
}

fn is_tiff_or_webp(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [b'I', b'I', 42 | 43, 0, ..]
            | [b'M', b'M', 0, 42 | 43, ..]
            | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..]
    )
}

/// Refuses by name the kinds of file that people may take for one of ours.
pub(crate) fn refuse_foreign(bytes: &[u8]) -> Result<(), ReadError> {
    const TO_PNG: &str = "save it as PNG";
    let is_left_out = !cfg!(feature = "all-formats");
    let (kind, remedy) = match bytes {
        [b'P', b'K', 3, 4, ..] if is_left_out => {
            ("a zip archive (.npz, .xlsx or .ods)", "use the command, or save it as .npy or CSV")
        }
        _ if is_left_out && is_tiff_or_webp(bytes) => {
            ("a TIFF or WebP image", "use the command, or save it as PNG")
        }
        [0xD0, 0xCF, 0x11, 0xE0, ..] => ("an old or locked Excel workbook", "save it as .xlsx"),
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] => ("a compressed file", "unpack it first"),
        [0, 0, _, _, b'f', b't', b'y', b'p', ..] => ("an AVIF or HEIC image, or a film", TO_PNG),
        [b'%', b'P', b'D', b'F', ..] => ("a PDF document", TO_PNG),
        [b'{', b'\\', b'r', b't', b'f', ..] => ("rich text", "save it as plain text"),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => ("UTF-32 text", "save it as UTF-8"),
        _ => return Ok(()),
    };
    Err(unsupported(format!("this is {kind}, which is not supported here; {remedy}")))
}

/// Refuses what no editor would show as text, so that it is never offered a legend.
pub(crate) fn refuse_binary(text: &str) -> Result<(), ReadError> {
    const SAMPLE_LEN: usize = 2048;
    // An escape is likelier a terminal's colour, and one or two others a slip.
    let is_binary =
        |&letter: &char| letter.is_control() && !letter.is_whitespace() && letter != '\u{1B}';
    if text.chars().take(SAMPLE_LEN).filter(is_binary).count() < 3 {
        return Ok(());
    }
    Err(unsupported(
        "this is binary data of no known format; if it is text, save it as UTF-8, or for a map \
         give `--encoding`, which may be utf-16le",
    ))
}
