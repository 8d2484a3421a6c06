//! The options that say how to read a map, and reading files by them.

use std::cell::RefCell;
use std::io;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use waybreaker_io::{
    Costs, Distance, Document, Files, Format, Legend, Numbers, ReadOptions, Unknown, decode,
};

use super::{from_one, name_of, read_bytes};
use crate::output::folder_of;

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
    #[arg(long, value_name = "METRES", value_parser = metres, allow_negative_numbers = true, help_heading = "Reading")]
    resolution: Option<f64>,
    /// Images: pixels darker than this grey level, from 0 to 255, are walls [default: 128]
    #[arg(long, value_name = "GREY", allow_negative_numbers = true, help_heading = "Reading")]
    threshold: Option<f64>,
    /// Images: light pixels are the walls
    #[arg(long, help_heading = "Reading")]
    invert: bool,
    /// Images: cut off the blank margin around the walls
    #[arg(long, help_heading = "Reading")]
    crop: bool,
    /// Images and ROS maps: the side of a cell in pixels [default: 1]
    #[arg(long, value_name = "PIXELS", value_parser = from_one, help_heading = "Reading")]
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

fn metres(text: &str) -> Result<f64> {
    let number = text.trim().strip_suffix('m').unwrap_or(text);
    number.trim().parse().map_err(|_| anyhow!("expected metres, such as 0.05"))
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
