//! The states of the search, and the moves between them.
//!
//! An edge is a walk and then a push. Backward, it is a pull and then a walk, so that both ways
//! pass through the same states: those in which the walker has just pushed.

use std::cmp::Ordering;

use super::Way;
use super::cells::Cells;
use super::level::{Level, union};
use super::symmetry::Symmetries;
use super::tariff::Tariff;
use crate::search::Meter;
use crate::{Direction, Limit};

/// Where the rocks and the walker are. Where walks are free, the first cell of the walker's region
/// stands for them all.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct State<S> {
    pub rocks: S,
    pub walker: u32,
}

/// A push or a pull.
#[derive(Clone, Copy)]
pub(super) struct Shove {
    /// Where the walker is before it.
    pub stand: u32,
    /// Where the rock and the walker both go.
    pub direction: Direction,
}

#[derive(Clone)]
pub(super) struct Edge<S> {
    pub to: State<S>,
    pub cost: u64,
}

pub(super) struct Graph<'a, S> {
    pub level: Level<S>,
    pub starts: S,
    pub symmetries: &'a Symmetries,
    pub tariff: Tariff,
}

impl<S: Cells> Graph<'_, S> {
    /// The one state that stands for this one, for all that are as good, and for their images.
    #[inline]
    pub fn canonical(&self, rocks: S, walker: u32) -> State<S> {
        let (mut least, mut walkers) = (rocks.clone(), S::of([walker]));
        for images in self.symmetries.iter() {
            let image = S::of(rocks.iter().map(|rock| images[rock as usize]));
            let walker = S::of([images[walker as usize]]);
            match image.cmp(&least) {
                Ordering::Less => (least, walkers) = (image, walker),
                Ordering::Equal => walkers = walkers.or(&walker),
                Ordering::Greater => {}
            }
        }
        if self.tariff.walks_are_free() {
            walkers = walkers.flooded(&self.level.floor.minus(&least), self.level.stride);
        }
        State { rocks: least, walker: walkers.first().unwrap_or(walker) }
    }

    /// The cells that the walker can reach at no cost.
    pub fn alike(&self, rocks: &S, walker: u32) -> S {
        if self.tariff.walks_are_free() {
            self.level.region(rocks, walker)
        } else {
            S::of([walker])
        }
    }

    /// The rocks after a shove, where the walker then is, and where the rock has landed.
    #[inline]
    pub fn after(&self, way: Way, rocks: &S, shove: Shove) -> (State<S>, u32) {
        let offset = self.level.offset(shove.direction);
        let walker = shove.stand.wrapping_add_signed(offset);
        let from = if way == Way::Push { walker } else { shove.stand.wrapping_add_signed(-offset) };
        let landed = from.wrapping_add_signed(offset);
        let mut rocks = rocks.clone();
        rocks.toggle(from);
        rocks.toggle(landed);
        (State { rocks, walker }, landed)
    }

    /// The edges from a state, less those that pruning shows to be needless.
    pub fn edges(
        &self,
        way: Way,
        from: &State<S>,
        edges: &mut Vec<Edge<S>>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (level, State { rocks, walker }) = (&self.level, from);
        edges.clear();
        let mut shove_from = |stands: &[S; 4], within: &S, walked: u64, meter: &mut Meter| {
            for direction in Direction::STRAIGHT {
                for stand in stands[direction as usize].and(within).iter() {
                    self.follow(way, rocks, Shove { stand, direction }, walked, edges, meter)?;
                }
            }
            Ok(())
        };
        if self.tariff.walks_are_free() {
            let region = level.region(rocks, *walker);
            // Were both ways to reorder their moves, they might pass each other by.
            let movers = match way {
                Way::Push => level.urgent_rocks(rocks, &region, meter)?,
                Way::Pull => rocks.clone(),
            };
            return shove_from(&level.stands(way, &movers, rocks), &region, 0, meter);
        }
        let stands = level.stands(way, rocks, rocks);
        match way {
            Way::Push => self.walk(from, union(&stands), meter, |reached, walked, meter| {
                shove_from(&stands, reached, walked, meter)
            }),
            Way::Pull => shove_from(&stands, &S::of([*walker]), 0, meter),
        }
    }

    /// Adds the edges that make one shove, after a walk of some cost.
    #[inline]
    fn follow(
        &self,
        way: Way,
        rocks: &S,
        shove: Shove,
        walked: u64,
        edges: &mut Vec<Edge<S>>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (next, landed) = self.after(way, rocks, shove);
        meter.work(self.level.flood_work)?;
        if self.level.freezes_fatally(way, &next.rocks, landed) {
            return Ok(());
        }
        let mut add = |walker: u32, walked: u64| {
            let to = self.canonical(next.rocks.clone(), walker);
            edges.push(Edge { to, cost: walked + self.tariff.push });
        };
        if way == Way::Push || self.tariff.walks_are_free() {
            add(next.walker, walked);
            return Ok(());
        }
        let stands = union(&self.level.stands(way, &next.rocks, &next.rocks));
        self.walk(&next, stands, meter, |reached, walked, _| {
            reached.iter().for_each(|walker| add(walker, walked));
            Ok(())
        })
    }

    /// Tells of the `wanted` cells that the walker can reach, nearest first, with the walk's cost.
    #[inline]
    fn walk(
        &self,
        from: &State<S>,
        mut wanted: S,
        meter: &mut Meter,
        mut tell: impl FnMut(&S, u64, &mut Meter) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        for (steps, ring) in (0..).zip(self.level.rings(&from.rocks, S::of([from.walker]))) {
            meter.work(ring.work() + wanted.work())?;
            let reached = ring.and(&wanted);
            if !reached.is_empty() {
                tell(&reached, steps * self.tariff.walk, meter)?;
                wanted = wanted.minus(&reached);
            }
            if wanted.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
