//! The map under a route: floor, costs, walls and bedrock.

use waybreaker::{Cell, Ground, Map, Pos, TileKind, Weight};

use super::Icon;
use super::floors::Floors;
use super::plan::Plan;
use super::tiles::tile_key;
use crate::drawing::{Colour, Font, Item, Label, Outline, colour};

/// The ground of a map. Rocks are part of it only where they are too small to be icons.
pub(super) fn ground(map: &Map, floors: &Floors, plan: &Plan) -> Vec<Item> {
    if !plan.is_detailed() {
        return vec![plan.mosaic(|block| blend(map, floors, plan.blocks.cells(block)))];
    }
    let of_kind = |kind| map.positions().filter(move |&at| map.cell(at) == kind);
    let has_cost = |at: &Pos| map.entry_cost(*at) != Weight::ONE;
    let (costly, mut plain): (Vec<_>, Vec<_>) = of_kind(Cell::Floor).partition(has_cost);
    plain.retain(|&at| map.tile(at).is_plain());
    let mut items = vec![plan.mosaic(|at| match map.tile(at).ground {
        Ground::Bedrock => colour::BEDROCK,
        Ground::Wall => colour::FLOOR,
        Ground::Ice => colour::ICE,
        _ => floors.colour(map.entry_cost(at)),
    })];
    items.extend(walls(map, plan, of_kind(Cell::Wall)));
    // Dots let the eye count cells across open floor.
    if plan.cell >= 20.0 {
        let dot = Outline::circle(0.05 * plan.cell).fill(colour::RULE);
        items.push(Item::Stamps(vec![dot], plain.iter().map(|&at| plan.centre(at)).collect()));
    }
    let cost = |at, ink| cell_label(plan, at, &map.entry_cost(at).to_string(), ink);
    items.extend(costly.into_iter().filter_map(|at| cost(at, colour::INK)));
    items.extend(of_kind(Cell::Wall).filter(has_cost).filter_map(|at| cost(at, colour::FLOOR)));
    items
}

/// Some cells as walls, which are darker if they have a cost.
pub(super) fn walls(map: &Map, plan: &Plan, cells: impl IntoIterator<Item = Pos>) -> [Item; 2] {
    let (plain, hard): (Vec<_>, Vec<_>) =
        cells.into_iter().partition(|&at| map.entry_cost(at) == Weight::ONE);
    [plan.stamps(Icon::Wall, plain), plan.stamps(Icon::HardWall, hard)]
}

/// The icons that explain a map's ground.
pub(super) fn ground_key(map: &Map) -> impl Iterator<Item = Icon> {
    let tiles = |kind| map.count_tiles(kind);
    let counts = [
        (Icon::Rock, map.count(Cell::Rock)),
        (Icon::Wall, map.count(Cell::Wall) - tiles(TileKind::HardWall)),
        (Icon::Bedrock, map.count(Cell::Bedrock) - tiles(TileKind::Pit) - tiles(TileKind::Door)),
    ];
    counts.into_iter().filter(|&(_, count)| count > 0).map(|(icon, _)| icon).chain(tile_key(map))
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
    let (mut counts, mut dearest, mut ice) = ([0_u32; 4], None, 0);
    for at in cells {
        counts[map.cell(at) as usize] += 1;
        dearest = dearest.max((map.cell(at) <= Cell::Rock).then(|| map.entry_cost(at)));
        ice += u32::from(map.has_tiles() && map.tile(at).ground == Ground::Ice);
    }
    let [floor, rocks, walls, bedrock] = counts;
    let obstacles = [(rocks, colour::ROCK), (walls, colour::WALL), (bedrock, colour::BEDROCK)];
    let (_, obstacle) = obstacles.into_iter().fold(obstacles[0], Ord::max);
    let blocked = 1.0 - floor as f32 / counts.iter().sum::<u32>() as f32;
    let open = if 2 * ice > floor {
        colour::ICE
    } else {
        dearest.map_or(colour::FLOOR, |cost| floors.colour(cost))
    };
    open.mix(obstacle, (blocked * 4.0).round() / 4.0)
}
