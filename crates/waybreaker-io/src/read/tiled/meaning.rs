//! What a tile or an object means, by the legend.

use std::collections::{BTreeMap, BTreeSet};

use waybreaker::Symbol;

use super::element::Element;
use crate::ReadError;
use crate::read::legend::{Key, named_meaning};
use crate::read::{Files, Legend, ambiguous, quoted, within};

pub(super) struct Tileset {
    pub first_id: u32,
    /// The name of its file, if it has its own.
    pub file_name: Option<String>,
    name: String,
    pub object_alignment: Option<String>,
    /// The tiles that have a class or properties.
    tiles: BTreeMap<u32, Traits>,
}

impl Tileset {
    /// Reads a tileset, or the file that holds it. If that is missing but `is_optional`, a note says so.
    pub fn read(
        entry: &Element,
        files: &dyn Files,
        is_optional: bool,
        notes: &mut Vec<String>,
    ) -> Result<Self, ReadError> {
        let path = entry.get("source");
        let external = match path.map(|path| entry.open(files, "tileset", path)).transpose() {
            Err(error) if is_optional && error.kind == crate::ErrorKind::Missing => {
                notes.push(format!("{}; the legend does not need it", error.message));
                None
            }
            opened => opened?,
        };
        let set = external.as_ref().unwrap_or(entry);
        let tile = |tile: &Element| Ok((tile.number("id")?, Traits::of([tile])));
        let tiles: Result<_, ReadError> = set.all("tile").map(tile).collect();
        Ok(Self {
            first_id: entry.number("firstgid")?,
            file_name: path.map(|path| file_name(path).to_owned()),
            name: set.get("name").unwrap_or_default().to_owned(),
            object_alignment: set.get("objectalignment").map(str::to_owned),
            tiles: tiles.map_err(|error| path.into_iter().fold(error, within))?,
        })
    }
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The class and properties of something, which may inherit them from others.
#[derive(Clone, Default)]
pub(super) struct Traits {
    class: Option<String>,
    properties: BTreeMap<String, String>,
}

impl Traits {
    fn of<'a>(elements: impl IntoIterator<Item = &'a Element>) -> Self {
        elements.into_iter().fold(Self::default(), Self::overridden_by)
    }

    fn overridden_by(mut self, element: &Element) -> Self {
        self.class = element.class().map(str::to_owned).or(self.class);
        self.properties
            .extend(element.properties().map(|(name, value)| (name.to_owned(), value.to_owned())));
        self
    }
}

/// A tile or an object, as a legend sees it.
pub(super) struct Thing<'a> {
    /// Its layer, after the groups that hold that.
    pub layers: &'a [&'a Element],
    /// A global tile id, or 0.
    pub id: u32,
    /// For an object: its template if it has one, then itself.
    pub object: &'a [&'a Element],
}

/// Gives things their meanings, and remembers what it has seen so as to advise the user.
pub(super) struct Interpreter<'a> {
    legend: &'a Legend,
    pub tilesets: Vec<Tileset>,
    is_used: Vec<bool>,
    /// Keys that a legend could use on this map, and the tile ids apart.
    possible: BTreeSet<String>,
    ids: BTreeSet<u32>,
    has_obstacle: bool,
}

impl<'a> Interpreter<'a> {
    pub fn new(legend: &'a Legend, tilesets: Vec<Tileset>) -> Self {
        let is_used = vec![false; legend.entries.len()];
        Self {
            legend,
            tilesets,
            is_used,
            possible: BTreeSet::new(),
            ids: BTreeSet::new(),
            has_obstacle: false,
        }
    }

    pub fn tileset(&self, id: u32) -> Option<&Tileset> {
        self.tilesets.iter().filter(|set| set.first_id <= id).max_by_key(|set| set.first_id)
    }

