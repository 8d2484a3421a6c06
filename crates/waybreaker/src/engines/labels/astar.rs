//! Settling one label, and offering those that follow from it.

use super::queue::Candidate;
use super::view::View;
use super::{Link, Scratch, Spread};
use crate::kit::{Meter, neighbours};
use crate::model::Trail;
use crate::plan::{BestFirst, Settled};
use crate::{Cell, Counts, Limit, Move, Pos};

/// Units of [`Meter`] work in settling one label.
const WORK_PER_LABEL: u64 = 40;

/// A search under way.
pub(crate) struct LabelSearch<'s, 't> {
    scratch: &'s mut Scratch,
    view: View<'t>,
}

impl<'s, 't> LabelSearch<'s, 't> {
    pub(super) fn new(
        scratch: &'s mut Scratch,
        view: View<'t>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let (starts, mut run) = (view.task.starts, Self { scratch, view });
        for &cell in starts {
            meter.work(4)?;
            if run.view.cell(cell) != Cell::Bedrock {
                // Only an inward search has walls among its sources.
                let breaks = u32::from(run.view.cell(cell) == Cell::Wall);
                let link = Link::source(run.view.task.map.index(cell));
                if breaks <= run.view.task.budget {
                    run.offer(link, cell, Counts { breaks, ..Counts::default() }, meter)?;
                }
            }
        }
        Ok(run)
    }

    /// From now on, looks only for routes with at most this many breaks.
    pub fn tighten(&mut self, budget: u32) {
        self.view.task.budget = budget;
    }

    #[inline(always)]
    fn extend(&mut self, label: Settled, meter: &mut Meter) -> Result<(), Limit> {
        let (from, map) = (label.cell, self.view.task.map);
        let (walks, breaks) = self.view.ways(from, label.counts.breaks);
        let is_inward = self.view.spread == Spread::Inward;
        let is_on_wall = is_inward && map.wall_bits().get(from);
        for way in neighbours::directions(walks | breaks) {
            let (to, is_wall) = (from.step(way), breaks >> way as u8 & 1 == 1);
            let (index, breaks) = (map.index(to), label.counts.breaks + u32::from(is_wall));
            if !self.view.is_undominated(self.scratch.settled[index], to, breaks) {
                continue;
            }
            let cost = label.counts.cost
                + if is_inward {
                    self.view.step_cost([to, from], way, is_on_wall)
                } else {
                    self.view.step_cost([from, to], way, is_wall)
                };
            let counts = Counts { cost, steps: label.counts.steps + 1, breaks, pushes: 0 };
            self.offer(Link::new(label.id, index, way, is_wall), to, counts, meter)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn offer(
        &mut self,
        link: Link,
        cell: Pos,
        counts: Counts,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Counts { cost, steps, breaks, .. } = counts;
        let Some(bound) = self.view.bound(cell, counts) else { return Ok(()) };
        self.scratch.queue.push(Candidate { link, cell, cost, steps, breaks }, bound, meter)
    }
}

impl BestFirst for LabelSearch<'_, '_> {
    #[inline(always)]
    fn next(&mut self, meter: &mut Meter) -> Result<Option<Settled>, Limit> {
        let (view, Scratch { settled, links, queue, .. }) = (&self.view, &mut *self.scratch);
        let is_alive = |new: &Candidate| {
            new.breaks <= view.task.budget
                && view.is_undominated(settled[new.link.index()], new.cell, new.breaks)
        };
        let Some(best) = queue.pop(is_alive, |new| view.bound(new.cell, new.counts()), meter)?
        else {
            return Ok(None);
        };
        meter.expand(1, WORK_PER_LABEL)?;
        let id = u32::try_from(links.len() + 1).map_err(|_| Limit::Memory)? - 1;
        meter.push(links, best.link)?;
        let settled = &mut settled[best.link.index()];
        *settled = view.with_label(*settled, best.breaks);
        let label = Settled { cell: best.cell, counts: best.counts(), id };
        self.extend(label, meter)?;
        Ok(Some(label))
    }

    #[inline]
    fn is_goal(&self, label: Settled) -> bool {
        self.scratch.goals.contains(self.view.task.map, label.cell)
    }

    fn trace(&self, label: Settled, trail: &mut Trail) {
        let (links, cols) = (&self.scratch.links, self.view.task.map.cols());
        let start = trail.trace_back(links[label.id as usize], |link| {
            let (way, is_wall) = link.step();
            Some((*links.get(link.parent as usize)?, Move::entering(way, is_wall)))
        });
        trail.start = Pos::new(start.index() as u32 / cols, start.index() as u32 % cols);
    }

    fn bound(&self, label: Settled) -> Counts {
        self.view.bound(label.cell, label.counts).unwrap_or(label.counts)
    }
}
