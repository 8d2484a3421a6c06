//! Pictures in text, for a terminal.

mod field;
mod mark;
mod route;

use waybreaker::Map;

pub use self::field::field_text;
pub use self::route::route_text;
use crate::blocks::Blocks;

/// Where a picture in text is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Screen {
    /// Whether it may use ANSI colours.
    pub colour: bool,
    /// The columns and rows of the terminal, if it is one. A larger map is scaled down.
    pub size: Option<(u16, u16)>,
}

impl Screen {
    /// The size taken for a file or a pipe.
    const PAGE: (u16, u16) = (120, 68);
    /// A map may be this tall and still be drawn in full: scrolling beats losing its cells.
    const TALLEST_IN_FULL: u32 = 120;
    /// The lines that a scaled picture leaves for the counts, the key and the prompt.
    const SPARE_LINES: u32 = 8;
    /// The least room that a picture takes, however small the terminal claims to be.
    const LEAST: u32 = 8;

    /// A terminal of this size, or with `None` a file or a pipe.
    pub fn new(colour: bool, size: Option<(u16, u16)>) -> Self {
        Self { colour, size }
    }

    /// The columns and rows that a picture may fill.
    fn room(self) -> (u32, u32) {
        let (cols, rows) = self.size.unwrap_or(Self::PAGE);
        let rows = u32::from(rows).saturating_sub(Self::SPARE_LINES);
        (u32::from(cols).max(Self::LEAST), rows.max(Self::LEAST))
    }

    /// Whether the map can be drawn in full with so many characters for each cell.
    fn fits(self, map: &Map, characters: u32) -> bool {
        let (cols, rows) = self.room();
        map.cols() * characters <= cols && map.rows() <= rows.max(Self::TALLEST_IN_FULL)
    }

    /// The cells that each character stands for. A character is twice as tall as it is wide.
    fn blocks(self, map: &Map) -> Blocks {
        if self.fits(map, 1) {
            return Blocks::new(map, 1, 1);
        }
        let (cols, rows) = self.room();
        let width = map.cols().div_ceil(cols).max(map.rows().div_ceil(2 * rows));
        Blocks::new(map, 2 * width, width)
    }
}

/// Lines of text in ANSI styles, which are left out if the screen has no colour.
struct Page {
    text: String,
    colour: bool,
    /// The parameters of the escape sequence in force.
    style: &'static str,
}

impl Page {
    fn new(screen: Screen) -> Self {
        Self { text: String::new(), colour: screen.colour, style: "" }
    }

    fn put(&mut self, style: &'static str, letters: impl IntoIterator<Item = char>) {
        if self.colour && style != self.style {
            let parting = if style.is_empty() { "" } else { ";" };
            self.text.extend(["\x1b[0", parting, style, "m"]);
            self.style = style;
        }
        self.text.extend(letters);
    }

    fn end_line(&mut self) {
        if self.style.is_empty() {
            self.text.truncate(self.text.trim_end_matches(' ').len());
        }
        self.put("", ['\n']);
    }

    /// Adds a sample and its meaning to the line of the key.
    fn explain(&mut self, style: &'static str, sample: &str, meaning: &str) {
        self.put(style, sample.chars());
        self.put("", format!(" {meaning}  ").chars());
    }

    /// Ends the key, and says if the picture is scaled down.
    fn finish(mut self, map: &Map, blocks: Blocks) -> String {
        self.end_line();
        if blocks.is_scaled() {
            let (rows, cols, Blocks { height, width, .. }) = (map.rows(), map.cols(), blocks);
            self.text += &format!(
                "Scaled down from {rows}×{cols}: each character is {height}×{width} cells.\n"
            );
        }
        self.text
    }
}
