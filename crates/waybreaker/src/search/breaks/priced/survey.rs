//! The cheapest route at a price, whatever it breaks: Dijkstra's search from the goals.
//!
//! A cell's *distance* is the price of entering it and every cell after it on the way to a goal.
//! That depends on nothing but the cell and its nearest neighbour, so it is final when the cell is
//! first met. Floor is met in order of distance, and so are walls: two plain queues replace the heap.

use super::ground::{Ground, Index, START, UNMET, WALL, neighbours, unsurveyed};
use super::price::{Objective, Price};
use crate::route::Trail;
use crate::search::{Meter, Task};
use crate::{Direction, Goal, Limit, Pos};

/// The cells that are spread from between checks on room, limits and the budget.
const BATCH: usize = 128;

/// Cells in order of distance. Those before the `head` have been spread from.
#[derive(Clone, Default)]
struct Queue {
    cells: Vec<Index>,
    head: usize,
}

impl Queue {
    /// Drops the used cells if there are more than `most`, and says whether it did.
    fn compact(&mut self, most: usize) -> bool {
        let is_due = self.head > most.max(self.cells.len() / 2);
        if is_due {
            self.cells.drain(..std::mem::take(&mut self.head));
        }
        is_due
    }
}

/// How a batch ends.
enum Progress {
    Unfinished,
    Met(Index),
    Exhausted,
}

#[derive(Clone, Default)]
pub(super) struct Survey {
    /// The low bits for each cell met: enough to compare two that are less than a wall apart.
    distances: Vec<u32>,
    /// For floor and for walls.
    queues: [Queue; 2],
    /// Whether the queues have dropped some of the cells that were met.
    is_compacted: bool,
    /// The distance of the last cell spread from.
    reach: u64,
    /// How many cells were spread from, to the next batch.
    pub size: usize,
}

impl Survey {
    /// Accounts for its memory, once for each query.
    pub fn adopt(&mut self, ground: &mut Ground, meter: &mut Meter) -> Result<(), Limit> {
        self.erase(ground);
        self.queues.iter_mut().try_for_each(|queue| meter.adopt(&mut queue.cells))?;
        ground.fit(&mut self.distances, meter)
    }

    /// Forgets the last survey, whose ground is gone.
    pub fn forget(&mut self) {
        for queue in &mut self.queues {
            queue.cells.clear();
            queue.head = 0;
        }
        (self.is_compacted, self.reach, self.size) = (false, 0, 0);
    }

    /// Finds the start that is nearest to a goal, given that none is a goal. At the prohibitive
    /// price, it looks no further than the budget goes.
    pub fn run(
        &mut self,
        ground: &mut Ground,
        (task, objective): (&Task, &Objective),
        price: Price,
        meter: &mut Meter,
    ) -> Result<Option<Index>, Limit> {
        self.erase(ground);
        match task.goal {
            Goal::Cells(goals) => self.seed(ground, goals.iter().copied(), price, meter)?,
            _ => self.seed(ground, task.map.border(), price, meter)?,
        }
        let horizon = if price == Price::prohibitive(task) {
            (u64::from(objective.budget) + 1) * u64::from(price.per_break)
        } else {
            u64::MAX
        };
        while self.reach < horizon {
            meter.prove(task, objective.bound(self.reach, price));
            meter.expand(BATCH as u64, 2 * BATCH as u64)?;
            for queue in &mut self.queues {
                self.is_compacted |= queue.compact(ground.flags.len() / 64);
                meter.reserve(&mut queue.cells, 4 * BATCH)?;
            }
            self.size += BATCH;
            match self.spread_batch(ground, price) {
                Progress::Unfinished => {}
                Progress::Met(start) => return Ok((self.reach < horizon).then_some(start)),
                Progress::Exhausted => break,
            }
        }
        Ok(None)
    }

    /// At most the distance of an open cell.
    #[inline]
    pub fn least_distance(&self, ground: &Ground, cell: Index) -> u64 {
        if ground.has(cell, UNMET) { self.reach } else { self.distances[cell as usize].into() }
    }

    /// Writes the cheapest route from a cell that was met.
    pub fn trace(
        &self,
        ground: &Ground,
        mut cell: Index,
        price: Price,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<(), Limit> {
        trail.clear();
        trail.start = ground.pos(cell);
        let mut distance = self.distances[cell as usize];
        while !ground.is_goal(cell) {
            distance = distance.wrapping_sub(price.to_enter(ground.has(cell, WALL)));
            let is_next =
                |&cell: &Index| ground.is_met(cell) && self.distances[cell as usize] == distance;
            let around = neighbours(cell, ground.stride);
            let way = around.iter().position(is_next).expect("a neighbour met the cell");
            cell = around[way];
            ground.add_step(trail, Direction::STRAIGHT[way], cell, meter)?;
        }
        Ok(())
    }

    /// Takes the last survey's marks off the ground, in time proportional to that survey.
    fn erase(&mut self, ground: &mut Ground) {
        let flags = ground.flags.as_mut_slice();
        if self.is_compacted {
            flags.iter_mut().for_each(|flags| *flags = unsurveyed(*flags));
        } else {
            for &cell in self.queues.iter().flat_map(|queue| &queue.cells) {
                flags[cell as usize] = unsurveyed(flags[cell as usize]);
            }
        }
        self.forget();
    }

    fn seed(
        &mut self,
        ground: &mut Ground,
        goals: impl Iterator<Item = Pos>,
        price: Price,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        for at in goals {
            meter.work(2)?;
            let cell = ground.index(at);
            if ground.is_goal(cell) && ground.has(cell, UNMET) {
                let is_wall = ground.has(cell, WALL);
                let queue = &mut self.queues[usize::from(is_wall)].cells;
                meter.reserve(queue, 1)?;
                queue.push(cell);
                self.distances[cell as usize] = price.to_enter(is_wall);
                ground.set(cell, UNMET, false);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn spread_batch(&mut self, ground: &mut Ground, price: Price) -> Progress {
        let (stride, flags) = (ground.stride, ground.flags.as_mut_slice());
        let distances = &mut self.distances[..flags.len()];
        let tolls = [false, true].map(|is_wall| price.to_enter(is_wall));
        let mut left = BATCH;
        loop {
            let [floor_lead, wall_lead] = self.queues.each_ref().map(|queue| {
                let lead = |&cell: &Index| distances[cell as usize].wrapping_sub(self.reach as u32);
                queue.cells.get(queue.head).map_or(u32::MAX, lead)
            });
            let (lead, kind) =
                if wall_lead < floor_lead { (wall_lead, 1) } else { (floor_lead, 0) };
            if lead == u32::MAX {
                return Progress::Exhausted;
            }
            self.reach += u64::from(lead);
            let distance = self.reach as u32;
            while let Some(&from) = self.queues[kind].cells.get(self.queues[kind].head)
                && distances[from as usize] == distance
            {
                self.queues[kind].head += 1;
                for cell in neighbours(from, stride) {
                    let met = flags[cell as usize];
                    if met & UNMET != 0 {
                        flags[cell as usize] = met & !UNMET;
                        let kind = usize::from(met & WALL);
                        distances[cell as usize] = distance.wrapping_add(tolls[kind]);
                        self.queues[kind].cells.push(cell);
                        if met & START != 0 {
                            return Progress::Met(cell);
                        }
                    }
                }
                left -= 1;
                if left == 0 {
                    return Progress::Unfinished;
                }
            }
        }
    }
}
