//! The orders that count steps. They begin once the fewest pushes are known, so a route exists.

mod compass;
mod march;
mod strides;

use self::compass::Compass;
use self::march::{March, Terms};
use self::strides::{Allowance, Strides};
use super::cells::{Cell, Plane};
use super::effort::{Effort, Stop};
use super::lemma::Prover;
use super::sketch::Sketch;
use super::yard::Yard;
use crate::route::Trail;

#[derive(Clone, Default)]
pub(super) struct Steps {
    compass: Compass,
    march: March,
    strides: Strides,
    /// No route has fewer steps.
    fewest: u32,
}

impl Steps {
    pub fn begin(&mut self, yard: &Yard, effort: &mut Effort) -> Result<(), Stop> {
        self.march.begin(effort.meter)?;
        self.compass.begin(yard, effort)
    }

    /// Readies [`by_lemmas`](Self::by_lemmas).
    pub fn begin_lemmas(&mut self, yard: &Yard, effort: &mut Effort) -> Result<(), Stop> {
        self.fewest = 0;
        Ok(self.strides.begin(yard, effort.meter)?)
    }

    /// Writes the route with the fewest steps and then pushes, of those with at most `most_pushes`.
    /// It fills in the sketch until its best route is a true one, or it has more than `most_rocks`.
    pub fn by_sketch(
        &mut self,
        yard: &Yard,
        sketch: &mut Sketch,
        (most_pushes, most_rocks): (u32, usize),
        trail: &mut Trail,
        effort: &mut Effort,
    ) -> Result<(), Stop> {
        loop {
            sketch.check_size(most_rocks)?;
            let terms = &mut Sketched { yard, sketch, most_pushes };
            self.march.run(yard, &mut self.compass, terms, trail, effort)?;
            if sketch.rehearse_steps(yard, trail, effort)? {
                return Ok(());
            }
        }
    }

    /// Writes the route with the fewest steps of those with the fewest pushes, which number `pushes`.
    /// The prover, aimed at the goals, rules out every push that is on no such route.
    pub fn by_best_pushes(
        &mut self,
        yard: &Yard,
        prover: &mut Prover,
        pushes: u32,
        trail: &mut Trail,
        effort: &mut Effort,
    ) -> Result<(), Stop> {
        self.march.run(yard, &mut self.compass, &mut Proved { yard, prover, pushes }, trail, effort)
    }

    /// Writes a route with the fewest steps, and goes on where its last turn ended. Given the fewest
    /// pushes of any route, it then makes the pushes as few as those steps allow.
    pub fn by_lemmas(
        &mut self,
        yard: &Yard,
        fewest_pushes: Option<u32>,
        trail: &mut Trail,
        effort: &mut Effort,
    ) -> Result<(), Stop> {
        let Self { compass, strides, fewest, .. } = self;
        let mut allowance = Allowance { steps: *fewest, ..Allowance::ANY };
        while let Some(too_little) = strides.try_within(yard, compass, allowance, trail, effort)? {
            *fewest = too_little.steps + 1;
            allowance.steps = *fewest;
            effort.prove_steps(*fewest);
        }
        while fewest_pushes.is_some_and(|fewest| fewest < trail.pushes.len() as u32) {
            allowance.pushes = trail.pushes.len() as u32 - 1;
            if strides.try_within(yard, compass, allowance, trail, effort)?.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// The rocks of a sketch, and a limit on pushes.
struct Sketched<'a> {
    yard: &'a Yard,
    sketch: &'a Sketch,
    most_pushes: u32,
}

impl Terms for Sketched<'_> {
    fn rocks(&self) -> &Plane {
        &self.sketch.rocks
    }

    fn keeps(&self, cell: Cell) -> bool {
        self.sketch.keeps(self.yard, cell)
    }

    fn allows(&mut self, _: (&[Cell], Cell), pushes: u32, _: &mut Effort) -> Result<bool, Stop> {
        Ok(pushes <= self.most_pushes)
    }
}

/// All the rocks, and only the pushes from which a goal can be reached with `pushes` in all.
struct Proved<'a> {
    yard: &'a Yard,
    prover: &'a mut Prover,
    pushes: u32,
}

impl Terms for Proved<'_> {
    fn rocks(&self) -> &Plane {
        &self.yard.rocks
    }

    fn keeps(&self, _: Cell) -> bool {
        true
    }

    fn allows(
        &mut self,
        state: (&[Cell], Cell),
        pushes: u32,
        effort: &mut Effort,
    ) -> Result<bool, Stop> {
        let Some(left) = self.pushes.checked_sub(pushes) else { return Ok(false) };
        self.prover.suffices(self.yard, state, left, effort)
    }
}
