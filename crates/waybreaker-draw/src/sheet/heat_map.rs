//! A field as shades on its map, with a scale.

use std::collections::BTreeSet;

use waybreaker::{Cell, Direction, Field, Ground, Map, Pos};

use super::ground::{cell_label, ground_key, walls};
use super::plan::Plan;
use super::tiles::{Pieces, changing_cells, doors, fixtures, pickups, rock};
use super::{Icon, Sheet};
use crate::Scene;
use crate::blocks::highest;
use crate::changes::Changes;
use crate::drawing::{Colour, Drawing, Item, Outline, colour};
use crate::number::{short, shorter, ticks};

pub(crate) fn heat_map(scene: &Scene, field: &Field, metres_per_cell: Option<f64>) -> Drawing {
    let (map, plan) = (scene.map, Plan::new(scene.map));
    let metres = metres_per_cell.filter(|metres| metres.is_normal() && *metres > 0.0);
    let (unit, suffix) = metres.map_or((1.0, ""), |metres| (metres, " m"));
    let heat = Heat { map, field, unit };

    let mut sheet = Sheet::new(plan.width as f32, scene.title);
    scene.note.iter().for_each(|note| sheet.note(note));
    sheet.note(&field.farthest().map_or("no cell is reached".into(), |(at, cost)| {
        format!("the farthest cell is {at}, at {}{suffix}", short(cost * unit))
    }));
    let plan = plan.placed(&mut sheet);
    sheet.add([plan.mosaic(|block| heat.colour(&plan, block))]);
    if plan.is_detailed() {
        sheet.add(heat.ground(&plan));
    }
    let (pieces, cells, unchanged) =
        (Pieces::new(map, plan), changing_cells(map), Changes::default());
    let tiles = fixtures(map, plan.is_detailed()).chain(doors(map, &cells, &unchanged));
    sheet.add(pieces.draw(tiles));
    sheet.add(pieces.draw(pickups(map, &cells, &unchanged)));
    if plan.is_detailed() {
        sheet.add(pieces.draw(map.rocks().map(|at| rock(map, (at, at)))));
        sheet.add(heat.values(&plan));
    }
    sheet.add(field.owners().map(|owners| heat.borders(&plan, owners)));
    sheet.add([plan.stamps(Icon::Start, scene.starts()), plan.stamps(Icon::Goal, scene.goals())]);
    scale(&mut sheet, highest(field) * unit, suffix);

    let mut key: BTreeSet<Icon> = ground_key(map).collect();
    key.extend(scene.starts().next().map(|_| Icon::Start));
    key.extend(scene.goals().next().map(|_| Icon::Goal));
    key.extend(map.positions().any(|at| heat.is_unreached(at)).then_some(Icon::Unreached));
    sheet.key(key);
    pieces.explain(&mut sheet);
    plan.note_scale(map, &mut sheet);
    sheet.finish()
}

struct Heat<'a> {
    map: &'a Map,
    field: &'a Field,
    /// What a cost of 1 is written as.
    unit: f64,
}

