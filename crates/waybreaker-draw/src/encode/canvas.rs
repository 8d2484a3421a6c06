//! Painting a drawing in pixels.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};
use tiny_skia::{ColorU8, FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, Transform};

use crate::drawing::{Colour, Drawing, Figure, Font, Item, Label, Mosaic, Point, colour};

/// Opaque pixels.
#[derive(Clone)]
pub(super) struct Canvas(Pixmap);

impl Canvas {
    pub fn of(drawing: &Drawing) -> Self {
        let mut pixmap = Pixmap::new(drawing.width, drawing.height).expect("a sheet has margins");
        let [red, green, blue] = colour::PAPER.0;
        pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
        Self(pixmap).with(&drawing.items)
    }

    /// With more items painted over it.
    pub fn with(mut self, items: &[Item]) -> Self {
        for item in items {
            match item {
                Item::Figure(figure) => self.figure(figure, Point::zero()),
                Item::Stamps(figures, points) => {
                    for &at in points {
                        figures.iter().for_each(|figure| self.figure(figure, at));
                    }
                }
                Item::Label(label) => self.label(label),
                Item::Mosaic(mosaic) => self.mosaic(mosaic),
            }
        }
        self
    }

    /// Every pixel, in reading order.
    pub fn colours(&self) -> Vec<Colour> {
        let pixels = self.0.pixels().iter();
        pixels.map(|pixel| Colour([pixel.red(), pixel.green(), pixel.blue()])).collect()
    }

    fn figure(&mut self, figure: &Figure, at: Point) {
        let Some(path) = &figure.path else { return };
        let (mut paint, [red, green, blue]) = (Paint::default(), figure.colour.0);
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        let place = Transform::from_translate(at.x, at.y);
        if let Some(width) = figure.stroke {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
            self.0.stroke_path(path, &paint, &stroke, place, None);
        } else {
            self.0.fill_path(path, &paint, FillRule::Winding, place, None);
        }
    }

    fn label(&mut self, label: &Label) {
        let (mut left, top) = (label.corner.x.round() as u32, label.corner.y.round() as u32);
        let font = label.font;
        let glyphs = label.text.chars().filter_map(|letter| {
            glyph(letter, font).or_else(|| glyph(char::REPLACEMENT_CHARACTER, font))
        });
        for glyph in glyphs {
            for (y, row) in (top..).zip(glyph.rows()) {
                for (x, &cover) in (left..).zip(row) {
                    self.change(x, y, |under| under.mix(label.colour, f32::from(cover) / 255.0));
                }
            }
            left += glyph.width() as u32;
        }
    }

    fn mosaic(&mut self, mosaic: &Mosaic) {
        let (left, top) = (mosaic.corner.x as u32, mosaic.corner.y as u32);
        for (y, row) in (top..).zip(mosaic.pixels().chunks(mosaic.width as usize)) {
            for (x, &colour) in (left..).zip(row) {
                self.change(x, y, |_| colour);
            }
        }
    }

    fn change(&mut self, x: u32, y: u32, change: impl FnOnce(Colour) -> Colour) {
        let width = self.0.width();
        if x < width
            && let Some(pixel) = self.0.pixels_mut().get_mut((y * width + x) as usize)
        {
            let [red, green, blue] = change(Colour([pixel.red(), pixel.green(), pixel.blue()])).0;
            *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
        }
    }
}

fn glyph(letter: char, font: Font) -> Option<RasterizedChar> {
    match font {
        Font::Small => get_raster(letter, FontWeight::Regular, RasterHeight::Size16),
        Font::Body => get_raster(letter, FontWeight::Regular, RasterHeight::Size20),
        Font::Title => get_raster(letter, FontWeight::Bold, RasterHeight::Size32),
    }
}
