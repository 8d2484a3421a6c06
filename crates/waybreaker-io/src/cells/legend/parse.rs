//! A legend from its text.

use std::str::FromStr;

use waybreaker::{MeaningError, Symbol};

use super::dialects::{DIALECTS, Dialect};
use super::{Entry, Key, Legend, SPELLED_OUT, check_entries, drawn_meaning, named_meaning};
use crate::ReadError;
use crate::cells::cost;
use crate::error::quoted;
use crate::text::source::{Source, has_no_width, is_blank};

/// A longer list of keys is not also kept as one name.
const LONGEST_NAME: usize = 256;

impl FromStr for Legend {
    type Err = ReadError;

    /// Reads entries. A line that begins with `# `, `// ` or `; ` is a comment, and a JSON object will do.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(&Source::new(text))
    }
}

impl Legend {
    pub(crate) fn read(source: &Source) -> Result<Self, ReadError> {
        let mut legend = Self::new();
        for line in source.lines() {
            let mut rest = skip_separators(line);
            while !rest.is_empty() && !is_comment(rest) {
                if let Some((dialect, after)) = leading_dialect(rest) {
                    legend.adopt(dialect)?;
                    rest = skip_separators(after);
                    continue;
                }
                let key = Token::key(rest);
                let Some(after) = key.rest.trim_start().strip_prefix(['=', ':']) else {
                    let (names, found) = (DIALECTS.map(|it| it.name).join(", "), quoted(rest));
                    let message =
                        format!("expected KEY=MEANING, as in `+=wall`, or {names}, found {found}");
                    return Err(source.fault(rest, message));
                };
                let meaning = Token::meaning(after.trim_start());
                legend.add(source, key, meaning.text.trim())?;
                rest = skip_separators(meaning.rest);
            }
        }
        if legend.is_empty() {
            return Err(ReadError::malformed("expected KEY=MEANING, but the legend is empty"));
        }
        Ok(legend)
    }
}

/// The dialect that text begins by naming, and what follows.
fn leading_dialect(text: &str) -> Option<(&'static Dialect, &str)> {
    let Token { text: name, rest } = Token::meaning(text);
    // `FrozenLake`, `Pac-Man` and `MiniGrid` are how their makers spell them.
    let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    let dialect = DIALECTS.iter().find(|dialect| plain(dialect.name) == plain(name))?;
    (!is_entry_after_key(rest) && !rest.starts_with(':')).then_some((dialect, rest))
}

impl Legend {
    /// With each list such as `layer:Walls, outer` made one key, if the map has that name.
    pub(crate) fn with_names(&self, has_name: impl Fn(&str) -> bool) -> Self {
        let mut legend = self.clone();
        for entry in &mut legend.entries {
            let Some(whole) = &entry.whole else { continue };
            let Ok(key) = Key::parse(whole) else { continue };
            if let Key::Layer(name)
            | Key::Class(name)
            | Key::Name(name)
            | Key::Property(_, Some(name)) = &key
                && has_name(name)
            {
                (entry.key, entry.spelling) = (key, whole.clone());
            }
        }
        legend.entries.dedup();
        legend
    }

    fn adopt(&mut self, dialect: &Dialect) -> Result<(), ReadError> {
        let entries = dialect.entries.parse::<Self>()?.entries;
        self.entries.extend(entries.into_iter().map(|entry| Entry { is_preset: true, ..entry }));
        let note = |caveat| format!("in the legend `{}`, {caveat}", dialect.name);
        self.notes.extend(dialect.caveat.map(note));
        check_entries(self.entries.len())
    }

