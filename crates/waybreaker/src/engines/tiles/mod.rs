//! The engines for tiles and turns, from the narrowest to the one that takes anything.
//!
//! | Engine | A state is the walker's cell and heading, and |
//! |---|---|
//! | [`Graph`] | nothing else |
//! | [`Inventory`] | what it has taken and opened, or how many walls it has broken |
//! | [`Tiles`] | every change that it has made to the map |
//!
//! They share one [layout](terrain) of the map and one statement of the [walker's moves](mover).

mod astar;
mod bfs;
mod bounds;
mod counting;
mod dijkstra;
pub(crate) mod field;
mod graph;
mod inventory;
mod mover;
mod scoring;
mod terrain;

pub(crate) use self::astar::Tiles;
pub(crate) use self::counting::count_routes;
pub(crate) use self::graph::Graph;
pub(crate) use self::inventory::Inventory;
use crate::plan::{Needs, Task};
use crate::{Measure, Order};

/// What both engines without rocks take.
fn fixed_map_abilities() -> Needs {
    Needs::PLACE
        | Needs::TERRAIN
        | Needs::MEAN_COSTS
        | Needs::COUNTS
        | Needs::FIXED_TILES
        | Needs::TURNS
        | Needs::FEWEST_ACTIONS
}

/// A task's measures, and then those that keep a route from wandering: its cost, if that is not
/// the same as its steps and neither is named, and its steps.
fn tie_broken_order(task: &Task) -> Order {
    let is_named = task.needs.has(Needs::LEAST_COST | Needs::FEWEST_STEPS);
    let cost = (!is_named && costs_vary(task)).then_some(Measure::Cost);
    task.measures.iter().copied().chain(cost).chain([Measure::Steps]).collect()
}

/// Whether one step can cost more than another.
fn costs_vary(task: &Task) -> bool {
    task.needs.has(Needs::DIAGONALS | Needs::ENTRY_COSTS | Needs::BREAK_COST | Needs::TURN_COST)
}

/// Whether an optimal route never meets a wall that it has broken, so that it is enough to count
/// them.
///
/// A route that comes back to the wall has a loop to cut. One that passes its corner could have
/// stepped straight there from the wall. But a loop may fetch something, a short cut may add a
/// turn, and on ice either may change a slide.
fn breaks_leave_no_trace(task: &Task) -> bool {
    task.budget == 0
        || !(task.needs.has(Needs::ICE | Needs::DOORS | Needs::ITEMS)
            || task.needs.has(Needs::TURNS) && task.corners_matter())
}
