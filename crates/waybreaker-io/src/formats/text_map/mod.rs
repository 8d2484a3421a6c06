//! Text maps and digit matrices: a character for each cell, and a blank line between levels.

mod blocks;
mod costs;
mod size_line;
mod wide;
pub(crate) mod write;

use std::borrow::Cow;
use std::sync::OnceLock;

use waybreaker::{Board, Map, Symbol};

use crate::cells::doubts;
use crate::cells::grid::{self, CODES};
use crate::cells::legend::unknown_symbols;
use crate::cells::paint::{self, Palette};
use crate::error::{ambiguous, ragged, titled};
use crate::level::Levels;
use crate::limits::{self, Allowance};
use crate::text::source::{Source, end_of, has_no_width, is_blank, trim};
use crate::{Legend, Level, Numbers, ReadError, ReadOptions};
pub(crate) use blocks::{Block, blocks, title_of};

/// So many cells pay for the tables that take [costs] in bulk.
const MANY_CELLS: usize = 256;

/// Reads grids of digits, unless they may as well be costs.
pub(crate) fn read_matrices(
    source: &Source,
    options: &ReadOptions,
    levels: &mut Levels,
) -> Result<(), ReadError> {
    let chosen = options.chosen_numbers();
    if chosen.is_none() {
        let mut rows = blocks(source, options.legend()).flat_map(|block| block.rows).peekable();
        if let Some(&first) = rows.peek()
            && !rows.any(|row| row.contains('0'))
        {
            return Err(source.locate(first, grid::may_be_costs("no cell is 0")));
        }
    }
    read(source, chosen.or(Some(Numbers::Matrix)), options, levels)
}

/// Reads grids of symbols or, given what their `numbers` are, of digits.
pub(crate) fn read(
    source: &Source,
    numbers: Option<Numbers>,
    options: &ReadOptions,
    levels: &mut Levels,
) -> Result<(), ReadError> {
    let blocks = || blocks(source, options.legend());
    limits::check_paragraphs(source.text, blocks())?;
    let reader = Reader::new(source, numbers, options);
    for block in blocks() {
        block.check(source)?;
        levels.add(|| {
            let level = reader.level(&block.rows).map_err(|error| titled(error, block.title))?;
            Ok(Level { title: block.title.map(str::to_owned), ..level })
        });
    }
    levels.note(options.legend().review_rows(|| blocks().flat_map(|block| block.rows)));
    Ok(())
}

fn symbol(letter: char, numbers: Option<Numbers>, legend: &Legend) -> Option<Symbol> {
    legend.letter(letter).or_else(|| match numbers {
        None => Symbol::from_char(letter),
        Some(_) if matches!(letter, 'S' | 'G') => Symbol::from_char(letter),
        Some(Numbers::Matrix) => CODES.get(letter.to_digit(10)? as usize).copied(),
        Some(Numbers::Costs) => Symbol::from_char(letter).filter(|_| letter.is_ascii_digit()),
    })
}

