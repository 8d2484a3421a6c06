//! Reading maps from bytes.

use std::io;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use waybreaker_io::{Files, NoFiles, ReadOptions, limits};

use crate::guard::detached;
use crate::level::Level;
use crate::question::parse;

/// The keywords of `load`, checked for their types.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    format: Option<String>,
    legend: Option<String>,
    numbers: Option<String>,
    threshold: Option<f64>,
    invert: Option<bool>,
    crop: Option<bool>,
    cell_size: Option<u32>,
    unknown: Option<String>,
    resolution: Option<f64>,
    radius: Option<String>,
}

/// A level, or what is wrong with it.
#[derive(IntoPyObject)]
pub enum Entry {
    Good(Py<Level>),
    Bad(String),
}

/// Reads every level in `bytes`. Any file that they name is sought beside `path`.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    bytes: &[u8],
    path: Option<PathBuf>,
    keywords: Keywords,
) -> PyResult<Vec<Entry>> {
    let mut options = ReadOptions::default();
    options.format = keywords.format.map(|text| parse("format", &text)).transpose()?;
    options.legend = keywords.legend.map(|text| parse("legend", &text)).transpose()?;
    options.numbers = keywords.numbers.map(|text| parse("numbers", &text)).transpose()?;
    options.unknown = keywords.unknown.map(|text| parse("unknown", &text)).transpose()?;
    options.radius = keywords.radius.map(|text| parse("radius", &text)).transpose()?;
    (options.threshold, options.invert) = (keywords.threshold, keywords.invert.unwrap_or_default());
    options.crop = keywords.crop.unwrap_or_default();
    (options.cell_size, options.resolution) = (keywords.cell_size, keywords.resolution);
    let document = detached(py, || {
        let document = match path {
            Some(path) => waybreaker_io::read(bytes, &options, &Beside(path)),
            None => waybreaker_io::read(bytes, &options, &NoFiles),
        };
        document.map_err(|error| PyValueError::new_err(error.to_string()))
    })?;
    let entries = document.levels.into_iter().map(|level| match level {
        Ok(level) => Py::new(py, Level(level)).map(Entry::Good),
        Err(error) => Ok(Entry::Bad(error.to_string())),
    });
    entries.collect()
}

struct Beside(PathBuf);

impl Files for Beside {
    fn open(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.0.with_file_name(path);
        // A map must not be able to make us wait on a pipe or a device.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        limits::check_file_size(path.metadata()?.len()).map_err(io::Error::other)?;
        std::fs::read(path)
    }

    fn own_name(&self) -> Option<&str> {
        self.0.file_name()?.to_str()
    }
}
