//! The fewest steps between two cells, 64 cells at a time.
//!
//! Turn the map so that the route runs down and to the right. A route with `d` steps up or left,
//! its *detours*, is `2d` longer than the straight way. Sweep `d` passes over the diagonals in order
//! and leaves in each cell the fewest breaks of any route there with at most `d` detours: a step
//! down or right comes from this sweep's values, and a detour from those of the last. So the first
//! sweep that reaches the target within the budget gives the fewest steps and, among routes with so
//! few, the fewest breaks.
//!
//! A route with `d` detours stays within `d` cells of the box round its ends, so only a window of
//! the map is swept.

mod credits;
mod flood;
mod line;
mod outlook;
mod trace;
mod window;

use self::credits::{Credits, Harvest, Pass};
use self::flood::Flood;
use self::line::FULL_CREDIT;
use self::outlook::{Outlook, Trend};
use self::trace::Tracer;
use self::window::{Frame, LANES, Terrain, Window};
use crate::route::Trail;
use crate::search::{Meter, Task, Verdict};
use crate::{Cell, Cost, Limit, Pos};

/// The first window's margin, for two cells side by side.
const LEAST_MARGIN: usize = 16;

/// What the sweeps make of a task.
pub(super) enum Swept {
    Decided(Verdict),
    /// They may still know the fewest breaks on a route with no detour, which is over the budget.
    Undecided {
        straight_breaks: Option<u32>,
    },
}

#[derive(Clone, Default)]
pub(super) struct Sweep {
    terrain: Vec<Terrain>,
    credits: Credits,
    tracer: Tracer,
    flood: Flood,
}

impl Sweep {
    /// Decides the task, unless it is one that sweeps are slow at.
    pub fn search(
        &mut self,
        task: &Task,
        start: Pos,
        goal: Pos,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Swept, Limit> {
        if task.map.cell(goal) == Cell::Bedrock {
            return Ok(Swept::Decided(Verdict::NoRoute));
        }
        meter.adopt(&mut self.terrain)?;
        self.credits.adopt(meter)?;
        self.tracer.adopt(meter)?;
        self.flood.adopt(meter)?;
        // Both ends' walls are counted, so a route may be found from either.
        let ends = if start.col <= goal.col { [start, goal] } else { [goal, start] };
        let span = start.row.abs_diff(goal.row) + start.col.abs_diff(goal.col);
        meter.prove(task, Cost::whole(span));
        let mut margin = LEAST_MARGIN + span as usize / 16;
        let swept = loop {
            match self.deepen(task, Frame::new(task.map, ends, margin), meter)? {
                Some(swept) => break swept,
                None => margin *= 4,
            }
        };
        if let Swept::Decided(Verdict::Found) = swept {
            self.tracer.write(task.map, start, start == ends[0], trail);
        }
        Ok(swept)
    }

    /// Sweeps a window with ever more detours, and leaves any route with the tracer. Gives nothing
    /// if the route may leave the window.
    fn deepen(
        &mut self,
        task: &Task,
        frame: Frame,
        meter: &mut Meter,
    ) -> Result<Option<Swept>, Limit> {
        const FOUND: Option<Swept> = Some(Swept::Decided(Verdict::Found));
        const NO_ROUTE: Option<Swept> = Some(Swept::Decided(Verdict::NoRoute));
        // In a long, thin window, most lanes would be idle.
        if frame.strips() * frame.height() > frame.area() / 8 + 4 * LANES {
            return Ok(Some(Swept::Undecided { straight_breaks: None }));
        }
        let Self { terrain, credits, tracer, flood } = self;
        let window = Window::load(task.map, frame, terrain, meter)?;
        let fits_a_byte = task.budget < u32::from(FULL_CREDIT);
        let enough = if fits_a_byte { FULL_CREDIT - task.budget as u8 } else { 1 };
        // Many routes need no detour, and fresh memory costs more than a sweep does.
        if frame.strips() > 2
            && credits.sweep(&window, Pass::Only, enough, tracer, meter)?.credit >= enough
        {
            return tracer.trace(&window, 0, meter).map(|()| FOUND);
        }
        let is_whole_map = frame.area() == task.map.area();
        // A flood clears a bit for each cell of the map, which a small window can't pay for.
        let mut may_flood = task.map.area() / 64 <= frame.area();
        let mut outlook = Outlook::new(enough);
        for detours in 0.. {
            if detours > frame.margin && !is_whole_map {
                return Ok(None);
            }
            let pass = if detours == 0 { Pass::First } else { Pass::Next };
            let Harvest { credit, has_gained } =
                credits.sweep(&window, pass, enough, tracer, meter)?;
            let steps = (frame.span() + 2 * detours) as u32;
            if credit >= enough {
                return tracer.trace(&window, detours, meter).map(|()| FOUND);
            } else if !fits_a_byte && steps >= u32::from(FULL_CREDIT) {
                // A route may have run out of credit while it was within the budget.
                break;
            } else if fits_a_byte && !has_gained && detours > 0 && is_whole_map {
                return Ok(NO_ROUTE);
            }
            meter.prove(task, Cost::whole(steps + 2));
            match outlook.review(detours, credit) {
                Trend::Hopeless => break,
                Trend::Flat
                    if std::mem::take(&mut may_flood)
                        && !flood.joins(task, frame.ends, meter)? =>
                {
                    return Ok(NO_ROUTE);
                }
                _ => {}
            }
        }
        Ok(Some(Swept::Undecided { straight_breaks: outlook.straight_breaks() }))
    }
}
