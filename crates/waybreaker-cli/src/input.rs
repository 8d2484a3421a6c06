//! Opening maps, and the options that say how to read them.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use waybreaker_io::{
    Costs, Distance, Document, Files, Format, Legend, Level, Numbers, ReadOptions, RequestError,
    Unknown, decode, limits, printable,
};

use crate::output::{OutFile, folder_of};
use crate::search::advise;
use crate::words;

/// How to read maps.
#[derive(Clone, Debug, clap::Args)]
pub struct ReadArgs {
    /// Read the file as this format, not as it is detected
    #[arg(long, value_parser = format_parser(), ignore_case = true, help_heading = "Reading")]
    format: Option<Format>,
    /// What symbols, numbers, colours or tiles mean, as in '+=wall,E=goal', or a file of such
    /// entries
    #[arg(long, value_name = "ENTRIES|FILE", allow_hyphen_values = true, help_heading = "Reading")]
    legend: Option<String>,
    /// What a grid of numbers holds: cell codes (0 floor, 1 wall, 2 start, 3 goal…) or entry costs
    #[arg(long, value_name = "matrix|costs", help_heading = "Reading")]
    numbers: Option<Numbers>,
    /// Take each cell's entry cost from a .npy, JSON or CSV grid; inf is bedrock
    #[arg(long, value_name = "FILE", help_heading = "Reading")]
    costs: Option<PathBuf>,
    /// Turn floor this close to a wall into wall: in cells, or in metres as in 0.3m
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true, help_heading = "Reading")]
    radius: Option<Distance>,
    /// The side of a pixel (or of a cell, if the map is no image) in metres
    #[arg(long, value_name = "METRES", value_parser = metres, help_heading = "Reading")]
    resolution: Option<f64>,
    /// Images: pixels darker than this grey level, from 0 to 255, are walls [default: 128]
    #[arg(long, value_name = "GREY", help_heading = "Reading")]
    threshold: Option<f64>,
    /// Images: light pixels are the walls
    #[arg(long, help_heading = "Reading")]
    invert: bool,
    /// Images: cut off the blank margin around the walls
    #[arg(long, help_heading = "Reading")]
    crop: bool,
    /// Images and ROS maps: the side of a cell in pixels [default: 1]
    #[arg(long, value_name = "PIXELS", help_heading = "Reading")]
    cell_size: Option<NonZeroU32>,
    /// ROS maps: what unknown cells become [default: bedrock]
    #[arg(long, value_name = "floor|wall|bedrock", help_heading = "Reading")]
    unknown: Option<Unknown>,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let spellings = |format: &Format| PossibleValue::new(format.name()).aliases(format.aliases());
    PossibleValuesParser::new(Format::ALL.iter().map(spellings))
        .try_map(|name| name.parse::<Format>())
}

fn metres(text: &str) -> Result<f64, std::num::ParseFloatError> {
    text.trim().trim_end_matches('m').parse()
}

impl ReadArgs {
    /// Reads the files that the options name, taking relative paths from `folder`.
    pub fn reader(&self, folder: &Path) -> Result<Reader> {
        let (mut options, mut inputs) = (ReadOptions::default(), Vec::new());
        let mut load = |path: &Path| {
            inputs.push(folder.join(path));
            read_bytes(&folder.join(path))
        };
        options.legend = match self.legend.as_deref() {
            Some(text) if text.contains(['=', '{']) && !folder.join(text).is_file() => {
                Some(text.parse().context("--legend")?)
            }
            Some(path) => {
                let mut read = || -> Result<Legend> { Ok(decode(&load(path.as_ref())?).parse()?) };
                Some(read().with_context(|| format!("the legend's file {path}"))?)
            }
            None => None,
        };
        if let Some(path) = &self.costs {
            let mut read = || -> Result<Costs> { Ok(Costs::read(&load(path)?)?) };
            options.costs = Some(read().with_context(|| format!("--costs {}", name_of(path)))?);
        }
        options.format = self.format;
        options.numbers = self.numbers;
        options.radius = self.radius;
        options.resolution = self.resolution;
        options.threshold = self.threshold;
        options.invert = self.invert;
        options.crop = self.crop;
        options.cell_size = self.cell_size.map(NonZeroU32::get);
        options.unknown = self.unknown;
        Ok(Reader { options, inputs })
    }
}

/// Reads any number of files in one way.
pub struct Reader {
    pub options: ReadOptions,
    /// Every file read so far, so that none is written over.
    pub inputs: Vec<PathBuf>,
}

impl Reader {
    /// Reads a file, or standard input for `-`. Errors do not name it.
    pub fn read(&mut self, path: &Path) -> Result<Document> {
        let bytes = read_bytes(path)?;
        self.inputs.push(path.to_owned());
        let beside = Beside { file: path, opened: RefCell::new(&mut self.inputs) };
        Ok(waybreaker_io::read(&bytes, &self.options, &beside)?)
    }
}

