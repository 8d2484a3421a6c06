//! Opening maps, and the options that say how to read them.

use std::cell::RefCell;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use waybreaker_io::{Document, Files, Format, Level, ReadOptions, printable};

use crate::output::folder_of;
use crate::words;

/// How to read maps.
#[derive(Clone, Debug, clap::Args)]
pub struct ReadArgs {}

impl ReadArgs {
    /// Reads the files that the options name, taking relative paths from `folder`.
    pub fn reader(&self, _folder: &Path) -> Result<Reader> {
        Ok(Reader { options: ReadOptions::default(), inputs: Vec::new() })
    }
}

/// Reads any number of files in one way.
pub struct Reader {
    options: ReadOptions,
    /// Every file read so far, so that none is written over.
    pub inputs: Vec<PathBuf>,
}

impl Reader {
    /// Reads a file, or standard input for `-`. Errors do not name it.
    pub fn read(&mut self, path: &Path) -> Result<Document> {
        let bytes = read_bytes(path)?;
        self.inputs.push(path.to_owned());
        let beside = Beside { folder: folder_of(path), opened: RefCell::new(&mut self.inputs) };
        Ok(waybreaker_io::read(&bytes, &self.options, &beside)?)
    }
}

struct Beside<'a> {
    folder: &'a Path,
    opened: RefCell<&'a mut Vec<PathBuf>>,
}

impl Files for Beside<'_> {
    fn open(&self, path: &str) -> std::io::Result<Vec<u8>> {
        let path = self.folder.join(path);
        let bytes = read_bytes(&path)?;
        self.opened.borrow_mut().push(path);
        Ok(bytes)
    }
}

/// The bytes of a file, or of standard input for `-`.
pub fn read_bytes(path: &Path) -> std::io::Result<Vec<u8>> {
    if path != Path::new("-") {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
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
    level: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    read: ReadArgs,
}

/// A level, and where it came from.
pub struct Opened {
    pub level: Level,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    name: String,
    format: Format,
}

impl MapArgs {
    pub fn open(&self) -> Result<Opened> {
        let mut reader = self.read.reader(Path::new(""))?;
        let mut name = name_of(&self.map);
        let Document { format, mut levels, .. } =
            reader.read(&self.map).with_context(|| name.clone())?;
        let count = levels.len();
        let index = match self.level {
            Some(number) if number.get() <= count => number.get() - 1,
            Some(number) => {
                bail!("{name} has {}, so there is no level {number}", words::many(count, "level"))
            }
            None if count == 1 => 0,
            None => bail!(
                "{name} is a pack of {count} levels: pick one with --level N, or solve all with `waybreaker batch`"
            ),
        };
        if count > 1 {
            name = format!("{name}, level {} of {count}", index + 1);
        }
        let level = levels.swap_remove(index).with_context(|| name.clone())?;
        Ok(Opened { level, inputs: reader.inputs, name, format })
    }
}

impl Opened {
    /// What to call the level in a message.
    pub fn name(&self) -> String {
        self.name.clone()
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
