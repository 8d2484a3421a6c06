//! Finds which walls are worth breaking, when the length of a route does not count.
//!
//! Most states differ only in some wall that was broken to no purpose. So the rules are relaxed: a
//! rock may be pushed into a wall, for one break. Then a wall can always be broken just when it is
//! needed, and a state is dominated by the same state with that wall still standing.
//!
//! If the relaxation has no route, there is none. If its route is legal, that is optimal, and a
//! search that may break only the same walls finds one that does not wander. Otherwise it is
//! refined: the walls that rocks were pushed into are put under the true rule, and it is searched
//! again.
//!
//! The relaxation can also open a vast space that the true rules never enter. So a search under
//! those goes on beside it, at a slower pace, and may be the first to finish.

use super::astar::{AStar, Walls};
use super::heuristic::Tables;
use crate::kit::Meter;
use crate::plan::{BestFirst, Task, Verdict};
use crate::{Cell, Count, Limit, Pos};

/// The relaxation's states between two turns of the search beside it, and that one's in a turn.
const OWN_TURN: u64 = 1024;
const RIVALS_TURN: usize = 128;

/// How the refinement ends.
pub(super) enum Report {
    /// There is no route, or the rival has found one.
    Settled(Verdict),
    /// The walls that some optimal route breaks.
    Broken(Vec<Pos>),
}

/// Whether a task has walls to relax, which can't matter as corners or as short cuts.
pub(super) fn suits(task: &Task) -> bool {
    let ignores_length =
        task.order().iter().all(|count| matches!(count, Count::Pushes | Count::Breaks));
    task.budget > 0 && !task.corners_matter() && ignores_length
}

/// Refines the relaxation until its route is legal. Now and then it lets `rival` carry a search
/// under the true rules on by some states.
pub(super) fn refine(
    task: &Task,
    tables: Option<&Tables>,
    mut rival: impl FnMut(usize, &mut Meter) -> Result<Option<Verdict>, Limit>,
    meter: &mut Meter,
) -> Result<Report, Limit> {
    // Fewer breaks go first, so that a state is there before those that it dominates.
    let order = match task.order()[0] {
        Count::Breaks => [Count::Breaks, Count::Pushes],
        _ => [Count::Pushes, Count::Breaks],
    };
    let (mut astar, mut strict, mut drawn) = (AStar::default(), Vec::new(), 0);
    loop {
        let (walls, mut others_bytes) = (Walls::RelaxedBut(strict.clone()), meter.bytes_claimed());
        let mut run = astar.begin_with(task, tables, walls, &order, meter)?;
        let end = loop {
            drawn += 1;
            if drawn % OWN_TURN == 0 {
                let own_bytes = meter.bytes_claimed() - others_bytes;
                if let Some(verdict) = rival(RIVALS_TURN, meter)? {
                    return Ok(Report::Settled(verdict));
                }
                others_bytes = meter.bytes_claimed() - own_bytes;
            }
            match run.next(meter)? {
                None => return Ok(Report::Settled(Verdict::NoRoute)),
                Some(state) if run.is_goal(state) => break state,
                Some(state) => meter.prove(run.bound(state).get(order[0])),
            }
        };
        // The next search claims the same buffers again.
        meter.release(meter.bytes_claimed() - others_bytes);
        let known = strict.len();
        strict.extend(run.walls_pushed_into(end));
        if strict.len() == known {
            let changed = run.changes(end).iter().map(|change| change.0);
            let broken = changed.filter(|&at| task.map.cell(at) == Cell::Wall);
            return Ok(Report::Broken(broken.collect()));
        }
    }
}
