//! Reading maps, and the files that they and the options name.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use waybreaker_io::{
    Costs, Document, Excerpt, Files, Format, Legend, Level, NoFiles, Options, ReadError,
    ReadOptions, Scenario, decode, decode_as, limits, read_excerpt,
};

use crate::Error;

/// Reads any number of maps in one way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reader {
    /// The way, with the legend and the costs filled in.
    pub options: ReadOptions,
    /// Every file read so far, so that none is written over.
    pub inputs: Vec<PathBuf>,
}

/// The one level of a file that was asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picked {
    /// The format that the file was read as.
    pub format: Format,
    /// Its place among the file's levels, from 0.
    pub index: usize,
    /// How many those are.
    pub count: usize,
    /// The level, or what is wrong with it.
    pub level: Result<Level, ReadError>,
    /// The queries of a Moving AI scenario.
    pub scenario: Option<Scenario>,
}

impl Reader {
    /// For options that name no file: a legend is its entries or its name.
    ///
    /// # Errors
    /// If the legend is malformed, or the options name a file of costs.
    pub fn new(given: &Options) -> Result<Self, Error> {
        let files = [("costs", &given.costs), ("wall_costs", &given.wall_costs)];
        if let Some((keyword, _)) = files.into_iter().find(|(_, path)| path.is_some()) {
            return Err(Error::NamesFile(keyword));
        }
        let mut options = given.read.clone();
        if let Some(entries) = &given.legend {
            options.legend = Some(entries.parse().map_err(|error| within(error, "legend"))?);
        }
        Ok(Self { options, inputs: Vec::new() })
    }

    /// Reads the files that the options name, taking relative paths from `folder`.
    ///
    /// # Errors
    /// If one can't be read.
    pub fn in_folder(given: &Options, folder: &Path) -> Result<Self, Error> {
        let (mut options, mut inputs) = (given.read.clone(), Vec::new());
        let mut load = |path: &Path| {
            inputs.push(folder.join(path));
            read_file(&folder.join(path))
        };
        match given.legend.as_deref() {
            Some(text) if is_inline(text) && !folder.join(text).is_file() => {
                options.legend = Some(text.parse().map_err(|error| within(error, "--legend"))?);
            }
            Some(path) => {
                let mut read = || -> Result<_, Error> {
                    let bytes = load(path.as_ref())?;
                    let named = given.read.encoding.as_ref().map(|label| decode_as(&bytes, label));
                    Ok(named.transpose()?.unwrap_or_else(|| decode(&bytes)).parse()?)
                };
                let place = format!("the legend's file {path}");
                options.legend = Some(read().map_err(|error| error.within(place))?);
            }
            None => {}
        }
        // Which numbers are at fault can't be told until the walls and the missing data are known.
        let mut grid = |flag: &str, path: &Path, is_lenient: bool| {
            let read = if is_lenient { Costs::read_for_walls } else { Costs::read };
            let costs = load(path).map_err(Error::from).and_then(|bytes| Ok(read(&bytes)?));
            costs.map_err(|error| error.within(format!("{flag} {}", name_of(path))))
        };
        if let Some(path) = &given.costs {
            options.costs = Some(grid("--costs", path, options.nodata.is_some())?);
        }
        if let Some(path) = &given.wall_costs {
            options.wall_costs = Some(grid("--wall-costs", path, true)?);
        }
        Ok(Self { options, inputs })
    }

    /// Reads a file that stands alone.
    ///
    /// # Errors
    /// If it is not a map.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Document, Error> {
        Ok(waybreaker_io::read(bytes, &self.options, &NoFiles)?)
    }

    /// As [`read_bytes`](Self::read_bytes), for a file whose name may tell its format.
    ///
    /// # Errors
    /// If it is not a map.
    pub fn read_named(&self, bytes: &[u8], name: &str) -> Result<Document, Error> {
        Ok(waybreaker_io::read(bytes, &self.options, &Alone(name))?)
    }

    /// Reads a file, or standard input for `-`. Any file that it names is sought beside it.
    ///
    /// # Errors
    /// If it can't be read, or is not a map. The error does not name it.
    pub fn read(&mut self, path: &Path) -> Result<Document, Error> {
        self.with_file(path, |bytes, options, files| {
            Ok(waybreaker_io::read(bytes, options, files)?)
        })
    }

    /// As [`read`](Self::read) and then [`pick_level`], but the other levels take no memory.
    ///
    /// # Errors
    /// As those.
    pub fn pick(&mut self, path: &Path, number: Option<NonZeroU32>) -> Result<Picked, Error> {
        self.with_file(path, |bytes, options, files| pick(bytes, options, files, number))
    }

    /// As [`pick`](Self::pick), for a file that stands alone.
    ///
    /// # Errors
    /// The same.
    pub fn pick_bytes(&self, bytes: &[u8], number: Option<NonZeroU32>) -> Result<Picked, Error> {
        pick(bytes, &self.options, &NoFiles, number)
    }

    fn with_file<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&[u8], &ReadOptions, &dyn Files) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let bytes = read_file(path)?;
        self.inputs.push(path.to_owned());
        read(&bytes, &self.options, &Beside { file: path, opened: RefCell::new(&mut self.inputs) })
    }
}

