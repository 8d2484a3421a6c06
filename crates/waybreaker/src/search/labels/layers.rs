//! The curve of steps against breaks where every step costs 1: labels without a heap.
//!
//! Each label is filed under the fewest steps, and then the fewest breaks, that any route through it
//! can have. Both come from exact tables, so neither falls along a route, and a step adds at most 2
//! to the first: three layers of shelves hold all that waits. A label is dropped unless it can end
//! with fewer breaks than every label settled on its cell, and than the last route found.

use super::Rocks;
use crate::route::Trail;
use crate::search::chart::{Chart, HOPELESS};
use crate::search::frame::Frame;
use crate::search::{Meter, Task};
use crate::{Cell, Count, Direction, Effect, Limit};

/// A link is a label's parent, times 4, plus the direction of the step from it.
const START: u32 = u32::MAX;
const MOST_LABELS: usize = START as usize / 4;

/// What a label needs to know of its cell, in one place.
#[derive(Clone, Copy)]
struct Site {
    steps_left: u32,
    /// Times 2, plus 1 on a wall.
    breaks_left: u32,
    /// Only a label on a shelf below this is of use here.
    bar: u32,
}

#[derive(Clone, Copy)]
struct Label {
    index: u32,
    link: u32,
}

/// The labels of one number of steps, by their breaks.
#[derive(Default)]
struct Layer {
    shelves: Vec<Vec<Label>>,
    waiting: usize,
}

struct Layers {
    frame: Frame,
    sites: Vec<Site>,
    links: Vec<u32>,
    /// The current layer and the next two.
    layers: [Layer; 3],
    /// Only a label on a shelf below this is of use anywhere.
    bar: u32,
}

/// Reports the shortest route for each number of breaks that beats all fewer, most breaks first.
pub(crate) fn trade_off(
    task: &Task,
    meter: &mut Meter,
    mut report: impl FnMut(Trail),
) -> Result<(), Limit> {
    let mut search = Layers::new(task, meter)?;
    let mut starts: Vec<_> = task.starts.iter().map(|&at| search.frame.index(at)).collect();
    starts.retain(|&index| search.sites[index].bar > 0);
    starts.sort_by_key(|&index| search.sites[index].steps_left);
    let fewest = starts.iter().map(|&index| search.sites[index].breaks_left / 2).min();
    let Some(fewest) = fewest else { return Ok(()) };
    let mut steps = search.sites[starts[0]].steps_left;
    let mut starts = starts.into_iter().peekable();
    while fewest < search.bar {
        while let Some(index) = starts.next_if(|&index| search.sites[index].steps_left == steps) {
            let label = Label { index: index as u32, link: START };
            search.layers[0].add(search.sites[index].breaks_left / 2, label, meter)?;
        }
        if let Some(goal) = search.settle_layer(fewest, meter)? {
            report(search.trace(goal));
        }
        search.layers.rotate_left(1);
        steps += 1;
    }
    Ok(())
}

impl Layers {
    fn new(task: &Task, meter: &mut Meter) -> Result<Self, Limit> {
        let chart = Chart::new(task, Rocks::Fixed, meter)?;
        let steps = chart.fewest(Count::Steps, meter)?;
        let breaks = chart.fewest(Count::Breaks, meter)?;
        let mut sites = Vec::new();
        meter.reserve(&mut sites, chart.frame.len)?;
        for ((steps_left, breaks), &cell) in steps.into_iter().zip(breaks).zip(&chart.cells) {
            meter.work(1)?;
            sites.push(match breaks {
                HOPELESS => Site { steps_left, breaks_left: 0, bar: 0 },
                _ => {
                    let breaks_left = 2 * breaks + u32::from(cell == Cell::Wall);
                    Site { steps_left, breaks_left, bar: u32::MAX }
                }
            });
        }
        let (links, layers) = Default::default();
        Ok(Self { frame: chart.frame, sites, links, layers, bar: task.budget.saturating_add(1) })
    }

    /// Settles the current layer, fewest breaks first, until a label stands on a goal.
    fn settle_layer(&mut self, fewest: u32, meter: &mut Meter) -> Result<Option<Label>, Limit> {
        let mut goal = None;
        let mut shelf = fewest;
        meter.work(1)?;
        while self.layers[0].waiting > 0 {
            meter.work(1)?;
            while let Some(label) = self.layers[0].take(shelf) {
                meter.work(1)?;
                let site = self.sites[label.index as usize];
                if shelf >= site.bar.min(self.bar) {
                    continue;
                } else if site.steps_left == 0 {
                    (goal, self.bar) = (Some(label), shelf);
                } else {
                    self.settle(label, site, shelf, meter)?;
                }
            }
            shelf += 1;
        }
        Ok(goal)
    }

    #[inline]
    fn settle(
        &mut self,
        label: Label,
        from: Site,
        shelf: u32,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        meter.expand(1, 4)?;
        if self.links.len() == MOST_LABELS {
            return Err(Limit::Memory);
        }
        let (parent, broken) = (4 * self.links.len() as u32, shelf - from.breaks_left / 2);
        meter.reserve(&mut self.links, 1)?;
        self.links.push(label.link);
        self.sites[label.index as usize].bar = shelf;
        for (way, index) in (0..).zip(self.frame.beside(label.index as usize)) {
            let to = self.sites[index];
            let shelf = broken + to.breaks_left.div_ceil(2);
            if shelf < to.bar.min(self.bar) {
                let layer = &mut self.layers[(1 + to.steps_left - from.steps_left) as usize];
                layer.add(shelf, Label { index: index as u32, link: parent + way }, meter)?;
            }
        }
        Ok(())
    }

    fn trace(&self, Label { index, mut link }: Label) -> Trail {
        let (mut trail, mut index) = (Trail::default(), index as usize);
        while link != START {
            let way = Direction::STRAIGHT[link as usize % 4];
            let is_wall = self.sites[index].breaks_left % 2 == 1;
            trail.add(way, if is_wall { Effect::Break } else { Effect::Walk });
            index = self.frame.step(index, way.opposite().offset());
            link = self.links[link as usize / 4];
        }
        trail.start = self.frame.position(index);
        trail.reverse();
        trail
    }
}

impl Layer {
    #[inline]
    fn add(&mut self, shelf: u32, label: Label, meter: &mut Meter) -> Result<(), Limit> {
        let shelf = shelf as usize;
        if shelf >= self.shelves.len() {
            let more = shelf + 1 - self.shelves.len();
            meter.reserve(&mut self.shelves, more)?;
            self.shelves.resize_with(shelf + 1, Vec::new);
        }
        meter.reserve(&mut self.shelves[shelf], 1)?;
        self.shelves[shelf].push(label);
        self.waiting += 1;
        Ok(())
    }

    #[inline]
    fn take(&mut self, shelf: u32) -> Option<Label> {
        let label = self.shelves.get_mut(shelf as usize)?.pop()?;
        self.waiting -= 1;
        Some(label)
    }
}
