//! A lower bound on the pushes that put a rock on every target.

use std::collections::VecDeque;

use super::worlds::Changes;
use crate::search::{Meter, Task};
use crate::{Cell, Direction, Limit, Map, Pos};

/// How far each cell's rock is from the nearest target, were it alone and the walker anywhere.
#[derive(Clone, Default)]
pub(super) struct Hauls {
    /// For each cell, one more than that many pushes; 0 where no target can be reached.
    reach: Vec<u32>,
    targets: usize,
    rocks: Vec<Pos>,
    lengths: Vec<u32>,
}

impl Hauls {
    pub fn load(&mut self, task: &Task, targets: &[Pos], meter: &mut Meter) -> Result<(), Limit> {
        let map = task.map;
        let is_open =
            |at| map.cell(at) != Cell::Bedrock && (task.budget > 0 || map.cell(at) != Cell::Wall);
        self.reach = meter.zeroed(map.area())?;
        self.rocks = map.rocks().collect();
        let mut distinct = targets.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        self.targets = distinct.len();

        let mut queue: VecDeque<_> =
            distinct.into_iter().filter(|&at| is_open(at)).map(|at| (at, 1)).collect();
        queue.iter().for_each(|&(at, reach)| self.reach[map.index(at)] = reach);
        if queue.len() < self.targets {
            self.reach.fill(0);
            return Ok(());
        }
        while let Some((to, reach)) = queue.pop_front() {
            meter.work(8)?;
            for back in Direction::STRAIGHT {
                let from = to.step(back);
                if is_open(from) && is_open(from.step(back)) && self.reach[map.index(from)] == 0 {
                    self.reach[map.index(from)] = reach + 1;
                    queue.push_back((from, reach + 1));
                }
            }
        }
        Ok(())
    }

    pub fn rock_count(&self) -> usize {
        self.rocks.len()
    }

    /// The sum of the shortest hauls, one for each target, or `None` if too few rocks can reach one.
    /// A push changes it by at most 1, and it is 0 just when every target holds a rock.
    pub fn least_pushes(&mut self, map: &Map, changes: &Changes) -> Option<u32> {
        let unmoved = self
            .rocks
            .iter()
            .filter(|&at| changes.binary_search_by_key(at, |change| change.0).is_err());
        let moved = changes.iter().filter(|change| change.1 == Cell::Rock).map(|change| &change.0);
        self.lengths.clear();
        self.lengths.extend(
            unmoved.chain(moved).filter_map(|&at| self.reach[map.index(at)].checked_sub(1)),
        );
        self.lengths.sort_unstable();
        Some(
            self.lengths
                .get(..self.targets)?
                .iter()
                .fold(0, |sum, &length| sum.saturating_add(length)),
        )
    }
}
