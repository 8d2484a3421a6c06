//! Where the cells of a map fall on a sheet.

use std::collections::HashSet;

use waybreaker::{Map, Pos};

use super::{Icon, Sheet};
use crate::blocks::Blocks;
use crate::drawing::{Colour, Item, Mosaic, Outline, Point, colour, point};

/// A map's size and place in pixels.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The cells that share a tile of flat colour.
    pub blocks: Blocks,
    /// The side of a cell, which is less than 1 on a map that is scaled down.
    pub cell: f32,
    pub width: u32,
    height: u32,
    corner: Point,
}

impl Plan {
    const MOST_WIDTH: u32 = 1120;
    const MOST_HEIGHT: u32 = 1024;
    const LARGEST_CELL: u32 = 48;
    /// A long thin map is stretched to this, so as not to vanish.
    const LEAST_SIDE: u32 = 16;
    /// The smallest cell that holds an icon.
    const DETAILED_CELL: f32 = 10.0;
    /// The size of the icons on a map whose cells are too small to hold them.
    const LOOSE_ICON: f32 = 18.0;

    pub fn new(map: &Map) -> Self {
        let (rows, cols) = (map.rows(), map.cols());
        let block = cols.div_ceil(Self::MOST_WIDTH).max(rows.div_ceil(Self::MOST_HEIGHT));
        let blocks = Blocks::new(map, block, block);
        let tile = (Self::MOST_WIDTH / blocks.cols).min(Self::MOST_HEIGHT / blocks.rows);
        let tile = tile.min(Self::LARGEST_CELL);
        let [width, height] =
            [blocks.cols, blocks.rows].map(|tiles| (tiles * tile).max(Self::LEAST_SIDE));
        Self { blocks, cell: tile as f32 / block as f32, width, height, corner: Point::zero() }
    }

    /// Takes the map's room on a sheet, and draws an edge round it for floor to end at.
    pub fn placed(self, sheet: &mut Sheet) -> Self {
        let (width, height) = (self.width as f32, self.height as f32);
        let corner = sheet.room(width, height);
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        let edge = Outline::default().line(corners.map(|(x, y)| corner + point(x, y))).close();
        sheet.add([Item::Figure(edge.stroke(colour::RULE, 2.0))]);
        Self { corner, ..self }
    }

    /// Whether cells are large enough to be drawn as shapes.
    pub fn is_detailed(&self) -> bool {
        self.cell >= Self::DETAILED_CELL
    }

    /// The size of an icon.
    pub fn icon(&self) -> f32 {
        if self.is_detailed() { self.cell } else { Self::LOOSE_ICON }
    }

    pub fn centre(&self, at: Pos) -> Point {
        let Blocks { height, width, rows, cols, .. } = self.blocks;
        let x = (at.col as f32 + 0.5) * (self.width as f32 / (cols * width) as f32);
        let y = (at.row as f32 + 0.5) * (self.height as f32 / (rows * height) as f32);
        self.corner + point(x, y)
    }

    /// The top left corner of a block, or of one just past the last.
    pub fn block_corner(&self, block: Pos) -> Point {
        let x = (block.col * self.width) as f32 / self.blocks.cols as f32;
        let y = (block.row * self.height) as f32 / self.blocks.rows as f32;
        self.corner + point(x, y)
    }

    /// The part of a circle of so many cells round one that lies on the map.
    pub fn circle(&self, middle: Pos, radius: f32) -> Outline {
        const CORNERS: u32 = 180;
        let corner = |nth: u32| {
            let (sin, cos) = (std::f32::consts::TAU * nth as f32 / CORNERS as f32).sin_cos();
            self.centre(middle) + point(cos * radius * self.cell, sin * radius * self.cell)
        };
        let is_off = |&at: &Point| {
            let Point { x, y } = at - self.corner;
            !(0.0..=self.width as f32).contains(&x) || !(0.0..=self.height as f32).contains(&y)
        };
        let corners: Vec<_> = (0..=CORNERS).map(corner).collect();
        let arcs = corners.split(is_off).filter(|arc| arc.len() > 1);
        arcs.fold(Outline::default(), |line, arc| line.line(arc.iter().copied()))
    }

    /// A flat colour for each block.
    pub fn mosaic(&self, colour: impl FnMut(Pos) -> Colour) -> Item {
        let Self { corner, width, height, blocks, .. } = *self;
        let tiles = blocks.all().map(colour).collect();
        Item::Mosaic(Mosaic { corner, width, height, cols: blocks.cols, tiles })
    }

    /// An icon on each of some cells, less those that would hide under one another.
    pub fn stamps(&self, icon: Icon, cells: impl IntoIterator<Item = Pos>) -> Item {
        self.tinted_stamps(icon, None, cells)
    }

    /// The same, in the colour of a name.
    pub fn tinted_stamps(
        &self,
        icon: Icon,
        tint: Option<Colour>,
        cells: impl IntoIterator<Item = Pos>,
    ) -> Item {
        let mut points: Vec<Point> = cells.into_iter().map(|at| self.centre(at)).collect();
        let mut size = self.icon();
        if !self.is_detailed() {
            // A crowd of full-size icons would hide the map and the route.
            size *= if points.len() > 24 { 0.6 } else { 1.0 };
            let mut taken = HashSet::new();
            points.retain(|at| taken.insert([at.x, at.y].map(|along| (along / size) as u32)));
        }
        Item::Stamps(icon.figures(size, tint), points)
    }

    /// Says so on the sheet if a pixel is more than one cell.
    pub fn note_scale(&self, map: &Map, sheet: &mut Sheet) {
        if self.blocks.is_scaled() {
            sheet.note(&format!("Scaled down from {}×{} cells.", map.rows(), map.cols()));
        }
    }
}
