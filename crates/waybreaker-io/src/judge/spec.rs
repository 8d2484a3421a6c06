//! The problems, as a table.

use waybreaker::Symbol;

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Problem {
    Boj8960,
    Boj14442,
    Lc1926,
    Boj2206,
    Boj1261,
    Boj2665,
    Boj2178,
    Lc1293,
    Lc2290,
    Lc1091,
    Lc1263,
    Cses1193,
}

/// The kind of route that a problem asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quest {
    /// The shortest walk from corner to corner.
    Walk,
    /// The shortest walk between two marked cells.
    WalkMarked,
    /// The fewest steps from corner to corner on eight moves. Either corner may be a wall.
    WalkDiagonally,
    /// The shortest walk to the border.
    Exit,
    /// The shortest route from corner to corner that breaks at most one wall.
    BreakOne,
    /// The same, with a budget that the input gives.
    BreakSome,
    /// The fewest breaks from corner to corner.
    BreakFewest,
    /// The fewest pushes to reach a marked cell.
    PushAside,
    /// The fewest pushes to put the rock on its target.
    PushToTarget,
}

impl Quest {
    /// Whether the route runs from the top left corner to the bottom right one.
    pub const fn joins_corners(self) -> bool {
        !matches!(self, Self::WalkMarked | Self::Exit | Self::PushAside | Self::PushToTarget)
    }
}

/// What a judge promises of its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The fewest rows, and the fewest columns.
    pub min_side: u32,
    /// The most rows, and the most columns.
    pub max_side: u32,
    /// The fewest cells.
    pub min_cells: u32,
    /// The most cells.
    pub max_cells: u32,
    /// Whether rows and columns are equal.
    pub square: bool,
    /// The largest budget, or 0 if the input gives none. The smallest is 1.
    pub max_budget: u32,
    /// Whether the budget is also at most the number of cells.
    pub budget_within_cells: bool,
    /// The number of rocks.
    pub rocks: usize,
    /// Whether there is always a route.
    pub always_solvable: bool,
}

const fn sides(min_side: u32, max_side: u32) -> Bounds {
    Bounds {
        min_side,
        max_side,
        min_cells: 1,
        max_cells: max_side.saturating_mul(max_side),
        square: false,
        max_budget: 0,
        budget_within_cells: false,
        rocks: 0,
        always_solvable: false,
    }
}

pub(super) struct Spec {
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub quest: Quest,
    pub layout: Layout,
    pub alphabet: Alphabet,
    pub printed: Printed,
    pub bounds: Bounds,
}

#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// A line of numbers, then a line for each row. If `counted`, the number of cases comes first.
    Lines { header: &'static [Number], spaced: bool, counted: bool },
    /// LeetCode's JSON arguments, the grid first.
    Json { arguments: &'static [(&'static str, Argument)], quoted: bool },
}

/// A number in a header.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Rows,
    Cols,
    Side,
    Budget,
}

#[derive(Clone, Copy)]
pub(super) enum Argument {
    Grid,
    Budget,
    Entrance,
}

#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    pub floor: u8,
    pub wall: u8,
    pub marks: &'static [Mark],
}

pub(super) struct Mark {
    pub letter: u8,
    pub symbol: Symbol,
    /// What the statement calls it.
    pub name: &'static str,
    /// Whether a map has exactly one.
    pub single: bool,
}

/// What is printed of a route.
#[derive(Clone, Copy)]
pub(super) enum Printed {
    Steps,
    /// Both ends count.
    Cells,
    Breaks,
    Pushes,
    /// `YES`, the steps and the moves.
    Moves,
}

const fn lines(header: &'static [Number]) -> Layout {
    Layout::Lines { header, spaced: false, counted: false }
}

const fn one(letter: u8, symbol: Symbol, name: &'static str) -> Mark {
    Mark { letter, symbol, name, single: true }
}

const ROWS_COLS: &[Number] = &[Number::Rows, Number::Cols];
const GRID: (&str, Argument) = ("grid", Argument::Grid);
const ONE_IS_WALL: Alphabet = Alphabet { floor: b'0', wall: b'1', marks: &[] };
const ZERO_IS_WALL: Alphabet = Alphabet { floor: b'1', wall: b'0', marks: &[] };

impl Problem {
    /// Every problem.
    pub const ALL: &[Self] = &[
        Self::Boj8960,
        Self::Boj14442,
        Self::Lc1926,
        Self::Boj2206,
        Self::Boj1261,
        Self::Boj2665,
        Self::Boj2178,
        Self::Lc1293,
        Self::Lc2290,
        Self::Lc1091,
        Self::Lc1263,
        Self::Cses1193,
    ];

    pub(super) const fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }
}

