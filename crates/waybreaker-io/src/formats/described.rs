//! Text maps that carry their own legend and rules, as lines of options above their rows.
//!
//! ```text
//! --legend ~=ice
//!
//! ; A rink
//! --minimize actions
//! S~~G
//! ```
//!
//! Options hold for the level right under them or, in a paragraph of their own, for all that follow.

use waybreaker::{Goal, Map, Name, Rules, Symbol, TileKind};

use super::text_map;
use crate::ask::option_groups::{ENDS, RULES};
use crate::cells::paint;
use crate::error::{no_map, quoted, titled};
use crate::level::Levels;
use crate::text::source::{Source, is_blank, trim};
use crate::{
    Distance, Legend, Level, OptionKind, OptionSpec, Options, ReadError, ReadOptions, Request,
    limits,
};

const LEGEND: &str = "legend";
/// A longer word is no flag, however it goes on.
const LONGEST_FLAG: usize = 40;

/// Whether any line begins with an option that a map may carry.
pub(crate) fn is_in(source: &Source) -> bool {
    let begins_option = |offset: usize| {
        let (before, line) = source.text.split_at(offset);
        let is_known = |flag| flag == LEGEND || spec(flag).is_some();
        let is_first = || {
            let mut back =
                before.chars().rev().skip_while(|&it| is_blank(it) && !"\r\n".contains(it));
            back.next().is_none_or(|letter| "\r\n".contains(letter))
        };
        flag_of(line).is_some_and(|(flag, _)| is_known(flag) && is_first())
    };
    memchr::memmem::find_iter(source.text.as_bytes(), "--").any(begins_option)
}

pub(crate) fn read(
    source: &Source,
    options: &ReadOptions,
    levels: &mut Levels,
) -> Result<(), ReadError> {
    limits::check_paragraphs(source.text, sections(source).filter(|it| it.height > 0))?;
    let (mut shared, mut title, mut stray) = (Header::default(), None, None);
    let mut shared_legend = options.legend().clone();
    for Section { heading, rows, height } in sections(source) {
        let mut comments = heading.iter().filter_map(|line| trim(line).strip_prefix(';')).map(trim);
        title = comments.rfind(|comment| !comment.is_empty()).or(title);
        let option = heading.iter().find(|line| flag_of(trim(line)).is_some());
        if option.is_none()
            && let Some(words) = text_map::title_of(rows, !heading.is_empty(), &shared_legend)
        {
            title = Some(words);
            continue;
        } else if height == 0 {
            if let Some(&line) = option {
                stray = stray.or(Some(line));
                shared = shared.and(source, &heading)?;
                shared_legend = shared.legend.under(options.legend());
            }
            continue;
        }
        limits::check_rows(height - 1).map_err(|error| source.locate(rows, error))?;
        levels.add(|| {
            let own = shared.clone().and(source, &heading);
            let level = own.and_then(|own| own.level(&source.part(rows), options));
            let level = level.map_err(|error| titled(error, title))?;
            Ok(Level { title: level.title.or(title.map(str::to_owned)), ..level })
        });
        (title, stray) = (None, None);
    }
    let message = "no map follows these options; they go above its rows";
    stray.map_or(Ok(()), |line| Err(source.fault(line, message)))
}

/// Lines of options and comments, and any rows right under them.
struct Section<'t> {
    heading: Vec<&'t str>,
    rows: &'t str,
    height: usize,
}

/// The sections of a text. One with too many rows, even if the first is a title, is the last.
fn sections<'t>(source: &Source<'t>) -> impl Iterator<Item = Section<'t>> {
    let is_row = |line: &&str| !trim(line).is_empty() && !is_heading(line);
    let (mut lines, mut height) = (source.lines().peekable(), 0);
    std::iter::from_fn(move || {
        while lines.next_if(|line| trim(line).is_empty()).is_some() {}
        let start = source.offset(lines.peek().filter(|_| height <= Map::MAX_SIDE + 1)?);
        let heading = std::iter::from_fn(|| lines.next_if(|line| is_heading(line))).collect();
        let mut span = start..start;
        height = 0;
        for row in std::iter::from_fn(|| lines.next_if(is_row)).take(Map::MAX_SIDE + 2) {
            let offset = source.offset(row);
            span = if height == 0 { offset } else { span.start }..offset + row.len();
            height += 1;
        }
        Some(Section { heading, rows: &source.text[span], height })
    })
}

/// Notes a title that may be a misspelt option, or one whose dashes an editor has joined.
pub(crate) fn note_stray_option(level: &mut Level) {
    let Some(title) = &level.title else { return };
    if flag_of(&title.replacen(['–', '—'], "--", 1)).is_some() {
        let title = quoted(title);
        level
            .notes
            .push(format!("{title} was read as a title: it is no option that a map carries"));
    }
}

fn is_heading(line: &str) -> bool {
    trim(line).starts_with(';') || flag_of(trim(line)).is_some()
}

/// The flag that text begins with, without its dashes, and what follows it.
fn flag_of(text: &str) -> Option<(&str, &str)> {
    let text =
        text.strip_prefix("--").filter(|it| it.starts_with(|c: char| c.is_ascii_lowercase()))?;
    let letters = text.bytes().take_while(|&byte| byte.is_ascii_lowercase() || byte == b'-');
    let (flag, rest) = text.split_at(letters.take(LONGEST_FLAG).count());
    let is_whole = flag.len() > 1 && rest.chars().next().is_none_or(|it| it == '=' || is_blank(it));
    is_whole.then(|| (flag, rest.strip_prefix('=').unwrap_or(rest)))
}

