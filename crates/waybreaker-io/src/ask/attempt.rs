//! Someone's attempt at a route: a string of moves, or a JSON path.

use serde::Deserialize;
use waybreaker::{Action, Direction, Pos};

use super::moves::{has_jump, read_actions, read_steps};
use crate::{ReadError, printable};

/// A route to be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt {
    /// Steps from any of the starts.
    Moves(Vec<Direction>),
    /// Every cell from the first to the last.
    Path(Vec<Pos>),
    /// Steps and jumps, from this start or else from any.
    Actions(Option<Pos>, Vec<Action>),
}

/// Reads `udlr` in either case, with diagonals such as `[ul]`, jumps such as `[3,14]` and run lengths
/// such as `3r2(dl)`; or words such as `right`, `north` and `up-left`, or arrows; or a JSON array of
/// `[row,col]` cells; or a JSON object with such a `path`, or a `best` that has one, as `solve` prints.
///
/// ```
/// use waybreaker_io::read_attempt;
///
/// assert_eq!(read_attempt("2(rD) 3u")?, read_attempt("rdrduuu")?);
/// assert_eq!(read_attempt("[(0, 0), (0.0, 1.0)]")?, read_attempt("[[0,0],[0,1]]")?);
/// assert_eq!(read_attempt("Right, 2 south, up-left")?, read_attempt("rdd[ul]")?);
/// assert!(read_attempt("[[0,0],[0,0.5]]").is_err());
/// # Ok::<(), waybreaker_io::ReadError>(())
/// ```
///
/// # Errors
/// If the text is none of those.
pub fn read_attempt(text: &str) -> Result<Attempt, ReadError> {
    #[derive(Deserialize)]
    struct WithPath {
        path: Option<Vec<(f64, f64)>>,
        #[serde(default)]
        moves: serde_json::Value,
        #[serde(default)]
        best: serde_json::Value,
    }

    let mut moves = serde_json::Value::Null;
    let mut opening = text.chars().filter(|letter| !letter.is_whitespace());
    let path = match (opening.next(), opening.next()) {
        (Some('{'), _) => serde_json::from_str(text).and_then(|mut object: WithPath| {
            if object.path.is_none() && object.best.is_object() {
                object = serde_json::from_value(object.best)?;
            }
            moves = object.moves;
            object.path.ok_or_else(|| serde::de::Error::missing_field("path"))
        }),
        (Some('['), Some('[' | ']')) => serde_json::from_str(text),
        // As Python prints a list of tuples.
        (Some('['), Some('(')) => serde_json::from_str(&text.replace('(', "[").replace(')', "]")),
        _ if has_jump(text) => return Ok(Attempt::Actions(None, read_actions(text)?)),
        _ => return read_steps(text).map(Attempt::Moves),
    };
    let path = path.map_err(|error| {
        let cause = error.to_string();
        ReadError::malformed(format!("expected a path of [row,col] cells: {}", printable(&cause)))
    })?;
    let cell = |(index, (row, col)): (usize, (f64, f64))| {
        let at = Pos::new(row as u32, col as u32);
        if (f64::from(at.row), f64::from(at.col)) == (row, col) {
            return Ok(at);
        }
        let found = format!("found [{row},{col}] as cell {} of the path", index + 1);
        Err(ReadError::malformed(format!("expected a row and a column counted from 0, {found}")))
    };
    let path: Vec<Pos> = path.into_iter().enumerate().map(cell).collect::<Result<_, _>>()?;
    // Between portals side by side, only the moves tell a jump from a step.
    Ok(match moves.as_str().filter(|moves| has_jump(moves)) {
        Some(moves) => Attempt::Actions(path.first().copied(), read_actions(moves)?),
        None => Attempt::Path(path),
    })
}
