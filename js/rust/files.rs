//! Files, in and out.

use std::collections::HashMap;
use std::io;
use std::num::NonZeroU32;

use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;
use waybreaker::{Goal, Limits, Query, Symbol};
use waybreaker_api::{Command, OptionKind, pick_level};
use waybreaker_draw::{Picture, Scene, route_picture};
use waybreaker_io::judge::Problem;
use waybreaker_io::option_groups::RULES;
use waybreaker_io::report::pair;
use waybreaker_io::{Document, End, Files, Level, NoFiles, read, read_attempt, write};

use crate::refusal::{Refusal, Result};
use crate::{Setup, Solver};

/// A file's name, and the files that it may name.
#[wasm_bindgen]
pub struct Folder {
    own_name: Option<String>,
    files: HashMap<String, Vec<u8>>,
}

#[wasm_bindgen]
impl Folder {
    /// An empty folder around the file that is to be read.
    #[wasm_bindgen(constructor)]
    pub fn new(own_name: Option<String>) -> Self {
        Self { own_name, files: HashMap::new() }
    }

    /// Adds a file, by its path as another names it, or by its bare name.
    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.files.insert(path, bytes);
    }
}

impl Files for Folder {
    fn open(&self, path: &str) -> io::Result<Vec<u8>> {
        let found = self.files.get(path).or_else(|| self.files.get(path.rsplit('/').next()?));
        match found {
            Some(bytes) => Ok(bytes.clone()),
            None if self.files.is_empty() => NoFiles.open(path),
            None => Err(io::Error::other("it is not among the files given")),
        }
    }

    fn own_name(&self) -> Option<&str> {
        self.own_name.as_deref()
    }

    fn list(&self, _folder: &str) -> Vec<String> {
        self.files.keys().cloned().collect()
    }
}

/// A file that has been read.
#[wasm_bindgen]
pub struct Pack(Document);

/// A level as plain data.
#[wasm_bindgen(getter_with_clone)]
pub struct Plain {
    /// All but the cells, in JSON.
    pub header: String,
    /// Each cell's place in the header's palette.
    pub cells: Vec<u32>,
}

#[wasm_bindgen]
impl Pack {
    /// Reads a file.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &Setup, bytes: &[u8], folder: &Folder) -> Result<Self> {
        Ok(Self(read(bytes, &setup.read, folder)?))
    }

    /// The format that it was read as.
    pub fn format(&self) -> String {
        self.0.format.to_string()
    }

    /// How many levels it holds.
    pub fn count(&self) -> usize {
        self.0.levels.len()
    }

    /// The number of the first level that can be read.
    #[wasm_bindgen(js_name = firstValid)]
    pub fn first_valid(&self) -> Option<usize> {
        self.0.levels.iter().position(|level| level.is_ok()).map(|index| index + 1)
    }

    /// The level with a number from 1 or, for 0, the only level.
    pub fn level(&self, number: u32) -> Result<Plain> {
        let index = pick_level(&self.0.levels, NonZeroU32::new(number))?;
        Ok(plain(self.0.levels[index].as_ref().map_err(Clone::clone)?))
    }
}

fn plain(level: &Level) -> Plain {
    let (board, mut palette) = (&level.board, Vec::new());
    let (mut places, mut last) = (HashMap::<Symbol, u32>::new(), None);
    let mut place_of = |symbol: Symbol| {
        let place = match last {
            Some((same, place)) if same == symbol => place,
            _ => *places.entry(symbol).or_insert_with(|| {
                palette.push(symbol.to_string());
                palette.len() as u32 - 1
            }),
        };
        last = Some((symbol, place));
        place
    };
    let cells = board.exact_symbols().map(&mut place_of).collect();
    let mut header = json!({
        "width": board.map.cols(),
        "palette": palette,
        "title": level.title.as_deref().unwrap_or_default(),
        "rules": rules(level),
        "notes": level.notes,
    });
    if let Some(&start) = board.starts.first().filter(|_| level.has_guessed_ends) {
        header["guessedStart"] = json!(pair(start));
    }
    Plain { header: header.to_string(), cells }
}

