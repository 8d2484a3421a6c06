//! A map with its starts and goals marked on it, and the symbols that draw one.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Cell, Goal, Map, MapError, Marks, Pos, Query, QueryError, Tile, TileKind, Weight};

/// What one character of a text map stands for. It parses and prints as a legend spells it, as in
/// `wall` or `ice+goal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symbol {
    /// `.`, or `1` to `9`: floor with this entry cost.
    Floor(Weight),
    /// `#`
    Wall,
    /// `X`
    Bedrock,
    /// `S`
    Start,
    /// `G`
    Goal,
    /// `O`
    Rock,
    /// `T`
    Target,
    /// `*`
    RockOnTarget,
    /// `@`
    StartOnTarget,
    /// Anything else, which only a legend can give a character. [`Symbol::of`] makes one.
    Tile(Tile, Marks),
}

impl Symbol {
    /// Floor that costs 1 to enter.
    pub const FLOOR: Self = Self::Floor(Weight::ONE);

    /// Those that are drawn as something other than a digit.
    const LETTERED: [Self; 9] = [
        Self::FLOOR,
        Self::Wall,
        Self::Bedrock,
        Self::Start,
        Self::Goal,
        Self::Rock,
        Self::Target,
        Self::RockOnTarget,
        Self::StartOnTarget,
    ];

    /// The symbol that a character draws.
    pub fn from_char(letter: char) -> Option<Self> {
        match letter.to_digit(10) {
            Some(digit) => Weight::new(digit.into()).ok().map(Self::Floor),
            None => Self::LETTERED.into_iter().find(|symbol| symbol.to_char() == Some(letter)),
        }
    }

    /// The character that draws this symbol. A tile has none, nor has an entry cost other than 1 to 9.
    #[inline]
    pub fn to_char(self) -> Option<char> {
        match self {
            Self::FLOOR => Some('.'),
            Self::Floor(cost) => {
                let digit = cost.to_f64() as u32;
                char::from_digit(digit, 10).filter(|_| f64::from(digit) == cost.to_f64())
            }
            Self::Wall => Some('#'),
            Self::Bedrock => Some('X'),
            Self::Start => Some('S'),
            Self::Goal => Some('G'),
            Self::Rock => Some('O'),
            Self::Target => Some('T'),
            Self::RockOnTarget => Some('*'),
            Self::StartOnTarget => Some('@'),
            Self::Tile(..) => None,
        }
    }

    /// The cell under the symbol.
    pub const fn cell(self) -> Cell {
        match self {
            Self::Tile(tile, _) => tile.cell(),
            Self::Wall => Cell::Wall,
            Self::Bedrock => Cell::Bedrock,
            Self::Rock | Self::RockOnTarget => Cell::Rock,
            Self::Floor(_) | Self::Start | Self::Goal | Self::Target | Self::StartOnTarget => {
                Cell::Floor
            }
        }
    }
}

/// A map and the marks drawn on it.
///
/// It parses from a drawing in [`Symbol`]s, with rows parted by white space or `/`, and prints as
/// one. That is meant for maps in source code; the `waybreaker-io` crate reads files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The cells.
    pub map: Map,
    /// Where a route may start.
    pub starts: Vec<Pos>,
    /// Cells to reach.
    pub goals: Vec<Pos>,
    /// Cells to put rocks on.
    pub targets: Vec<Pos>,
    /// Whether the goal is any exit. If so, `goals` and `targets` play no part.
    pub to_exit: bool,
}

impl Board {
    /// A map with no marks on it.
    pub fn new(map: Map) -> Self {
        Self { map, starts: Vec::new(), goals: Vec::new(), targets: Vec::new(), to_exit: false }
    }

    /// A drawing in which some characters have meanings of their own.
    ///
    /// ```
    /// use waybreaker::{Board, solve};
    ///
    /// let board = Board::drawn("S~~~G", &[('~', "ice".parse()?)])?;
    /// let outcome = solve(&board.map, &board.query()?)?;
    /// assert_eq!(outcome.route().map(ToString::to_string).as_deref(), Some("r"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in length, or a character has no meaning.
    pub fn drawn(drawing: &str, legend: &[(char, Symbol)]) -> Result<Self, BoardError> {
        let rows =
            || drawing.split(|c: char| c == '/' || c.is_whitespace()).filter(|row| !row.is_empty());
        let expected = rows().next().map_or(0, |row| row.chars().count());
        let mut board = Self::new(Map::new(rows().count(), expected)?);
        for (row, letters) in (0..).zip(rows()) {
            let found = letters.chars().count();
            if found != expected {
                return Err(BoardError::Ragged { row, found, expected });
            }
            for (col, letter) in (0..).zip(letters.chars()) {
                let at = Pos::new(row, col);
                let given = legend.iter().find(|entry| entry.0 == letter).map(|entry| entry.1);
                let symbol = given.or_else(|| Symbol::from_char(letter));
                board.place(at, symbol.ok_or(BoardError::UnknownSymbol { at, letter })?)?;
            }
        }
        Ok(board)
    }

