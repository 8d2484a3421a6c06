//! Several searches behind one answer.

use std::time::Instant;

use crate::engines::Engines;
use crate::{Cost, Limit, Limits, Map, Outcome, Progress, Query, Route, Status};

const SEARCHES_BETWEEN_WATCHES: u64 = 16;

/// Searches that share one query's limits on time and states.
pub(super) struct Series {
    /// What is left of them.
    pub limits: Limits,
    deadline: Option<Instant>,
    /// The states expanded so far.
    pub states: u64,
    polls: u64,
    stop: Option<Limit>,
}

impl Series {
    pub fn within(limits: &Limits) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self { limits: limits.clone(), deadline, states: 0, polls: 0, stop: None }
    }

    /// Answers a query that is known to fit the map. Only its ends and rules play a part.
    pub fn outcome(&mut self, engines: &mut Engines, map: &Map, query: &Query) -> Outcome {
        let mut query =
            Query { limits: self.limits.clone(), engine: None, first: false, ..query.clone() };
        let stop = self.poll();
        if stop.is_some() {
            query.limits.states = Some(0);
        }
        let mut outcome = engines.solve(map, &query).expect("the query was checked");
        if let Status::Limit { limit: limit @ Limit::States, .. } = &mut outcome.status {
            *limit = stop.unwrap_or(Limit::States);
        }
        self.charge(outcome.states);
        outcome
    }

    /// Why no further search may run, if anything says so. A small search looks at neither the clock
    /// nor the watcher, and there may be any number of them.
    fn poll(&mut self) -> Option<Limit> {
        self.polls += 1;
        if self.limits.time.is_some_and(|left| left.is_zero()) {
            self.stop = Some(Limit::Time);
        } else if self.stop.is_none()
            && self.polls.is_multiple_of(SEARCHES_BETWEEN_WATCHES)
            && let Some(watcher) = &self.limits.watcher
        {
            let progress = Progress { states: self.states, lower_bound: Cost::ZERO, best: None };
            self.stop = watcher.0(progress, None).break_value();
        }
        self.stop
    }

    /// The optimal route of such a query, if it has one.
    pub fn route(
        &mut self,
        engines: &mut Engines,
        map: &Map,
        query: &Query,
    ) -> Result<Option<Route>, Limit> {
        match self.outcome(engines, map, query).status {
            Status::Found(route) => Ok(Some(route)),
            Status::NoRoute => Ok(None),
            Status::Limit { limit, .. } => Err(limit),
        }
    }

    /// The same on a map that no solver holds.
    pub fn route_on(&mut self, map: &Map, query: &Query) -> Result<Option<Route>, Limit> {
        if let Some(limit) = self.poll() {
            return Err(limit);
        }
        self.route(&mut Engines::default(), map, query)
    }

    /// Takes an outcome's route out of the memory that later searches have. One that does not fit is
    /// dropped.
    pub fn keep(&mut self, mut outcome: Outcome) -> Outcome {
        let bytes = outcome.any_route().map_or(0, |route| route.trail.bytes());
        if let Some(left) = self.limits.memory.checked_sub(bytes) {
            self.limits.memory = left;
        } else {
            outcome.status = Status::Limit { limit: Limit::Memory, lower_bound: Cost::ZERO };
            outcome.best = None;
        }
        outcome
    }

    pub fn charge(&mut self, states: u64) {
        self.states += states;
        self.limits.states = self.limits.states.map(|most| most.saturating_sub(states));
        self.limits.time = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
    }
}
