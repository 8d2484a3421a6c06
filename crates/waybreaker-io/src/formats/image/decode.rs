//! Decoding a picture, once its size is known to be within the limits.

use std::fmt::Display;
use std::io::Cursor;
use std::ops::Range;

use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, png::PngDecoder, pnm::PnmDecoder};
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageBuffer, ImageDecoder, ImageError, ImageResult, Limits};
use waybreaker::Map;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::error::unsupported;
use crate::formats::signature;
use crate::{ErrorKind, ReadError, limits, printable};

type Decoded = Result<(DynamicImage, Orientation), ReadError>;

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    signature::refuse_foreign(bytes)?;
    let file = Cursor::new(bytes);
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => {
            decode_with("PNG", bytes, PngDecoder::with_limits(file, Limits::default()))
        }
        [0xFF, 0xD8, ..] => decode_jpeg(bytes),
        [b'B', b'M', ..] => match palette_of_runs(bytes) {
            Some(palette) => decode_runs(bytes, palette),
            None => decode_with("BMP", bytes, BmpDecoder::new(file)),
        },
        [b'P', b'1'..=b'3', ..] if memchr::memchr(b'#', bytes).is_some() => {
            decode_with("Netpbm", bytes, PnmDecoder::new(Cursor::new(without_comments(bytes))))
        }
        [b'P', b'4'..=b'6', b'\r', b'\n', ..] => {
            decode_with("Netpbm", bytes, PnmDecoder::new(Cursor::new(without_line_feed(bytes))))
        }
        [b'P', b'1'..=b'6', ..] => decode_with("Netpbm", bytes, PnmDecoder::new(file)),
        [b'G', b'I', b'F', ..] => decode_with("GIF", bytes, GifDecoder::new(file)),
        #[cfg(feature = "all-formats")]
        [b'I', b'I', ..] | [b'M', b'M', ..] => {
            decode_with("TIFF", bytes, image::codecs::tiff::TiffDecoder::new(file))
        }
        #[cfg(feature = "all-formats")]
        [b'R', b'I', b'F', b'F', ..] => {
            decode_with("WebP", bytes, image::codecs::webp::WebPDecoder::new(file))
        }
        _ => {
            Err(ReadError::malformed("expected a PNG, Netpbm, BMP, JPEG, GIF, TIFF or WebP image"))
        }
    }
}

fn decode_with(format: &str, bytes: &[u8], decoder: ImageResult<impl ImageDecoder>) -> Decoded {
    let refusal = |error| match error {
        ImageError::Unsupported(cause) => {
            let cause = printable(&cause.to_string()).into_owned();
            unsupported(format!("this kind of {format} is not supported ({cause}); save it as PNG"))
        }
        ImageError::Limits(_) => ReadError::new(
            ErrorKind::TooLarge,
            "the image is past the limit of 1 GiB once unpacked",
        ),
        other => damaged(format, other),
    };
    let mut decoder: Box<dyn ImageDecoder> = Box::new(decoder.map_err(refusal)?);
    let ((width, height), len) = (decoder.dimensions(), decoder.total_bytes());
    check_size(format, bytes, width as usize, height as usize)?;
    limits::check_unpacked(len)?;
    if matches!(decoder.color_type(), ColorType::Rgb32F | ColorType::Rgba32F) {
        return Err(unsupported(format!("a {format} of floats is not supported; save it as PNG")));
    }
    // A decoder may keep a copy of its own, and some room to work in.
    let mut most = Limits::default();
    most.max_alloc = most.max_alloc.map(|room| room + 2 * len);
    decoder.set_limits(most).map_err(refusal)?;
    // Viewers pass over EXIF data that is damaged.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let image = DynamicImage::from_decoder(decoder).map_err(|error| match error {
        ImageError::IoError(_) => {
            damaged(format, format_args!("expected {len} bytes of pixels, but it is cut short"))
        }
        other => refusal(other),
    })?;
    Ok((image, orientation))
}

