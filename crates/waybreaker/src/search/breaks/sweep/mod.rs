//! The fewest steps between two cells, 64 cells at a time.
//!
//! Turn the map so that the route runs down and to the right. A route with `d` steps up or left,
//! its *detours*, is `2d` longer than the straight way. Sweep `d` passes over the diagonals in order
//! and leaves in each cell the fewest breaks of any route there with at most `d` detours: a step
//! down or right comes from this sweep's values, and a detour from those of the last. So the first
//! sweep that reaches the target within the budget gives the fewest steps and, among routes with so
//! few, the fewest breaks.
//!
//! A route with `d` detours stays within `d` cells of the box round its ends, so only a window of
//! the map is swept.

mod flood;
mod line;
mod trace;
mod window;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use self::flood::Flood;
use self::line::{Around, FULL_CREDIT, Line};
use self::trace::Tracer;
use self::window::{Frame, LANES, Terrain};
use crate::route::Trail;
use crate::search::{Meter, Task, Verdict};
use crate::{Cell, Cost, Limit, Pos};

/// About so many sweeps cost as much as the priced search does.
const MOST_DETOURS: usize = 640;
/// The first window's margin, for two cells side by side.
const LEAST_MARGIN: usize = 16;
/// Progress is judged after so many sweeps, and whenever their number has doubled.
const FIRST_REVIEW: usize = 8;

/// How the sweeps of one window end.
enum End {
    Reached {
        detours: usize,
    },
    NoRoute,
    /// The route may leave the window.
    Cramped,
    /// Too many sweeps remain, or too many breaks for a byte.
    GivenUp,
}

#[derive(Clone, Default)]
pub(super) struct Sweep {
    terrain: Vec<Terrain>,
    credits: Vec<Line>,
    tracer: Tracer,
    flood: Flood,
}