fn pick(
    bytes: &[u8],
    options: &ReadOptions,
    files: &dyn Files,
    number: Option<NonZeroU32>,
) -> Result<Picked, Error> {
    let wanted = number.map_or(0, |number| number.get() as usize - 1);
    let Excerpt { format, count, has_level, level, scenario, .. } =
        read_excerpt(bytes, options, files, wanted)?;
    let index = index_of(number, count, has_level)?;
    Ok(Picked { format, index, count, level: level.expect("the index is a level's"), scenario })
}

/// Whether a legend is given as its entries or by its name, and not as a file's path.
fn is_inline(legend: &str) -> bool {
    legend.contains(['=', '{']) || legend.parse::<Legend>().is_ok()
}

fn within(error: ReadError, place: &str) -> Error {
    Error::from(error).within(place)
}

/// A file with a name, and no others beside it.
struct Alone<'a>(&'a str);

impl Files for Alone<'_> {
    fn open(&self, path: &str) -> io::Result<Vec<u8>> {
        NoFiles.open(path)
    }

    fn own_name(&self) -> Option<&str> {
        Some(self.0)
    }
}

/// The files that a map names, found from its own folder.
struct Beside<'a> {
    file: &'a Path,
    opened: RefCell<&'a mut Vec<PathBuf>>,
}

impl Files for Beside<'_> {
    fn open(&self, path: &str) -> io::Result<Vec<u8>> {
        // The dot keeps a file named `-` from being standard input.
        let path = Path::new(".").join(self.file.with_file_name(path));
        // A map must not be able to make us wait on a pipe or a device.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let bytes = read_file(&path)?;
        self.opened.borrow_mut().push(path);
        Ok(bytes)
    }

    fn own_name(&self) -> Option<&str> {
        self.file.file_name()?.to_str()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = Path::new(".").join(self.file.with_file_name(folder)).read_dir();
        let names = entries.into_iter().flatten().flatten().map(|entry| entry.file_name());
        names.filter_map(|name| name.into_string().ok()).collect()
    }
}

/// The bytes of a file, or of standard input for `-`.
///
/// # Errors
/// If it can't be read, or is past the limit on a file's size.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    static STDIN_IS_SPENT: AtomicBool = AtomicBool::new(false);
    let check = |len| limits::check_file_size(len).map_err(io::Error::other);
    let (mut bytes, most) = (Vec::new(), limits::FILE_BYTES + 1);
    if path == Path::new("-") {
        if STDIN_IS_SPENT.swap(true, Ordering::Relaxed) {
            return Err(io::Error::other("it can be read only once, but - is given twice"));
        }
        read_in_pieces(io::stdin().take(most), &mut bytes)?;
    } else {
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        check(len)?;
        bytes.try_reserve_exact(len as usize)?;
        read_in_pieces(file.take(most), &mut bytes)?;
    }
    check(bytes.len() as u64).map(|()| bytes)
}

/// No signal is handled while the system reads from a disk, so each read is kept short.
fn read_in_pieces(mut input: impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    const PIECE: usize = 16 << 20;
    while input.by_ref().take(PIECE as u64).read_to_end(bytes)? == PIECE {}
    Ok(())
}

/// What to call a file in a message.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// The index of the level with this number, or of the only level.
///
/// # Errors
/// If there is no such level, or there are several and no number.
pub fn pick_level(
    levels: &[Result<Level, ReadError>],
    number: Option<NonZeroU32>,
) -> Result<usize, Error> {
    index_of(number, levels.len(), levels.iter().any(Result::is_ok))
}

fn index_of(number: Option<NonZeroU32>, count: usize, has_level: bool) -> Result<usize, Error> {
    match number.map(NonZeroU32::get) {
        Some(number) if number as usize <= count => Ok(number as usize - 1),
        Some(number) => Err(Error::NoSuchLevel { count, number }),
        // Text that is no map at all falls into paragraphs too, and is not to be called a pack.
        None if count == 1 || !has_level => Ok(0),
        None => Err(Error::LevelNotChosen(count)),
    }
}
