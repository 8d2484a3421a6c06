//! The user's choices about how to read a file.

pub(crate) mod files;
mod format;

use std::borrow::Cow;
use std::str::FromStr;

use waybreaker::Symbol;

use crate::error::misspelt;
use crate::{Costs, Distance, Legend, Numbers, ReadError};
pub use files::{Files, NoFiles};
pub use format::Format;

/// How to read a file. The default detects the format and changes nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, if it is not to be detected.
    pub format: Option<Format>,
    /// The [label](crate::decode_as) of the file's encoding, if that is not to be detected. It does
    /// not hold for any file which this one names.
    // Only reading a file looks it up, so that a program which reads none links no decoder.
    pub encoding: Option<String>,
    /// What symbols, numbers, colours or tiles mean.
    pub legend: Option<Legend>,
    /// What a grid of numbers holds. If not given, a matrix, unless it may as well be costs.
    pub numbers: Option<Numbers>,
    /// In an image, the grey level (0 to 255, by default 128) below which a pixel is a wall. A
    /// value below 1 is a fraction of white.
    pub threshold: Option<f64>,
    /// In an image, whether light pixels are the walls.
    pub invert: bool,
    /// In an image, whether to cut off the plain floor around the outermost walls.
    pub crop: bool,
    /// In an image or a ROS map, the side of a cell in pixels. By default 1. In a text map, the
    /// characters in a cell.
    pub cell_size: Option<u32>,
    /// What the unknown cells of a ROS map become. By default bedrock.
    pub unknown: Option<Unknown>,
    /// The side in metres of a pixel in an image, and of a cell elsewhere.
    pub resolution: Option<f64>,
    /// Floor becomes wall if its centre is no further than this from a blocked cell's.
    pub radius: Option<Distance>,
    /// An entry cost for each cell.
    pub costs: Option<Costs>,
    /// An entry cost for each wall, as [`Costs::read_for_walls`] gives them.
    pub wall_costs: Option<Costs>,
    /// Which of a table's first row and first column are labels, if that is not to be detected.
    pub labels: Option<Labels>,
    /// The number that makes a cell bedrock in `costs` or, without those, in a map of costs. It may
    /// be NaN.
    pub nodata: Option<f64>,
    /// The decimal places, from 3 to 9, to which a map of costs is read. By default, as many as it
    /// needs.
    pub cost_places: Option<u32>,
}

impl ReadOptions {
    pub(crate) fn legend(&self) -> &Legend {
        static EMPTY: Legend = Legend::new();
        self.legend.as_ref().unwrap_or(&EMPTY)
    }

    /// The options for a format that is a grid of numbers, with any `nodata` in the legend.
    pub(crate) fn for_numbers(&self) -> Cow<'_, Self> {
        let numbers = self.numbers.or(self.costs.is_none().then_some(Numbers::Costs));
        match self.nodata.filter(|_| self.costs.is_none() || numbers == Some(Numbers::Costs)) {
            None => Cow::Borrowed(self),
            Some(value) => {
                let legend = Some(self.legend().with_default(value, Symbol::Bedrock));
                Cow::Owned(Self { legend, numbers, ..self.clone() })
            }
        }
    }

    /// What numbers hold, if the user has said so in one way or another.
    pub(crate) fn chosen_numbers(&self) -> Option<Numbers> {
        let implied = self.format == Some(Format::Matrix) || self.legend().names_numbers();
        self.numbers.or(implied.then_some(Numbers::Matrix))
    }

    pub(crate) fn check(&self) -> Result<(), ReadError> {
        let is_bad_length = |distance| {
            let (Distance::Cells(length) | Distance::Metres(length)) = distance;
            !(length.is_finite() && length >= 0.0)
        };
        let fault = if self.threshold.is_some_and(|grey| !(0.0..=255.0).contains(&grey)) {
            "the threshold must be a grey level from 0 to 255"
        } else if self.cell_size == Some(0) {
            "the cell size must be at least 1 pixel"
        } else if self.resolution.is_some_and(|metres| !(metres.is_finite() && metres > 0.0)) {
            "the resolution must be a positive number of metres"
        } else if self.radius.is_some_and(is_bad_length) {
            "the radius must be a length of 0 or more"
        } else {
            return Ok(());
        };
        Err(ReadError::malformed(fault))
    }
}

/// What a cell that a robot has not seen becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Unknown {
    Floor,
    Wall,
    #[default]
    Bedrock,
}

impl FromStr for Unknown {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "floor" | "free" => Ok(Self::Floor),
            "wall" | "occupied" => Ok(Self::Wall),
            "bedrock" => Ok(Self::Bedrock),
            _ => Err(misspelt("floor, wall or bedrock", text)),
        }
    }
}

/// The edges of a table that hold labels, and not cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Every field is a cell.
    None,
    /// The first row.
    Row,
    /// The first column.
    Column,
    /// The first row and the first column.
    Both,
}

impl FromStr for Labels {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "none" => Ok(Self::None),
            "row" => Ok(Self::Row),
            "column" => Ok(Self::Column),
            "both" => Ok(Self::Both),
            _ => Err(misspelt("none, row, column or both", text)),
        }
    }
}
