//! A pack written back as `.sok`, with solutions added and nothing else changed.

use std::fmt::Write;

use waybreaker::Route;

use super::pack::Pack;
use crate::text::source::{Source, chunks, trim};
use crate::text::xml;
use crate::{Format, ReadError, decode};

/// The width that players' programs wrap moves at.
const MOVES_PER_LINE: usize = 70;

/// A route to add to a pack.
#[derive(Clone, Debug)]
pub struct NewSolution {
    /// Which level it solves, from 0.
    pub index: usize,
    /// Its moves.
    pub route: Route,
    /// What is proved of it, such as "fewest pushes".
    pub optimality: Option<String>,
}

/// The text of a Sokoban pack or an `.slc` file, with each solution after its level's own notes.
/// One that the level has already is left out, as is one with no moves, which the format can't hold.
/// They must be in the order of their levels.
///
/// # Errors
/// If the bytes are not such a file.
pub fn sok(bytes: &[u8], format: Format, solutions: &[NewSolution]) -> Result<String, ReadError> {
    let text = match format {
        Format::Sokoban => decode(bytes).into_owned(),
        Format::Slc => slc_as_text(&Source::new(&xml::decoded(bytes)))?,
        _ => return Err(ReadError::malformed(format!("expected a Sokoban pack, found {format}"))),
    };
    let source = Source::new(&text);
    let pack = Pack::new(&source)?;
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut written = String::with_capacity(text.len());
    let mut put = |line: &str| written.extend([line, ending]);
    let mut lines = source.lines().peekable();
    for NewSolution { index, route, optimality } in solutions {
        let moves = route.to_string();
        let is_known = || pack.solutions(*index).iter().any(|own| own.moves == moves);
        if moves.is_empty() || *index >= pack.len() || is_known() {
            continue;
        }
        let end = pack.end_of_notes(*index);
        std::iter::from_fn(|| lines.next_if(|line| source.offset(line) < end)).for_each(&mut put);
        let counts = route.counts();
        put("");
        put(&format!("Solution {}/{}", counts.steps, counts.pushes));
        chunks(&moves, MOVES_PER_LINE).for_each(&mut put);
        // These follow with no gap, or the last would be the title of a next level that has none.
        put("Solver: waybreaker");
        optimality.iter().for_each(|proved| put(&format!("Optimality: {proved}")));
        if lines.peek().is_some_and(|next| !trim(next).is_empty()) {
            put("");
        }
    }
    lines.for_each(put);
    Ok(written)
}

/// The levels of an `.slc` file in the text format, with its credits as notes.
fn slc_as_text(source: &Source) -> Result<String, ReadError> {
    let (document, mut text) = (xml::parse(source)?, String::new());
    let note = |text: &mut String, key: &str, value: Option<&str>| {
        let words: Vec<&str> = value.unwrap_or_default().split_whitespace().collect();
        if !words.is_empty() {
            writeln!(text, "{key}: {}", words.join(" ")).expect("a string takes any text");
        }
    };
    for node in document.descendants() {
        match node.tag_name().name() {
            "Title" => note(&mut text, "Collection", node.text()),
            key @ ("Description" | "Email" | "Url") => note(&mut text, key, node.text()),
            "LevelCollection" => note(&mut text, "Author", node.attribute("Copyright")),
            "Level" => {
                text += "\n";
                for row in xml::children(node, "L").map(|row| row.text().unwrap_or_default()) {
                    // A blank line would end the board.
                    text += if trim(row).is_empty() { "-" } else { row };
                    text += "\n";
                }
                note(&mut text, "Title", node.attribute("Id"));
                note(&mut text, "Author", node.attribute("Copyright"));
            }
            _ => {}
        }
    }
    Ok(text)
}
