//! Recovers the route that the sweeps found, from a small sample of their lines.
//!
//! A line of sweep `d` on diagonal `g` is reached at *time* `g + 2d`, counted from the source. Only
//! the lines whose time is a multiple of [`PERIOD`] are kept. The route is then traced back one leg
//! of so many steps at a time. A leg can't start far from where it ends, so only a narrow cone of
//! lines is computed again.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::line::{Around, Line};
use super::window::{Frame, LANES, Spot, Terrain};
use crate::route::Trail;
use crate::search::Meter;
use crate::{Cell, Direction, Effect, Limit, Map, Pos};

const PERIOD: usize = LANES;

#[derive(Clone, Default)]
pub(super) struct Tracer {
    /// By sweep, strip and line. Unaligned, so that growing it need not copy it.
    samples: Vec<[u8; LANES]>,
    cone: Vec<Line>,
    /// The route on the map, from the target to the source.
    way_back: Vec<Direction>,
}

/// The last steps of the route to a cell, from a time that was sampled.
struct Leg {
    end: Spot,
    /// The detours of the route up to the end.
    detours: usize,
    steps: usize,
    /// The strips that it can touch.
    strips: Range<usize>,
}

impl Leg {
    fn new(frame: &Frame, end: Spot, detours: usize) -> Self {
        let time = end.diagonal + 2 * detours - frame.source.diagonal;
        let steps = (time - 1) % PERIOD + 1;
        let last_strip = ((end.col + steps) / LANES).min(frame.strips() - 1);
        Self { end, detours, steps, strips: end.col.saturating_sub(steps) / LANES..last_strip + 1 }
    }

    /// How many detours there may be in its last `steps`.
    fn detours_in(&self, steps: usize) -> usize {
        steps.min(self.detours)
    }

    /// The diagonal that it is on with so many steps and detours to go. It wraps if there is none.
    fn diagonal(&self, steps: usize, detours: usize) -> usize {
        (self.end.diagonal + 2 * detours).wrapping_sub(steps)
    }

    /// Where the cone has a line, by the steps and detours to go. Any other line is unreached.
    #[inline(always)]
    fn slot(&self, steps: usize, detours: usize, strip: usize) -> Option<usize> {
        let row = steps * (self.detours_in(self.steps) + 1) + detours;
        (detours <= self.detours && self.strips.contains(&strip))
            .then(|| row * self.strips.len() + strip - self.strips.start)
    }

    fn slots(&self) -> usize {
        (self.steps + 1) * (self.detours_in(self.steps) + 1) * self.strips.len()
    }
}

impl Tracer {
    pub fn adopt(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        meter.adopt(&mut self.samples)?;
        meter.adopt(&mut self.cone)?;
        meter.adopt(&mut self.way_back)
    }

    pub fn restart(&mut self) {
        self.samples.clear();
    }

    /// Keeps the sample of the sweep that has just ended.
    pub fn record(
        &mut self,
        frame: &Frame,
        credits: &[Line],
        detours: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let per_strip = frame.height().div_ceil(PERIOD);
        meter.reserve(&mut self.samples, frame.strips() * per_strip)?;
        let first = frame.source.diagonal.wrapping_sub(2 * detours) % PERIOD;
        for strip in credits.chunks_exact(frame.height()) {
            let sample = |index| strip.get(first + index * PERIOD).unwrap_or(&Line::UNREACHED).0;
            self.samples.extend((0..per_strip).map(sample));
        }
        Ok(())
    }

    /// Finds the way back from a target that took so many detours to reach.
    pub fn trace(
        &mut self,
        frame: &Frame,
        terrain: &[Terrain],
        mut detours: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        meter.reserve(&mut self.way_back, frame.span() + 2 * detours)?;
        let mut at = frame.target;
        while at != frame.source {
            let leg = Leg::new(frame, at, detours);
            meter.work(leg.slots() as u64)?;
            if let Some(missing) = leg.slots().checked_sub(self.cone.len()) {
                meter.reserve(&mut self.cone, missing)?;
                self.cone.resize(leg.slots(), Line::UNREACHED);
            }
            self.start_cone(frame, &leg);
            dispatch!(crate::simd::level(), simd => self.fill_cone(simd, frame, terrain, &leg));
            (at, detours) = self.walk_back(frame, &leg);
        }
        Ok(())
    }

