//! The exact length of the way from each cell to a goal, for each number of breaks left: a perfect
//! heuristic for a search that minds more than length.

use super::blocks::{Blocks, Coverage, Table};
use crate::engines::labels::Guide;
use crate::kit::{Meter, Stop};
use crate::plan::{Needs, Task};
use crate::{Cost, Count, Counts, Goal, Limit, Map, Pos};

/// The tables for each number of breaks have so many cells at most. One more serves any number.
const MOST_CELLS: usize = 1 << 24;

pub(crate) struct Lengths {
    /// Cost or steps.
    count: Count,
    budget: u32,
    /// For each number of breaks, counting a wall that the way starts on. The last serves all higher
    /// numbers.
    layers: Layers,
}

enum Layers {
    Narrow(Vec<Table<i32>>),
    Wide(Vec<Table<i64>>),
}

impl Lengths {
    /// The tables of the first of cost and steps in a task's order, on a map without rocks. There are
    /// none if blocks can't hold the totals.
    pub fn new(task: &Task, coverage: Coverage, meter: &mut Meter) -> Result<Option<Self>, Limit> {
        debug_assert!(!task.needs.has(Needs::ROCKS));
        let is_length = |count: &Count| matches!(count, Count::Cost | Count::Steps);
        let count = task.order().iter().copied().find(is_length).expect("a walk has a length");
        let (goals, starts, mut back) =
            (task.goal_cells(), Goal::Cells(task.starts.to_vec()), *task);
        (back.starts, back.goal) = (&goals, &starts);
        let (back, most) = (back.minimizing(&[count]), (MOST_CELLS / task.map.area()) as u32);
        let mut layers = attempt(meter, |meter| Blocks::fields(&back, coverage, most, meter))?
            .map(Layers::Narrow);
        if layers.is_none() {
            layers = attempt(meter, |meter| Blocks::fields(&back, coverage, most, meter))?
                .map(Layers::Wide);
        }
        Ok(layers.map(|layers| Self { count, budget: task.budget, layers }))
    }

    pub fn count(&self) -> Count {
        self.count
    }

    /// The least length from a cell, if there is a way. On a wall, it is taken to be among those
    /// broken.
    #[inline]
    pub fn from(&self, map: &Map, at: Pos, broken: u32) -> Option<Cost> {
        let layer = (self.budget - broken).saturating_add(map.wall_bits().get(at).into()) as usize;
        match &self.layers {
            Layers::Narrow(tables) => tables[layer.min(tables.len() - 1)].cost(at),
            Layers::Wide(tables) => tables[layer.min(tables.len() - 1)].cost(at),
        }
    }
}

impl Guide for Lengths {
    fn bound(&self, map: &Map, at: Pos, broken: u32) -> Option<Counts> {
        Some(Counts::default().with_at_least(
            self.count,
            self.from(map, at, broken)?,
            map.weight_floor(),
        ))
    }
}

/// The answer of a method, which gives back its memory if it gives up.
fn attempt<T>(
    meter: &mut Meter,
    method: impl FnOnce(&mut Meter) -> Result<T, Stop>,
) -> Result<Option<T>, Limit> {
    let claimed = meter.bytes_claimed();
    let answer = meter.turn(u64::MAX, method)?;
    if answer.is_none() {
        meter.release(meter.bytes_claimed().saturating_sub(claimed));
    }
    Ok(answer)
}