impl Sweep {
    /// Decides the task, unless it is one that sweeps are slow at.
    pub fn search(
        &mut self,
        task: &Task,
        start: Pos,
        goal: Pos,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Option<Verdict>, Limit> {
        if task.map.cell(goal) == Cell::Bedrock {
            return Ok(Some(Verdict::NoRoute));
        }
        meter.adopt(&mut self.terrain)?;
        meter.adopt(&mut self.credits)?;
        self.tracer.adopt(meter)?;
        // Both ends' walls are counted, so a route may be found from either.
        let ends = if start.col <= goal.col { [start, goal] } else { [goal, start] };
        let span = start.row.abs_diff(goal.row) + start.col.abs_diff(goal.col);
        meter.prove(task, Cost::whole(span));
        let mut margin = LEAST_MARGIN + span as usize / 16;
        loop {
            let frame = Frame::new(task.map, ends[0], ends[1], margin as u32);
            // In a long, thin window, most lanes would be idle.
            if frame.strips() * frame.height() > frame.area() / 8 + 4 * LANES {
                return Ok(None);
            }
            self.load(task, &frame, meter)?;
            match self.deepen(task, &frame, ends, margin, meter)? {
                End::Reached { detours } => {
                    self.tracer.trace(&frame, &self.terrain, detours, meter)?;
                    self.tracer.write(task.map, start, start == ends[0], trail);
                    return Ok(Some(Verdict::Found));
                }
                End::NoRoute => return Ok(Some(Verdict::NoRoute)),
                End::Cramped => margin *= 4,
                End::GivenUp => return Ok(None),
            }
        }
    }

    fn load(&mut self, task: &Task, frame: &Frame, meter: &mut Meter) -> Result<(), Limit> {
        frame.load(task.map, &mut self.terrain, meter)?;
        self.credits.clear();
        meter.reserve(&mut self.credits, self.terrain.len())?;
        for strip in 1..=frame.strips() {
            meter.work(4 * frame.height() as u64)?;
            self.credits.resize(strip * frame.height(), Line::UNREACHED);
        }
        let (line, lane) = (frame.line_of(frame.source), frame.source.lane());
        self.credits[line].0[lane] = FULL_CREDIT - (self.terrain[line].walls >> lane & 1) as u8;
        self.tracer.restart();
        Ok(())
    }

    /// Sweeps with ever more detours.
    fn deepen(
        &mut self,
        task: &Task,
        frame: &Frame,
        ends: [Pos; 2],
        margin: usize,
        meter: &mut Meter,
    ) -> Result<End, Limit> {
        let is_whole_map = frame.area() == task.map.area();
        let fits_a_byte = task.budget < u32::from(FULL_CREDIT);
        let enough = if fits_a_byte { FULL_CREDIT - task.budget as u8 } else { 1 };
        let (mut credit_at_review, mut is_flooded) = (0, false);
        for detours in 0..=MOST_DETOURS {
            if detours > margin && !is_whole_map {
                return Ok(End::Cramped);
            }
            // Only a detour leads to a line before the source's.
            let first = if detours == 0 { frame.line_of(frame.source) } else { 0 };
            let has_gained = self.sweep(frame, first, meter)? >= enough;
            self.tracer.record(frame, &self.credits, detours, meter)?;
            let credit = self.credits[frame.line_of(frame.target)].0[frame.target.lane()];
            let steps = frame.span() + 2 * detours;
            if credit >= enough {
                return Ok(End::Reached { detours });
            } else if !fits_a_byte && steps >= usize::from(FULL_CREDIT) {
                break;
            } else if fits_a_byte && !has_gained && detours > 0 && is_whole_map {
                return Ok(End::NoRoute);
            }
            meter.prove(task, Cost::whole(steps as u32 + 2));
            if detours < FIRST_REVIEW / 2 || !detours.is_power_of_two() {
                continue;
            }
            let before = std::mem::replace(&mut credit_at_review, credit);
            if detours >= FIRST_REVIEW && is_hopeless(detours, [before, credit, enough]) {
                break;
            }
            // A flood clears a bit for each cell of the map, which a small window can't pay for.
            if credit == before && !is_flooded && task.map.area() <= 64 * frame.area() {
                is_flooded = true;
                if !self.flood.joins(task, ends, meter)? {
                    return Ok(End::NoRoute);
                }
            }
        }
        Ok(End::GivenUp)
    }

    /// Sweeps from the `first` line on. Gives the highest credit that it raised a cell to.
    fn sweep(&mut self, frame: &Frame, first: usize, meter: &mut Meter) -> Result<u8, Limit> {
        let mut best_gain = 0;
        for strip in first / frame.height()..frame.strips() {
            let lines = first.max(strip * frame.height())..(strip + 1) * frame.height();
            meter.expand(lines.len() as u64, lines.len() as u64)?;
            let gain = dispatch!(crate::simd::level(), simd => self.relax(simd, frame, lines));
            best_gain = best_gain.max(gain);
        }
        Ok(best_gain)
    }

    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, frame: &Frame, lines: Range<usize>) -> u8 {
        let (credits, none) = (self.credits.as_mut_slice(), u8x64::splat(simd, 0));
        let (mut up, mut best_gain) = (none, none);
        for (line, &terrain) in lines.clone().zip(&self.terrain[lines]) {
            let at = |line: usize| credits.get(line).unwrap_or(&Line::UNREACHED);
            let around = Around {
                before: [at(line.wrapping_sub(frame.rows)).load(simd), up],
                after: [at(line + 1).load(simd), at(line + frame.rows).load(simd)],
            };
            let old = credits[line].load(simd);
            up = around.enter(simd, terrain).max(old);
            best_gain = best_gain.max(up.simd_gt(old).select(up, none));
            up.store_array(&mut credits[line].0);
        }
        best_gain.reduce_max()
    }
}

/// Whether the target's credit, which the latter half of the sweeps so far took from `before` to
/// `now`, grows too slowly to be `enough` in time.
fn is_hopeless(detours: usize, [before, now, enough]: [u8; 3]) -> bool {
    // Breaks fall about as the inverse of the detours. Hoping for one more allows for plateaus.
    let [before, now, enough] =
        [before, now, enough].map(|credit| usize::from(FULL_CREDIT - credit) + 8);
    detours / 2 * (now - enough) * before > (MOST_DETOURS - detours) * (before - now + 1) * enough
}
