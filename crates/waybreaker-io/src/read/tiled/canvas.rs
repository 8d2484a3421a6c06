//! Laying tiles and objects on a board.
//!
//! Layers go down from the bottom up, so the topmost tile or object that has a meaning decides a
//! cell. Starts, goals and targets are added on top of whatever that leaves.

use std::collections::HashMap;

use waybreaker::{Board, Cell, Pos, Symbol};

use super::Layer;
use super::data::{ID_BITS, Patch};
use super::element::Element;
use super::meaning::{Interpreter, Thing, file_name};
use super::shape::{Point, Shape};
use crate::read::{Files, Legend, finish, limits, paint};
use crate::{Place, ReadError};

/// The most that has been laid on a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cover {
    Bare,
    Meaningless,
    Decided,
}

pub(super) struct Canvas {
    board: Board,
    covers: Vec<Cover>,
    marks: Vec<(Pos, Symbol, Place)>,
    /// Tiled's x and y of the top left cell.
    corner: [i64; 2],
    /// The width and height of a cell, in the pixels that objects are placed by.
    cell_size: Point,
    is_isometric: bool,
}

impl Canvas {
    pub fn new(
        map: &Element,
        layers: &[Layer],
        is_isometric: bool,
        notes: &mut Vec<String>,
    ) -> Result<Self, ReadError> {
        let patches = || layers.iter().flat_map(|layer| &layer.patches);
        limits::check_unpacked(
            patches().map(|patch| 4 * (patch.width * patch.height) as u64).sum(),
        )?;
        let (mut corner, mut size) = ([0, 0], [map.number("width")?, map.number("height")?]);
        if matches!(map.get("infinite"), Some("1" | "true")) {
            let least = |edge: fn(&Patch) -> i64| patches().map(edge).min().unwrap_or(0);
            let most = |edge: fn(&Patch) -> i64| patches().map(edge).max().unwrap_or(0);
            corner = [least(|patch| patch.x), least(|patch| patch.y)];
            let end = [
                most(|patch| patch.x + patch.width as i64),
                most(|patch| patch.y + patch.height as i64),
            ];
            size =
                [0, 1].map(|axis| usize::try_from(end[axis] - corner[axis]).unwrap_or(usize::MAX));
            notes.push(format!(
                "the map is infinite; cell 0,0 is the tile at x {}, y {}",
                corner[0], corner[1]
            ));
        }
        let board =
            paint::blank(size[1], size[0]).map_err(|error| ReadError::from(error).at(map.place))?;
        let side =
            |name| map.number::<std::num::NonZeroU32>(name).map(|side| f64::from(side.get()));
        let cell_size =
            [side(if is_isometric { "tileheight" } else { "tilewidth" })?, side("tileheight")?];
        let covers = vec![Cover::Bare; board.map.area()];
        Ok(Self { board, covers, marks: Vec::new(), corner, cell_size, is_isometric })
    }

    /// The cell at Tiled's x and y, if the map has one.
    fn cell(&self, x: i64, y: i64) -> Option<Pos> {
        let index = |at: i64, axis: usize| u32::try_from(at.checked_sub(self.corner[axis])?).ok();
        Some(Pos::new(index(y, 1)?, index(x, 0)?)).filter(|&at| self.board.map.contains(at))
    }

    fn cover(&mut self, at: Pos, cover: Cover) {
        let index = at.row as usize * self.board.map.cols() as usize + at.col as usize;
        self.covers[index] = cover.max(self.covers[index]);
    }

    fn lay(&mut self, at: Pos, symbol: Symbol, place: Place) -> Result<(), ReadError> {
        let (ground, marks): (_, &[Symbol]) = match symbol {
            Symbol::Start | Symbol::Goal | Symbol::Target => (None, &[symbol]),
            Symbol::StartOnTarget => (None, &[Symbol::Start, Symbol::Target]),
            Symbol::RockOnTarget => (Some(Symbol::Rock), &[Symbol::Target]),
            _ => (Some(symbol), &[]),
        };
        self.marks.extend(marks.iter().map(|&mark| (at, mark, place)));
        if let Some(ground) = ground {
            self.board.place(at, ground)?;
            self.cover(at, Cover::Decided);
        }
        Ok(())
    }

    pub fn paint_tiles(
        &mut self,
        layer: &Layer,
        patch: &Patch,
        interpreter: &mut Interpreter,
    ) -> Result<(), ReadError> {
        let (mut meanings, place) = (HashMap::new(), layer.element().place);
        for (index, id) in patch.ids()?.into_iter().enumerate().filter(|&(_, id)| id != 0) {
            let (x, y) =
                (patch.x + (index % patch.width) as i64, patch.y + (index / patch.width) as i64);
            let at = self
                .cell(x, y)
                .ok_or_else(|| layer.element().fault("this layer is larger than the map"))?;
            let thing = Thing { layers: &layer.path, id, object: &[] };
            let meaning = *meanings.entry(id).or_insert_with(|| interpreter.meaning(&thing));
            self.cover(at, if meaning.is_some() { Cover::Decided } else { Cover::Meaningless });
            meaning.map_or(Ok(()), |symbol| self.lay(at, symbol, place))?;
        }
        Ok(())
    }

