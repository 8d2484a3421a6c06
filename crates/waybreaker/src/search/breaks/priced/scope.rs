//! Which routes the [waves](super::waves) follow, and for how long.

use super::ground::{Ground, Index};
use super::price::{Price, Tally};
use super::survey::Survey;
use crate::search::{Meter, Task};
use crate::{Goal, Limit};

/// A survey costs at least as much as so many labels.
const LEAST_LABELS: usize = 256;
/// A search that may come to nothing gets one label for so many cells of a survey.
pub(super) const CELLS_PER_LABEL: usize = 6;

pub(super) enum Scope<'s> {
    /// Every route, while that is cheaper than surveying as far from each of so many goals.
    Nearby { goals: usize },
    /// The routes that can reach a goal for less than a ceiling, at the price of a survey.
    Promising { survey: &'s mut Survey, price: Price, ceiling: u64, most_labels: usize },
}

impl Scope<'_> {
    pub fn nearby(task: &Task) -> Self {
        let goals = match task.goal {
            Goal::Cells(goals) => goals.len(),
            _ => 2 * (task.map.rows() + task.map.cols()) as usize,
        };
        Self::Nearby { goals }
    }

    /// Whether a route with this tally should go on into an open cell.
    #[inline]
    pub fn admits(
        &mut self,
        ground: &Ground,
        route: Tally,
        cell: Index,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let Self::Promising { survey, price, ceiling, .. } = self else { return Ok(true) };
        Ok(price.of(route) + survey.least_distance(ground, cell, *price, meter)? < *ceiling)
    }

    /// The most labels that there may be by the time that they have so many steps.
    pub fn most_labels(&self, steps: u32) -> usize {
        match *self {
            Self::Nearby { goals } => {
                (goals.saturating_mul(steps as usize) / CELLS_PER_LABEL).max(LEAST_LABELS)
            }
            Self::Promising { most_labels, .. } => most_labels,
        }
    }
}