/// Where the palette of a run-length coded BMP lies.
fn palette_of_runs(bytes: &[u8]) -> Option<Range<usize>> {
    let number = |at| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (header, coding) = (number(14)?, number(30)?);
    let palette = header.checked_add(14)?..number(10)?;
    (header >= 40 && matches!(coding, 1 | 2) && bytes.get(palette.clone()).is_some())
        .then_some(palette)
}

/// The decoder makes black the pixels that the runs skip. They are paper, so it is given the negative.
fn decode_runs(bytes: &[u8], palette: Range<usize>) -> Decoded {
    let mut negative = bytes.to_vec();
    negative[palette].iter_mut().for_each(|level| *level = !*level);
    let (image, orientation) = decode_with("BMP", bytes, BmpDecoder::new(Cursor::new(negative)))?;
    let mut image = image.into_rgb8();
    image.iter_mut().for_each(|level| *level = !*level);
    Ok((image.into(), orientation))
}

/// Netpbm's own tools pass over comments among a plain file's pixels, but the decoder does not.
fn without_comments(plain: &[u8]) -> Vec<u8> {
    let lines = plain.split(|byte| b"\r\n".contains(byte));
    let kept = lines.map(|line| &line[..memchr::memchr(b'#', line).unwrap_or(line.len())]);
    kept.flat_map(|line| line.iter().chain(b"\n")).copied().collect()
}

/// One byte ends a raw file's header, so the LF of a CR LF would be taken for the first pixel, and move
/// all the rest.
fn without_line_feed(raw: &[u8]) -> Vec<u8> {
    let mut mended = raw.to_vec();
    if let Ok(decoder) = PnmDecoder::new(raw) {
        let ((width, height), unpacked) = (decoder.dimensions(), decoder.total_bytes());
        let bits = u64::from(width.div_ceil(8)) * u64::from(height);
        let (rest, _) = decoder.into_inner();
        let (start, len) = (raw.len() - rest.len(), if raw[1] == b'4' { bits } else { unpacked });
        if raw[start - 1..].starts_with(b"\r\n") && rest.len() as u64 > len {
            mended.remove(start);
        }
    }
    mended
}

/// `image` has this decoder make up grey for whatever is cut off or corrupt, so it is called here.
fn decode_jpeg(bytes: &[u8]) -> Decoded {
    let damaged = |error| damaged("JPEG", error);
    let any_size = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = any_size.jpeg_set_out_colorspace(ColorSpace::RGB);
    let lenient = options.set_strict_mode(false);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), lenient);
    // Spare bytes between the headers harm no pixel, and other readers pass over them.
    decoder.decode_headers().map_err(damaged)?;
    decoder.set_options(options.set_strict_mode(true));
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size("JPEG", bytes, width, height)?;
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let data = decoder.decode().map_err(damaged)?;
    let image = ImageBuffer::from_raw(width as u32, height as u32, data);
    let image = image.ok_or_else(|| self::damaged("JPEG", "it has no colours"))?;
    Ok((DynamicImage::ImageRgb8(image), orientation.unwrap_or(Orientation::NoTransforms)))
}

/// Refuses a size past the limits or too large for the file, before the memory is taken. A byte of
/// deflated bits holds at most 1032 × 8 pixels, and only the later formats can pack them closer.
fn check_size(format: &str, bytes: &[u8], width: usize, height: usize) -> Result<(), ReadError> {
    Map::check_size(height, width)?;
    if width * height / (1032 * 8) <= bytes.len() || matches!(format, "GIF" | "TIFF" | "WebP") {
        return Ok(());
    }
    Err(damaged(format, format_args!("it is too short for {height}×{width} pixels")))
}

fn damaged(format: &str, cause: impl Display) -> ReadError {
    let cause = cause.to_string();
    ReadError::malformed(format!("the {format} image is damaged: {}", printable(cause.trim())))
}
