//! The shapes that stand on a map.

use std::f32::consts::TAU;

use waybreaker::Direction;

use crate::drawing::colour::{
    BEDROCK, BREAK, DEAR_FLOOR, FAINT_INK, FLOOR, GOAL, ICE, INK, ITEM, PIT, ROCK, ROCK_EDGE,
    ROUTE, TARGET, UNREACHED, WALL,
};
use crate::drawing::{Colour, Figure, Outline, point};

/// Something that the key explains, in the key's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Icon {
    Start,
    Goal,
    End,
    Route,
    Slide,
    Jump,
    Broken,
    Rock,
    RockOrigin,
    Journey,
    Target,
    Item,
    TakenItem,
    Key,
    TakenKey,
    Door,
    OpenDoor,
    Portal,
    OneWay(Direction),
    Ice,
    /// The shine on ground that has the colour of ice already.
    Glint,
    Pit,
    FilledPit,
    Wall,
    HardWall,
    Bedrock,
    Unreached,
    Walker,
}

impl Icon {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::End => "end",
            Self::Route => "route",
            Self::Broken => "broken wall",
            Self::Rock => "rock",
            Self::RockOrigin => "pushed from",
            Self::Journey => "rocks, in the order of packing",
            Self::Target => "target",
            Self::Slide => "slide",
            Self::Jump => "jump",
            Self::Item | Self::TakenItem => "item",
            Self::Key | Self::TakenKey => "key",
            Self::Door => "door",
            Self::OpenDoor => "opened door",
            Self::Portal => "portal",
            Self::OneWay(_) => "one-way",
            Self::Ice | Self::Glint => "ice",
            Self::Pit => "pit",
            Self::FilledPit => "filled pit",
            Self::Wall => "wall",
            Self::HardWall => "wall with a cost",
            Self::Bedrock => "bedrock",
            Self::Unreached => "not reached",
            Self::Walker => "walker",
        }
    }

    /// Its figures about the origin, for a cell of this size. A name gives it a tint.
    pub fn figures(self, size: f32, tint: Option<Colour>) -> Vec<Figure> {
        let hue = tint.unwrap_or(FAINT_INK);
        let line = |points: &[(f32, f32)], colour, width: f32| {
            Outline::through(points.iter().copied(), size).stroke(colour, width * size)
        };
        let disc = |radius: f32, colour| Outline::circle(radius * size).fill(colour);
        let ring = |radius: f32, colour, width: f32| {
            Outline::circle(radius * size).stroke(colour, width * size)
        };
        let tile = |side: f32| Outline::tile(side * size, 0.14 * size);
        let swatch = |colour| vec![tile(0.88).fill(colour)];
        match self {
            Self::Start => vec![disc(0.43, FLOOR), ring(0.28, ROUTE, 0.17)],
            Self::Goal => {
                let [diamond, core] = [0.36, 0.13].map(|reach| star(2, reach, reach, size));
                let edge = diamond.clone().stroke(GOAL, 0.1 * size);
                let mut figures = cased(diamond, GOAL, 0.22 * size);
                figures.extend([edge, core.fill(FLOOR)]);
                figures
            }
            Self::End => vec![disc(0.36, FLOOR), disc(0.29, ROUTE)],
            Self::Route => vec![line(&[(-0.4, 0.0), (0.4, 0.0)], ROUTE, 0.22)],
            Self::Broken => cased(star(8, 0.48, 0.26, size), BREAK, 0.1 * size),
            Self::Rock => {
                let (body, edge) =
                    tint.map_or((ROCK, ROCK_EDGE), |tint| (tint, tint.mix(INK, 0.5)));
                let shine = [(-0.19, -0.05), (-0.14, -0.14), (-0.05, -0.19)];
                vec![disc(0.36, edge), disc(0.31, body), line(&shine, body.mix(FLOOR, 0.65), 0.07)]
            }
            Self::RockOrigin => vec![ring(0.3, ROCK, 0.08)],
            Self::Target => vec![tile(0.82).stroke(tint.unwrap_or(TARGET), 0.09 * size)],
            Self::Journey => {
                let lane = |share: f32| {
                    let across = 0.5 * share - 0.25;
                    line(&[(-0.4, across), (0.4, across)], Colour::journey(share), 0.14)
                };
                [0.0, 0.5, 1.0].map(lane).into()
            }
            Self::Slide => {
                let span = [(-0.4, 0.0), (0.4, 0.0)];
                vec![line(&span, ROUTE, 0.26), line(&span, ICE, 0.11)]
            }
            Self::Jump => {
                let dot = |(x, y): (f32, f32)| line(&[(x - 0.001, y), (x, y)], ROUTE, 0.16);
                [(-0.39, 0.14), (-0.14, -0.06), (0.14, -0.06), (0.39, 0.14)].map(dot).into()
            }
            Self::Item => item(ITEM, ROCK_EDGE, size),
            Self::TakenItem => item(ITEM.mix(FLOOR, 0.6), ROCK, size),
            Self::Key => key(hue, size),
            Self::TakenKey => key(hue.mix(FLOOR, 0.3), size),
            Self::Door => {
                let slot = [(0.0, -0.08), (-0.09, 0.22), (0.09, 0.22)];
                let hole = line(&[(0.0, -0.091), (0.0, -0.09)], FLOOR, 0.22);
                let slot = Outline::through(slot, size).close().fill(FLOOR);
                vec![tile(0.96).fill(hue.mix(INK, 0.4)), tile(0.82).fill(hue), hole, slot]
            }
            Self::OpenDoor => vec![tile(0.96).fill(hue), tile(0.78).fill(hue.mix(FLOOR, 0.8))],
            Self::Portal => {
                vec![disc(0.46, hue.mix(FLOOR, 0.78)), ring(0.42, hue, 0.08), ring(0.26, hue, 0.06)]
            }
            Self::OneWay(way) => {
                let chevron = |tip: f32| {
                    let points = [(tip - 0.26, -0.32), (tip, 0.0), (tip - 0.26, 0.32)];
                    Outline::facing(way, &points, size).stroke(FAINT_INK, 0.1 * size)
                };
                vec![tile(0.96).fill(WALL.mix(FLOOR, 0.75)), chevron(-0.02), chevron(0.3)]
            }
            Self::Ice => {
                [swatch(ICE), Self::Glint.figures(size, None)].into_iter().flatten().collect()
            }
            Self::Glint => vec![
                line(&[(-0.34, -0.12), (-0.12, -0.34)], FLOOR, 0.06),
                line(&[(0.18, 0.33), (0.33, 0.18)], FLOOR, 0.06),
            ],
            Self::Pit => {
                let depth = line(&[(0.0, 0.049), (0.0, 0.05)], PIT.mix(INK, 0.85), 0.6);
                vec![disc(0.46, DEAR_FLOOR), disc(0.39, PIT), depth]
            }
            Self::FilledPit => vec![disc(0.46, PIT), disc(0.39, ROCK.mix(FLOOR, 0.45))],
            Self::HardWall => swatch(WALL.mix(BEDROCK, 0.4)),
            Self::Wall => swatch(WALL),
            Self::Bedrock => swatch(BEDROCK),
            Self::Unreached => {
                vec![tile(0.88).fill(UNREACHED), line(&[(-0.12, 0.0), (0.12, 0.0)], TARGET, 0.07)]
            }
            Self::Walker => vec![disc(0.42, FLOOR), disc(0.35, INK), disc(0.12, FLOOR)],
        }
    }
}