/// In the order of [`Problem`]'s variants.
static SPECS: [Spec; Problem::ALL.len()] = [
    Spec {
        name: "boj-8960",
        title: "PushPush",
        summary: "fewest pushes to reach the treasure",
        quest: Quest::PushAside,
        layout: Layout::Lines { header: ROWS_COLS, spaced: true, counted: true },
        alphabet: Alphabet {
            marks: &[
                one(b'2', Symbol::Start, "entrance"),
                one(b'3', Symbol::Goal, "treasure"),
                Mark { letter: b'4', symbol: Symbol::Rock, name: "rock", single: false },
            ],
            ..ONE_IS_WALL
        },
        printed: Printed::Pushes,
        bounds: Bounds { rocks: 2, ..sides(2, 50) },
    },
    Spec {
        name: "boj-14442",
        title: "Break Walls and Move 2",
        summary: "fewest cells from corner to corner, breaking at most K walls",
        quest: Quest::BreakSome,
        layout: lines(&[Number::Rows, Number::Cols, Number::Budget]),
        alphabet: ONE_IS_WALL,
        printed: Printed::Cells,
        bounds: Bounds { max_budget: 10, ..sides(1, 1000) },
    },
    Spec {
        name: "lc-1926",
        title: "Nearest Exit from Entrance in Maze",
        summary: "fewest steps to a border cell that is not the entrance",
        quest: Quest::Exit,
        layout: Layout::Json {
            arguments: &[("maze", Argument::Grid), ("entrance", Argument::Entrance)],
            quoted: true,
        },
        alphabet: Alphabet { floor: b'.', wall: b'+', marks: &[] },
        printed: Printed::Steps,
        bounds: sides(1, 100),
    },
    Spec {
        name: "boj-2206",
        title: "Break Walls and Move",
        summary: "fewest cells from corner to corner, breaking at most one wall",
        quest: Quest::BreakOne,
        layout: lines(ROWS_COLS),
        alphabet: ONE_IS_WALL,
        printed: Printed::Cells,
        bounds: sides(1, 1000),
    },
    Spec {
        name: "boj-1261",
        title: "Algospot",
        summary: "fewest walls to break from corner to corner; columns come first",
        quest: Quest::BreakFewest,
        layout: lines(&[Number::Cols, Number::Rows]),
        alphabet: ONE_IS_WALL,
        printed: Printed::Breaks,
        bounds: sides(1, 100),
    },
    Spec {
        name: "boj-2665",
        title: "Making a Maze",
        summary: "fewest walls to break from corner to corner; 0 is a wall",
        quest: Quest::BreakFewest,
        layout: lines(&[Number::Side]),
        alphabet: ZERO_IS_WALL,
        printed: Printed::Breaks,
        bounds: Bounds { square: true, ..sides(1, 50) },
    },
    Spec {
        name: "boj-2178",
        title: "Maze Search",
        summary: "fewest cells from corner to corner; 0 is a wall",
        quest: Quest::Walk,
        layout: lines(ROWS_COLS),
        alphabet: ZERO_IS_WALL,
        printed: Printed::Cells,
        bounds: Bounds { always_solvable: true, ..sides(2, 100) },
    },
    Spec {
        name: "lc-1293",
        title: "Shortest Path in a Grid with Obstacles Elimination",
        summary: "fewest steps from corner to corner, breaking at most k walls",
        quest: Quest::BreakSome,
        layout: Layout::Json { arguments: &[GRID, ("k", Argument::Budget)], quoted: false },
        alphabet: ONE_IS_WALL,
        printed: Printed::Steps,
        bounds: Bounds { max_budget: 1600, budget_within_cells: true, ..sides(1, 40) },
    },
    Spec {
        name: "lc-2290",
        title: "Minimum Obstacle Removal to Reach Corner",
        summary: "fewest walls to break from corner to corner",
        quest: Quest::BreakFewest,
        layout: Layout::Json { arguments: &[GRID], quoted: false },
        alphabet: ONE_IS_WALL,
        printed: Printed::Breaks,
        bounds: Bounds { min_cells: 2, max_cells: 100_000, ..sides(1, 100_000) },
    },
    Spec {
        name: "lc-1091",
        title: "Shortest Path in Binary Matrix",
        summary: "fewest cells from corner to corner on eight moves",
        quest: Quest::WalkDiagonally,
        layout: Layout::Json { arguments: &[GRID], quoted: false },
        alphabet: ONE_IS_WALL,
        printed: Printed::Cells,
        bounds: Bounds { square: true, ..sides(1, 100) },
    },
    Spec {
        name: "lc-1263",
        title: "Minimum Moves to Move a Box to Their Target Location",
        summary: "fewest pushes to put the box on the target",
        quest: Quest::PushToTarget,
        layout: Layout::Json { arguments: &[GRID], quoted: true },
        alphabet: Alphabet {
            floor: b'.',
            wall: b'#',
            marks: &[
                one(b'S', Symbol::Start, "player"),
                one(b'B', Symbol::Rock, "box"),
                one(b'T', Symbol::Target, "target"),
            ],
        },
        printed: Printed::Pushes,
        bounds: Bounds { rocks: 1, ..sides(1, 20) },
    },
    Spec {
        name: "cses-1193",
        title: "Labyrinth",
        summary: "a shortest route from A to B, as moves",
        quest: Quest::WalkMarked,
        layout: lines(ROWS_COLS),
        alphabet: Alphabet {
            floor: b'.',
            wall: b'#',
            marks: &[one(b'A', Symbol::Start, "start"), one(b'B', Symbol::Goal, "end")],
        },
        printed: Printed::Moves,
        bounds: sides(1, 1000),
    },
];
