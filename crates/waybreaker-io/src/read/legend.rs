//! The user's own meanings for symbols, numbers, colours and tiles.

use std::str::FromStr;

use waybreaker::{Symbol, Weight};

use super::source::{Source, has_no_width, is_blank};
use super::{costs, quoted};
use crate::ReadError;

/// Meanings, written `KEY=MEANING` and parted by commas, spaces or lines. Of two entries that fit
/// a cell, the later wins.
///
/// ```
/// let legend: waybreaker_io::Legend = "+=wall, space=floor, ~=2.5, 10..19=bedrock, #ff0000=goal,
///     layer:Deep water=bedrock, property:locked:true=wall".parse()?;
/// # Ok::<(), waybreaker_io::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    pub(super) entries: Vec<Entry>,
    /// The meaning of all that no entry names.
    pub(super) other: Option<Symbol>,
    /// What the user should know of it.
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub key: Key,
    /// The key as the user wrote it.
    pub spelling: String,
    pub symbol: Symbol,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Key {
    /// A character, or the whole of a table's cell. It is empty for `empty`.
    Word(String),
    /// Numbers from one to the other. In a Tiled map, global tile ids.
    Range(f64, f64),
    Colour([u8; 3]),
    Layer(String),
    Class(String),
    /// An object's name.
    Name(String),
    /// A property that has this value or, with none given, is not false.
    Property(String, Option<String>),
    /// Ids as the Tiled editor shows them, in one tileset or in any.
    Tiles(Option<String>, f64, f64),
}

const MEANINGS: [(&str, Symbol); 9] = [
    ("floor", Symbol::FLOOR),
    ("wall", Symbol::Wall),
    ("bedrock", Symbol::Bedrock),
    ("start", Symbol::Start),
    ("goal", Symbol::Goal),
    ("rock", Symbol::Rock),
    ("target", Symbol::Target),
    ("rock-on-target", Symbol::RockOnTarget),
    ("start-on-target", Symbol::StartOnTarget),
];

/// Keys that would be awkward to write as themselves.
const SPELLED_OUT: [(&str, &str); 6] = [
    ("space", " "),
    ("comma", ","),
    ("semicolon", ";"),
    ("equals", "="),
    ("quote", "\""),
    ("empty", ""),
];

impl Legend {
    /// A legend with no entries.
    pub const fn new() -> Self {
        Self { entries: Vec::new(), other: None, notes: Vec::new() }
    }

    /// Whether it gives nothing a meaning.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.other.is_none()
    }

    fn find(&self, fits: impl Fn(&Key) -> bool) -> Option<Symbol> {
        self.entries.iter().rfind(|entry| fits(&entry.key)).map(|entry| entry.symbol)
    }

    /// The meaning of a word that an entry names.
    pub(super) fn word(&self, word: &str) -> Option<Symbol> {
        self.find(|key| matches!(key, Key::Word(named) if named == word))
    }

    pub(super) fn number(&self, value: f64) -> Option<Symbol> {
        let fits = |key: &Key| match *key {
            Key::Range(low, high) => {
                (low..=high).contains(&value) || low.is_nan() && value.is_nan()
            }
            _ => false,
        };
        self.find(fits).or(self.other)
    }

    pub(super) fn letter(&self, letter: char) -> Option<Symbol> {
        match letter.to_digit(10) {
            Some(digit) => self.number(digit.into()),
            None if letter.is_whitespace() => self.word(" "),
            None => self.word(letter.encode_utf8(&mut [0; 4])).or(self.other),
        }
    }

    pub(super) fn colours(&self) -> impl Iterator<Item = ([u8; 3], Symbol)> {
        self.entries.iter().filter_map(|entry| match entry.key {
            Key::Colour(colour) => Some((colour, entry.symbol)),
            _ => None,
        })
    }

    pub(super) fn names(&self, letter: char) -> bool {
        self.word(letter.encode_utf8(&mut [0; 4])).is_some()
    }

    pub(super) fn names_numbers(&self) -> bool {
        self.other.is_some() || self.find(|key| matches!(key, Key::Range(..))).is_some()
    }

    fn add(&mut self, source: &Source, key: Token, meaning: Token) -> Result<(), ReadError> {
        let cost = meaning.text.parse::<f64>().ok();
        let symbol = match cost {
            Some(cost) => costs::symbol(cost).ok_or_else(|| costs::refusal(cost)),
            None => named_meaning(meaning.text).or_else(|| drawn_meaning(meaning.text)).ok_or_else(
                || {
                    let names = MEANINGS.map(|(name, _)| name).join(", ");
                    format!("expected {names} or an entry cost, found {}", quoted(meaning.text))
                },
            ),
        };
        let symbol = symbol.map_err(|message| source.fault(meaning.text, message))?;
        if let (Some(cost), Symbol::Floor(kept)) = (cost, symbol)
            && kept.to_f64() != cost
        {
            let step = Weight::MIN;
            self.notes.push(format!(
                "the legend's cost {cost} was rounded to {kept}, a multiple of {step}"
            ));
        }
        if key.text == "other" {
            self.other = Some(symbol);
            return Ok(());
        }
        let parsed = Key::parse(key.text).map_err(|message| source.fault(key.text, message))?;
        if self.find(|earlier| *earlier == parsed).is_some_and(|earlier| earlier != symbol) {
            return Err(source.fault(key.text, format!("{} has two meanings", quoted(key.text))));
        }
        self.entries.push(Entry { key: parsed, spelling: key.text.to_owned(), symbol });
        Ok(())
    }
}

