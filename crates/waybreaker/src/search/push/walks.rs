//! Shortest walks, and the route that they make of a list of pushes.

use super::cells::{Cell, CellSet, Changes, size_table, word_of};
use super::effort::{Effort, Stop};
use super::yard::{Shove, Yard};
use crate::route::Trail;
use crate::search::meter::Meter;
use crate::{Effect, Limit};

/// A breadth-first search.
#[derive(Clone, Default)]
pub(super) struct Walks {
    seen: CellSet,
    /// For each cell seen, the index of the step that entered it, or [`SOURCE`].
    entered_by: Vec<u8>,
    layers: [Vec<Cell>; 2],
    path: Vec<Cell>,
    /// The state while a route is written.
    changes: Changes,
}

const SOURCE: u8 = 4;

impl Walks {
    pub fn begin(&mut self, yard: &Yard, meter: &mut Meter) -> Result<(), Limit> {
        self.seen.begin(yard.words(), meter)?;
        meter.adopt(&mut self.path)?;
        size_table(&mut self.entered_by, yard.cells(), meter)
    }

    /// A shortest walk round the rocks, with both its ends. There must be one.
    pub fn shortest(
        &mut self,
        yard: &Yard,
        changes: &Changes,
        sources: &[Cell],
        is_end: impl Fn(Cell) -> bool,
        effort: &mut Effort,
    ) -> Result<&[Cell], Stop> {
        let mut cell = self.spread(yard, changes, sources, is_end, effort)?;
        self.path.clear();
        effort.store(&mut self.path, cell)?;
        while let Some(step) = yard.steps().get(usize::from(self.entered_by[cell as usize])) {
            cell = cell.wrapping_add_signed(-step);
            effort.store(&mut self.path, cell)?;
            effort.work(1)?;
        }
        self.path.reverse();
        Ok(&self.path)
    }

    /// Joins pushes that lead to a goal by shortest walks.
    pub fn write_route(
        &mut self,
        yard: &Yard,
        shoves: &[Shove],
        trail: &mut Trail,
        effort: &mut Effort,
    ) -> Result<(), Stop> {
        let mut changes = std::mem::take(&mut self.changes);
        changes.begin(yard.words(), effort.meter)?;
        for (done, &shove) in shoves.iter().enumerate() {
            let sources = yard.walker_after(&shoves[..done]);
            let is_behind = |cell| cell == shove.behind();
            write_walk(yard, self.shortest(yard, &changes, sources, is_behind, effort)?, trail);
            trail.add(yard.direction(shove.behind(), shove.rock), Effect::Push);
            changes.make(shove);
        }
        let (sources, is_goal) = (yard.walker_after(shoves), |cell| yard.goals.has(cell));
        write_walk(yard, self.shortest(yard, &changes, sources, is_goal, effort)?, trail);
        self.changes = changes;
        Ok(())
    }

    /// Gives the nearest end.
    fn spread(
        &mut self,
        yard: &Yard,
        changes: &Changes,
        sources: &[Cell],
        is_end: impl Fn(Cell) -> bool,
        effort: &mut Effort,
    ) -> Result<Cell, Stop> {
        let [layer, next] = &mut self.layers;
        self.seen.clear();
        layer.clear();
        for &source in sources {
            self.seen.insert(source);
            self.entered_by[source as usize] = SOURCE;
            layer.push(source);
        }
        loop {
            assert!(!layer.is_empty(), "a flood has shown that there is a walk");
            effort.work(2 * layer.len())?;
            next.clear();
            for &cell in layer.iter() {
                if is_end(cell) {
                    return Ok(cell);
                }
                for (way, to) in (0..).zip(yard.neighbours(cell)) {
                    let (index, bit) = word_of(to);
                    let closed = changes.apply(&yard.rocks, index) | self.seen.word(index);
                    if yard.floor.word(index) & !closed & bit != 0 {
                        self.seen.insert(to);
                        self.entered_by[to as usize] = way;
                        next.push(to);
                    }
                }
            }
            std::mem::swap(layer, next);
        }
    }
}

fn write_walk(yard: &Yard, path: &[Cell], trail: &mut Trail) {
    if trail.directions.is_empty() {
        trail.start = yard.pos(path[0]);
    }
    path.windows(2).for_each(|pair| trail.add(yard.direction(pair[0], pair[1]), Effect::Walk));
}