/// A filled shape with a pale edge, which sets it off from any ground.
fn cased(shape: Outline, colour: Colour, edge: f32) -> Vec<Figure> {
    vec![shape.clone().stroke(FLOOR, edge), shape.fill(colour)]
}

fn item(body: Colour, edge: Colour, size: f32) -> Vec<Figure> {
    let shape = star(5, 0.38, 0.18, size);
    vec![shape.clone().stroke(edge, 0.08 * size), shape.fill(body)]
}

/// A key with a pale edge, so that it shows on a route.
fn key(colour: Colour, size: f32) -> Vec<Figure> {
    let bow = (0..16).map(|corner| {
        let (sin, cos) = (TAU * corner as f32 / 16.0).sin_cos();
        (0.13 * cos - 0.2, 0.13 * sin)
    });
    let at = |(x, y): (f32, f32)| point(x * size, y * size);
    let shape = Outline::through(bow, size).close();
    let shape = shape.line([(-0.07, 0.0), (0.34, 0.0), (0.34, 0.15)].map(at));
    let shape = shape.line([(0.18, 0.0), (0.18, 0.12)].map(at));
    vec![shape.clone().stroke(FLOOR, 0.26 * size), shape.stroke(colour, 0.1 * size)]
}

/// A star whose corners lie at two distances in turn.
fn star(tips: u32, outer: f32, inner: f32, size: f32) -> Outline {
    let corners = (0..2 * tips).map(|corner| {
        let (sin, cos) = (TAU * corner as f32 / (2 * tips) as f32).sin_cos();
        let reach = if corner % 2 == 0 { outer } else { inner };
        (reach * sin, -reach * cos)
    });
    Outline::through(corners, size).close()
}
