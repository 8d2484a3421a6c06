//! A picture as a list of things to paint, which every kind of file is made from.

pub(crate) mod colour;
mod figure;
mod label;

pub(crate) use tiny_skia::Point;

pub(crate) use self::colour::Colour;
pub(crate) use self::figure::{Figure, Outline};
pub(crate) use self::label::{Font, Label};

/// Items on paper of a size in pixels. Later items cover earlier ones.
pub(crate) struct Drawing {
    pub width: u32,
    pub height: u32,
    pub items: Vec<Item>,
}

pub(crate) enum Item {
    Figure(Figure),
    /// The same figures, drawn about each of many points.
    Stamps(Vec<Figure>, Vec<Point>),
    Label(Label),
    Mosaic(Mosaic),
}

/// Tiles of flat colour that fill a rectangle.
pub(crate) struct Mosaic {
    pub corner: Point,
    pub width: u32,
    pub height: u32,
    pub cols: u32,
    /// In reading order.
    pub tiles: Vec<Colour>,
}

impl Mosaic {
    /// The colour of each of its pixels, in reading order.
    pub fn pixels(&self) -> Vec<Colour> {
        let [width, height, cols] = [self.width, self.height, self.cols].map(|it| it as usize);
        let rows = self.tiles.len() / cols;
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let row = y * rows / height;
            if y > 0 && row == (y - 1) * rows / height {
                pixels.extend_from_within(pixels.len() - width..);
            } else {
                pixels.extend((0..width).map(|x| self.tiles[row * cols + x * cols / width]));
            }
        }
        pixels
    }
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}