/// The options that give a level's rules, by their keywords.
fn rules(level: &Level) -> Map<String, Value> {
    let entry = |option: &String| {
        let (flag, text) = option.split_once(' ').unwrap_or((option, "true"));
        let spec = RULES.specs.iter().find(|spec| flag.strip_prefix("--") == Some(spec.flag))?;
        let value = match spec.kind {
            OptionKind::Names(_) => text.split(',').collect(),
            _ => text.parse().unwrap_or_else(|_| text.into()),
        };
        Some((crate::vocabulary::camel_case(&spec.keyword()), value))
    };
    let exit = level.board.to_exit.then(|| ("goal".to_owned(), "exit".into()));
    let held = Value::from_iter(level.held.iter().map(|name| name.as_str()));
    let held = (!level.held.is_empty()).then(|| ("holding".to_owned(), held));
    write::options_of(&level.rules).iter().filter_map(entry).chain(exit).chain(held).collect()
}

#[wasm_bindgen]
impl Solver {
    /// The level as a text map that carries its legend and rules.
    pub fn text(&self, title: Option<String>) -> Result<String> {
        let (options, mut level) = (self.options(Command::Tradeoff, "{}")?, self.level.clone());
        level.title = title.or(level.title).filter(|title| !title.is_empty());
        options.request.store_rules(&mut level)?;
        if options.request.to == [End::Exit] {
            level.board.to_exit = true;
        } else if options.request.to.len() + options.request.targets.len() > 0 {
            let (board, goal) = (&mut level.board, options.query(&self.level)?.goal);
            (board.goals, board.targets, board.to_exit) = match goal {
                Goal::Cells(goals) => (goals, Vec::new(), false),
                Goal::Targets(targets) => (Vec::new(), targets, false),
                _ => (Vec::new(), Vec::new(), false),
            };
            let mut ends = board.goals.iter().chain(&board.targets);
            if let Some(at) = ends.find(|&&at| !board.map.contains(at)) {
                return Err(Refusal::new(format!("the goal {at} is outside the map")));
            }
        }
        if !options.request.from.is_empty() {
            let starts = options.request.from.iter().map(|spot| spot.on(&self.level));
            level.board.starts = starts.collect::<std::result::Result<_, _>>()?;
            Query::from_any(level.board.starts.clone(), Goal::Exit).check(&level.board.map)?;
        }
        write::text_with_rules(&level).map_err(Refusal::new)
    }

    /// The level as an `svg`, `png` or `gif` file, with any route on it.
    pub fn picture(
        &mut self,
        kind: &str,
        route: Option<String>,
        title: Option<String>,
        note: Option<String>,
    ) -> Result<Vec<u8>> {
        let picture = match kind {
            "svg" => Picture::Svg,
            "png" => Picture::Png,
            "gif" => Picture::Gif,
            _ => return Err(Refusal::new(format!("expected svg, png or gif, found {kind:?}"))),
        };
        let title = title.or_else(|| self.level.title.clone()).filter(|title| !title.is_empty());
        let options = self.options(Command::Tradeoff, "{}")?;
        let question = self.question(&options, None)?;
        let mut played = None;
        if let Some(route) = route {
            let verification = read_attempt(&route)?.verify(question.map(), &question.query)?;
            if let Some(fault) = verification.fault {
                return Err(Refusal::new(format!("route: {}", fault.message)));
            }
            played = Some(verification.route);
        }
        let scene = Scene::new(question.map(), &question.query).route(played.as_ref());
        route_picture(&scene.title(title.as_deref()).note(note.as_deref()), picture)
            .map_err(Refusal::new)
    }
}

/// What a contest problem's judge expects for an input.
#[wasm_bindgen]
pub fn judge(problem: &str, input: &[u8]) -> Result<String> {
    let problem = problem.parse::<Problem>().map_err(Refusal::new)?;
    problem.description().output(input, &Limits::default()).map_err(Refusal::new)
}