fn specs() -> impl Iterator<Item = &'static OptionSpec> {
    RULES.specs.iter().chain(ENDS.specs)
}

fn spec(flag: &str) -> Option<&'static OptionSpec> {
    specs().find(|spec| spec.flag == flag || spec.aliases.contains(&flag))
}

/// What the options above a level say. Those of a later heading override those of an earlier.
#[derive(Clone, Default)]
struct Header {
    legend: Legend,
    rules: Rules,
    held: Vec<Name>,
    /// Only its starts, goals and targets count.
    ends: Request,
    notes: Vec<String>,
}

impl Header {
    fn and<'t>(mut self, source: &Source<'t>, heading: &[&'t str]) -> Result<Self, ReadError> {
        let mut options = Options::default();
        for line in heading.iter().map(|line| trim(line)).filter(|line| !line.starts_with(';')) {
            let mut rest = line;
            while !rest.is_empty() {
                rest = trim(self.read_option(source, rest, &mut options)?);
            }
            if let Some(Distance::Metres(_)) = options.request.reach {
                let message = "a text map has no scale, so its --reach must be in cells";
                return Err(source.fault(line, message));
            }
        }
        self.rules = options.request.rules(&self.rules);
        let Request { from, to, targets, held, .. } = options.request;
        self.held = held.unwrap_or(self.held);
        if !from.is_empty() {
            self.ends.from = from;
        }
        if !(to.is_empty() && targets.is_empty()) {
            (self.ends.to, self.ends.targets) = (to, targets);
        }
        options.notes.retain(|note| !self.notes.contains(note));
        self.notes.append(&mut options.notes);
        Ok(self)
    }

    /// Takes the option that text begins with, and gives what is left.
    fn read_option<'t>(
        &mut self,
        source: &Source<'t>,
        text: &'t str,
        options: &mut Options,
    ) -> Result<&'t str, ReadError> {
        let unknown = || {
            let known: String = specs().map(|spec| format!(", --{}", spec.flag)).collect();
            source.fault(text, format!("expected --{LEGEND}{known}, found {}", quoted(text)))
        };
        let (flag, rest) = flag_of(text).ok_or_else(unknown)?;
        let is_flag = |&(offset, _): &(usize, &str)| {
            rest[..offset].ends_with(is_blank) && flag_of(&rest[offset..]).is_some()
        };
        let next = rest.match_indices("--").find(is_flag).map_or(rest.len(), |(offset, _)| offset);
        let (value, rest) = (unquoted(trim(&rest[..next])), &rest[next..]);
        if flag == LEGEND {
            let legend = Legend::read(&source.part(value)).map_err(|error| match error.place {
                Some(_) => error,
                None => source.locate(text, error),
            })?;
            if legend.names(';') {
                return Err(
                    source.fault(value, "`;` begins a comment here, so it can't be a symbol")
                );
            }
            self.legend.override_with(legend).map_err(|error| source.locate(text, error))?;
            return Ok(rest);
        }
        let spec = spec(flag).ok_or_else(unknown)?;
        let values = match spec.kind {
            OptionKind::Switch if value.is_empty() => vec!["true"],
            OptionKind::Names(_) => value.split(',').collect(),
            _ => vec![value],
        };
        let set = values.into_iter().try_for_each(|value| spec.set(options, value));
        set.map(|()| rest)
            .map_err(|error| source.fault(text, format!("--{flag}: {}", error.reason)))
    }

    fn level(self, rows: &Source, options: &ReadOptions) -> Result<Level, ReadError> {
        let legend = Some(self.legend.under(options.legend())).filter(|legend| !legend.is_empty());
        let mut levels = Levels::default();
        text_map::read(rows, None, &ReadOptions { legend, ..options.clone() }, &mut levels)?;
        let mut level = levels.kept.pop().ok_or_else(|| rows.locate(rows.text, no_map()))??;
        (level.rules, level.held) = (self.rules, self.held);
        if self.ends != Request::default() {
            mark_ends(&mut level, &self.ends).map_err(|error| rows.locate(rows.text, error))?;
        }
        level.notes.extend(self.notes.into_iter().chain(self.legend.notes));
        Ok(level)
    }
}

/// Makes the ends that options give a level's marks, in place of those that are drawn.
fn mark_ends(level: &mut Level, ends: &Request) -> Result<(), ReadError> {
    let query = ends.query(level).map_err(|error| ReadError::malformed(error.to_string()))?;
    let board = &mut level.board;
    board.to_exit = query.goal == Goal::Exit;
    board.starts.clear();
    query.starts.into_iter().try_for_each(|at| paint::mark(board, Symbol::Start, at))?;
    let (symbol, cells) = match query.goal {
        Goal::Cells(goals) => (Symbol::Goal, goals),
        Goal::Targets(targets) => (Symbol::Target, targets),
        _ => return Ok(()),
    };
    let drawn = std::mem::take(&mut board.targets);
    board.goals.clear();
    cells.into_iter().try_for_each(|at| paint::mark(board, symbol, at))?;
    // A name goes with its target.
    for at in drawn.into_iter().filter(|at| board.targets.binary_search(at).is_err()) {
        board.map.set_tile(at, board.map.tile(at).without(TileKind::NamedTarget))?;
    }
    Ok(())
}

/// A value without the quotes that a shell would need round it.
fn unquoted(value: &str) -> &str {
    let within = |quote: char| {
        value.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote))
    };
    within('\'').or_else(|| within('"')).unwrap_or(value)
}
