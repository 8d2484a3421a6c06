//! Breaks on ice, where the search remembers only the walls that prove to matter.
//!
//! Some optimal route never comes back to a wall that it has broken. Cut out the loop, and break
//! any wall of the loop's when the rest of the route comes to it: that may split a slide in two,
//! but the loop had an action for each. So counting the breaks loses no optimal route. It does
//! allow false ones, which stop a slide at a wall that they have broken. The search then remembers
//! that wall, and starts again. This is decremental state-space relaxation.

use std::collections::BTreeSet;

use crate::Effect;
use crate::engines::tiles::mover::Mover;
use crate::engines::tiles::terrain::ICE;
use crate::model::Trail;
use crate::plan::{Needs, Task};

/// Whether that argument holds. A loop may fetch something, and a slide may pass a wall's corner.
pub(super) fn is_seldom_met_again(task: &Task) -> bool {
    !task.needs.has(Needs::DOORS | Needs::ITEMS) && !task.corners_matter()
}

/// Adds the walls that a trail breaks and then takes to be standing.
pub(super) fn remember_walls_met_again(mover: &Mover, trail: &Trail, remembered: &mut Vec<usize>) {
    let (route, mut broken) = (mover.task.price(trail.clone()), BTreeSet::new());
    let mut steps = route.steps().peekable();
    while let Some(step) = steps.next() {
        let (cell, Some(way)) = (mover.terrain.grid.index(step.to), step.direction()) else {
            continue;
        };
        let ends_action = steps.peek().is_none_or(|next| next.action().is_some());
        let met = if step.effect() == Effect::Break {
            (!broken.insert(cell)).then_some(cell)
        } else {
            let has_stopped = ends_action && mover.terrain.words[cell] & ICE != 0;
            Some(mover.ahead(cell, way)).filter(|ahead| has_stopped && broken.contains(ahead))
        };
        if let Some(wall) = met.filter(|wall| !remembered.contains(wall)) {
            remembered.push(wall);
        }
    }
}
