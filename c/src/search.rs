//! Searching for a route.

use crate::borrowed::array;
use crate::cells::Pos;
use crate::handle::Handle;
use crate::options::Options;
use crate::queries::{Ends, Purpose, ask};
use crate::solver::Solver;
use crate::status::{Result, Status, WB_LIMIT, WB_NO_ROUTE, WB_OK};

/// Finds an optimal route, and gives WB_OK, WB_NO_ROUTE or WB_LIMIT. The map is left as it is.
/// The solver keeps the outcome for wb_get_path and its like until the next such search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wb_solve(
    solver: *mut Handle,
    options: *const Options,
    start: Pos,
    goal: Pos,
) -> Status {
    // SAFETY: the header's rule on handles.
    let (solver, options) = unsafe { (solver.as_ref(), Options::lent(options)) };
    Handle::change(solver, |solver| {
        solver.forget_outcome();
        solver.solve(&options, Ends { starts: &[start], goals: &[goal] })
    })
}

/// As wb_solve, from the best of several starts to the nearest of several goals. A count of 0 leaves
/// that end to the options ("start", "goal", "targets") or else to the map's marks, which is how to
/// ask for any exit or for rocks on targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wb_solve_any(
    solver: *mut Handle,
    options: *const Options,
    starts: *const Pos,
    start_count: usize,
    goals: *const Pos,
    goal_count: usize,
) -> Status {
    // SAFETY: the header's rule on handles.
    let (solver, options) = unsafe { (solver.as_ref(), Options::lent(options)) };
    Handle::change(solver, |solver| {
        solver.forget_outcome();
        // SAFETY: the header's rule on arrays.
        let (starts, goals) =
            unsafe { (array(starts, start_count, "starts")?, array(goals, goal_count, "goals")?) };
        solver.solve(&options, Ends { starts, goals })
    })
}

/// Precomputes whatever pays for itself over so many searches under these options. It is optional,
/// and edits may follow. After WB_LIMIT the solver goes on as if it had not been asked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wb_prepare(
    solver: *mut Handle,
    options: *const Options,
    searches: u32,
) -> Status {
    // SAFETY: the header's rule on handles.
    let (solver, options) = unsafe { (solver.as_ref(), Options::lent(options)) };
    Handle::change(solver, |Solver { level, core, .. }| {
        // With a goal named, it does not matter if the map's marks are of several kinds.
        let ends = Ends { starts: &[], goals: &[Pos { row: 0, col: 0 }] };
        let like = &mut ends.query(&options, level)?;
        let limit =
            ask(like, &options.plain, level, core, |question| question.prepare(searches as usize))?;
        Ok(limit.map_or(WB_OK, |_| WB_LIMIT))
    })
}

impl Solver {
    #[inline]
    fn forget_outcome(&mut self) {
        if let Some(outcome) = self.outcome.take() {
            self.core.recycle(outcome);
        }
        self.nearest = None;
    }

    #[inline]
    fn solve(&mut self, options: &Options, ends: Ends) -> Result<Status> {
        let query = self.queries.get(Purpose::Route, options, &self.level, ends)?;
        if options.has_follow_up {
            let answer = ask(query, &options.plain, &self.level, &mut self.core, |it| it.solve())?;
            self.nearest = answer.nearest;
            return Ok(status_of(self.outcome.insert(answer.outcome)));
        }
        // Moving a question and its answer about would add a fifth to the shortest searches.
        Ok(status_of(self.outcome.insert(self.core.solve(query)?)))
    }
}

pub(crate) fn status_of(outcome: &waybreaker::Outcome) -> Status {
    match outcome.status {
        waybreaker::Status::Found(_) => WB_OK,
        waybreaker::Status::NoRoute => WB_NO_ROUTE,
        waybreaker::Status::Limit { .. } => WB_LIMIT,
    }
}
