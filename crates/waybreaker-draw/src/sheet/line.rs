//! The line of a route or of a pushed rock.

use std::collections::HashMap;

use waybreaker::{Direction, Pos};

use super::plan::Plan;
use crate::drawing::{Figure, Item, Outline, Point, colour, point};

/// The most corners in a line. A route with more is drawn more coarsely.
const MOST_CORNERS: usize = 12_000;

/// How finely a route is drawn.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    plan: Plan,
    /// Cells within this many pixels of the last one drawn are passed over.
    tolerance: f32,
}

impl Pen {
    /// The finest pen that draws this path in few enough corners.
    pub fn new(plan: Plan, path: &[Pos]) -> Self {
        let mut pen = Self { plan, tolerance: if plan.cell < 1.0 { 1.5 } else { 0.5 } };
        while pen.corners(path).len() > MOST_CORNERS {
            pen.tolerance *= 1.5;
        }
        pen
    }

    /// The walker's line, with a pale edge that sets it off from the ground.
    pub fn route(&self, path: &[Pos]) -> Vec<Item> {
        let (outline, cell) = (self.outline(path), self.plan.cell);
        let width = if self.plan.is_detailed() { 0.26 * cell } else { 3.0 };
        let edge = outline.clone().stroke(colour::FLOOR, width + (0.1 * cell).max(2.5));
        let mut items =
            vec![Item::Figure(edge), Item::Figure(outline.stroke(colour::ROUTE, width))];
        if cell >= 24.0 {
            items.push(Item::Figure(self.chevrons(path)));
        }
        items
    }

    /// The track that a rock leaves.
    pub fn haul(&self, path: &[Pos]) -> Item {
        let pale = colour::ROCK.mix(colour::FLOOR, 0.62);
        Item::Figure(self.outline(path).stroke(pale, 0.56 * self.plan.icon()))
    }

    fn outline(&self, path: &[Pos]) -> Outline {
        let corners = self.corners(path);
        if self.plan.is_detailed() {
            Outline::default().rounded_line(&corners, 0.4 * self.plan.cell)
        } else {
            Outline::default().line(corners)
        }
    }

    fn corners(&self, path: &[Pos]) -> Vec<Point> {
        let mut corners: Vec<Point> = Vec::new();
        for (index, &cell) in path.iter().enumerate() {
            let next = self.plan.centre(cell);
            match corners.as_mut_slice() {
                [.., last] if last.distance(next) < self.tolerance && index + 1 < path.len() => {}
                [.., before, last] if carries_on(*last - *before, next - *last) => *last = next,
                _ => corners.push(next),
            }
        }
        corners
    }

    /// Arrowheads along the straight parts that are walked only once.
    fn chevrons(&self, path: &[Pos]) -> Figure {
        let mut visits: HashMap<Pos, u32> = HashMap::new();
        path.iter().for_each(|&at| *visits.entry(at).or_default() += 1);
        let (size, mut outline) = (0.06 * self.plan.cell, Outline::default());
        for cells in path.windows(3).step_by(2) {
            let step = Direction::between(cells[0], cells[1]);
            if visits[&cells[1]] == 1 && step == Direction::between(cells[1], cells[2]) {
                let centre = self.plan.centre(cells[1]);
                let mut ahead = self.plan.centre(cells[2]) - centre;
                ahead.set_length(size);
                let (back, aside) =
                    (centre - point(ahead.x / 2.0, ahead.y / 2.0), point(ahead.y, -ahead.x));
                outline = outline.line([back + aside, back + ahead, back - aside]);
            }
        }
        outline.stroke(colour::FLOOR, 0.8 * size)
    }
}

/// Whether the second leg runs straight on from the first.
fn carries_on(first: Point, second: Point) -> bool {
    first.cross(second).abs() < 1e-3 * first.dot(second)
}
