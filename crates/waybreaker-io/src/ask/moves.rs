//! Moves as people write them: letters, words or arrows, with jumps and run lengths.

use std::cell::LazyCell;
use std::ops::Range;

use waybreaker::{Action, Direction, Pos};

use crate::text::runs;
use crate::{ErrorKind, Place, ReadError, limits};

/// The most moves that run lengths may expand to.
const MOST_MOVES: u64 = 1 << 28;

/// Other ways to write the moves. Where one spelling begins another, the longer comes first.
const WORDS: [(&str, &[&str]); 8] = [
    ("[ul]", &["upleft", "northwest", "↖"]),
    ("[ur]", &["upright", "northeast", "↗"]),
    ("[dl]", &["downleft", "southwest", "↙"]),
    ("[dr]", &["downright", "southeast", "↘"]),
    ("u", &["up", "north", "↑", "^"]),
    ("d", &["down", "south", "↓", "v"]),
    ("l", &["left", "west", "←", "<"]),
    ("r", &["right", "east", "→", ">"]),
];

pub(super) fn has_jump(text: &str) -> bool {
    text.match_indices('[').any(|(offset, _)| leading_jump(&text[offset..]).is_some())
}

/// The jump that text begins with, and its length.
fn leading_jump(text: &str) -> Option<(Pos, usize)> {
    let inside = text.strip_prefix('[')?;
    let end = inside.find(|letter: char| !letter.is_ascii_digit() && !", ".contains(letter))?;
    Some((inside[..end].parse().ok().filter(|_| inside[end..].starts_with(']'))?, end + 2))
}

pub(super) fn read_steps(text: &str) -> Result<Vec<Direction>, ReadError> {
    read_moves(text, |_| None)
}

pub(super) fn read_actions(text: &str) -> Result<Vec<Action>, ReadError> {
    read_moves(text, |to| Some(Action::Jump(to)))
}

fn read_moves<M: Copy + From<Direction>>(
    text: &str,
    jump: impl Fn(Pos) -> Option<M>,
) -> Result<Vec<M>, ReadError> {
    let place = |offset| Place::of(text.as_bytes(), offset);
    let mut directions = Vec::new();
    // For each open bracket: its offset, where its moves begin and how often they repeat.
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    let span = without_list_brackets(text);
    let mut letters = text.char_indices().filter(|(offset, _)| span.contains(offset));
    let arrows_part_moves = LazyCell::new(|| arrows_part_moves(text));
    while let Some((offset, letter)) = letters.next() {
        let fault = |message: String| ReadError::malformed(message).at(place(offset));
        let is_separator = match letter {
            ',' | ';' => true,
            '-' => text[offset..].starts_with("->") && letters.next().is_some(),
            '>' | '→' => *arrows_part_moves,
            _ => false,
        };
        let (first, times) = match letter {
            _ if is_separator && count.is_some() => {
                return Err(fault(
                    "a run length must come before its move, as in `2 right`; a path of cells \
                     is written [[0,0],[0,1]]"
                        .into(),
                ));
            }
            // In a .sok file's solution, `*` is where the player stopped to look.
            _ if is_separator || letter.is_whitespace() || "*\"'".contains(letter) => continue,
            '0'..='9' => {
                count = runs::with_digit(count, letter as u32 - '0' as u32);
                continue;
            }
            '(' => {
                groups.push((offset, directions.len(), count.take().unwrap_or(1)));
                continue;
            }
            ')' if count.is_none() => {
                let (_, first, times) =
                    groups.pop().ok_or_else(|| fault("this `)` closes nothing".into()))?;
                (first, times)
            }
            _ => {
                let rest = &text[offset..];
                let by_letters = || leading_direction(rest).map(|it| (it, it.letters().len()));
                let step =
                    leading_word(rest).or_else(by_letters).map(|(way, len)| (way.into(), len));
                let by_jump = || leading_jump(rest).and_then(|(to, len)| Some((jump(to)?, len)));
                let (direction, len) = step.or_else(by_jump).ok_or_else(|| {
                    fault(format!(
                        "expected a move (u, d, l, r, a diagonal such as [ul], a jump such as [3,14], or a word such as up), found {letter:?}"
                    ))
                })?;
                letters.by_ref().take(len - 1).for_each(drop);
                directions.push(direction);
                (directions.len() - 1, count.take().unwrap_or(1))
            }
        };
        let len = (directions.len() - first).saturating_mul(times).saturating_add(first);
        limits::check(
            len as u64,
            MOST_MOVES / size_of::<M>().next_power_of_two() as u64,
            "moves in a route",
        )
        .map_err(|error| error.at(place(offset)))?;
        if times == 0 {
            return Err(fault("a run length must be at least 1".into()));
        }
        directions.try_reserve(len - directions.len()).map_err(|_| {
            let message = format!("there is not enough memory for a route of {len} moves");
            ReadError::new(ErrorKind::TooLarge, message).at(place(offset))
        })?;
        runs::repeat(&mut directions, first, times);
    }
    match (groups.pop(), count) {
        (Some((offset, ..)), _) => {
            Err(ReadError::malformed("this `(` is never closed").at(place(offset)))
        }
        (None, Some(_)) => {
            Err(ReadError::malformed("expected a move after the run length").at(place(text.len())))
        }
        (None, None) => Ok(directions),
    }
}

/// Whether `→` and `>` stand between moves, as in `up → left`, and are not moves themselves.
fn arrows_part_moves(text: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphabetic() && !"vV".contains(letter);
    text.contains(is_letter) && !text.contains(['←', '↑', '↓', '↖', '↗', '↙', '↘', '<', '^'])
}

/// All of the text or, if it is a list such as `["up", "left"]`, what is inside that.
fn without_list_brackets(text: &str) -> Range<usize> {
    let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let first = text.trim_start();
    match inside.filter(|_| leading_direction(first).is_none() && leading_jump(first).is_none()) {
        Some(inside) => {
            let start = text.len() - text.trim_start().len() + 1;
            start..start + inside.len()
        }
        None => 0..text.len(),
    }
}

/// The move that text begins with as a word or an arrow, and the characters in that.
fn leading_word(text: &str) -> Option<(Direction, usize)> {
    // Nearly every route is in `udlr` alone, and no word begins with two of those.
    if text.bytes().take(2).all(|byte| b"udlr".contains(&byte.to_ascii_lowercase())) {
        return None;
    }
    let spelled_len = |word: &str| {
        // A diagonal's two words may be joined.
        let mut letters = (1..)
            .zip(text.chars().take(word.len() + 1))
            .filter(|&(len, letter)| len < 3 || !"-_".contains(letter));
        word.chars().try_fold(0, |_, wanted| {
            letters.next().filter(|(_, it)| it.eq_ignore_ascii_case(&wanted)).map(|(len, _)| len)
        })
    };
    let found = |(letters, words): (&str, &[&str])| {
        leading_direction(letters).zip(words.iter().copied().find_map(spelled_len))
    };
    WORDS.into_iter().find_map(found)
}

fn leading_direction(text: &str) -> Option<Direction> {
    let begins = |letters: &[u8]| {
        text.as_bytes().get(..letters.len()).is_some_and(|head| head.eq_ignore_ascii_case(letters))
    };
    Direction::ALL.into_iter().find(|direction| match *direction.letters().as_bytes() {
        [open, down, across, close] => {
            begins(&[open, down, across, close]) || begins(&[open, across, down, close])
        }
        ref letter => begins(letter),
    })
}
