//! The map under a route: floor, costs, walls and bedrock.

use waybreaker::{Cell, Map, Pos, Weight};

use super::Icon;
use super::plan::Plan;
use crate::drawing::{Colour, Font, Item, Label, Outline, colour};

/// The ground of a map. Rocks are part of it only where they are too small to be icons.
pub(super) fn ground(map: &Map, plan: &Plan) -> Vec<Item> {
    let floors = Floors::new(map);
    if !plan.is_detailed() {
        return vec![plan.mosaic(|block| blend(map, &floors, plan.blocks.cells(block)))];
    }
    let of_kind = |kind| map.positions().filter(move |&at| map.cell(at) == kind);
    let (plain, costly): (Vec<Pos>, Vec<Pos>) =
        of_kind(Cell::Floor).partition(|&at| map.entry_cost(at) == Weight::ONE);
    let mut items = vec![
        plan.mosaic(|at| match map.cell(at) {
            Cell::Bedrock => colour::BEDROCK,
            _ => floors.colour(map.entry_cost(at)),
        }),
        plan.stamps(Icon::Wall, of_kind(Cell::Wall)),
    ];
    // Dots let the eye count cells across open floor.
    if plan.cell >= 20.0 {
        let dot = Outline::circle(0.05 * plan.cell).fill(colour::RULE);
        items.push(Item::Stamps(vec![dot], plain.iter().map(|&at| plan.centre(at)).collect()));
    }
    let cost = |at| cell_label(plan, at, &map.entry_cost(at).to_string(), colour::INK);
    items.extend(costly.into_iter().filter_map(cost));
    items
}

/// The icons that explain a map's ground.
pub(super) fn ground_key(map: &Map) -> impl Iterator<Item = Icon> {
    let kinds =
        [(Icon::Rock, Cell::Rock), (Icon::Wall, Cell::Wall), (Icon::Bedrock, Cell::Bedrock)];
    kinds.into_iter().filter(|&(_, kind)| map.count(kind) > 0).map(|(icon, _)| icon)
}

/// Text in the middle of a cell, if it fits.
pub(super) fn cell_label(plan: &Plan, at: Pos, text: &str, ink: Colour) -> Option<Item> {
    let fits = plan.cell >= 20.0 && Font::Small.width(text) + 4.0 <= plan.cell;
    fits.then(|| Label::new(text, plan.centre(at), Font::Small, ink).shifted(0.5).into())
}

/// One colour for many cells: the commonest obstacle, as strong as its share of them.
///
/// The shares are rounded to quarters. More shades would show little, and make the file large.
fn blend(map: &Map, floors: &Floors, cells: impl Iterator<Item = Pos>) -> Colour {
    let (mut counts, mut dearest) = ([0_u32; 4], Weight::MIN);
    for at in cells {
        counts[map.cell(at) as usize] += 1;
        dearest = dearest.max(map.entry_cost(at));
    }
    let [floor, rocks, walls, bedrock] = counts;
    let obstacles = [(rocks, colour::ROCK), (walls, colour::WALL), (bedrock, colour::BEDROCK)];
    let (_, obstacle) = obstacles.into_iter().fold(obstacles[0], Ord::max);
    let blocked = 1.0 - floor as f32 / counts.iter().sum::<u32>() as f32;
    floors.colour(dearest).mix(obstacle, (blocked * 4.0).round() / 4.0)
}

/// Shades of floor, which deepen with the logarithm of the entry cost.
struct Floors {
    dearest: f64,
}

impl Floors {
    const SHADES: f64 = 8.0;

    fn new(map: &Map) -> Self {
        let costs = || map.positions().map(|at| map.entry_cost(at)).max();
        let dearest = map.is_weighted().then(costs).flatten().unwrap_or(Weight::ONE);
        Self { dearest: dearest.to_f64().max(9.0) }
    }

    fn colour(&self, cost: Weight) -> Colour {
        match cost.cmp(&Weight::ONE) {
            std::cmp::Ordering::Less => colour::CHEAP_FLOOR,
            std::cmp::Ordering::Equal => colour::FLOOR,
            std::cmp::Ordering::Greater => {
                let shade = (cost.to_f64().log(self.dearest) * Self::SHADES).ceil() / Self::SHADES;
                colour::FLOOR.mix(colour::DEAR_FLOOR, shade.min(1.0) as f32)
            }
        }
    }
}
