//! Pushing rocks aside to reach a cell or an exit.
//!
//! Every method here rests on one fact: a rock is never of use, so taking one away makes no route
//! longer. Each finds out which rocks matter and leaves the moves of the others alone. Each is exact,
//! but none is quickest everywhere, so they take ever longer turns until one has the answer.
//!
//! The fewest pushes come first, whatever the order, since that settles whether there is a route.

mod cells;
mod effort;
mod flood;
mod interner;
mod lemma;
mod sketch;
mod steps;
mod sweep;
#[cfg(test)]
mod tests;
mod walks;
mod yard;

use self::effort::{Effort, Stop};
use self::lemma::{DEEPEST, Prover, Waves};
use self::sketch::Sketch;
use self::steps::Steps;
use self::sweep::Sweep;
use self::walks::Walks;
use self::yard::{Shove, Yard};
use super::{Meter, Search, Task, Verdict};
use crate::route::Trail;
use crate::{Count, Limit, Map, Moves, Pos};

/// A sketch of up to so many rocks is likely to be the quickest method, and gets long turns.
const FEW_ROCKS: usize = 6;

/// A long turn is worth so many short ones.
const LONG: u64 = 256;

#[derive(Clone, Default)]
pub(crate) struct Push {
    yard: Yard,
    sketch: Sketch,
    sweep: Sweep,
    prover: Prover,
    waves: Waves,
    steps: Steps,
    walks: Walks,
    /// The pushes of a route that has the fewest.
    plan: Vec<Shove>,
    /// What the prover has done in this query.
    proving: Proving,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Proving {
    #[default]
    NotBegun,
    Begun,
    /// It found the plan, and its lemmas are about the goals.
    Won,
}

impl Search for Push {
    fn accepts(&self, task: &Task) -> bool {
        task.map.has_rocks()
            && task.goal_is_place()
            && task.budget == 0
            && task.moves == Moves::Four
            && !task.order().contains(&Count::Cost)
    }

    fn search(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        self.yard.load(task, meter)?;
        self.solve(task.order(), trail, &mut Effort::new(task, meter)).map_err(|stop| match stop {
            Stop::Limit(limit) => limit,
            Stop::Spent => unreachable!("only a turn can be spent"),
        })
    }

    fn forget_map(&mut self) {
        self.yard.forget_map();
    }

    fn cell_changed(&mut self, map: &Map, at: Pos) {
        self.yard.copy_cell(map, at);
    }
}

impl Push {
    fn solve(
        &mut self,
        order: &[Count],
        trail: &mut Trail,
        effort: &mut Effort,
    ) -> Result<Verdict, Stop> {
        self.proving = Proving::NotBegun;
        effort.meter.adopt(&mut self.plan)?;
        self.sketch.begin(&self.yard, effort.meter)?;
        self.sweep.begin(&self.yard, effort.meter)?;
        if self.in_rounds(|push, short| push.pushes_round(short, effort))? == Verdict::NoRoute {
            return Ok(Verdict::NoRoute);
        }
        effort.prove_pushes(self.plan.len() as u32);
        if order == [Count::Pushes] || order[0] == Count::Pushes && self.plan.is_empty() {
            self.walks.begin(&self.yard, effort.meter)?;
            self.walks.write_route(&self.yard, &self.plan, trail, effort)?;
        } else {
            self.steps.begin(&self.yard, effort)?;
            let mut is_first = true;
            self.in_rounds(|push, short| {
                push.steps_round(order, short, std::mem::take(&mut is_first), trail, effort)
            })?;
        }
        Ok(Verdict::Found)
    }

    /// Plays rounds until one has an answer, and tells each the work of its short turns.
    fn in_rounds<T>(
        &mut self,
        mut round: impl FnMut(&mut Self, u64) -> Result<Option<T>, Stop>,
    ) -> Result<T, Stop> {
        let mut short = (1 << 14) + 16 * self.yard.words() as u64;
        loop {
            if let Some(answer) = round(self, short)? {
                return Ok(answer);
            }
            short = (4 * short).min(u64::MAX / LONG);
        }
    }

    fn pushes_round(&mut self, short: u64, effort: &mut Effort) -> Result<Option<Verdict>, Stop> {
        let Self { yard, sketch, sweep, prover, waves, plan, proving, .. } = self;
        for (work, most_rocks) in [(LONG * short, FEW_ROCKS), (short, usize::MAX)] {
            let verdict =
                effort.turn(work, |effort| sweep.run(yard, sketch, most_rocks, plan, effort))?;
            if verdict.is_some() {
                return Ok(verdict);
            }
        }
        if *proving == Proving::NotBegun {
            prover.begin(yard, effort)?;
            waves.begin(yard, effort.meter)?;
        }
        let mut verdict = effort.turn(8 * short, |effort| prover.run(yard, plan, effort))?;
        if verdict.is_none() {
            verdict = effort
                .turn(LONG * short, |effort| waves.run(yard, prover, 16 * short, plan, effort))?;
        }
        *proving = if verdict.is_some() { Proving::Won } else { Proving::Begun };
        Ok(verdict)
    }

    fn steps_round(
        &mut self,
        order: &[Count],
        short: u64,
        is_first: bool,
        trail: &mut Trail,
        effort: &mut Effort,
    ) -> Result<Option<()>, Stop> {
        let Self { yard, sketch, prover, steps, plan, proving, .. } = self;
        let (pushes, steps_lead) = (plan.len() as u32, order[0] == Count::Steps);
        let most_pushes = if steps_lead { u32::MAX } else { pushes };
        // A march pays by the cell where a flood pays by the word.
        for (work, most_rocks) in [(8 * LONG * short, FEW_ROCKS), (short, usize::MAX)] {
            let limits = (most_pushes, most_rocks);
            if effort
                .turn(work, |effort| steps.by_sketch(yard, sketch, limits, trail, effort))?
                .is_some()
            {
                return Ok(Some(()));
            }
        }
        if steps_lead {
            if is_first {
                steps.begin_lemmas(yard, effort)?;
            }
            let fewest_pushes = order.contains(&Count::Pushes).then_some(pushes);
            return effort
                .turn(LONG * short, |effort| steps.by_lemmas(yard, fewest_pushes, trail, effort));
        }
        if pushes > DEEPEST {
            return Ok(None);
        }
        if is_first && *proving == Proving::NotBegun {
            prover.begin(yard, effort)?;
        }
        if is_first && *proving != Proving::Won {
            prover.aim_at_goals(yard, effort)?;
        }
        effort
            .turn(LONG * short, |effort| steps.by_best_pushes(yard, prover, pushes, trail, effort))
    }
}
