//! The shapes that stand on a map.

use std::f32::consts::TAU;

use crate::drawing::colour::{
    BEDROCK, BREAK, DEAR_FLOOR, FLOOR, GOAL, INK, ROCK, ROCK_EDGE, ROUTE, TARGET, UNREACHED, WALL,
};
use crate::drawing::{Colour, Figure, Outline};

/// Something that the key explains, in the key's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Icon {
    Start,
    Goal,
    End,
    Route,
    Broken,
    Rock,
    RockOrigin,
    Target,
    Wall,
    Bedrock,
    Cost,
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
            Self::Target => "target",
            Self::Wall => "wall",
            Self::Bedrock => "bedrock",
            Self::Cost => "entry cost",
            Self::Unreached => "not reached",
            Self::Walker => "walker",
        }
    }

    /// Its figures about the origin, for a cell of this size.
    pub fn figures(self, size: f32) -> Vec<Figure> {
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
            Self::Route => {
                vec![Outline::through([(-0.4, 0.0), (0.4, 0.0)], size).stroke(ROUTE, 0.22 * size)]
            }
            Self::Broken => cased(star(8, 0.48, 0.26, size), BREAK, 0.1 * size),
            Self::Rock => {
                let shine =
                    Outline::through([(-0.19, -0.05), (-0.14, -0.14), (-0.05, -0.19)], size);
                let shine = shine.stroke(ROCK.mix(FLOOR, 0.65), 0.07 * size);
                vec![disc(0.36, ROCK_EDGE), disc(0.31, ROCK), shine]
            }
            Self::RockOrigin => vec![ring(0.3, ROCK, 0.08)],
            Self::Target => vec![tile(0.82).stroke(TARGET, 0.09 * size)],
            Self::Wall => swatch(WALL),
            Self::Bedrock => swatch(BEDROCK),
            Self::Cost => swatch(FLOOR.mix(DEAR_FLOOR, 0.7)),
            Self::Unreached => {
                let dash = Outline::through([(-0.12, 0.0), (0.12, 0.0)], size);
                vec![tile(0.88).fill(UNREACHED), dash.stroke(TARGET, 0.07 * size)]
            }
            Self::Walker => vec![disc(0.42, FLOOR), disc(0.35, INK), disc(0.12, FLOOR)],
        }
    }
}

/// A filled shape with a pale edge, which sets it off from any ground.
fn cased(shape: Outline, colour: Colour, edge: f32) -> Vec<Figure> {
    vec![shape.clone().stroke(FLOOR, edge), shape.fill(colour)]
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