    fn add(&mut self, source: &Source, key: Token, meaning: &str) -> Result<(), ReadError> {
        let cost = meaning.parse::<f64>().ok();
        let symbol = match cost {
            Some(cost) => cost::symbol(cost, cost::places_for(|| [cost].into_iter()))
                .ok_or_else(|| cost::refusal(cost)),
            None => match named_meaning(meaning).or_else(|| drawn_meaning(meaning)) {
                Some(plain) => Ok(plain),
                None => meaning.parse().map_err(|error: MeaningError| match error {
                    MeaningError::Parse(error) => {
                        format!("expected {}, found {}", error.expected(), quoted(meaning))
                    }
                    error => format!("in {}, {error}", quoted(meaning)),
                }),
            },
        };
        let symbol = symbol.map_err(|message| source.fault(meaning, message))?;
        let number =
            |part: &str| part.to_ascii_lowercase().trim_start_matches("wall:").parse::<f64>().ok();
        let kept = symbol.tile().cost;
        if let Some(cost) = cost.or_else(|| meaning.split('+').find_map(number))
            && symbol != Symbol::Bedrock
            && kept.to_f64() != cost
        {
            self.notes.push(format!("the legend's cost {cost} was rounded to {kept}"));
        }
        let (pieces, mut prefix) = (key.pieces(), "");
        let whole = (pieces.len() > 1 && key.text.len() <= LONGEST_NAME && pieces[0].contains(':'))
            .then_some(key.text);
        for piece in pieces {
            // In `tile:1,2,3`, the prefix holds for all three.
            let spelling = match piece.rfind(':').filter(|&colon| colon > 1) {
                Some(colon) => {
                    prefix = &piece[..=colon];
                    piece.to_owned()
                }
                None => format!("{prefix}{piece}"),
            };
            check_entries(self.entries.len() + 1).map_err(|error| source.locate(piece, error))?;
            self.insert(spelling, whole, symbol).map_err(|message| source.fault(piece, message))?;
        }
        Ok(())
    }

    fn insert(
        &mut self,
        spelling: String,
        whole: Option<&str>,
        symbol: Symbol,
    ) -> Result<(), String> {
        if spelling == "other" {
            self.other = Some(symbol);
            return Ok(());
        }
        let key = Key::parse(&spelling)?;
        let whole = whole.map(str::to_owned);
        let is_same = |entry: &&Entry| entry.key == key && entry.whole == whole && !entry.is_preset;
        if self.entries.iter().rfind(is_same).is_some_and(|earlier| earlier.symbol != symbol) {
            return Err(format!("{} has two meanings", quoted(&spelling)));
        }
        self.entries.push(Entry { key, spelling, symbol, is_preset: false, whole });
        Ok(())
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
    match text.strip_prefix('#').or_else(|| text.strip_prefix("//")) {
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

    /// The keys of a list such as `1,4,7`. A comma with nothing on one side is itself a key.
    fn pieces(self) -> Vec<&'t str> {
        let pieces: Vec<_> = self.text.split(',').map(str::trim).collect();
        if pieces.contains(&"") { vec![self.text] } else { pieces }
    }

    fn meaning(text: &'t str) -> Self {
        let is_end = |letter| is_blank(letter) || matches!(letter, ',' | ';' | '}');
        let after_word = |text: &'t str| &text[text.find(is_end).unwrap_or(text.len())..];
        Self::in_quotes(text).unwrap_or_else(|| {
            let mut rest = after_word(text);
            loop {
                // `ice + rock` and `door: red` are one meaning, but `+=wall` is the next entry.
                let (taken, next) =
                    (&text[..text.len() - rest.len()], rest.trim_start_matches(is_blank));
                let word = &next[..next.len() - after_word(next).len()];
                let is_entry = word.contains('=') || after_word(next).trim_start().starts_with('=');
                let is_joined = word.starts_with('+')
                    && !(word == "+" && after_word(next).starts_with(','))
                    || taken.ends_with(['+', ':']);
                if word.is_empty() || is_entry || !is_joined {
                    return Self { text: taken, rest };
                }
                rest = after_word(next);
            }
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
        } else if let Ok(truth) = text.to_ascii_lowercase().parse::<bool>() {
            Self::Range(truth.into(), truth.into())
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
