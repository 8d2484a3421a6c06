//! Decoding a picture, once its size is known to be within the limits.

use std::fmt::Display;
use std::io::Cursor;

use waybreaker::Map;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{bmp, netpbm};
use crate::ReadError;
use crate::read::{detect, limits};

/// A picture with a byte for each channel: grey, or red, green and blue; then perhaps alpha.
pub(in crate::read) struct Pixels {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub data: Vec<u8>,
}

/// Red, green, blue and alpha.
pub(in crate::read) type Colour = [u8; 4];

/// The grey level of a colour, by the weights of Rec. 601.
pub(in crate::read) fn grey(colour: Colour) -> u8 {
    let [red, green, blue, _] = colour.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
}

impl Pixels {
    pub fn decode(bytes: &[u8]) -> Result<Self, ReadError> {
        detect::refuse_foreign(bytes)?;
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::png(bytes),
            [0xFF, 0xD8, ..] => Self::jpeg(bytes),
            [b'B', b'M', ..] => bmp::decode(bytes),
            [b'P', b'1'..=b'6', ..] => netpbm::decode(bytes),
            _ => Err(ReadError::malformed("expected a PNG, PBM, PGM, PPM, BMP or JPEG image")),
        }
    }

    /// A black picture, if its size is within the limits.
    pub fn blank(width: usize, height: usize, channels: usize) -> Result<Self, ReadError> {
        Map::check_size(height, width)?;
        limits::check_unpacked((width * height) as u64 * channels as u64)?;
        Ok(Self { width, height, channels, data: vec![0; width * height * channels] })
    }

    #[inline]
    pub fn colour(&self, x: usize, y: usize) -> Colour {
        match self.data[(y * self.width + x) * self.channels..][..self.channels] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            ref grey => [grey[0], grey[0], grey[0], 255],
        }
    }

    fn png(bytes: &[u8]) -> Result<Self, ReadError> {
        let damaged = |error| damaged("PNG", error);
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        Map::check_size(height as usize, width as usize)?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut pixels =
            Self::blank(width as usize, height as usize, reader.output_color_type().0.samples())?;
        reader.next_frame(&mut pixels.data).map_err(damaged)?;
        Ok(pixels)
    }

    fn jpeg(bytes: &[u8]) -> Result<Self, ReadError> {
        let damaged = |error| damaged("JPEG", error);
        let any_size =
            DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
        // Unless it is strict, the decoder makes up grey for whatever is cut off.
        let options = any_size.set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged)?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        let channels = decoder.output_colorspace().map_or(3, |space| space.num_components());
        let mut pixels = Self::blank(width, height, channels)?;
        decoder.decode_into(&mut pixels.data).map_err(damaged)?;
        Ok(pixels)
    }
}

pub(super) fn damaged(format: &str, cause: impl Display) -> ReadError {
    ReadError::malformed(format!("the {format} image is damaged: {}", cause.to_string().trim()))
}
