//! What is left of a route from each cell, were the budget unlimited.

use super::{Labels, Rocks, Spread};
use crate::search::chart::{Chart, HOPELESS};
use crate::search::frame::{Frame, filled};
use crate::search::settle::Settle;
use crate::search::{Meter, Task};
use crate::{Cost, Count, Counts, Goal, Limit, Pos, Query, Weight};

/// Each count is the least on its own, so no step lowers any by more than it adds.
pub(super) struct Guide {
    frame: Frame,
    breaks: Vec<u32>,
    steps: Vec<u32>,
    costs: Vec<Cost>,
}

impl Guide {
    pub fn new(
        labels: &mut Labels,
        task: &Task,
        rocks: Rocks,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let chart = Chart::new(task, rocks, meter)?;
        let mut guide = Self {
            frame: chart.frame,
            breaks: chart.fewest(Count::Breaks, meter)?,
            steps: chart.fewest(Count::Steps, meter)?,
            costs: Vec::new(),
        };
        let is_open =
            task.starts.iter().any(|&at| guide.breaks[chart.frame.index(at)] <= task.budget);
        if is_open && task.order().contains(&Count::Cost) {
            let mut query = Query::from_any(chart.goals, Goal::Exit).moves(task.moves);
            query.rules.cut_corners = task.cut_corners;
            query.rules.break_cost =
                Weight::from_thousandths(task.break_cost.thousandths().0 as u32);
            let budget = if task.budget == 0 { 0 } else { u32::MAX };
            let back = Task::with(task.map, &query, budget, &[Count::Cost]);
            let mut run = labels.begin(&back, rocks, Spread::Inward, meter)?;
            guide.costs = filled(chart.frame.len, Cost::ZERO, meter)?;
            while let Some(label) = run.next(meter)? {
                guide.costs[chart.frame.index(label.cell)] = label.counts.cost;
            }
        }
        Ok(guide)
    }

    /// Lower bounds on the rest of a route, or `None` if there can be none.
    #[inline]
    pub fn from(&self, at: Pos) -> Option<Counts> {
        let index = self.frame.index(at);
        let (steps, breaks) = (self.steps[index], self.breaks[index]);
        let cost = self.costs.get(index).copied().unwrap_or_default();
        (breaks != HOPELESS).then_some(Counts { cost, steps, breaks, pushes: 0 })
    }
}