    /// The last entry of the legend that fits, or else a class or name such as `wall` or `start`.
    pub fn meaning(&mut self, thing: &Thing) -> Option<Symbol> {
        let tile = self.tileset(thing.id).map(|set| (set, thing.id - set.first_id));
        let of_tile = tile.and_then(|(set, id)| set.tiles.get(&id)).cloned().unwrap_or_default();
        let own = thing.object.iter().copied().fold(of_tile, Traits::overridden_by);
        let inherited = Traits::of(thing.layers.iter().copied());
        let name = thing.object.iter().rev().find_map(|object| object.get("name"));
        let layer_names = || thing.layers.iter().filter_map(|layer| layer.get("name"));
        let classes = || [&own.class, &inherited.class].into_iter().flatten();
        let is_within = |low: f64, high: f64, id: u32| (low..=high).contains(&id.into());
        let fits = |key: &Key| match key {
            Key::Layer(wanted) => layer_names().any(|name| name.eq_ignore_ascii_case(wanted)),
            Key::Class(wanted) => classes().any(|class| class.eq_ignore_ascii_case(wanted)),
            Key::Name(wanted) => name.is_some_and(|name| name.eq_ignore_ascii_case(wanted)),
            Key::Property(name, wanted) => {
                let value = own.properties.get(name).or(inherited.properties.get(name));
                value.is_some_and(|value| match wanted {
                    Some(wanted) => value == wanted,
                    None => !matches!(value.as_str(), "false" | "0"),
                })
            }
            &Key::Range(low, high) => thing.id > 0 && is_within(low, high, thing.id),
            Key::Tiles(wanted, low, high) => tile.is_some_and(|(set, id)| {
                wanted.as_ref().is_none_or(|wanted| set.name.eq_ignore_ascii_case(wanted))
                    && is_within(*low, *high, id)
            }),
            Key::Word(_) | Key::Colour(_) => false,
        };
        let fitting: Vec<usize> = (0..self.is_used.len())
            .filter(|&index| fits(&self.legend.entries[index].key))
            .collect();
        let by_legend = fitting.last().map(|&index| self.legend.entries[index].symbol);
        let meaning = by_legend
            .or_else(|| own.class.as_deref().into_iter().chain(name).find_map(named_meaning));

        fitting.iter().for_each(|&index| self.is_used[index] = true);
        self.has_obstacle |= meaning.is_some_and(|symbol| symbol.cell() != waybreaker::Cell::Floor);
        self.ids.extend(Some(thing.id).filter(|&id| id > 0));
        self.possible.extend(layer_names().map(|name| format!("layer:{name}")));
        self.possible.extend(classes().map(|class| format!("class:{class}")));
        self.possible.extend(name.map(|name| format!("name:{name}")));
        let properties = own.properties.keys().chain(inherited.properties.keys());
        self.possible.extend(properties.map(|name| format!("property:{name}")));
        meaning
    }

    /// Fails if nothing said which tiles block the way. Otherwise notes each entry that fit nothing.
    pub fn review(&self, notes: &mut Vec<String>) -> Result<(), ReadError> {
        let entries = self.legend.entries.iter().zip(&self.is_used);
        let is_for_bare_cells = |key: &Key| {
            matches!(key, Key::Word(word) if word.is_empty()) || *key == Key::Range(0.0, 0.0)
        };
        let unused =
            entries.filter(|(entry, is_used)| !**is_used && !is_for_bare_cells(&entry.key));
        let unused: Vec<_> = unused.map(|(entry, _)| quoted(&entry.spelling)).collect();
        if self.has_obstacle
            || !self.legend.is_empty() && (unused.is_empty() || unused.len() < self.is_used.len())
        {
            notes.extend(
                unused.iter().map(|key| format!("the legend's {key} fits nothing on this map")),
            );
            return Ok(());
        }
        const MOST_LISTED: usize = 40;
        let list = |mut items: Vec<String>| {
            if items.len() > MOST_LISTED {
                items.splice(MOST_LISTED.., ["…".to_owned()]);
            }
            items.join(", ")
        };
        let cause = if self.legend.is_empty() {
            "a Tiled map does not say which tiles block the way"
        } else {
            "nothing in the legend fits this map"
        };
        Err(ambiguous(format!(
            "{cause}; give a legend such as --legend='layer:NAME=wall' or --legend='ID=floor,other=wall'. \
             The map has {} and the tile ids {}",
            list(self.possible.iter().map(|key| quoted(key)).collect()),
            list(self.ids.iter().map(u32::to_string).collect()),
        )))
    }
}