impl Heat<'_> {
    fn is_unreached(&self, at: Pos) -> bool {
        self.field.get(at).is_none() && self.map.cell(at) == Cell::Floor
    }

    fn shade(&self, cost: f64) -> Colour {
        Colour::heat((cost / highest(self.field).max(f64::MIN_POSITIVE)) as f32)
    }

    /// A block that is half obstacles is drawn as one, so that thin walls outlast scaling down.
    fn colour(&self, plan: &Plan, block: Pos) -> Colour {
        let cells = || plan.blocks.cells(block);
        let obstacles = || {
            let without_value = cells().filter(|&at| self.field.get(at).is_none());
            without_value.map(|at| self.map.cell(at)).filter(|&cell| cell != Cell::Floor)
        };
        match obstacles().max().filter(|_| 2 * obstacles().count() >= cells().count()) {
            Some(_) if plan.is_detailed() && self.map.tile(block).ground == Ground::Pit => {
                colour::FLOOR
            }
            Some(Cell::Bedrock) => colour::BEDROCK,
            Some(_) if plan.is_detailed() => colour::FLOOR,
            Some(Cell::Rock) => colour::ROCK,
            Some(_) => colour::WALL,
            None => {
                let cost = plan.blocks.mean(block, |at| self.field.get(at));
                cost.map_or(colour::UNREACHED, |cost| self.shade(cost))
            }
        }
    }

    /// Unreached floor, and walls. A wall that has a value is an outline, so that its shade shows.
    fn ground(&self, plan: &Plan) -> Vec<Item> {
        let all = self.map.positions().filter(|&at| self.map.cell(at) == Cell::Wall);
        let (entered, whole): (Vec<_>, Vec<_>) = all.partition(|&at| self.field.get(at).is_some());
        let outline = Outline::tile(0.84 * plan.cell, 0.14 * plan.cell);
        let outline = outline.stroke(colour::BEDROCK, 0.05 * plan.cell);
        let mut items = vec![
            plan.stamps(Icon::Unreached, self.map.positions().filter(|&at| self.is_unreached(at))),
            Item::Stamps(vec![outline], entered.iter().map(|&at| plan.centre(at)).collect()),
        ];
        items.extend(walls(self.map, plan, whole));
        items
    }

    /// Arrows if the field has directions, and otherwise numbers.
    fn values(&self, plan: &Plan) -> Vec<Item> {
        if let Some(masks) = self.field.directions() {
            return self.arrows(plan, masks).into();
        }
        let costs = self.map.positions().filter_map(|at| Some((at, self.field.get(at)?)));
        let numbers = costs.map(|(at, cost)| {
            let text = shorter(cost * self.unit);
            cell_label(plan, at, &text, self.shade(cost).ink())
        });
        // Every cell gets its number, or none does.
        numbers.collect::<Option<_>>().unwrap_or_default()
    }

    /// An arrow for each optimal move.
    fn arrows(&self, plan: &Plan, masks: &[u8]) -> [Item; 8] {
        Direction::ALL.map(|way| {
            let size = if way.is_diagonal() { 0.8 } else { 1.0 } * plan.cell;
            let strokes = [(0.0, 0.0), (0.38, 0.0), (0.26, -0.09), (0.38, 0.0), (0.26, 0.09)];
            let arrow = Outline::facing(way, &strokes, size)
                .stroke(colour::INK, (0.04 * plan.cell).max(1.0));
            let cells =
                self.map.positions().zip(masks).filter(|&(_, mask)| mask >> way as u8 & 1 == 1);
            Item::Stamps(vec![arrow], cells.map(|(at, _)| plan.centre(at)).collect())
        })
    }

    /// A line wherever two blocks side by side have different owners.
    fn borders(&self, plan: &Plan, owners: &[i32]) -> Item {
        let (cols, blocks) = (self.map.cols() as usize, plan.blocks);
        let owner = |block: Pos| {
            let mut all =
                blocks.cells(block).map(|at| owners[at.row as usize * cols + at.col as usize]);
            all.find(|&owner| owner >= 0)
        };
        let mut lines = Outline::default();
        for (block, own) in blocks.all().filter_map(|block| Some((block, owner(block)?))) {
            let end = plan.block_corner(Pos::new(block.row + 1, block.col + 1));
            for next in [Direction::Down, Direction::Right].map(|way| block.step(way)) {
                if owner(next).is_some_and(|other| other != own) {
                    lines = lines.line([plan.block_corner(next), end]);
                }
            }
        }
        Item::Figure(lines.stroke(colour::BREAK, 2.5))
    }
}

/// Adds a bar of every shade, with round numbers under it.
fn scale(sheet: &mut Sheet, highest: f64, suffix: &str) {
    let count = colour::HEAT_SHADES;
    let shades = (0..count).map(|shade| Colour::heat((shade as f32 + 0.5) / count as f32));
    let numbers = ticks([0.0, highest], sheet.most_ticks(), 0.0).filter(|&tick| tick <= highest);
    let share = |tick: f64| if tick > 0.0 { (tick / highest) as f32 } else { 0.0 };
    sheet.scale(shades.collect(), numbers.map(|tick| (share(tick), short(tick) + suffix)));
}
