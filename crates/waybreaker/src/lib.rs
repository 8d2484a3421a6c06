//! Exact shortest routes on grids that the walker can change: walk, break walls, push rocks.
//!
//! An answer is the optimum with its route, a proof by exhaustion that there is no route, or a
//! statement that a limit was hit. It is never a guess.
//!
//! ```
//! use waybreaker::Board;
//!
//! let board: Board = "
//!     S#.#G
//!     ...##
//! ".parse()?;
//! let outcome = waybreaker::solve(&board.map, &board.query()?.breaks(1))?;
//! let route = outcome.route().expect("one break gets through");
//! assert_eq!(route.to_string(), "drrurr");
//! assert_eq!(route.broken().collect::<Vec<_>>(), [(0, 3).into()]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Map`] holds the cells and a [`Query`] says where to go under which [`Rules`]. [`solve`]
//! answers one query; a [`Solver`] answers many, takes edits between them, and also gives
//! [fields](Solver::field), [trade-offs](Solver::tradeoff) and [explanations](Solver::explain).
//! [`replay()`] checks anyone's moves.

mod bit_grid;
mod board;
mod cost;
mod explain;
mod field;
mod limits;
mod map;
mod nearest;
mod outcome;
mod pos;
mod query;
mod replay;
mod route;
mod rules;
mod search;
#[doc(hidden)]
pub mod simd;
mod solver;
mod tradeoff;

pub use board::{Board, BoardError, Symbol};
pub use cost::{Cost, Weight, WeightError};
pub use explain::Obstacle;
pub use field::{Field, FieldError, FieldOptions, Flow, Region};
pub use limits::{Cancel, Limit, Limits, Progress, Watcher};
pub use map::{Cell, Map, MapError};
pub use nearest::Nearest;
pub use outcome::{Outcome, Status};
pub use pos::{Direction, ParseError, Pos};
pub use query::{Goal, Query, QueryError};
pub use replay::{Illegal, IllegalMove, Replay, ReplayError, replay};
pub use route::{Counts, Effect, Move, Route};
pub use rules::{Budget, Count, CutCorners, Moves, Rules};
pub use search::Engine;
pub use solver::{Solver, solve};
pub use tradeoff::Tradeoff;
