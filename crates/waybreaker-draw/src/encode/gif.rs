//! Animated GIFs.

use super::{Canvas, DrawError, Palette};
use crate::drawing::{Colour, Drawing, Item};

/// What one frame has over the backdrop.
#[derive(Default)]
pub(crate) struct Frame {
    pub items: Vec<Item>,
    /// How long it shows, in hundredths of a second.
    pub delay: u16,
}

/// Frames over a backdrop, played for ever. The first and the last decide the palette.
pub(crate) fn animation(
    backdrop: &Drawing,
    frames: impl Iterator<Item = Frame>,
) -> Result<Vec<u8>, DrawError> {
    let (canvas, frames) = (Canvas::of(backdrop), frames.collect::<Vec<_>>());
    let paint = |frame: &Frame| canvas.clone().with(&frame.items).colours();
    let ends: Vec<Colour> =
        frames.first().into_iter().chain(frames.last()).flat_map(paint).collect();
    let mut palette = Palette::of(&ends);
    let mut colours = palette.bytes();
    colours.resize(3 * (usize::from(Palette::SPARE) + 1), 0);

    let (width, height) = (backdrop.width as u16, backdrop.height as u16);
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, &colours).map_err(DrawError::encoding)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(DrawError::encoding)?;
    let mut shown = Vec::new();
    for frame in &frames {
        let pixels = paint(frame);
        let patch = difference(&shown, &pixels, width.into(), &mut palette);
        let patch = gif::Frame { delay: frame.delay, ..patch };
        encoder.write_frame(&patch).map_err(DrawError::encoding)?;
        shown = pixels;
    }
    encoder.into_inner().map_err(DrawError::encoding)
}

/// The band of rows in which `new` differs from `old`, transparent wherever they agree.
fn difference(
    old: &[Colour],
    new: &[Colour],
    width: usize,
    palette: &mut Palette,
) -> gif::Frame<'static> {
    let span = |row: usize| row * width..(row + 1) * width;
    let mut changed =
        (0..new.len() / width).filter(|&row| old.get(span(row)) != new.get(span(row)));
    let top = changed.next().unwrap_or(0);
    let bottom = changed.next_back().unwrap_or(top);
    let place = |at: usize| match new[at] {
        colour if old.get(at) == Some(&colour) => Palette::SPARE,
        colour => palette.place(colour),
    };
    gif::Frame {
        top: top as u16,
        width: width as u16,
        height: (bottom - top + 1) as u16,
        buffer: (span(top).start..span(bottom).end).map(place).collect(),
        transparent: Some(Palette::SPARE),
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::default()
    }
}
