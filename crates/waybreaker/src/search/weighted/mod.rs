//! Walking where cells have entry costs.
//!
//! The search is a [`Sweep`] over integer keys that stand exactly for totals a + b√2. With
//! diagonals it begins on narrow keys, and starts again on wide ones if the totals outgrow those.

pub(crate) mod scale;
pub(crate) mod sweep;
mod ways;

use self::scale::{Narrow, Scale, Straight, Wide};
use self::sweep::{Halt, Purpose, Sweep};
use super::goals::Goals;
use super::{Meter, Search, Task, Verdict};
use crate::route::Trail;
use crate::{Count, Limit, Moves};

#[derive(Clone, Default)]
pub(crate) struct Weighted {
    straight: Option<Box<Sweep<Straight>>>,
    narrow: Option<Box<Sweep<Narrow>>>,
    wide: Option<Box<Sweep<Wide>>>,
    goals: Goals,
}

impl Search for Weighted {
    fn accepts(&self, task: &Task) -> bool {
        let is_walk = task.budget == 0 && !task.map.has_rocks() && task.goal_is_place();
        is_walk && task.order() == [Count::Cost]
    }

    fn search(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        let Self { straight, narrow, wide, goals } = self;
        goals.load(task);
        let first = match task.moves {
            Moves::Four => find(straight.get_or_insert_default(), task, goals, meter, trail),
            Moves::Eight => find(narrow.get_or_insert_default(), task, goals, meter, trail),
        };
        Halt::or_widen(first, || find(wide.get_or_insert_default(), task, goals, meter, trail))
    }
}

fn find<S: Scale>(
    sweep: &mut Sweep<S>,
    task: &Task,
    goals: &Goals,
    meter: &mut Meter,
    trail: &mut Trail,
) -> Result<Verdict, Halt> {
    let Some(goal) = sweep.run(task, Purpose::Route(goals), meter)? else {
        return Ok(Verdict::NoRoute);
    };
    sweep.trace(task, goal, trail);
    Ok(Verdict::Found)
}
