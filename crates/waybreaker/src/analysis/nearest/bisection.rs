//! The nearest cell among tiles or with a turn cost, by bisection on its distance from the goal.
//!
//! Each trial is an ordinary search whose goal is every cell within some distance. A route that one
//! finds is the cheapest to any of those cells, and so to any as near as its end.

use super::Nearest;
use super::kd_tree::KdTree;
use crate::analysis::series::Series;
use crate::engines::Engines;
use crate::kit::Meter;
use crate::model::Trail;
use crate::plan::Task;
use crate::{Count, Goal, Limit, Map, Pos};

/// The task has no rocks or items, which would make it matter which cells are goals. What is
/// `known` is the answer where turning is free.
pub(super) fn nearest(
    task: &Task,
    known: Option<Nearest>,
    engines: &mut Engines,
    mut series: Series,
) -> Nearest {
    let (map, goals) = (task.map, KdTree::new(task.goal_cells()));
    let squared_distance = |at| goals.nearest(at, u64::MAX).unwrap_or(0);
    let mut route = task.publish(task.price(Trail { start: task.starts[0], ..Trail::default() }));
    // The order that is replaced may have set the budget.
    let mut trial = task.query.clone().breaks(task.query.rules.budget()).minimize([Count::Cost]);
    let mut open = 0..squared_distance(route.end());
    if let Some(Nearest { route: free, limit }) = known.filter(|_| !open.is_empty()) {
        route = free.with_turn_cost(map, task.query);
        let distance = squared_distance(route.end());
        open = if limit.is_none() { distance } else { 0 }..distance + 1;
    }
    let mut bisect = || {
        while !open.is_empty() {
            let middle = open.start.midpoint(open.end - 1);
            let cells = within(map, &goals, middle, &mut Meter::new(&series.limits))?;
            trial.goal = Goal::Cells(cells);
            match series.route(engines, map, &trial)? {
                Some(nearer) => (open.end, route) = (squared_distance(nearer.end()), nearer),
                None => open.start = middle + 1,
            }
        }
        Ok(())
    };
    let limit = bisect().err();
    Nearest { route, limit }
}

/// The cells whose squared distance to a goal is at most `most`.
fn within(map: &Map, goals: &KdTree, most: u64, meter: &mut Meter) -> Result<Vec<Pos>, Limit> {
    meter.begin()?;
    let mut cells = Vec::new();
    for at in map.positions() {
        meter.work(4)?;
        if goals.nearest(at, most).is_some() {
            meter.push(&mut cells, at)?;
        }
    }
    Ok(cells)
}
