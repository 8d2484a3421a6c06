//! The best route within a budget, by putting a price on breaks (Lagrangian relaxation).
//!
//! At any price, a [`Survey`] finds the cheapest route from every cell as if there were no budget.
//! Too low a price gives a *lavish* route, which is over the budget, and a higher one a *frugal*
//! route. Those and their splices give a best route so far. Any route that beats it must cost less
//! than a [ceiling](Objective::ceiling) at each price. So either the survey's own route proves that
//! none does, or [`Waves`] follow just those that the survey says can stay under the ceiling.
//!
//! Every price gives the exact answer. The nearer it is to where lavish turns to frugal, the fewer
//! routes there are to follow.

mod ground;
mod haggle;
mod price;
mod splice;
mod survey;
mod waves;

use self::ground::{Ground, Index};
use self::haggle::Haggle;
use self::price::{Objective, Price, Tally};
use self::splice::Splicer;
use self::survey::Survey;
use self::waves::{Scope, Waves};
use crate::route::Trail;
use crate::search::{Meter, Task, Verdict};
use crate::{Count, Goal, Limit, Map, Pos};

#[derive(Clone, Default)]
pub(super) struct Priced {
    ground: Ground,
    survey: Survey,
    waves: Waves,
    splicer: Splicer,
    /// The last lavish route, the last frugal one, and room for the next of either.
    routes: [Trail; 3],
}

/// Every route, for as long as that is cheaper than a survey from all the goals would be.
struct Nearby {
    goals: usize,
}

impl Scope for Nearby {
    fn admits(&self, _: Tally, _: Index) -> bool {
        true
    }

    fn most_labels(&self, steps: u32) -> usize {
        (steps as usize).saturating_add(256 / self.goals).saturating_mul(self.goals)
    }
}

/// The routes that can reach a goal for less than a ceiling.
struct Promising<'a> {
    ground: &'a Ground,
    survey: &'a Survey,
    price: Price,
    ceiling: u64,
    most_labels: usize,
}

impl Scope for Promising<'_> {
    #[inline]
    fn admits(&self, route: Tally, cell: Index) -> bool {
        self.price.of(route) + self.survey.least_distance(self.ground, cell) < self.ceiling
    }

    fn most_labels(&self, _: u32) -> usize {
        self.most_labels
    }
}

impl Priced {
    pub fn search(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        self.ground.load(task.map, meter)?;
        self.survey.adopt(&mut self.ground, meter)?;
        self.waves.adopt(&self.ground, meter)?;
        self.splicer.adopt(meter)?;
        for route in &mut self.routes {
            meter.adopt(&mut route.directions)?;
            meter.adopt(&mut route.breaks)?;
        }
        self.ground.flag_ends(task, true);
        let verdict = self.find(task, meter, trail);
        self.ground.flag_ends(task, false);
        verdict
    }

    pub fn forget_map(&mut self) {
        self.ground.forget_map();
        self.survey.forget();
    }

    pub fn cell_changed(&mut self, map: &Map, at: Pos) {
        self.ground.cell_changed(map, at);
    }

    fn find(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        if let Some(&start) =
            task.starts.iter().find(|&&at| self.ground.is_goal(self.ground.index(at)))
        {
            trail.start = start;
            return Ok(Verdict::Found);
        }
        let objective = Objective::new(task);
        let aim = (task, &objective);
        let mut best = None;
        let goals = match task.goal {
            Goal::Cells(goals) => goals.len(),
            _ => 2 * (task.map.rows() + task.map.cols()) as usize,
        };
        let is_near = task.order()[0] != Count::Breaks
            && self.waves.run(&self.ground, aim, &Nearby { goals }, (&mut best, trail), meter)?;
        if !is_near {
            self.close_in(aim, (&mut best, trail), meter)?;
        }
        Ok(if best.is_some() { Verdict::Found } else { Verdict::NoRoute })
    }

    /// Surveys at one price after another until nothing can beat the `best`.
    fn close_in(
        &mut self,
        aim @ (task, objective): (&Task, &Objective),
        (best, trail): (&mut Option<Tally>, &mut Trail),
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let mut haggle = Haggle::new(task, objective);
        while let Some(start) = self.survey.run(&mut self.ground, aim, haggle.price, meter)? {
            let price = haggle.price;
            self.survey.trace(&self.ground, start, price, meter, &mut self.routes[2])?;
            let route = Tally::of(&self.routes[2]);
            if objective.prefers(route, *best) {
                *best = Some(route);
                trail.clear();
                trail.start = self.routes[2].start;
                splice::append(&self.routes[2], 0..route.steps as usize, meter, trail)?;
            }
            self.routes.swap(2, usize::from(route.breaks <= objective.budget));
            haggle.hear(route);
            if let Some(best) = best
                && haggle.has_both_kinds()
            {
                let [lavish, frugal, _] = &self.routes;
                self.splicer.improve(
                    &mut self.ground,
                    objective,
                    [lavish, frugal],
                    (best, trail),
                    meter,
                )?;
            }
            let ceiling = best.map_or(u64::MAX, |best| objective.ceiling(best, price));
            if price.of(route) >= ceiling {
                break;
            }
            if !haggle.advance(route) {
                let scope = Promising {
                    ground: &self.ground,
                    survey: &self.survey,
                    price,
                    ceiling,
                    most_labels: usize::MAX,
                };
                self.waves.run(&self.ground, aim, &scope, (best, trail), meter)?;
                break;
            }
        }
        Ok(())
    }
}