struct Reader<'a> {
    source: &'a Source<'a>,
    options: &'a ReadOptions,
    numbers: Option<Numbers>,
    /// Whether a space is a cell, and not just layout.
    spaces_count: bool,
    /// The symbol of each ASCII character.
    ascii: Cow<'static, [Option<Symbol>]>,
    filling: Allowance,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, numbers: Option<Numbers>, options: &'a ReadOptions) -> Self {
        // Making the table would be much of reading a small map, so the usual ones are kept.
        static USUAL: [OnceLock<Vec<Option<Symbol>>>; 2] = [OnceLock::new(), OnceLock::new()];
        let legend = options.legend();
        let tabulate = || (0..128u8).map(|byte| symbol(byte.into(), numbers, legend)).collect();
        let ascii = match numbers {
            None | Some(Numbers::Matrix) if legend.is_empty() => {
                USUAL[usize::from(numbers.is_some())].get_or_init(tabulate).into()
            }
            _ => tabulate().into(),
        };
        let filling = Allowance::of_filling(source.text.len());
        Self { source, options, numbers, spaces_count: legend.names(' '), ascii, filling }
    }

    fn symbol(&self, letter: char) -> Option<Symbol> {
        symbol(letter, self.numbers, self.options.legend())
    }

    fn level(&self, lines: &[&'a str]) -> Result<Level, ReadError> {
        let (source, options, mut notes) = (self.source, self.options, Vec::new());
        self.check_size(lines)?;
        let legend = options.legend();
        let lines = size_line::skip(source, lines, self.numbers.is_some(), options, &mut notes)?;
        let board = match wide::width(lines, options, &mut notes) {
            1 => self.board(lines)?,
            width => {
                let letter = |letter| self.symbol(letter);
                match wide::board(source, lines, width, legend, letter, &self.filling) {
                    // The size may be meant for pictures that are read along with this map.
                    Err(error) if options.cell_size.is_some() => {
                        notes.push("the cell size does not apply to this map".into());
                        self.board(lines).map_err(|_| error)?
                    }
                    read => read?,
                }
            }
        };
        notes.extend(match self.numbers {
            None => doubts::of_symbols(&board, legend),
            Some(Numbers::Matrix) => {
                self.check_marks(lines)?.or_else(|| doubts::of_codes(&board, legend))
            }
            Some(_) => None,
        });
        Ok(Level { notes, ..Level::from(board) })
    }

    /// Refuses a vast map by what shows of its longest row, before any guess at its layout has to
    /// look at all of it.
    fn check_size(&self, lines: &[&'a str]) -> Result<(), ReadError> {
        let row = lines.iter().max_by_key(|line| line.len()).unwrap_or(&"");
        if row.len() <= Map::MAX_SIDE && row.len() <= Map::MAX_CELLS / lines.len() {
            return Ok(());
        }
        let given = self.options.cell_size.map(|width| width as usize);
        let width = given.unwrap_or_else(|| self.options.legend().cell_width(lines));
        let shown = row.chars().filter(|&letter| !is_blank(letter));
        let cols = shown.step_by(width).take(Map::MAX_SIDE + 1).count();
        // One line may give the size.
        let is_vast = cols > Map::MAX_CELLS / lines.len().saturating_sub(1).max(1);
        let area = if is_vast { Map::check_size(lines.len(), cols) } else { Ok(()) };
        let size = limits::check_cols(cols).and(area.map_err(Into::into));
        size.map_err(|error| self.source.locate(lines[0], error))
    }

    fn board(&self, lines: &[&'a str]) -> Result<Board, ReadError> {
        let rows = self.rows(lines);
        let cols = self.width(&rows)?;
        let blank =
            || paint::blank(rows.len(), cols).map_err(|error| self.source.locate(lines[0], error));
        let mut board = blank()?;
        let mut may_go_in_bulk = rows.len() * cols >= MANY_CELLS;
        let usual = if self.numbers.is_some() { [b'0', b'1', b'5'] } else { *b".#X" };
        let palette = Palette::new(usual, |byte| self.ascii[usize::from(byte)]);
        let (mut bytes, mut symbols) = (Vec::new(), Vec::new());
        for (index, row) in rows.iter().enumerate() {
            let painted = if row.is_plain && row.text.len() == cols {
                palette.paint(&mut board, index, row.text.as_bytes())
            } else if row.text.is_ascii() {
                bytes.clear();
                bytes.extend(row.text.bytes().filter(|&byte| row.is_cell(byte.into())));
                bytes.resize(cols, b' ');
                palette.paint(&mut board, index, &bytes)
            } else {
                symbols.clear();
                symbols.extend(row.cells().map(|(_, letter)| self.symbol(letter)));
                symbols.resize(cols, self.symbol(' '));
                paint::row(&mut board, index, |col| symbols[col])
            };
            painted.map_err(|col| self.unknown(&rows, row.rest_from(col)))?;
            if board.map.is_weighted() && std::mem::take(&mut may_go_in_bulk) {
                let (mut whole, bytes) = (blank()?, rows.iter().map(|row| row.text.as_bytes()));
                let is_regular = rows.iter().all(|row| row.is_plain && row.text.len() == cols);
                if is_regular && costs::paint(&mut whole, bytes, &self.ascii, usual) {
                    return Ok(whole);
                }
            }
        }
        Ok(board)
    }

    fn rows(&self, lines: &[&'a str]) -> Vec<Row<'a>> {
        // Among symbols, a space that does not part every cell from the next may be meant as floor.
        let is_spread =
            |line: &&str| line.split_whitespace().all(|word| trim(word).chars().nth(1).is_none());
        let drops_spaces =
            !self.spaces_count && (self.numbers.is_some() || lines.iter().all(is_spread));
        let row = |line: &&'a str| {
            let text = if self.spaces_count { line.trim_end_matches(is_blank) } else { trim(line) };
            let is_plain = text.bytes().fold(true, |all, byte| all & byte.is_ascii_graphic());
            Row { text, is_plain, drops_spaces }
        };
        lines.iter().map(row).collect()
    }

    /// The number of cells in every row. Where spaces count, editors may have stripped the last.
    fn width(&self, rows: &[Row<'a>]) -> Result<usize, ReadError> {
        if self.spaces_count {
            let cols = rows.iter().map(Row::len).max().unwrap_or(0);
            let added = rows.iter().map(|row| (cols - row.len()) as u64).sum();
            self.filling.spend(added).map_err(|error| self.source.locate(rows[0].text, error))?;
            return Ok(cols);
        }
        let cols = rows[0].len();
        let Some(index) = rows.iter().position(|row| row.len() != cols) else { return Ok(cols) };
        // A stray symbol, or a title with no `;`, is a likelier cause than a miscount.
        if let Some((piece, _)) = self.strangers(&rows[..=index]).next() {
            return Err(self.unknown(rows, piece));
        }
        Err(self.source.fault(rows[index].rest_from(cols), ragged(cols, rows[index].len())))
    }

    /// Where `S` and `G` mark the ends, 2 and 3 hardly do as well. Gives a note if nobody has said
    /// what the digits among them mean.
    fn check_marks(&self, lines: &[&str]) -> Result<Option<String>, ReadError> {
        let is_marked = |line: &&str| memchr::memchr2(b'S', b'G', line.as_bytes()).is_some();
        let legend = self.options.legend();
        if self.options.chosen_numbers().is_some()
            || legend.names('S')
            || !lines.iter().any(is_marked)
        {
            return Ok(None);
        }
        let Some(digit) =
            lines.iter().find_map(|line| line.matches(|it| matches!(it, '2'..='9')).next())
        else {
            return Ok(Some("0 was read as floor and 1 as a wall; a legend says otherwise".into()));
        };
        let message = format!(
            "beside 0, `S` and `G`, {digit} may be a cost or a matrix's code; give `--numbers \
             matrix`, or say what the digits mean with --legend='0=?,1=?,{digit}=?'"
        );
        Err(self.source.locate(digit, ambiguous(message)))
    }

    /// Each cell that has no meaning.
    fn strangers(&self, rows: &[Row<'a>]) -> impl Iterator<Item = (&'a str, char)> {
        rows.iter().flat_map(Row::cells).filter(|&(_, letter)| self.symbol(letter).is_none())
    }

    fn unknown(&self, rows: &[Row<'a>], first: &str) -> ReadError {
        let error = match self.numbers {
            Some(numbers) if first.starts_with(|letter: char| letter.is_ascii_digit()) => {
                grid::bad_number(f64::from(first.as_bytes()[0] - b'0'), numbers)
            }
            numbers => {
                let expected = match numbers {
                    None => "one of . # X S G O T * @ or 1 to 9",
                    Some(_) => "a digit",
                };
                let strangers =
                    self.strangers(rows).map(|(piece, letter)| &piece[..letter.len_utf8()]);
                let texts: Vec<_> = rows.iter().map(|row| row.text).collect();
                unknown_symbols(expected, strangers, &texts, false)
            }
        };
        self.source.locate(first, error)
    }
}

struct Row<'t> {
    text: &'t str,
    /// Whether each byte is a cell.
    is_plain: bool,
    drops_spaces: bool,
}

impl<'t> Row<'t> {
    fn is_cell(&self, letter: char) -> bool {
        !(has_no_width(letter) || self.drops_spaces && letter.is_whitespace())
    }

    /// Each cell's character, with the text from there on.
    fn cells(&self) -> impl Iterator<Item = (&'t str, char)> {
        let cells = self.text.char_indices().filter(|&(_, letter)| self.is_cell(letter));
        cells.map(|(offset, letter)| (&self.text[offset..], letter))
    }

    fn len(&self) -> usize {
        if self.is_plain {
            self.text.len()
        } else {
            self.text.chars().filter(|&letter| self.is_cell(letter)).count()
        }
    }

    fn rest_from(&self, col: usize) -> &'t str {
        self.cells().nth(col).map_or(end_of(self.text), |(rest, _)| rest)
    }
}
