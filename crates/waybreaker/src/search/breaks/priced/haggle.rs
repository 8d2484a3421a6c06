//! Chooses the prices to survey at, closing in on the one where lavish routes turn frugal.
//!
//! The choice decides how soon the search ends, but never its counts.

use super::price::{Objective, Price, Tally};
use crate::search::Task;
use crate::search::estimate::Estimate;

/// After so many surveys the price is as good as it will get.
const MOST_SURVEYS: usize = 12;

pub(super) struct Haggle {
    /// The price to survey at.
    pub price: Price,
    lowest: Price,
    prohibitive: Price,
    budget: u32,
    /// The steps over an empty map, or 1.
    span: u32,
    surveys: usize,
    /// The breaks that no route does without.
    fewest: u32,
    frugal: Option<Tally>,
    lavish: Option<Tally>,
}

impl Haggle {
    pub fn new(task: &Task, objective: &Objective) -> Self {
        let estimate = Estimate::to_goal(task);
        let span = task.starts.iter().map(|&at| estimate.from(at).steps).min().unwrap_or(0).max(1);
        let (lowest, prohibitive) = (objective.price, Price::prohibitive(task));
        Self {
            price: if objective.budget >= span { lowest } else { prohibitive },
            lowest,
            prohibitive,
            budget: objective.budget,
            span,
            surveys: 0,
            fewest: 0,
            frugal: None,
            lavish: None,
        }
    }

    pub fn has_both_kinds(&self) -> bool {
        self.frugal.is_some() && self.lavish.is_some()
    }

    /// Hears of the cheapest route at the current price.
    pub fn hear(&mut self, route: Tally) {
        if self.price == self.prohibitive {
            self.fewest = route.breaks;
        }
        *if route.breaks <= self.budget { &mut self.frugal } else { &mut self.lavish } =
            Some(route);
        self.surveys += 1;
    }

    /// Moves on from the price that gave this route, if there may be a better one.
    pub fn advance(&mut self, route: Tally) -> bool {
        let next = match (self.frugal, self.lavish) {
            (None, _) => self.prohibitive,
            (Some(frugal), Some(lavish)) => self.between(frugal, lavish, route),
            (Some(_), None) if self.surveys == 1 => {
                Price::trading(2 * self.span, self.budget, 2 * self.span)
            }
            (Some(_), None) if self.surveys == 2 => self.rescaled(route),
            (Some(_), None) => self.lowest,
        };
        let next = if next.markup_on(self.lowest) < 0 { self.lowest } else { next };
        std::mem::replace(&mut self.price, next) != next && self.surveys < MOST_SURVEYS
    }

    fn between(&self, frugal: Tally, lavish: Tally, last: Tally) -> Price {
        // Either they tie as the cheapest at this price, or a route between them turns up.
        let saved = frugal.steps.saturating_sub(lavish.steps);
        let even = Price::trading(saved, lavish.breaks - frugal.breaks, frugal.steps);
        // The route of fewest breaks may be so long that this price is far too high.
        let is_far = frugal.breaks == self.fewest && last == lavish;
        let guess = self.rescaled(last);
        let is_rise = guess.markup_on(self.price) > 0 && self.price.per_break > 0;
        if is_far && is_rise && guess.markup_on(even) < 0 { guess } else { even }
    }

    /// The current price, scaled by how far its route is from using just the budget.
    fn rescaled(&self, route: Tally) -> Price {
        const FINENESS: u32 = 16;
        let spare = |breaks: u32| f64::from(breaks - self.fewest) + 0.5;
        let excess = spare(route.breaks) / spare(self.budget);
        let steps = f64::from(self.price.per_break) / f64::from(self.price.per_step);
        let scaled = steps * excess * excess.sqrt() * f64::from(FINENESS);
        Price::trading((scaled as u32).min(1 << 30), FINENESS, route.steps)
    }
}
