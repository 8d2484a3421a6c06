//! Searches, which answer in the command line's JSON.

use std::ops::ControlFlow;

use serde_json::to_string;
use wasm_bindgen::prelude::*;
use waybreaker::{Flow, Limits, Query, Solver};
use waybreaker_io::report::Detail;

use crate::Draft;

/// A share of what a phone will give a page.
const MEMORY: usize = 512 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Defined by `app/engine/worker.ts`.
    #[wasm_bindgen(js_name = reportBound)]
    fn report_bound(lower_bound: f64);
}

#[wasm_bindgen]
impl Draft {
    /// The outcome of a search for the optimal route.
    pub fn solve(&self, seconds: f64) -> Result<String, JsError> {
        let query = self.limited(seconds)?;
        let outcome = self.solver().solve(&query)?;
        Ok(to_string(&Detail::default().outcome(&outcome, query.rules.minimized(self.map())))?)
    }

    /// Why there is no route.
    pub fn explain(&self, seconds: f64) -> Result<String, JsError> {
        let obstacle = self.solver().explain(&self.limited(seconds)?)?;
        Ok(to_string(&Detail::default().obstacle(&obstacle))?)
    }

    /// The counts at each point of the curve of cost against breaks.
    pub fn tradeoff(&self, seconds: f64) -> Result<String, JsError> {
        let curve = self.solver().tradeoff(&self.limited(seconds)?)?;
        Ok(to_string(&Detail::new(false, None, self.map()).tradeoff(&curve))?)
    }

    /// Each cell's cost to the goal or, if there is none to stand on, from the start. -1 is none.
    pub fn field(&self, seconds: f64) -> Result<Vec<f64>, JsError> {
        let query = self.limited(seconds)?;
        let flow = if query.goal.is_place() { Flow::ToGoal } else { Flow::FromStart };
        Ok(self.solver().field(&query, flow)?.values().collect())
    }
}

impl Draft {
    fn solver(&self) -> Solver {
        Solver::new(self.map().clone())
    }

    /// The level's query. A browser has no `Instant`, so a watcher keeps the time.
    fn limited(&self, seconds: f64) -> Result<Query, JsError> {
        let deadline = now() + 1000.0 * seconds;
        let limits = Limits::default().memory(MEMORY).watcher(move |progress| {
            report_bound(progress.lower_bound.to_f64());
            if now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Ok(self.query()?.limits(limits))
    }
}
