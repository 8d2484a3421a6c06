//! Turns the files that people have into [`waybreaker`] maps, and its answers into JSON.
//!
//! Everything here works on bytes. A file that names another, as a ROS map names its image, gets it
//! through [`Files`].

mod error;
pub mod judge;
mod level;
mod moves;
mod read;
pub mod report;
mod request;
mod text;
mod verify;
pub mod write;

pub use error::{ErrorKind, Place, ReadError};
pub use level::{Frame, Level, Opening};
pub use moves::{Attempt, read_attempt};
pub use read::{
    Chunk, Costs, Document, Files, Format, Grid, Legend, NoFiles, Numbers, ReadOptions, Rounding,
    Scenario, ScenarioQuery, Stack, Unknown, fill_from_bytes, limits, read,
};
pub use request::{Distance, End, Request, RequestError, Spot};
pub use text::{decode, printable};
pub use verify::{Fault, Verification};
