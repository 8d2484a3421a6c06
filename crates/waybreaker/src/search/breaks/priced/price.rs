//! Prices for steps and breaks, and what they prove about routes within the budget.

use crate::route::Trail;
use crate::search::Task;
use crate::{Cost, Count, Goal, Pos};

/// All that counts about a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    pub steps: u32,
    pub breaks: u32,
}

impl Tally {
    pub fn of(trail: &Trail) -> Self {
        Self { steps: trail.directions.len() as u32, breaks: trail.breaks.len() as u32 }
    }
}

/// What each step costs, and each break on top of it. The two add up to less than `u32::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Price {
    pub per_step: u32,
    pub per_break: u32,
}

impl Price {
    /// The price at which no number of steps makes up for a break.
    pub fn prohibitive(task: &Task) -> Self {
        Self { per_step: 1, per_break: task.map.area() as u32 + 1 }
    }

    /// The price at which so many `breaks` are worth so many `steps`, or one near it at which
    /// routes of up to `longest` steps cost few enough bits.
    pub fn trading(mut steps: u32, mut breaks: u32, longest: u32) -> Self {
        let divisor = gcd(steps, breaks);
        (steps, breaks) = (steps / divisor, breaks / divisor);
        let is_too_fine = |breaks| u64::from(breaks) * u64::from(longest) > 1 << 30;
        // Whole prices put many cells at each distance, which a survey is faster at.
        while breaks > 1 && (steps / breaks >= 32 || is_too_fine(breaks)) {
            (steps, breaks) =
                ((u64::from(steps) * u64::from(breaks / 2) / u64::from(breaks)) as u32, breaks / 2);
        }
        Self { per_step: breaks, per_break: steps }
    }

    #[inline]
    pub fn of(self, route: Tally) -> u64 {
        u64::from(self.per_step) * u64::from(route.steps)
            + u64::from(self.per_break) * u64::from(route.breaks)
    }

    #[inline]
    pub fn to_enter(self, is_wall: bool) -> u32 {
        self.per_step + if is_wall { self.per_break } else { 0 }
    }

    /// How much dearer a break is than at another price, in units of both prices' steps.
    pub fn markup_on(self, other: Self) -> i128 {
        i128::from(self.per_break) * i128::from(other.per_step)
            - i128::from(other.per_break) * i128::from(self.per_step)
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What a task minimises.
#[derive(Clone, Copy)]
pub(super) struct Objective {
    /// The price whose total is minimised.
    pub price: Price,
    /// No more than a route could use.
    pub budget: u32,
    /// Whether ties go to the route with fewer breaks.
    spares_breaks: bool,
    /// The least by which two routes' totals can differ.
    grain: u64,
    first: Count,
}

impl Objective {
    pub fn new(task: &Task) -> Self {
        let first = task.order()[0];
        let thousandths = |cost: Cost| cost.thousandths().0 as u32;
        let price = match first {
            Count::Breaks => Price::prohibitive(task),
            Count::Cost => Price {
                per_step: thousandths(Cost::whole(1)),
                per_break: thousandths(task.break_cost),
            },
            _ => Price { per_step: 1, per_break: 0 },
        };
        // Each step changes colour, as on a chessboard.
        let colour = |at: &Pos| (at.row + at.col) % 2;
        let is_one_colour = |cells: &[Pos]| cells.iter().all(|at| colour(at) == colour(&cells[0]));
        let has_parity = matches!(task.goal, Goal::Cells(goals) if is_one_colour(goals))
            && is_one_colour(task.starts);
        Self {
            price,
            budget: task.budget.min(task.map.area() as u32),
            spares_breaks: first != Count::Breaks && task.order().len() > 1,
            grain: if first == Count::Steps && has_parity { 2 } else { 1 },
            first,
        }
    }

    /// Whether a route is within the budget and beats the `best` so far.
    #[inline]
    pub fn prefers(&self, route: Tally, best: Option<Tally>) -> bool {
        let rank =
            |route: Tally| (self.price.of(route), self.spares_breaks.then_some(route.breaks));
        route.breaks <= self.budget && best.is_none_or(|best| rank(route) < rank(best))
    }

    /// Every route within the budget that beats `best` costs less than this at a `price`, which
    /// must not be below the objective's own.
    pub fn ceiling(&self, best: Tally, price: Price) -> u64 {
        let dearest = |total: u64, breaks: u32| {
            let scaled = i128::from(total) * i128::from(price.per_step)
                + i128::from(breaks) * price.markup_on(self.price);
            u64::try_from(scaled / i128::from(self.price.per_step) + 1).unwrap_or(u64::MAX)
        };
        let total = self.price.of(best);
        let lower = total.checked_sub(self.grain).map(|total| dearest(total, self.budget));
        let tied = best.breaks.checked_sub(1).filter(|_| self.spares_breaks);
        lower.max(tied.map(|breaks| dearest(total, breaks))).unwrap_or(0)
    }

    /// A bound on the first count, given that no route costs less than `least` at a `price`.
    pub fn bound(&self, least: u64, price: Price) -> Cost {
        let scaled = i128::from(least) * i128::from(self.price.per_step)
            - i128::from(self.budget) * price.markup_on(self.price);
        let total = (scaled.max(0) / i128::from(price.per_step)) as u64;
        match self.first {
            Count::Breaks => Cost::whole((total / u64::from(self.price.per_break)) as u32),
            Count::Cost => Cost::from_thousandths(total, 0),
            _ => Cost::whole(total as u32),
        }
    }
}
