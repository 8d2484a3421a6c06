//! Tiles, and the things that have names.

use std::collections::{BTreeMap, BTreeSet};

use waybreaker::{Direction, Ground, Map, Name, Pos, TileKind};

use super::plan::Plan;
use super::{Icon, Sheet};
use crate::changes::Changes;
use crate::drawing::{Font, Item, Label, Outline, colour, point};
use crate::names::{Names, ground_name, rock_name};

/// The smallest cell that has room for a name's letter beside its icon.
const LETTERED_CELL: f32 = 30.0;

/// An icon on a cell, and the name that gives it its colour and its letter.
pub(super) type Piece = (Icon, Option<Name>, Pos);

/// Draws pieces on a plan.
pub(super) struct Pieces {
    plan: Plan,
    names: Names,
}

impl Pieces {
    pub fn new(map: &Map, plan: Plan) -> Self {
        Self { plan, names: Names::of(map) }
    }

    pub fn draw(&self, pieces: impl IntoIterator<Item = Piece>) -> Vec<Item> {
        let groups = grouped(pieces);
        let stamps = groups.iter().map(|(&(icon, name), cells)| {
            self.plan.tinted_stamps(
                icon,
                name.map(|name| self.names.colour(name)),
                cells.iter().copied(),
            )
        });
        stamps.chain(self.lettered(&groups)).collect()
    }

    /// Says on the sheet what the letters stand for, if any are drawn.
    pub fn explain(&self, sheet: &mut Sheet) {
        if let Some(names) = self.names.spelled_out().filter(|_| self.has_letters()) {
            sheet.note(&names);
        }
    }

    fn has_letters(&self) -> bool {
        self.plan.cell >= LETTERED_CELL
    }

    /// Only their letters, for pieces that something has been drawn over.
    pub fn letters_of(&self, pieces: impl IntoIterator<Item = Piece>) -> Vec<Item> {
        self.lettered(&grouped(pieces)).collect()
    }

    fn lettered(&self, groups: &Groups) -> impl Iterator<Item = Item> {
        let lettered = groups.iter().filter(|_| self.has_letters());
        lettered
            .filter_map(|(&(icon, name), cells)| Some(self.letters(icon, name?, cells)))
            .flatten()
    }

    /// A name's letter in a corner of some cells. What lies on a cell has another corner than its
    /// ground has.
    fn letters(&self, icon: Icon, name: Name, cells: &[Pos]) -> Vec<Item> {
        const RADIUS: f32 = 7.5;
        let reach = self.plan.cell / 2.0 - RADIUS;
        let lies_on_top = matches!(icon, Icon::Rock | Icon::Key | Icon::TakenKey);
        let corner = if lies_on_top { point(reach, reach) } else { point(-reach, -reach) };
        let points: Vec<_> = cells.iter().map(|&at| self.plan.centre(at) + corner).collect();
        let (letter, disc) = (self.names.letter(name).to_string(), Outline::circle(RADIUS));
        let badge =
            vec![disc.clone().fill(colour::FLOOR), disc.stroke(self.names.colour(name), 1.5)];
        let label = |&at| Label::new(&letter, at, Font::Small, colour::INK).shifted(0.5).into();
        let labels: Vec<Item> = points.iter().map(label).collect();
        std::iter::once(Item::Stamps(badge, points)).chain(labels).collect()
    }
}

type Groups = BTreeMap<(Icon, Option<Name>), Vec<Pos>>;

fn grouped(pieces: impl IntoIterator<Item = Piece>) -> Groups {
    let mut groups = Groups::new();
    for (icon, name, at) in pieces {
        groups.entry((icon, name)).or_default().push(at);
    }
    groups
}

/// The rock that began on one cell, and is now on another.
pub(super) fn rock(map: &Map, (origin, at): (Pos, Pos)) -> Piece {
    (Icon::Rock, rock_name(map, origin), at)
}

/// The ground that no route changes. Where cells are too small for icons, only portals show.
pub(super) fn fixtures(map: &Map, is_detailed: bool) -> impl Iterator<Item = Piece> {
    map.tiles().filter_map(move |(at, tile)| match tile.ground {
        Ground::Portal(name) => Some((Icon::Portal, Some(name), at)),
        _ if !is_detailed => None,
        Ground::Pit => Some((Icon::Pit, None, at)),
        Ground::Ice => Some((Icon::Glint, None, at)),
        Ground::OneWay(way) => Some((Icon::OneWay(way), None, at)),
        _ => None,
    })
}

/// The cells with a door, a key or an item.
pub(super) fn changing_cells(map: &Map) -> Vec<Pos> {
    let changing =
        map.tiles().filter(|(_, tile)| tile.has_pickup() || matches!(tile.ground, Ground::Door(_)));
    changing.map(|(at, _)| at).collect()
}

/// The doors among some cells, as a walker has left them.
pub(super) fn doors(map: &Map, cells: &[Pos], changes: &Changes) -> impl Iterator<Item = Piece> {
    cells.iter().filter(|&&at| matches!(map.tile(at).ground, Ground::Door(_))).map(|&at| {
        let icon = if changes.used.contains(&at) { Icon::OpenDoor } else { Icon::Door };
        (icon, ground_name(map.tile(at).ground), at)
    })
}

/// The keys and items among some cells, as a walker has left them.
pub(super) fn pickups(map: &Map, cells: &[Pos], changes: &Changes) -> impl Iterator<Item = Piece> {
    cells.iter().flat_map(|&at| {
        let (tile, is_taken) = (map.tile(at), changes.used.contains(&at));
        let [key, item] =
            if is_taken { [Icon::TakenKey, Icon::TakenItem] } else { [Icon::Key, Icon::Item] };
        [tile.item.then_some((item, None, at)), tile.key.map(|name| (key, Some(name), at))]
            .into_iter()
            .flatten()
    })
}

/// The icons that explain a map's tiles.
pub(super) fn tile_key(map: &Map) -> BTreeSet<Icon> {
    let icons = [
        (TileKind::Pit, Icon::Pit),
        (TileKind::Ice, Icon::Ice),
        (TileKind::OneWay, Icon::OneWay(Direction::Right)),
        (TileKind::Portal, Icon::Portal),
        (TileKind::Door, Icon::Door),
        (TileKind::Key, Icon::Key),
        (TileKind::Item, Icon::Item),
        (TileKind::HardWall, Icon::HardWall),
    ];
    icons.into_iter().filter(|&(kind, _)| map.has(kind)).map(|(_, icon)| icon).collect()
}
