//! Breadth-first search over labels, each a cell and the breaks that it took to get there.
//!
//! Wave `n` holds the labels of `n` steps. So a label is worth keeping only if it has fewer breaks
//! than every label on its cell before it.

use super::ground::{Ground, Index, OPEN, WALL, neighbours};
use super::price::{Objective, Tally};
use crate::route::Trail;
use crate::search::{Meter, Task};
use crate::{Direction, Limit};

/// Units of [`Meter`] work in extending one label.
const WORK_PER_LABEL: u64 = 4;
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Label {
    cell: Index,
    breaks: u32,
    parent: u32,
}

/// Which routes a search follows, and for how long.
pub(super) trait Scope {
    /// Whether a route with this tally should go on into a cell.
    fn admits(&self, route: Tally, cell: Index) -> bool;

    /// The most labels that it may have made by the time that they have so many steps.
    fn most_labels(&self, steps: u32) -> usize;
}

#[derive(Clone, Default)]
pub(super) struct Waves {
    labels: Vec<Label>,
    /// For each cell, its last label if it has one, and otherwise anything.
    latest: Vec<u32>,
}

impl Waves {
    /// Accounts for its memory, once for each query.
    pub fn adopt(&mut self, ground: &Ground, meter: &mut Meter) -> Result<(), Limit> {
        meter.adopt(&mut self.labels)?;
        ground.fit(&mut self.latest, meter)
    }

    /// Follows the routes in a scope, and whenever one beats the `best`, writes it to the trail.
    /// Says whether it followed them all.
    pub fn run(
        &mut self,
        ground: &Ground,
        (task, objective): (&Task, &Objective),
        scope: &impl Scope,
        (best, trail): (&mut Option<Tally>, &mut Trail),
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        self.labels.clear();
        meter.reserve(&mut self.labels, task.starts.len())?;
        for &start in task.starts {
            self.offer(Label { cell: ground.index(start), breaks: 0, parent: NO_PARENT }, 0);
        }
        let (mut wave, mut steps) = (0..self.labels.len(), 0);
        while !wave.is_empty() && objective.prefers(Tally { steps, breaks: 0 }, *best) {
            if wave.end > scope.most_labels(steps) {
                return Ok(false);
            }
            let mut finish = None;
            for parent in wave.clone() {
                meter.expand(1, WORK_PER_LABEL)?;
                let Label { cell, breaks, .. } = self.labels[parent];
                let route = Tally { steps, breaks };
                if ground.is_goal(cell) {
                    if objective.prefers(route, finish.map(|(_, route)| route).or(*best)) {
                        finish = Some((parent, route));
                    }
                    continue;
                }
                meter.reserve(&mut self.labels, 4)?;
                let parent = u32::try_from(parent + 1).map_err(|_| Limit::Memory)? - 1;
                for cell in neighbours(cell, ground.stride) {
                    let breaks = breaks + u32::from(ground.has(cell, WALL));
                    let is_allowed = ground.has(cell, OPEN) && breaks <= objective.budget;
                    if is_allowed && scope.admits(route, cell) {
                        self.offer(Label { cell, breaks, parent }, wave.end);
                    }
                }
            }
            if let Some((label, route)) = finish {
                self.trace(ground, self.labels[label], meter, trail)?;
                *best = Some(route);
            }
            (wave, steps) = (wave.end..self.labels.len(), steps + 1);
        }
        Ok(true)
    }

    /// Adds a label to the wave that starts at `wave_start`, if it is worth keeping.
    #[inline]
    fn offer(&mut self, label: Label, wave_start: usize) {
        let latest = &mut self.latest[label.cell as usize];
        match self.labels.get_mut(*latest as usize).filter(|rival| rival.cell == label.cell) {
            Some(rival) if rival.breaks <= label.breaks => {}
            Some(rival) if *latest as usize >= wave_start => *rival = label,
            _ => {
                *latest = self.labels.len() as u32;
                self.labels.push(label);
            }
        }
    }

    fn trace(
        &self,
        ground: &Ground,
        mut label: Label,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<(), Limit> {
        trail.clear();
        while label.parent != NO_PARENT {
            let before = self.labels[label.parent as usize];
            let way =
                neighbours(before.cell, ground.stride).iter().position(|&cell| cell == label.cell);
            let direction = Direction::STRAIGHT[way.expect("a label is beside its parent")];
            ground.add_step(trail, direction, label.cell, meter)?;
            label = before;
        }
        trail.start = ground.pos(label.cell);
        trail.reverse();
        Ok(())
    }
}
