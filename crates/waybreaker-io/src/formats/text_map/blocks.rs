//! Parting a file into levels, and telling their titles from their rows.

use waybreaker::{Map, Symbol};

use crate::text::source::{Source, is_blank, lines, trim};
use crate::{Legend, ReadError, limits};

/// A longer line is a row, whatever is in it.
const LONGEST_TITLE: usize = 400;

/// The lines of one level.
pub(crate) struct Block<'t> {
    pub title: Option<&'t str>,
    /// At most one more than a map may have.
    pub rows: Vec<&'t str>,
}

impl Block<'_> {
    /// Refuses the whole file if the rows are too many, since nothing past them has been looked at.
    pub fn check(&self, source: &Source) -> Result<(), ReadError> {
        limits::check_rows(self.rows.len()).map_err(|error| source.locate(self.rows[0], error))
    }
}

/// Parts a file into levels. The last comment or paragraph of words before each gives its title.
/// One with too many rows is the last.
pub(crate) fn blocks<'t>(source: &Source<'t>, legend: &Legend) -> impl Iterator<Item = Block<'t>> {
    let has_comments = !legend.names(';');
    let comment = move |line| trim(line).strip_prefix(';').filter(|_| has_comments);
    let is_row = move |line: &&'t str| !trim(line).is_empty() && comment(line).is_none();
    let (mut lines, mut has_had_level) = (source.lines().peekable(), false);
    let mut is_cut_short = false;
    std::iter::from_fn(move || {
        let mut title = None;
        while !is_cut_short {
            let between = std::iter::from_fn(|| lines.next_if(|line| !is_row(line)));
            let mut is_under_comment = false;
            let comments = between.map(comment).inspect(|it| is_under_comment = it.is_some());
            let comments = comments.flatten().map(trim);
            title = comments.filter(|comment| !comment.is_empty()).last().or(title);
            let mut rows: Vec<_> =
                std::iter::from_fn(|| lines.next_if(is_row)).take(Map::MAX_SIDE + 1).collect();
            let first = *rows.first()?;
            let words = heading_len(&rows, is_under_comment, legend);
            let is_all_words = words == rows.len();
            // A file of words alone is a bad level, so that the error can name its symbols.
            let words = if is_all_words && !has_had_level && !lines.clone().any(|it| is_row(&it)) {
                0
            } else {
                words
            };
            if words > 0 {
                title = Some(title_in(first));
                rows.drain(..words);
                rows.extend(std::iter::from_fn(|| lines.next_if(is_row)).take(words));
            }
            if !rows.is_empty() {
                (has_had_level, is_cut_short) = (true, rows.len() > Map::MAX_SIDE);
                return Some(Block { title, rows });
            }
        }
        None
    })
}

/// The title that a paragraph gives, if it is all words.
pub(crate) fn title_of<'t>(
    paragraph: &'t str,
    is_under_comment: bool,
    legend: &Legend,
) -> Option<&'t str> {
    let first = lines(paragraph).next().filter(|first| is_prose(first, legend))?;
    let all: Vec<_> = lines(paragraph).collect();
    (heading_len(&all, is_under_comment, legend) == all.len()).then(|| title_in(first))
}

fn title_in(line: &str) -> &str {
    trim(line).trim_start_matches(['#', '/', ' '])
}

/// How many of a paragraph's first lines are words, and not rows.
fn heading_len(lines: &[&str], is_under_comment: bool, legend: &Legend) -> usize {
    let len = lines.iter().take_while(|line| is_prose(line, legend)).count();
    let (words, rows) = lines.split_at(len);
    // A level whose legend was forgotten must be an error, and not vanish as a title.
    let has = |mark| words.iter().any(|line| line.contains(mark));
    if rows.is_empty()
        && !words.iter().any(|line| trim(line).contains([' ', ':']))
        && (is_under_comment || has('S') && has('G'))
    {
        return 0;
    }
    let width = |line: &str| trim(line).chars().count();
    let is_like_row = |line: &&str| match rows.first() {
        None => len > 1 && width(line) == width(lines[0]),
        Some(row) => {
            let is_in_map = |&letter: &char| rows.iter().take(64).any(|row| row.contains(letter));
            let strange = strange_letters(line, legend);
            width(line) == width(row) && !trim(line).contains(' ')
                || 2 * strange.iter().copied().filter(is_in_map).count() >= strange.len()
        }
    };
    if words.iter().all(is_like_row) { 0 } else { len }
}

/// Whether a line has words in it, spelled with letters that mean nothing on the map.
fn is_prose(line: &str, legend: &Legend) -> bool {
    let line = trim(line);
    let is_unlettered = |byte: u8| byte <= b'9' || matches!(byte, b'S' | b'G' | b'X' | b'O');
    if line.len() > LONGEST_TITLE || line.bytes().all(is_unlettered) {
        return false;
    }
    let is_wordy = line.contains([' ', ':']) || !line.is_ascii();
    if strange_letters(line, legend).len() < if is_wordy { 2 } else { 3 } {
        return false;
    }
    let count = |test: fn(&char) -> bool| line.chars().filter(test).count();
    let shown = count(|&letter| !is_blank(letter));
    let mut words = line.split(|letter: char| !letter.is_alphabetic());
    3 * count(|letter| letter.is_alphabetic()) >= shown
        && 4 * count(|letter| matches!(letter, '.' | '#')) <= shown
        && words.any(|word| word.chars().nth(1).is_some())
}

/// The distinct letters of a line that mean nothing by themselves or in the legend.
fn strange_letters(line: &str, legend: &Legend) -> Vec<char> {
    let is_strange = |&letter: &char| {
        letter.is_alphabetic() && Symbol::from_char(letter).is_none() && !legend.mentions(letter)
    };
    let mut letters: Vec<_> = line.chars().filter(is_strange).collect();
    letters.sort_unstable();
    letters.dedup();
    letters
}