impl FromStr for Legend {
    type Err = ReadError;

    /// Reads entries. A line that begins with `# ` or `; ` is a comment, and a JSON object will do.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let (source, mut legend) = (Source::new(text), Self::new());
        for line in source.lines() {
            let mut rest = skip_separators(line);
            while !rest.is_empty() && !is_comment(rest) {
                let key = Token::key(rest);
                let Some(after) = key.rest.trim_start().strip_prefix(['=', ':']) else {
                    let message =
                        format!("expected KEY=MEANING, as in `+=wall`, found {}", quoted(rest));
                    return Err(source.fault(rest, message));
                };
                let meaning = Token::meaning(after.trim_start());
                legend.add(&source, key, meaning)?;
                rest = skip_separators(meaning.rest);
            }
        }
        if legend.is_empty() {
            return Err(ReadError::malformed("expected KEY=MEANING, but the legend is empty"));
        }
        Ok(legend)
    }
}

/// Skips what parts entries, stopping at any such character that is itself a key.
fn skip_separators(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_blank);
        match text.strip_prefix([',', ';', '{', '}']) {
            Some(after) if !is_entry_after_key(after) && !is_comment(text) => text = after,
            _ => return text,
        }
    }
}

/// Whether this is `=MEANING`, and not an entry for `=` itself.
fn is_entry_after_key(text: &str) -> bool {
    text.trim_start().strip_prefix('=').is_some_and(|after| !after.starts_with('='))
}

fn is_comment(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some(after) => after.is_empty() || after.starts_with(' ') && !is_entry_after_key(after),
        None => text.starts_with("; ") && !text.contains('='),
    }
}

#[derive(Clone, Copy)]
struct Token<'t> {
    text: &'t str,
    rest: &'t str,
}

impl<'t> Token<'t> {
    fn in_quotes(text: &'t str) -> Option<Self> {
        let quote = text.chars().next().filter(|letter| matches!(letter, '"' | '\''))?;
        let (text, rest) = text[1..].split_once(quote)?;
        Some(Self { text, rest })
    }

    fn key(text: &'t str) -> Self {
        let is_whole_key = |token: &Self| token.rest.trim_start().starts_with(['=', ':']);
        Self::in_quotes(text).filter(is_whole_key).unwrap_or_else(|| {
            let equals = text.char_indices().skip(1).find(|&(_, letter)| letter == '=');
            let (key, rest) = text.split_at(equals.map_or(text.len(), |(offset, _)| offset));
            Self { text: key.trim_end_matches(is_blank), rest }
        })
    }

    fn meaning(text: &'t str) -> Self {
        Self::in_quotes(text).unwrap_or_else(|| {
            let end = text.find(|letter| is_blank(letter) || matches!(letter, ',' | ';' | '}'));
            let (text, rest) = text.split_at(end.unwrap_or(text.len()));
            Self { text, rest }
        })
    }
}