    /// Draws a symbol on a cell that has no mark yet.
    ///
    /// # Errors
    /// If the position is outside the map, or a tile makes no sense.
    #[inline]
    pub fn place(&mut self, at: Pos, symbol: Symbol) -> Result<(), MapError> {
        self.map.set(at, symbol.cell())?;
        match symbol {
            Symbol::Floor(weight) => self.map.set_entry_cost(at, weight)?,
            Symbol::Start => self.starts.push(at),
            Symbol::Goal => self.goals.push(at),
            Symbol::Target | Symbol::RockOnTarget => self.targets.push(at),
            Symbol::StartOnTarget => {
                self.starts.push(at);
                self.targets.push(at);
            }
            Symbol::Tile(tile, Marks { start, goal, target }) => {
                self.map.set_tile(at, tile)?;
                self.starts.extend(start.then_some(at));
                self.goals.extend(goal.then_some(at));
                self.targets.extend(target.then_some(at));
            }
            Symbol::Wall | Symbol::Bedrock | Symbol::Rock => {}
        }
        Ok(())
    }

    /// The symbol of every cell, in reading order. Where no plain symbol says all that is true of
    /// a [plain](Tile::is_plain) cell, as with a goal on a wall, the mark shows.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.exact_symbols().map(|symbol| match symbol {
            Symbol::Tile(tile, marks) if tile.is_plain() => match (tile.cell(), marks.target) {
                (_, true) if marks.start => Symbol::StartOnTarget,
                (_, false) if marks.start => Symbol::Start,
                (Cell::Rock, true) => Symbol::RockOnTarget,
                (_, true) => Symbol::Target,
                _ if marks.goal => Symbol::Goal,
                _ => Symbol::Rock,
            },
            _ => symbol,
        })
    }

    /// The symbol that says all that is true of each cell, in reading order.
    pub fn exact_symbols(&self) -> impl Iterator<Item = Symbol> {
        let mut marks = [&self.starts, &self.goals, &self.targets]
            .map(|cells| cells.iter().collect::<BTreeSet<_>>().into_iter().peekable());
        let has_tiles = self.map.has_tiles();
        self.map.positions().map(move |at| {
            let [start, goal, target] = marks.each_mut().map(|cells| {
                // A mark outside the map is passed over.
                while cells.next_if(|&&mark| mark < at).is_some() {}
                cells.peek() == Some(&&at)
            });
            // Nearly every cell of a large map is bare, and needs no tile made of it.
            let is_bare = !(has_tiles || start || goal || target);
            match self.map.cell(at) {
                Cell::Floor if is_bare => Symbol::Floor(self.map.entry_cost(at)),
                Cell::Wall if is_bare => Symbol::Wall,
                Cell::Bedrock if is_bare => Symbol::Bedrock,
                _ => {
                    let tile = self.map.tile(at);
                    let tile = Tile { target: tile.target.filter(|_| target), ..tile };
                    Symbol::of(tile, Marks { start, goal, target })
                }
            }
        })
    }

    /// The goal that the marks set or, with no marks, taking the map's items.
    ///
    /// # Errors
    /// If they set none, or both goals and targets.
    pub fn goal(&self) -> Result<Goal, QueryError> {
        match (self.goals.is_empty(), self.targets.is_empty()) {
            _ if self.to_exit => Ok(Goal::Exit),
            (false, true) => Ok(Goal::Cells(self.goals.clone())),
            (true, false) => Ok(Goal::Targets(self.targets.clone())),
            (true, true) if self.map.has(TileKind::Item) => Ok(Goal::Items),
            (true, true) => Err(QueryError::NoGoal),
            (false, false) => Err(QueryError::MixedGoals),
        }
    }

    /// The query that the marks ask, under the default rules.
    ///
    /// # Errors
    /// As [`goal`](Self::goal).
    pub fn query(&self) -> Result<Query, QueryError> {
        Ok(Query::from_any(self.starts.clone(), self.goal()?))
    }
}

/// A drawing that is not a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BoardError {
    #[error("{letter:?} at {at} is not a symbol")]
    UnknownSymbol { at: Pos, letter: char },
    #[error("row {row} has {found} cells, but row 0 has {expected}")]
    Ragged { row: u32, found: usize, expected: usize },
    #[error(transparent)]
    Size(#[from] MapError),
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(drawing: &str) -> Result<Self, BoardError> {
        Self::drawn(drawing, &[])
    }
}

impl fmt::Display for Board {
    /// Writes a line for each row, with `~` for a tile or an entry cost that has no digit.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.map.positions().zip(self.symbols()).try_for_each(|(at, symbol)| {
            f.write_char(symbol.to_char().unwrap_or('~'))?;
            if at.col + 1 == self.map.cols() { f.write_char('\n') } else { Ok(()) }
        })
    }
}
