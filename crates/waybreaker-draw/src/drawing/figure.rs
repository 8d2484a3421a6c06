//! Filled and stroked shapes.

use tiny_skia::{Path, PathBuilder};
use waybreaker::Direction;

use super::{Colour, Point, point};

/// A shape in one colour.
pub(crate) struct Figure {
    /// Nothing, if the outline was a single point or empty.
    pub path: Option<Path>,
    pub colour: Colour,
    /// The width of its line, with round ends and joins. Without one, the shape is filled.
    pub stroke: Option<f32>,
}

/// A shape that has no colour yet.
#[derive(Clone, Default)]
pub(crate) struct Outline(PathBuilder);

impl Outline {
    /// A circle about the origin.
    pub fn circle(radius: f32) -> Self {
        let mut path = PathBuilder::new();
        path.push_circle(0.0, 0.0, radius);
        Self(path)
    }

    /// A square about the origin, with rounded corners.
    pub fn tile(side: f32, rounding: f32) -> Self {
        let half = side / 2.0;
        let corners = [(0, -1), (1, -1), (1, 1), (-1, 1), (-1, -1), (0, -1)];
        let corners = corners.map(|(x, y)| point(x as f32 * half, y as f32 * half));
        Self::default().rounded_line(&corners, rounding).close()
    }

    /// Straight lines through points that are given in units of `size`.
    pub fn through(points: impl IntoIterator<Item = (f32, f32)>, size: f32) -> Self {
        Self::default().line(points.into_iter().map(|(x, y)| point(x * size, y * size)))
    }

    /// The same, with each point given as how far it is ahead and aside of one who faces some way.
    pub fn facing(way: Direction, points: &[(f32, f32)], size: f32) -> Self {
        let (down, right) = way.offset();
        let (down, right) = (down as f32, right as f32);
        let turned = |&(ahead, aside): &(f32, f32)| {
            (ahead * right + aside * down, ahead * down - aside * right)
        };
        Self::through(points.iter().map(turned), size)
    }

    /// Adds straight lines through some points.
    pub fn line(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        if let Some(first) = points.next() {
            self.0.move_to(first.x, first.y);
        }
        points.for_each(|next| self.0.line_to(next.x, next.y));
        self
    }

    /// Adds a line through some points, which starts to turn `rounding` before each.
    pub fn rounded_line(mut self, points: &[Point], rounding: f32) -> Self {
        let [first, .., last] = points else { return self };
        self.0.move_to(first.x, first.y);
        for turn in points.windows(3) {
            let corner = turn[1];
            let [before, after] = [turn[0], turn[2]].map(|other| {
                let mut leg = other - corner;
                leg.set_length(rounding.min(leg.length() / 2.0));
                corner + leg
            });
            self.0.line_to(before.x, before.y);
            self.0.quad_to(corner.x, corner.y, after.x, after.y);
        }
        self.0.line_to(last.x, last.y);
        self
    }

    pub fn close(mut self) -> Self {
        self.0.close();
        self
    }

    pub fn fill(self, colour: Colour) -> Figure {
        Figure { path: self.0.finish(), colour, stroke: None }
    }

    pub fn stroke(self, colour: Colour, width: f32) -> Figure {
        Figure { path: self.0.finish(), colour, stroke: Some(width) }
    }
}
