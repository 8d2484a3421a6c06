//! Turns the files that people have into [`waybreaker`] maps, and its answers into JSON.
//!
//! Everything here works on bytes. A file that names another, as a ROS map names its image, gets it
//! through [`Files`].
//!
//! | To | Use |
//! |---|---|
//! | Read a file of any format | [`read()`], with [`ReadOptions`] |
//! | Read a `.npy` stack too large for memory | [`Stack`] |
//! | Make a map of numbers in memory | [`Grid`] |
//! | Put a user's ends and rules to a [`Level`] | [`Request`] |
//! | Check someone's route | [`read_attempt`], then [`Attempt::verify`] |
//! | Write a map, or an answer | [`write`](mod@write), [`report`] |
//! | Answer a contest problem | [`judge`] |

mod attempt;
mod error;
mod frame;
pub mod judge;
mod level;
mod opening;
mod read;
pub mod report;
mod request;
mod runs;
mod spot;
mod text;
mod verify;
pub mod write;

pub use attempt::{Attempt, read_attempt};
pub use error::{ErrorKind, Place, ReadError};
pub use frame::Frame;
pub use level::Level;
pub use opening::Opening;
pub use read::{
    Chunk, Costs, Document, Files, Format, Grid, Legend, NoFiles, Numbers, ReadOptions, Rounding,
    Scenario, ScenarioQuery, Stack, Unknown, fill_from_bytes, limits, read,
};
pub use request::{Request, RequestError};
pub use spot::{Distance, End, Spot};
pub use text::{decode, printable};
pub use verify::{Fault, Verification};
