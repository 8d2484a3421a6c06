//! The solutions and saved games among a level's notes.

use std::cell::LazyCell;

use crate::Solution;
use crate::text::source::trim;

fn is_move(letter: char) -> bool {
    "udlrUDLR".contains(letter)
}

/// Whether a line holds only moves, as the `.sok` format spells them. One that goes on from the line
/// before may do no more than close brackets.
fn is_moves(line: &str, is_continued: bool) -> bool {
    (line.contains(is_move) || is_continued && line.starts_with([')', ']', '}']))
        && line.chars().all(|letter| is_move(letter) || "0123456789()[]{}* \t".contains(letter))
}

/// Whether a line where a solution is due is one with a slip, which must fail and not pass for a note.
fn is_mostly_moves(line: &str) -> bool {
    !line.contains(char::is_whitespace) && 2 * line.matches(is_move).count() >= line.len().max(1)
}

/// Whether a line that could be moves is rather a word such as "Dull". No solution ends on a walk.
fn is_word(line: &str) -> bool {
    let mut letters = line.chars();
    line.len() > 1
        && letters.next().is_some_and(char::is_uppercase)
        && !letters.any(char::is_uppercase)
}

/// Each run of lines of moves, with the line before it as its title; and each `Solution: MOVES`.
pub(super) fn among<'t>(
    notes: &[&str],
    next_title: impl FnOnce() -> Option<&'t str>,
) -> Vec<Solution> {
    let next_title = LazyCell::new(next_title);
    let mut solutions: Vec<Solution> = Vec::new();
    let (mut title, mut is_continued) = (None, false);
    for line in notes.iter().copied().map(trim) {
        let (key, value) =
            line.split_once(':').map_or(("", line), |(key, value)| (trim(key), trim(value)));
        let is_keyed = key.eq_ignore_ascii_case("solution");
        let is_title = || is_word(line) && *next_title == Some(line);
        let is_due =
            || is_keyed || title.is_some_and(|it: &str| it.to_lowercase().starts_with("solution"));
        let has_moves = (is_keyed || value == line)
            && (is_moves(value, is_continued && !is_keyed) || is_mostly_moves(value) && is_due())
            && !is_title();
        match solutions.last_mut() {
            // A line may end in the middle of a run length.
            Some(solution) if has_moves && is_continued && !is_keyed => solution.moves += value,
            _ if has_moves => {
                let title = title.take().map(str::to_owned);
                let title = is_keyed.then(|| key.to_owned()).or(title);
                solutions.push(Solution { title, moves: value.to_owned() });
            }
            _ if line.is_empty() => {}
            _ => title = Some(line),
        }
        is_continued = has_moves;
    }
    solutions
}