impl Key {
    fn parse(text: &str) -> Result<Self, String> {
        let bad_ids =
            |ids| format!("expected a tile id or a range such as 3..7, found {}", quoted(ids));
        let prefixed = text.split_once(':').filter(|(kind, _)| kind.len() > 1);
        let Some((kind, name)) = prefixed else { return Ok(Self::plain(text)) };
        let name = name.trim().trim_matches(['"', '\'']);
        Ok(match kind {
            "layer" => Self::Layer(name.to_owned()),
            "class" | "type" => Self::Class(name.to_owned()),
            "name" | "object" => Self::Name(name.to_owned()),
            "property" => match name.split_once(':') {
                Some((name, value)) => Self::Property(name.to_owned(), Some(value.to_owned())),
                None => Self::Property(name.to_owned(), None),
            },
            "gid" => range(name)
                .map(|(low, high)| Self::Range(low, high))
                .ok_or_else(|| bad_ids(name))?,
            "tile" => {
                let (tileset, ids) =
                    name.rsplit_once(':').map_or((None, name), |(set, ids)| (Some(set), ids));
                let (low, high) = range(ids).ok_or_else(|| bad_ids(ids))?;
                Self::Tiles(tileset.map(str::to_owned), low, high)
            }
            _ => {
                let kinds = "layer, class, name, property, tile or gid";
                return Err(format!("expected {kinds} before the colon, found {}", quoted(kind)));
            }
        })
    }

    fn plain(text: &str) -> Self {
        if let Some((low, high)) = range(text) {
            Self::Range(low, high)
        } else if let Some(colour) = colour(text) {
            Self::Colour(colour)
        } else {
            let spelled = SPELLED_OUT.iter().find(|(name, _)| *name == text);
            Self::Word(spelled.map_or(text, |(_, word)| word).replace(has_no_width, ""))
        }
    }
}

/// `7`, `3..7` or `3-7`, with both ends included.
fn range(text: &str) -> Option<(f64, f64)> {
    let ends = |(low, high): (&str, &str)| Some((low.parse().ok()?, high.parse().ok()?));
    let span = || text.split_once("..").or_else(|| text.split_once('-')).and_then(ends);
    ends((text, text)).or_else(|| span().filter(|(low, high)| low <= high))
}

/// `#rrggbb` or `#rgb`.
fn colour(text: &str) -> Option<[u8; 3]> {
    let hex = text.strip_prefix('#')?;
    let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    match hex.len() {
        6 => Some([red, green, blue]),
        3 => Some([green, blue >> 4, blue & 15].map(|digit| digit * 17)),
        _ => None,
    }
}

/// The symbol that a word such as `wall` or `Walls` names.
pub(super) fn named_meaning(word: &str) -> Option<Symbol> {
    let word = word.to_ascii_lowercase().replace(['_', ' '], "-");
    let singular = word.strip_suffix('s').unwrap_or(&word);
    MEANINGS.iter().find(|(name, _)| *name == singular).map(|&(_, symbol)| symbol)
}

/// The symbol that one character of a text map draws.
pub(super) fn drawn_meaning(word: &str) -> Option<Symbol> {
    word.parse().ok().and_then(Symbol::from_char)
}

/// An error that lists symbols with no meaning, and shows a legend for them.
pub(super) fn unknown_symbols<'t>(
    expected: &str,
    symbols: impl Iterator<Item = &'t str>,
) -> ReadError {
    const MOST_LISTED: usize = 10;
    let mut distinct = Vec::new();
    for symbol in symbols {
        let symbol = if symbol.starts_with(char::is_whitespace) { " " } else { symbol };
        let spelling =
            SPELLED_OUT.iter().find(|(_, word)| *word == symbol).map_or(symbol, |(name, _)| name);
        if !distinct.contains(&spelling) {
            distinct.push(spelling);
        }
        if distinct.len() == MOST_LISTED {
            break;
        }
    }
    let guess = |spelling: &str| match spelling {
        "space" | "empty" | "." | "_" | "0" => "floor",
        "A" | "P" | "S" | "s" => "start",
        "B" | "E" | "F" | "G" | "e" | "g" => "goal",
        _ => "wall",
    };
    let list: Vec<_> = distinct.iter().map(|spelling| quoted(spelling)).collect();
    let entry = |(spelling, listed): (&&str, &String)| {
        format!("{}={}", listed[1..listed.len() - 1].replace('\'', "'\\''"), guess(spelling))
    };
    let entries: Vec<_> = distinct.iter().zip(&list).map(entry).collect();
    ReadError::malformed(format!(
        "expected {expected}, found {}; a legend gives symbols their meaning, as in --legend='{}'",
        list.join(", "),
        entries.join(",")
    ))
}
