//! Picks the search that fills a field, and the part of the map that it runs on.

use std::cmp::Reverse;

use super::directions::{Pricing, Word};
use super::ledger::Ledger;
use super::owners::NOBODY;
use super::task::{FieldTask, Filled};
use super::values::{NO_COST, Values};
use super::window::Window;
use super::{Field, bfs};
use crate::engines::labels::{Labels, Rocks, Spread};
use crate::engines::tiles::{self, field::Reached};
use crate::engines::weighted::blocks::{Blocks, Lane, Table};
use crate::engines::weighted::bucket_astar::{BucketAStar, Expansion, Purpose};
use crate::engines::weighted::{Method, is_maze};
use crate::kit::portfolio::first_answer;
use crate::kit::sqrt2::{Narrow, Scale, Straight, Wide};
use crate::kit::{Meter, Stop};
use crate::model::cost::Unit;
use crate::plan::{BestFirst, Needs, Task};
use crate::{Cell, Count, Limit, Moves, Pos};

/// The margin that is tried first where a cost says little about how far it reaches.
const FIRST_MARGIN: u32 = 16;
/// The most that a search cell by cell and its answer take for each, which is more than blocks do.
const BYTES_CELL_BY_CELL: usize = 40;

impl FieldTask<'_> {
    /// Fills ever larger windows round the sources, until one holds all that is within reach.
    pub fn fill(&self, labels: &mut Labels, meter: &mut Meter) -> Result<Field, Limit> {
        let map = self.task.map;
        if self.task.needs.has(Needs::FIXED_TILES) {
            return Ok(self.finish(Window::whole(map), self.spread(meter)?));
        }
        let mut margin = match (self.within, self.by) {
            (Some(_), Count::Cost) if map.is_weighted() => FIRST_MARGIN,
            (_, Count::Breaks) => u32::MAX,
            _ => self.most_steps() as u32 + 1,
        };
        loop {
            let window = Some(Window::round(map, self.task.starts, margin))
                .filter(|window| window.area() < map.area() / 4)
                .unwrap_or(Window::whole(map));
            let (filled, is_complete) = if window == Window::whole(map) && !map.has_rocks() {
                (self.search(labels, meter)?, true)
            } else {
                self.search_window(window, labels, meter)?
            };
            if is_complete {
                return Ok(self.finish(window, filled));
            }
            margin = margin.saturating_mul(2);
        }
    }

    fn finish(&self, window: Window, filled: Filled) -> Field {
        let Filled { values, farthest, directions, owners } = filled;
        let (rows, cols) = (self.task.map.rows(), self.task.map.cols());
        Field {
            rows,
            cols,
            window,
            values,
            unit: if self.by == Count::Cost { self.task.unit } else { Unit::default() },
            size: 1,
            farthest: farthest.map(|at| window.outward(at)),
            directions: self.wants_directions.then(|| window.pad(directions, (rows, cols), 0)),
            owners: self.owners.map(|_| window.pad(owners, (rows, cols), NOBODY)),
            sources: Vec::new(),
        }
    }

    /// Also says whether no route could have left the window.
    fn search_window(
        &self,
        window: Window,
        labels: &mut Labels,
        meter: &mut Meter,
    ) -> Result<(Filled, bool), Limit> {
        let map = &window.cut_from(self.task.map, meter)?;
        let starts: Vec<_> = self.task.starts.iter().filter_map(|&at| window.inward(at)).collect();
        let mut field = *self;
        (field.task.map, field.task.starts) = (map, &starts);
        let filled = field.search(labels, meter)?;
        let leaks = |at: Pos| {
            filled.values.cost(at).is_some() && window.opens_at(self.task.map, window.outward(at))
        };
        let is_complete = !map.border().any(leaks);
        Ok((filled, is_complete))
    }

    /// Fills the whole of a map without rocks.
    fn search(mut self, labels: &mut Labels, meter: &mut Meter) -> Result<Filled, Limit> {
        let Task { map, budget, moves, .. } = self.task;
        // A cheapest route enters no cell twice.
        if budget > 0 && budget as usize >= map.count(Cell::Wall) {
            self.task.budget = u32::MAX;
        }
        let (budget, counts_steps) = (self.task.budget, self.task.order()[0] == Count::Steps);
        let is_layered = !matches!(budget, 0 | u32::MAX);
        if self.by == Count::Breaks {
            return self.settle(labels, meter);
        } else if is_layered && self.wants_details() {
            // The moves from a wall depend on a layer that the other searches do not keep.
            return self.spread(meter);
        }
        let (cols, by_levels) = (map.cols() as usize, counts_steps && moves == Moves::Four);
        let has_room = map.area() <= meter.memory_limit() / 2 / BYTES_CELL_BY_CELL;
        let in_maze = budget == 0 && !counts_steps && has_room && is_maze(map);
        let methods = if in_maze { &Method::IN_PASSAGES[..] } else { &Method::THOROUGH };
        let mut filled = first_answer(methods, |&method| match method {
            Method::Blocks => self.by_blocks::<_, u32>(|table| Values::Keys(table, cols), meter),
            _ if by_levels && is_layered => Ok(bfs::breaking(&self, meter)?),
            _ if by_levels => Ok(bfs::walk(&self, meter)?),
            Method::WideBlocks => {
                self.by_blocks::<_, u64>(|table| Values::WideKeys(table, cols), meter)
            }
            _ if budget > 0 && self.wants_details() => Ok(self.spread(meter)?),
            _ if budget > 0 || counts_steps => Ok(self.settle(labels, meter)?),
            Method::Cells(expansion, _) if moves == Moves::Four => {
                self.by_cells::<Straight>(expansion, meter)
            }
            Method::Cells(expansion, _) => self.by_cells::<Narrow>(expansion, meter),
            Method::WideCells(expansion) => self.by_cells::<Wide>(expansion, meter),
        })?;
        if self.owners.is_some() && filled.owners.is_empty() {
            filled.owners = self.flood_owners(&filled.values, &filled.directions, meter)?;
        }
        Ok(filled)
    }

    fn by_blocks<L: Lane, K: Word + TryFrom<u64>>(
        &self,
        store: impl FnOnce(Table<L>) -> Values,
        meter: &mut Meter,
    ) -> Result<Filled, Stop> {
        let (table, farthest) = Blocks::field(&self.task, self.inward, self.within, meter)?;
        let (is_whole, per_unit) = table.pricing();
        let keys = |row| table.keys(row).map(|key| key.and_then(|key| key.try_into().ok()));
        let pricing = Pricing { is_whole, per_unit: per_unit.map(K::from) };
        let directions = self.directions(pricing, keys, meter)?;
        Ok(Filled { directions, ..Filled::new(store(table), farthest) })
    }

    fn by_cells<S: Scale<Key: Word> + Default>(
        &self,
        expansion: Expansion,
        meter: &mut Meter,
    ) -> Result<Filled, Stop> {
        let (mut search, map) = (BucketAStar::<S>::default(), self.task.map);
        let purpose = Purpose::Field { inward: self.inward, within: self.within };
        search.run(&self.task, purpose, expansion, meter)?;
        let (cols, cutoff) =
            (map.cols() as usize, self.within.map_or(!S::Key::default(), S::key_above));
        let keys = |row: u32| {
            search
                .keys(row as usize * cols)
                .take(cols)
                .map(move |key| key.filter(|&key| key < cutoff))
        };
        let (mut costs, mut farthest) = (Vec::new(), None);
        meter.reserve(&mut costs, map.area())?;
        for row in 0..map.rows() {
            costs.extend((0..).zip(keys(row)).map(|(col, key)| {
                farthest = farthest.max(key.map(|key| (key, Reverse(Pos::new(row, col)))));
                key.map_or(NO_COST, S::cost)
            }));
            meter.work(cols as u64)?;
        }
        let pricing = Pricing { is_whole: false, per_unit: [S::key(1, 0), S::key(0, 1)] };
        let directions = self.directions(pricing, keys, meter)?;
        let farthest = farthest.map(|(_, Reverse(at))| at);
        Ok(Filled { directions, ..Filled::new(Values::Costs(costs, cols), farthest) })
    }

    fn settle(&self, labels: &mut Labels, meter: &mut Meter) -> Result<Filled, Limit> {
        let mut ledger = Ledger::new(self, meter)?;
        let spread = if self.inward { Spread::Inward } else { Spread::Outward };
        let mut run = labels.begin(&self.task, Rocks::Fixed, spread, meter)?;
        while let Some(label) = run.next(meter)? {
            let cost = label.counts.get(self.by);
            if !ledger.enter(Reached { at: label.cell, cost, owner: NOBODY, way: None }) {
                break;
            }
            meter.prove(cost);
        }
        Ok(ledger.into())
    }

    /// The slowest search, which takes tiles and finds every detail as it goes.
    fn spread(&self, meter: &mut Meter) -> Result<Filled, Limit> {
        let (mut ledger, sources) =
            (Ledger::new(self, meter)?, (self.owners.unwrap_or_default(), self.inward));
        tiles::field::spread(&self.task, sources, meter, |reached| ledger.enter(reached))?;
        Ok(ledger.into())
    }
}
