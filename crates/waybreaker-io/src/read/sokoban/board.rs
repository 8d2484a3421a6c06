//! One Sokoban board, from its lines.

use waybreaker::{Board, Cell, Direction, Map, Pos, Symbol};

use crate::read::source::{Source, is_blank};
use crate::read::{limits, paint, quoted, titled};
use crate::{Level, ReadError};

/// A line of a board: one row, or several parted by `|`.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// The file's own text from there on. In XML, `text` is a copy.
    pub origin: &'a str,
}

pub(super) fn symbol(letter: char) -> Option<Symbol> {
    Some(match letter {
        '#' => Symbol::Bedrock,
        ' ' | '-' | '_' | '\u{A0}' => Symbol::FLOOR,
        '@' | 'p' => Symbol::Start,
        '+' | 'P' => Symbol::StartOnTarget,
        '$' | 'b' => Symbol::Rock,
        '*' | 'B' => Symbol::RockOnTarget,
        '.' => Symbol::Target,
        _ => return None,
    })
}

/// Builds the boards of one file, which share a limit on cells.
pub(super) struct Boards<'a> {
    source: &'a Source<'a>,
    cells: u64,
}

/// A cell, or the end of a row.
type Item = Option<Symbol>;

impl<'a> Boards<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, cells: 0 }
    }

    /// The level that begins at `origin` in the file.
    pub fn level(
        &mut self,
        origin: &str,
        lines: &[Line],
        title: Option<&str>,
    ) -> Result<Level, ReadError> {
        let source = self.source;
        let located = |error: ReadError| match error.place {
            Some(_) => error,
            None => source.locate(origin, error),
        };
        let level = self.build(lines).map_err(|error| titled(located(error), title))?;
        Ok(Level { title: title.map(str::to_owned), ..level })
    }

    fn build(&mut self, lines: &[Line]) -> Result<Level, ReadError> {
        let (indent, mut items) = (shared_indent(lines), Vec::new());
        for line in lines {
            self.expand(line, indent, &mut items)?;
        }
        let mut rows: Vec<_> = items.split(Option::is_none).map(without_trailing_floor).collect();
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        let cols = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        self.take_room(rows.len() as u64 * cols as u64)?;
        let mut board = paint::blank(rows.len(), cols)?;
        for (index, row) in rows.iter().enumerate() {
            let cell = |col| row.get(col).copied().unwrap_or(Some(Symbol::FLOOR));
            paint::row(&mut board, index, cell).expect("every cell has a symbol");
        }
        match (board.starts.len(), board.targets.len()) {
            (1, 1..) => {}
            (1, 0) => {
                return Err(ReadError::malformed(
                    "expected a target (`.`), but the board has none",
                ));
            }
            (players, _) => {
                return Err(ReadError::malformed(format!(
                    "expected one player (`@` or `+`), but the board has {players}"
                )));
            }
        }
        let is_enclosed = fill_outside(&mut board);
        let mut level = Level::from(board);
        if !is_enclosed {
            level
                .notes
                .push("the walls do not enclose the player, so the board's edge does".into());
        }
        Ok(level)
    }

    /// Counts cells against the limit, whether or not their board turns out to be valid.
    fn take_room(&mut self, cells: u64) -> Result<(), ReadError> {
        let total = self.cells.saturating_add(cells);
        limits::check(total, limits::SOKOBAN_CELLS, "cells in a Sokoban file")?;
        self.cells = total;
        Ok(())
    }

    /// Appends a line's cells, with run lengths such as `3#` and `2(#-)` written out.
    fn expand(
        &mut self,
        line: &Line,
        indent: usize,
        items: &mut Vec<Item>,
    ) -> Result<(), ReadError> {
        let source = self.source;
        let at = |offset: usize| line.origin.get(offset..).unwrap_or(line.origin);
        let text = line.text.trim_end_matches(is_blank);
        // For each open bracket, where its items begin and how often they repeat.
        let mut groups = Vec::new();
        let mut count: Option<usize> = None;
        for (offset, letter) in text.char_indices().skip_while(|&(offset, _)| offset < indent) {
            let locate = |error| source.locate(at(offset), error);
            if let Some(digit) = letter.to_digit(10) {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
                continue;
            }
            let run = (items.len(), count.take().unwrap_or(1));
            let (first, times) = match (letter, symbol(letter)) {
                ('(', _) => {
                    groups.push(run);
                    limits::check_nesting(groups.len()).map_err(locate)?;
                    continue;
                }
                (')', _) => groups
                    .pop()
                    .ok_or_else(|| self.source.fault(at(offset), "this `)` closes nothing"))?,
                ('|', item) | (_, item @ Some(_)) => {
                    items.push(item);
                    run
                }
                _ => {
                    let found = quoted(letter.encode_utf8(&mut [0; 4]));
                    let message = format!(
                        "expected one of # @ + $ * . or floor (space, - or _), found {found}"
                    );
                    return Err(self.source.fault(at(offset), message));
                }
            };
            if times != 1 {
                self.repeat(items, first, times).map_err(locate)?;
            }
        }
        if count.is_some() || !groups.is_empty() {
            return Err(self
                .source
                .fault(at(text.len()), "expected the rest of a run, but the line ends"));
        }
        if !text.ends_with('|') {
            items.push(None);
        }
        Ok(())
    }

    /// Makes the items from `first` on appear so many times.
    fn repeat(
        &mut self,
        items: &mut Vec<Item>,
        first: usize,
        times: usize,
    ) -> Result<(), ReadError> {
        let run = items.len() - first;
        let end = run.saturating_mul(times).saturating_add(first);
        // A few bytes of runs should not cost more than the longest row would.
        limits::check(end as u64, Map::MAX_SIDE as u64, "cells in a run-length board")?;
        self.take_room(end.saturating_sub(items.len()) as u64)?;
        while items.len() < end {
            items.extend_from_within(first..first + run);
        }
        items.truncate(end);
        Ok(())
    }
}