/// The files that a map names, found from its own folder.
struct Beside<'a> {
    file: &'a Path,
    opened: RefCell<&'a mut Vec<PathBuf>>,
}

impl Files for Beside<'_> {
    fn open(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = folder_of(self.file).join(path);
        // A map must not be able to make us wait on a pipe or a device.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let bytes = read_bytes(&path)?;
        self.opened.borrow_mut().push(path);
        Ok(bytes)
    }

    fn own_name(&self) -> Option<&str> {
        self.file.file_name()?.to_str()
    }
}

/// The bytes of a file, or of standard input for `-`, up to the limit on a file's size.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let check = |len| limits::check_file_size(len).map_err(io::Error::other);
    let (mut bytes, most) = (Vec::new(), limits::FILE_BYTES + 1);
    if path == Path::new("-") {
        io::stdin().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        check(len)?;
        bytes.try_reserve_exact(len as usize)?;
        file.take(most).read_to_end(&mut bytes)?;
    }
    check(bytes.len() as u64).map(|()| bytes)
}

/// What to call a file in a message.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// One map.
#[derive(Clone, Debug, clap::Args)]
pub struct MapArgs {
    /// The map's file, or - for standard input
    map: PathBuf,
    /// Which level of a pack, from 1
    #[arg(long, value_name = "N", help_heading = "Reading")]
    level: Option<NonZeroUsize>,
    #[command(flatten)]
    read: ReadArgs,
}

/// A level, and where it came from.
pub struct Opened {
    pub level: Level,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    pub format: Format,
    name: String,
}

/// A whole file, and where it came from.
pub struct Loaded {
    pub document: Document,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    pub name: String,
    /// The level that was asked for.
    pub level: Option<NonZeroUsize>,
}

impl MapArgs {
    pub fn open(&self) -> Result<Opened> {
        self.load()?.pick()
    }

    pub fn load(&self) -> Result<Loaded> {
        let mut reader = self.read.reader(Path::new(""))?;
        let name = name_of(&self.map);
        let document = reader.read(&self.map).with_context(|| name.clone())?;
        Ok(Loaded { document, inputs: reader.inputs, name, level: self.level })
    }
}

impl Loaded {
    /// The level that was asked for, or the only one.
    pub fn pick(self) -> Result<Opened> {
        let Self { document: Document { format, mut levels, .. }, inputs, mut name, level } = self;
        let count = levels.len();
        let index = match level {
            Some(number) if number.get() <= count => number.get() - 1,
            Some(number) => {
                bail!("{name} has {}, so there is no level {number}", words::many(count, "level"))
            }
            // Text that is no map at all falls into paragraphs too, and is not to be called a pack.
            None if count == 1 || levels.iter().all(Result::is_err) => 0,
            None => bail!(
                "{name} is a pack of {count} levels: pick one with --level N, or solve all with `waybreaker batch`"
            ),
        };
        if count > 1 && level.is_some() {
            name = format!("{name}, level {} of {count}", index + 1);
        }
        let level = levels.swap_remove(index).with_context(|| name.clone())?;
        Ok(Opened { level, inputs, name, format })
    }
}

impl Opened {
    /// What to call the level in a message.
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// An error in asking something of the level. How it was read may be the cause, so any notes
    /// on that come first.
    pub fn misfit(&self, error: impl Into<RequestError>) -> anyhow::Error {
        self.remark_notes();
        advise(error).context(self.name())
    }

    /// The file that `--out` names, if any, and which of `kinds` its extension asks for.
    pub fn out_file<K: Copy>(
        &self,
        path: Option<&Path>,
        kinds: &[(&str, K)],
    ) -> Result<Option<(OutFile, K)>> {
        let Some(path) = path else { return Ok(None) };
        let file = OutFile::new(path, &self.inputs)?;
        file.kind(kinds).map(|kind| Some((file, kind)))
    }

    /// How the file was read, the level's title and any notes, a line each.
    pub fn heading(&self) -> String {
        let (map, title) = (&self.level.board.map, &self.level.title);
        let read_as =
            format!("{}: read as {}, {}×{}", self.name, self.format, map.rows(), map.cols());
        let title = title.iter().map(|title| format!("Title: {title}"));
        let notes = self.level.notes.iter().map(|note| format!("Note: {note}"));
        [read_as]
            .into_iter()
            .chain(title)
            .chain(notes)
            .map(|line| format!("{}\n", printable(&line)))
            .collect()
    }

    /// Puts the notes on standard error, for when standard output is not for people.
    pub fn remark_notes(&self) {
        self.level
            .notes
            .iter()
            .for_each(|note| crate::output::remark(format_args!("note: {note}")));
    }
}
