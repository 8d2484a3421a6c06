//! Telling the rows of Sokoban boards from the notes around them.

use std::ops::Range;

use waybreaker::{Map, Symbol};

use super::board::{is_spelled_out, symbol};
use crate::error::unsupported;
use crate::text::source::{Source, end_of, trim};
use crate::{ReadError, limits};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Part of a board.
    Row,
    /// Walled at both ends but with a foreign symbol. Beside a row, it is a row with a mistake.
    Spoilt,
    /// Board symbols with no wall. It is a row only between two others.
    Wallless,
    Note,
}

fn kind(line: &str) -> Kind {
    let line = trim(line);
    let cells = line.trim_matches(|letter| symbol(letter) == Some(Symbol::FLOOR) || letter == '|');
    let is_clean = is_spelled_out(line)
        || line.chars().all(|letter| symbol(letter).is_some() || is_coding(letter));
    // `#50` and `#50 (3)` are titles: a count must have something after it to repeat.
    let ends_in_count =
        cells.trim_end_matches(')').ends_with(|letter: char| letter.is_ascii_digit())
            && !line.ends_with(['-', '_', '|']);
    if line.is_empty() {
        Kind::Note
    } else if is_clean && !ends_in_count {
        if line.contains('#') || is_between_placed_boxes(line) { Kind::Row } else { Kind::Wallless }
    } else if cells.starts_with('#') && cells.ends_with('#') {
        Kind::Spoilt
    } else {
        Kind::Note
    }
}

fn is_coding(letter: char) -> bool {
    letter.is_ascii_digit() || "|()\t".contains(letter)
}

/// Whether a line's first and last cells are boxes on targets, which may stand in for walls.
fn is_between_placed_boxes(line: &str) -> bool {
    let cells = line.trim_matches(|it| symbol(it) == Some(Symbol::FLOOR) || is_coding(it));
    // `B` and `12B` are titles, in a pack that letters its levels.
    let is_title = line.trim_start_matches(|it: char| it.is_ascii_digit()) == "B";
    !is_title && cells.starts_with(['*', 'B']) && cells.ends_with(['*', 'B'])
}

/// Whether text has a Sokoban board in it: rows with a player, and with something that a text map
/// can't have.
pub(crate) fn is_in(source: &Source) -> bool {
    let bytes = source.text.as_bytes();
    if memchr::memchr3(b'$', b'*', b'b', bytes).or_else(|| memchr::memchr(b'B', bytes)).is_none() {
        return false;
    }
    let has_our_marks = memchr::memchr2(b'S', b'G', bytes).is_some();
    let (mut has_player, mut has_box, mut is_foreign) = (false, false, false);
    source.lines().take(4 * Map::MAX_SIDE).map(trim).filter(|line| kind(line) == Kind::Row).any(
        |row| {
            has_player |= row.contains(['@', '+', 'p', 'P']);
            has_box |= row.contains(['$', '*', 'b', 'B']);
            is_foreign |= row.contains(['$', 'b', 'B', '+', '-', '_'])
                || row.contains(' ') && row.contains("##");
            is_foreign && has_box && (has_player || row.contains('$') && !has_our_marks)
        },
    )
}

/// Where in the text each board is, from its first line to the end of its last.
pub(super) fn board_spans(source: &Source) -> Result<Vec<Range<usize>>, ReadError> {
    let (mut spans, mut run) = (Vec::new(), Run::default());
    for line in source.lines().chain([end_of(source.text)]) {
        let kind = kind(line);
        if matches!(kind, Kind::Note | Kind::Spoilt) {
            refuse_variant(source, line)?;
        }
        if kind == Kind::Note {
            spans.extend(std::mem::take(&mut run).board());
            limits::check_levels(spans.len())?;
        } else {
            run.add(source.offset(line), line, kind);
            limits::check_rows(run.height)
                .map_err(|error| source.locate(&source.text[run.span.clone()], error))?;
        }
    }
    Ok(spans)
}

/// Lines with no note among them.
#[derive(Default)]
struct Run {
    /// From the first that has a wall to the last that has, with the number of those lines.
    span: Range<usize>,
    height: usize,
    /// Lines since then, and whether they show a player or a box.
    trailing: (usize, bool),
    has_row: bool,
    has_spoilt: bool,
    /// Whether a row has a player, a box or a target.
    is_played: bool,
    /// Whether any line of the span shows a player or a box.
    has_piece: bool,
}

impl Run {
    fn add(&mut self, offset: usize, line: &str, kind: Kind) {
        let has_piece = memchr::memchr2(b'@', b'$', line.as_bytes()).is_some();
        let (mut lines, mut shows_piece) = std::mem::take(&mut self.trailing);
        if kind == Kind::Wallless {
            self.trailing = (lines + 1, shows_piece || has_piece);
            return;
        } else if self.height == 0 {
            (self.span.start, lines, shows_piece) = (offset, 0, false);
        }
        (self.span.end, self.height) = (offset + line.len(), self.height + lines + 1);
        self.has_piece |= shows_piece || has_piece;
        self.has_row |= kind == Kind::Row;
        self.has_spoilt |= kind == Kind::Spoilt;
        self.is_played = self.is_played
            || kind == Kind::Row && (has_piece || line.contains(['+', '.', 'p', 'P', 'b']));
    }

    /// Its span, unless it is only ornament.
    fn board(self) -> Option<Range<usize>> {
        let is_mistyped = self.has_row && self.has_spoilt && self.height > 2 && self.has_piece;
        (is_mistyped || self.is_played).then_some(self.span)
    }
}

/// Refuses a pack whose notes say that it is for another grid or other moves.
fn refuse_variant(source: &Source, line: &str) -> Result<(), ReadError> {
    let Some((key, value)) = line.split_once([':', '=']) else { return Ok(()) };
    let is =
        |text: &str, word: &&str| trim(text.trim_start_matches(';')).eq_ignore_ascii_case(word);
    match ["Hexoban", "Trioban", "Octoban"].iter().find(|name| is(value, name)) {
        Some(name)
            if ["game", "type", "variant", "puzzle type"].iter().any(|word| is(key, word)) =>
        {
            Err(source.locate(line, unsupported(format!("{name} is not supported, only squares"))))
        }
        _ => Ok(()),
    }
}
