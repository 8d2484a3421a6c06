//! The engines, and the choice between them.

mod breaks;
mod buckets;
pub(crate) mod chart;
pub(crate) mod estimate;
pub(crate) mod frame;
pub(crate) mod general;
pub(crate) mod goals;
mod heap;
pub(crate) mod labels;
pub(crate) mod meter;
mod push;
mod rank;
pub(crate) mod settle;
mod sokoban;
pub(crate) mod task;
mod walk;
pub(crate) mod weighted;

use self::meter::Meter;
use self::task::Task;
use crate::route::Trail;
use crate::rules::spelled;
use crate::{Limit, Map, Outcome, Pos, Query, QueryError, Status};

/// A method of search. Each is exact on the queries that it takes.
///
/// They are listed in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Walking where every cell costs the same.
    Walk,
    /// Breaking walls, on four moves, where every cell costs the same.
    Breaks,
    /// Walking where cells have entry costs.
    Weighted,
    /// Any rules on a map without rocks.
    Labels,
    /// Pushing rocks aside to reach a cell or an exit.
    Push,
    /// Pushing rocks onto targets.
    Sokoban,
    /// Anything at all.
    General,
}

spelled!(
    Engine, "the name of an engine",
    Walk => "walk", Breaks => "breaks", Weighted => "weighted", Labels => "labels",
    Push => "push", Sokoban => "sokoban", General => "general"
);

/// How a search that was not stopped ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The trail holds an optimal route.
    Found,
    NoRoute,
}

/// An engine, with the memory that it keeps between queries.
///
/// The route that it finds depends only on the task and on whether it was prepared: never on
/// earlier queries, the clock or the CPU.
pub(crate) trait Search {
    /// Whether it is exact on this task.
    fn accepts(&self, task: &Task) -> bool;

    /// Writes an optimal route into the empty `trail`, start included, or proves that none exists.
    /// It must be fit for the next query even after a limit has cut it short.
    fn search(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit>;

    /// Precomputes whatever pays for itself over so many more tasks like this one.
    fn prepare(&mut self, _task: &Task, _queries: usize, _meter: &mut Meter) -> Result<(), Limit> {
        Ok(())
    }

    /// Drops all that it derived from the map, though not its buffers: the next map is another.
    fn forget_map(&mut self) {}

    /// Hears that one cell, or its entry cost, has changed.
    fn cell_changed(&mut self, _map: &Map, _at: Pos) {
        self.forget_map();
    }
}

/// One of each engine. None allocates until it is used.
#[derive(Clone, Default)]
pub(crate) struct Engines {
    walk: walk::Walk,
    breaks: breaks::Breaks,
    weighted: weighted::Weighted,
    pub labels: labels::Labels,
    push: push::Push,
    sokoban: sokoban::Sokoban,
    pub general: general::General,
    /// The buffers that the next route is written into.
    pub spare_trail: Trail,
}

impl Engines {
    pub fn solve(&mut self, map: &Map, query: &Query) -> Result<Outcome, QueryError> {
        query.check(map)?;
        let task = Task::new(map, query);
        let engine = self.pick(&task, query.engine)?;
        let mut meter = Meter::new(&query.limits);
        let mut trail = std::mem::take(&mut self.spare_trail);
        trail.clear();
        let status = match meter
            .begin()
            .and_then(|()| self.get(engine).search(&task, &mut meter, &mut trail))
        {
            Ok(Verdict::Found) => Status::Found(task.price(std::mem::take(&mut trail))),
            Ok(Verdict::NoRoute) => Status::NoRoute,
            Err(limit) => Status::Limit { limit, lower_bound: meter.lower_bound() },
        };
        self.spare_trail = trail;
        Ok(Outcome { status, engine, states: meter.states() })
    }

    pub fn prepare(
        &mut self,
        map: &Map,
        query: &Query,
        queries: usize,
    ) -> Result<Option<Limit>, QueryError> {
        query.check(map)?;
        let task = Task::new(map, query);
        let engine = self.pick(&task, query.engine)?;
        Ok(self.get(engine).prepare(&task, queries, &mut Meter::new(&query.limits)).err())
    }

    pub fn for_each(&mut self, mut tell: impl FnMut(&mut dyn Search)) {
        Engine::ALL.iter().for_each(|&engine| tell(self.get(engine)));
    }

    fn pick(&mut self, task: &Task, forced: Option<Engine>) -> Result<Engine, QueryError> {
        match forced {
            Some(engine) if self.get(engine).accepts(task) => Ok(engine),
            Some(engine) => Err(QueryError::WrongEngine(engine)),
            None => {
                let fit =
                    Engine::ALL.iter().copied().find(|&engine| self.get(engine).accepts(task));
                Ok(fit.unwrap_or(Engine::General))
            }
        }
    }

    fn get(&mut self, engine: Engine) -> &mut dyn Search {
        match engine {
            Engine::Walk => &mut self.walk,
            Engine::Breaks => &mut self.breaks,
            Engine::Weighted => &mut self.weighted,
            Engine::Labels => &mut self.labels,
            Engine::Push => &mut self.push,
            Engine::Sokoban => &mut self.sokoban,
            Engine::General => &mut self.general,
        }
    }
}
