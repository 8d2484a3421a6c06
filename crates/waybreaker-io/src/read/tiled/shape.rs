//! The area that an object covers, in pixels.

use super::element::Element;
use crate::ReadError;
use crate::read::{quoted, unsupported};

pub(super) type Point = [f64; 2];

pub(super) struct Shape {
    /// The object's position, about which it is turned.
    pivot: Point,
    /// The sine and cosine of its rotation, which is clockwise.
    turn: (f64, f64),
    /// Its corners before it is turned, from the pivot. An ellipse has those of its box.
    corners: Vec<Point>,
    is_ellipse: bool,
}

impl Shape {
    /// The shape of an object, given as its template and then itself. A tile object has an
    /// `alignment`, such as `bottomleft`, which says what part of it is at its position.
    pub fn of(
        object: &[&Element],
        offset: Point,
        alignment: Option<&str>,
    ) -> Result<Self, ReadError> {
        let number = |name| {
            let given = object.iter().rev().find(|element| element.get(name).is_some());
            given.map_or(Ok(0.0), |element| element.number::<f64>(name))
        };
        let part = |kind| object.iter().rev().find_map(|element| element.all(kind).next());
        if let Some(line) = part("polyline").or(part("capsule")) {
            let message = format!(
                "the legend fits this {}, but only points, rectangles, ellipses and polygons are supported",
                line.kind
            );
            return Err(unsupported(message).at(object[object.len() - 1].place));
        }
        let corners = match part("polygon") {
            Some(polygon) => points(polygon)?,
            None => {
                let (width, height) = (number("width")?, number("height")?);
                let share = |near, far| match alignment {
                    Some(name) if name.contains(far) => 1.0,
                    Some(name) if !name.contains(near) => 0.5,
                    _ => 0.0,
                };
                let (left, top) =
                    (-width * share("left", "right"), -height * share("top", "bottom"));
                vec![
                    [left, top],
                    [left + width, top],
                    [left + width, top + height],
                    [left, top + height],
                ]
            }
        };
        Ok(Self {
            pivot: [number("x")? + offset[0], number("y")? + offset[1]],
            turn: number("rotation")?.to_radians().sin_cos(),
            corners,
            is_ellipse: part("ellipse").is_some(),
        })
    }

    /// The least and the greatest corner of a box that holds it.
    pub fn bounds(&self) -> [Point; 2] {
        let (sin, cos) = self.turn;
        let turned = self
            .corners
            .iter()
            .map(|[x, y]| [self.pivot[0] + x * cos - y * sin, self.pivot[1] + x * sin + y * cos]);
        turned.fold([[f64::MAX; 2], [f64::MIN; 2]], |[least, most], [x, y]| {
            [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
        })
    }

    pub fn centre(&self) -> Point {
        let [least, most] = self.bounds();
        [0, 1].map(|axis| least[axis].midpoint(most[axis]))
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        let (sin, cos) = self.turn;
        let (x, y) = (x - self.pivot[0], y - self.pivot[1]);
        let (x, y) = (x * cos + y * sin, y * cos - x * sin);
        if let (true, [[left, top], _, [right, bottom], _]) = (self.is_ellipse, &self.corners[..]) {
            let across = |at: f64, low: f64, high: f64| (2.0 * at - low - high) / (high - low);
            return across(x, *left, *right).hypot(across(y, *top, *bottom)) <= 1.0;
        }
        // A ray from a point inside crosses the outline an odd number of times.
        let sides = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let crosses = |(a, b): &(&Point, &Point)| {
            (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
        };
        sides.filter(crosses).count() % 2 == 1
    }
}

fn points(polygon: &Element) -> Result<Vec<Point>, ReadError> {
    let text = polygon.get("points").unwrap_or_default();
    let point = |pair: &str| {
        pair.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]))
    };
    let points = text.split_whitespace().map(point).collect::<Option<Vec<_>>>();
    let bad =
        || polygon.fault(format!("expected points such as `0,0 8,0 8,8`, found {}", quoted(text)));
    points.filter(|points| !points.is_empty()).ok_or_else(bad)
}