/// How many bytes of white space begin every line alike.
fn shared_indent(lines: &[Line]) -> usize {
    let mut texts = lines.iter().map(|line| line.text).filter(|text| !text.trim().is_empty());
    let Some(first) = texts.next() else { return 0 };
    let mut indent = &first[..first.len() - first.trim_start_matches(is_blank).len()];
    for text in texts {
        let shared = indent.chars().zip(text.chars()).take_while(|(a, b)| a == b);
        indent = &indent[..shared.map(|(letter, _)| letter.len_utf8()).sum()];
    }
    indent.len()
}

fn without_trailing_floor(row: &[Item]) -> &[Item] {
    &row[..row.iter().rposition(|&item| item != Some(Symbol::FLOOR)).map_or(0, |last| last + 1)]
}

/// Makes bedrock of the bare floor outside the walls. Returns whether the walls enclose the player.
fn fill_outside(board: &mut Board) -> bool {
    let map = &mut board.map;
    let cols = map.cols() as usize;
    let index = |at: Pos| at.row as usize * cols + at.col as usize;
    let mut seen = vec![false; map.area()];
    let mut flood = |map: &Map, seeds: &mut dyn Iterator<Item = Pos>| {
        let mut is_new = |at: &Pos| {
            map.cell(*at) != Cell::Bedrock && !std::mem::replace(&mut seen[index(*at)], true)
        };
        let mut reached: Vec<Pos> = seeds.filter(&mut is_new).collect();
        let mut next = 0;
        while let Some(&at) = reached.get(next) {
            reached.extend(
                Direction::STRAIGHT.map(|way| at.step(way)).into_iter().filter(&mut is_new),
            );
            next += 1;
        }
        reached
    };
    if map.border().all(|at| map.cell(at) == Cell::Bedrock) {
        return true;
    }
    let inside = flood(map, &mut board.starts.iter().copied());
    for at in flood(map, &mut map.border()) {
        if map.cell(at) == Cell::Floor && board.targets.binary_search(&at).is_err() {
            map.set(at, Cell::Bedrock).expect("the cell is on the map");
        }
    }
    !inside.iter().any(|&at| map.is_border(at))
}
