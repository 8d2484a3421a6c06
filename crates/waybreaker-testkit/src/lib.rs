//! The brute force and the random cases that the engines are held to.

mod brute;
mod case;
mod random;

pub use brute::{Explored, TooBig, explore, optimum};
pub use case::Case;
pub use fastrand::Rng;
pub use random::{Mix, seeds};

/// The manual's examples in Rust, run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