    /// Writes the route that was traced, whichever of its ends the `start` is.
    pub fn write(&mut self, map: &Map, start: Pos, is_source: bool, trail: &mut Trail) {
        if is_source {
            self.way_back.reverse();
            self.way_back.iter_mut().for_each(|direction| *direction = direction.opposite());
        }
        trail.start = start;
        let mut at = start;
        for &direction in &self.way_back {
            at = at.step(direction);
            let is_wall = map.cell(at) == Cell::Wall;
            trail.add(direction, if is_wall { Effect::Break } else { Effect::Walk });
        }
    }

    fn start_cone(&mut self, frame: &Frame, leg: &Leg) {
        let per_strip = frame.height().div_ceil(PERIOD);
        for detours in 0..=leg.detours_in(leg.steps) {
            let diagonal = leg.diagonal(leg.steps, detours);
            for strip in leg.strips.clone() {
                let first = ((leg.detours - detours) * frame.strips() + strip) * per_strip;
                let sample = |_| Line(self.samples[first + diagonal / PERIOD - strip]);
                let line = frame.line(strip, diagonal).map_or(Line::UNREACHED, sample);
                self.cone[leg.slot(leg.steps, detours, strip).expect("in the cone")] = line;
            }
        }
    }

    #[inline(always)]
    fn fill_cone<S: Simd>(&mut self, simd: S, frame: &Frame, terrain: &[Terrain], leg: &Leg) {
        let cone = self.cone.as_mut_slice();
        for steps in (1..leg.steps).rev() {
            for detours in 0..=leg.detours_in(steps) {
                for strip in leg.strips.clone() {
                    let earlier = |detours, strip| {
                        leg.slot(steps + 1, detours, strip).map_or(&Line::UNREACHED, |at| &cone[at])
                    };
                    let around = Around {
                        before: [
                            earlier(detours, strip.wrapping_sub(1)).load(simd),
                            earlier(detours, strip).load(simd),
                        ],
                        after: [
                            earlier(detours + 1, strip).load(simd),
                            earlier(detours + 1, strip + 1).load(simd),
                        ],
                    };
                    let line = frame.line(strip, leg.diagonal(steps, detours));
                    let terrain = line.map_or(Terrain::default(), |line| terrain[line]);
                    let slot = leg.slot(steps, detours, strip).expect("in the cone");
                    around.enter(simd, terrain).store_array(&mut cone[slot].0);
                }
            }
        }
    }

    /// Steps to the neighbour with the most credit, all through the leg. Gives the leg's first cell
    /// and the detours made by then.
    fn walk_back(&mut self, frame: &Frame, leg: &Leg) -> (Spot, usize) {
        let (mut col, mut detours) = (leg.end.col, 0);
        for steps in 1..=leg.steps {
            let ways = [
                (Direction::Up, col, detours),
                (Direction::Left, col.wrapping_sub(1), detours),
                (Direction::Down, col, detours + 1),
                (Direction::Right, col + 1, detours + 1),
            ];
            let credits = ways.map(|(_, col, detours)| {
                leg.slot(steps, detours, col / LANES).map_or(0, |at| self.cone[at].0[col % LANES])
            });
            let best = (0..ways.len()).max_by_key(|&way| credits[way]).expect("four ways");
            (_, col, detours) = ways[best];
            self.way_back.push(frame.on_map(ways[best].0));
        }
        (Spot { diagonal: leg.diagonal(leg.steps, detours), col }, leg.detours - detours)
    }
}
