//! Drawings as files.

mod canvas;
mod gif;
mod palette;
mod svg;

use self::canvas::Canvas;
pub(crate) use self::gif::{Frame, animation};
use self::palette::Palette;
use crate::drawing::{Colour, Drawing};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// Vector shapes, with text as text.
    Svg,
    /// Pixels, in at most 256 colours.
    Png,
    /// Animated, for a route.
    Gif,
}

/// A picture that can't be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The library for the kind of file refused the picture, for this reason.
    #[error("the picture could not be encoded: {0}")]
    Encoding(String),
}

impl DrawError {
    fn encoding(cause: impl ToString) -> Self {
        Self::Encoding(cause.to_string())
    }
}

/// A drawing as a file that does not move.
pub(crate) fn still(drawing: &Drawing, picture: Picture) -> Result<Vec<u8>, DrawError> {
    match picture {
        Picture::Svg => svg::document(drawing).map(String::into_bytes),
        Picture::Png => png(drawing.width, &Canvas::of(drawing).colours()),
        Picture::Gif => animation(drawing, [Frame::default()].into_iter()),
    }
}

/// A PNG of pixels in reading order. With a palette it is a third of the size, or less.
fn png(width: u32, pixels: &[Colour]) -> Result<Vec<u8>, DrawError> {
    let (mut palette, mut file) = (Palette::of(pixels), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, width, pixels.len() as u32 / width);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.bytes());
    // Filters predict smooth changes, and places in a palette have none.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(DrawError::encoding)?;
    writer.write_image_data(&palette.index(pixels)).map_err(DrawError::encoding)?;
    writer.finish().map_err(DrawError::encoding)?;
    Ok(file)
}
