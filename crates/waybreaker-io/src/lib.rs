//! Turns the files that people have into [`waybreaker`] maps, and its answers into JSON.
//!
//! Everything here works on bytes. A file that names another, as a ROS map names its image, gets it
//! through [`Files`].
//!
//! | To | Use |
//! |---|---|
//! | Read a file of any format | [`read()`], with [`ReadOptions`] |
//! | Read one level of a large pack | [`read_excerpt`] |
//! | Read a `.npy` stack too large for memory | [`Stack`] |
//! | Make a map of text or numbers in memory | [`read_text`], [`Grid`] |
//! | Put a user's ends and rules to a [`Level`] | [`Request`] |
//! | Set any option by its name | [`option_groups`], into [`Options`] |
//! | Check someone's route | [`read_attempt`], then [`Attempt::verify`] |
//! | Write a map, or an answer | [`write`](mod@write), [`report`] |
//! | Answer a contest problem | [`judge`] |

// Each layer imports only from those before it:
// error, limits, text, level, cells, judge, options, ask, formats, read, report, export.
mod ask;
mod cells;
mod error;
mod export;
mod formats;
pub mod judge;
mod level;
pub mod limits;
mod options;
mod read;
pub mod report;
mod text;
pub mod write;

pub use ask::{
    Attempt, Fault, OptionError, OptionGroup, OptionKind, OptionSpec, Options, Request,
    Verification, option_groups, read_attempt,
};
pub use cells::{Costs, Grid, Legend, Numbers, Rounding, fill_from_bytes, weight_on};
pub use error::{ErrorKind, Place, ReadError, RequestError, is_unprintable, printable};
pub use formats::scenario::{Scenario, ScenarioQuery};
pub use level::{Distance, End, Frame, Level, Opening, Solution, Spot};
pub use options::{Files, Format, Labels, NoFiles, ReadOptions, Unknown};
pub use read::{Chunk, Document, Excerpt, Stack, read, read_excerpt, read_text};
pub use text::{decode, decode_as};
