//! One map, with all that its file says about it.

use waybreaker::{Board, Cell, Map, Pos, Rules};

/// One map out of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its title, as the file gives it.
    pub title: Option<String>,
    /// The map and its marks.
    pub board: Board,
    /// The rules that the format brings, such as a judge's budget.
    pub rules: Rules,
    /// Where the map lies in the world, if that is known.
    pub frame: Option<Frame>,
    /// What the user should know of how it was read: a rounding, or a choice made for them.
    pub notes: Vec<String>,
}

impl From<Board> for Level {
    fn from(board: Board) -> Self {
        Self { title: None, board, rules: Rules::default(), frame: None, notes: Vec::new() }
    }
}

impl Level {
    /// Each unbroken run of floor along the border, by the reading order of their middles.
    pub fn openings(&self) -> Vec<Opening> {
        let map = &self.board.map;
        let is_open = |at: &Pos| matches!(map.cell(*at), Cell::Floor | Cell::Rock);
        let (bottom, right) = (map.rows() - 1, map.cols() - 1);
        let mut rim: Vec<Pos> = map.border().collect();
        if bottom > 0 && right > 0 {
            // Go round clockwise from a closed cell, so that no run is cut in two.
            rim.sort_by_key(|at| match at.row + at.col {
                along if at.row == 0 || at.col == right => along,
                back => 2 * (bottom + right) - back,
            });
            let first_closed = rim.iter().position(|at| !is_open(at));
            rim.rotate_left(first_closed.unwrap_or(0));
        }
        let runs = rim.split(|at| !is_open(at)).filter(|run| !run.is_empty());
        let opening = |run: &[Pos]| {
            let middle = run[run.len() / 2].min(run[(run.len() - 1) / 2]);
            Opening { middle, cells: run.len() }
        };
        let mut openings: Vec<_> = runs.map(opening).collect();
        openings.sort_by_key(|opening| opening.middle);
        openings
    }
}

/// A gap in a map's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The cell halfway along it.
    pub middle: Pos,
    /// How wide it is.
    pub cells: usize,
}

/// How cells lie in a world measured in metres, whose y axis points up the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The side of a cell.
    pub resolution: f64,
    /// The x and y of the map's bottom left corner.
    pub origin: [f64; 2],
    /// How far the map is turned about that corner, anticlockwise in radians.
    pub yaw: f64,
}

impl Frame {
    /// The frame of a map whose bottom left corner is the origin.
    pub const fn at_origin(resolution: f64) -> Self {
        Self { resolution, origin: [0.0; 2], yaw: 0.0 }
    }

    /// The x and y of a cell's centre.
    pub fn point(&self, map: &Map, at: Pos) -> [f64; 2] {
        let across = (f64::from(at.col) + 0.5) * self.resolution;
        let up = (f64::from(map.rows()) - f64::from(at.row) - 0.5) * self.resolution;
        let (sin, cos) = self.yaw.sin_cos();
        [self.origin[0] + across * cos - up * sin, self.origin[1] + across * sin + up * cos]
    }

    /// The cell that holds a point, if the map has one.
    pub fn cell(&self, map: &Map, [x, y]: [f64; 2]) -> Option<Pos> {
        let (x, y, (sin, cos)) = (x - self.origin[0], y - self.origin[1], self.yaw.sin_cos());
        // A point typed on a cell's edge must not slip into the cell before through rounding.
        let index = |metres: f64, cells: u32| {
            let index = (metres / self.resolution + 1e-9).floor();
            (0.0..f64::from(cells)).contains(&index).then_some(index as u32)
        };
        let (col, up) =
            (index(x * cos + y * sin, map.cols())?, index(y * cos - x * sin, map.rows())?);
        Some(Pos::new(map.rows() - 1 - up, col))
    }
}