    pub fn paint_object(
        &mut self,
        layer: &Layer,
        own: &Element,
        interpreter: &mut Interpreter,
        files: &dyn Files,
    ) -> Result<(), ReadError> {
        let template =
            own.get("template").map(|path| own.open(files, "template", path)).transpose()?;
        let object: Vec<_> =
            template.iter().flat_map(|template| template.all("object")).chain([own]).collect();
        let id = match (own.optional::<u32>("gid")?, &template) {
            (None, Some(template)) => template_tile(template, interpreter)?,
            (id, _) => id,
        };
        let id = id.map(|id| id & ID_BITS);
        let thing = Thing { layers: &layer.path, id: id.unwrap_or(0), object: &object };
        let Some(symbol) = interpreter.meaning(&thing) else { return Ok(()) };

        let usual = if self.is_isometric { "bottom" } else { "bottomleft" };
        let alignment = id.map(|id| {
            let given = interpreter.tileset(id).and_then(|set| set.object_alignment.as_deref());
            given.filter(|&name| name != "unspecified").unwrap_or(usual)
        });
        let shape = Shape::of(&object, layer.offset()?, alignment)?;
        // A walker or a rock is in one place, however large it is drawn.
        let is_one_cell =
            symbol.cell() == Cell::Rock || matches!(symbol, Symbol::Start | Symbol::StartOnTarget);
        let mut cells = if is_one_cell { Vec::new() } else { self.cells_within(&shape) };
        if cells.is_empty() {
            let [x, y] = self.tile_at(shape.centre());
            cells.extend(self.cell(x, y));
        }
        if cells.is_empty() && !matches!(symbol, Symbol::Floor(_) | Symbol::Wall | Symbol::Bedrock)
        {
            return Err(own.fault("this object is outside the map"));
        }
        cells.into_iter().try_for_each(|at| self.lay(at, symbol, own.place))
    }

    fn tile_at(&self, point: Point) -> [i64; 2] {
        [0, 1].map(|axis| (point[axis] / self.cell_size[axis]).floor() as i64)
    }

    /// The cells whose centres a shape covers.
    fn cells_within(&self, shape: &Shape) -> Vec<Pos> {
        let [least, most] = shape.bounds().map(|point| self.tile_at(point));
        let size = [self.board.map.cols(), self.board.map.rows()].map(i64::from);
        let span = |axis: usize| {
            least[axis].max(self.corner[axis])..=most[axis].min(self.corner[axis] + size[axis])
        };
        let centre = |x: i64, y: i64| {
            [(x as f64 + 0.5) * self.cell_size[0], (y as f64 + 0.5) * self.cell_size[1]]
        };
        let tiles = span(1).flat_map(|y| span(0).map(move |x| (x, y)));
        tiles
            .filter(|&(x, y)| shape.contains(centre(x, y)))
            .filter_map(|(x, y)| self.cell(x, y))
            .collect()
    }

    /// Decides the cells that nothing has, and adds the marks.
    pub fn finish(mut self, legend: &Legend, notes: &mut Vec<String>) -> Result<Board, ReadError> {
        let (bare, mut left) = (legend.word("").or(legend.number(0.0)), 0);
        for (at, cover) in self.board.map.positions().zip(self.covers) {
            match (cover, if cover == Cover::Bare { bare } else { legend.other }) {
                (Cover::Decided, _) => {}
                (_, Some(symbol)) => self.board.place(at, symbol)?,
                (_, None) => left += 1,
            }
        }
        if left > 0 {
            notes.push(format!("cells that nothing in the legend fits became floor: {left}"));
        }
        self.marks.sort_by_key(|&(at, ..)| at);
        for (at, symbol, place) in self.marks {
            finish::mark(&mut self.board, symbol, at).map_err(|error| error.at(place))?;
        }
        Ok(self.board)
    }
}

/// The map's own id for the tile of a template, which counts in a tileset of its own.
fn template_tile(template: &Element, interpreter: &Interpreter) -> Result<Option<u32>, ReadError> {
    let Some((set, object)) = template.all("tileset").zip(template.all("object")).next() else {
        return Ok(None);
    };
    let (first_id, name) = (set.number::<u32>("firstgid")?, set.get("source").map(file_name));
    let in_map = interpreter.tilesets.iter().find(|set| set.file_name.as_deref() == name);
    let moved = |id: u32| {
        in_map.map_or(0, |set| set.first_id.saturating_add((id & ID_BITS).saturating_sub(first_id)))
    };
    Ok(object.optional("gid")?.map(moved))
}
