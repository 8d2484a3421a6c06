//! Lines of text.

use super::{Colour, Item, Point, point};

/// The sizes of the one typeface, which is monospaced so that any viewer's will take the same room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Font {
    Small,
    Body,
    Title,
}

impl Font {
    /// The width of a character.
    pub const fn advance(self) -> f32 {
        [7.0, 9.0, 14.0][self as usize]
    }

    /// The height of a line.
    pub const fn height(self) -> f32 {
        [16.0, 20.0, 32.0][self as usize]
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().count() as f32 * self.advance()
    }
}

/// Text that holds only characters which show as themselves.
pub(crate) struct Label {
    pub text: String,
    /// The top left corner.
    pub corner: Point,
    pub font: Font,
    pub colour: Colour,
}

impl Label {
    /// A label that starts at `at`, and is centred on its height.
    pub fn new(text: &str, at: Point, font: Font, colour: Colour) -> Self {
        Self { text: visible(text), corner: point(at.x, at.y - font.height() / 2.0), font, colour }
    }

    /// Moves it left by a share of its width: a half to centre it, and all to end it at its point.
    pub fn shifted(mut self, share: f32) -> Self {
        self.corner.x -= share * self.font.width(&self.text);
        self
    }

    /// Cuts it short, if need be, to fit a width.
    pub fn within(mut self, width: f32) -> Self {
        // A viewer's font gives two columns to Korean, Chinese and Japanese letters.
        let columns = |letter: char| if letter >= '\u{2E80}' { 2.0 } else { 1.0 };
        let room = width / self.font.advance();
        if self.text.chars().map(columns).sum::<f32>() > room {
            let mut left = room - 3.0;
            self.text.retain(|letter| {
                left -= columns(letter);
                left >= 0.0
            });
            self.text += "...";
        }
        self
    }
}

impl From<Label> for Item {
    fn from(label: Label) -> Self {
        Self::Label(label)
    }
}

/// Spells out the characters that XML forbids, or that would reorder the text around them. They are
/// those of `waybreaker_io::is_unprintable`, whose crate is too large to depend on for that.
fn visible(text: &str) -> String {
    let mut shown = String::new();
    for letter in text.chars() {
        let is_hidden = matches!(letter, '\u{61C}' | '\u{200E}' | '\u{200F}')
            || matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || is_hidden || matches!(letter, '\u{FFFE}' | '\u{FFFF}') {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}
