//! A query as the engines see it: defaults filled in, and rules that can't matter taken out.

use super::Needs;
use crate::kit::Meter;
use crate::model::Trail;
use crate::model::cost::Unit;
use crate::model::map::Features;
use crate::{
    Cell, Cost, Count, Counts, CutCorners, Direction, Effect, Goal, Keys, Limits, Map, Measure,
    Moves, Name, Order, Pos, Query, Route, Rules, TileKind, Weight,
};

/// A checked and [reduced](Query::reduced) query on its map. Starts, goals and targets may hold
/// repeats. Every cost in it, and of the routes that it prices, is counted in its `unit`.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub map: &'a Map,
    /// As the user put it, for asking the same of another map.
    pub query: &'a Query,
    pub starts: &'a [Pos],
    pub goal: &'a Goal,
    /// `u32::MAX` for any number.
    pub budget: u32,
    pub unit: Unit,
    /// Zero unless there is a budget.
    pub break_cost: Cost,
    pub moves: Moves,
    pub cut_corners: CutCorners,
    /// Whether rocks must stay off the [goal cells](Self::goal_cells).
    pub goals_bar_rocks: bool,
    pub held: &'a [Name],
    pub keys: Keys,
    pub push_row: u32,
    pub facing: Option<Direction>,
    pub turn_cost: Option<Weight>,
    /// The [order](Self::order), with any actions and turns in their places.
    pub measures: Order,
    /// All that a search must be able to do.
    pub needs: Needs,
    order: [Count; 4],
    order_len: usize,
    /// Whether the first count that the user named is still first in `order`.
    leads_with_named: bool,
}

impl<'a> Task<'a> {
    pub fn new(map: &'a Map, query: &'a Query) -> Self {
        Self::with(map, query, query.rules.budget().most(), &query.rules.measures(map))
    }

    /// The query under another budget and order.
    ///
    /// This is the one place where rules become needs. It names every field of the query, its rules
    /// and the map's features, so that a new one does not compile until it has been thought of
    /// here.
    pub fn with(
        map: &'a Map,
        query: &'a Query,
        budget: u32,
        minimize: &[impl Copy + Into<Measure>],
    ) -> Self {
        let Query { starts, goal, held, rules, limits: _, engine: _, first: _ } = query;
        let Rules {
            breaks: _,
            break_cost,
            moves,
            cut_corners,
            rocks_cross_goals,
            minimize: _,
            order: _,
            push_row,
            keys,
            facing,
            turn_cost,
            size: _,
            reach: _,
            step_cost: _,
        } = *rules;
        debug_assert!(!query.needs_reducing());
        let unit = query.unit(map);
        let in_units = |cost: Weight| unit.count(cost.into());
        let Features { has_rocks, is_weighted, has_tiles } = map.features();
        // The engines for rocks take no budget, so it is worth a look at whether one can matter.
        let budget = if budget > 0 && has_rocks && !map.has_walls() { 0 } else { budget };
        let break_cost = break_cost.filter(|_| budget > 0);
        let (goal_need, goals_bar_rocks) = match goal {
            Goal::Cells(_) => (Needs::PLACE, !rocks_cross_goals),
            Goal::Exit => (Needs::PLACE, false),
            Goal::Targets(_) => (Needs::TARGETS, false),
            Goal::Items => (Needs::ITEMS, false),
        };
        let step_need = match moves {
            Moves::Four => Needs::NONE,
            Moves::Eight => Needs::DIAGONALS,
        };
        let mut task = Self {
            map,
            query,
            starts,
            goal,
            budget,
            unit,
            break_cost: break_cost.map_or(Cost::ZERO, in_units),
            moves,
            cut_corners,
            goals_bar_rocks,
            held,
            keys,
            push_row: push_row.get(),
            facing,
            turn_cost: turn_cost
                .map(|cost| Weight::of_units(in_units(cost).thousandths().0 as u32, 0)),
            measures: Order::default(),
            needs: goal_need
                | step_need
                | Needs::ENTRY_COSTS.when(is_weighted)
                | Needs::MEAN_COSTS.when(unit.is_halved)
                | Needs::BREAKS.when(budget > 0)
                | Needs::BREAK_COST.when(break_cost.is_some())
                | Needs::ROCKS.when(has_rocks)
                | Needs::ROWS.when(push_row.get() > 1 && map.count(Cell::Rock) > 1)
                | Needs::TURN_COST.when(turn_cost.is_some()),
            order: [Count::Cost; 4],
            order_len: 0,
            leads_with_named: false,
        };
        if has_tiles {
            task.needs = task.needs | task.needs_of_tiles();
        }
        task.minimizing(minimize)
    }

    /// The meter for a search, which proves bounds on the first count of [`order`](Self::order).
    /// If the first count named was left out of that, it is 0 on every route, and they go untold.
    pub fn meter<'m>(&self, limits: &'m Limits) -> Meter<'m> {
        let bounds = if self.measures[0] == Measure::Cost { self.unit } else { Unit::default() };
        Meter::new(limits).telling_bounds(self.leads_with_named).counting_in(self.unit, bounds)
    }

    /// A route that was [priced](Self::price) here, with its cost as the caller is told it.
    #[inline]
    pub fn publish(&self, route: Route) -> Route {
        Route { cost: self.unit.cost(route.cost), ..route }
    }

    /// No straight step costs less.
    #[inline]
    pub fn lightest_step(&self) -> Weight {
        Weight::of_units(self.map.weight_floor().thousandths() << u8::from(self.unit.is_halved), 0)
    }

    /// The counts to minimise, most important first. It is never empty.
    ///
    /// Breaks appear only with a budget and pushes only with rocks. Where cost is the same thing as
    /// steps, it appears as steps. Without rocks, cost or steps always appears, which keeps the
    /// route from wandering.
    #[inline]
    pub fn order(&self) -> &[Count] {
        &self.order[..self.order_len]
    }

    /// Whether the goal is a place to stand, rather than targets.
    #[inline]
    pub fn goal_is_place(&self) -> bool {
        !matches!(self.goal, Goal::Targets(_))
    }

    /// Whether entry costs can decide between two routes.
    #[inline]
    pub fn weighs_cells(&self) -> bool {
        self.needs.has(Needs::ENTRY_COSTS) && self.order().contains(&Count::Cost)
    }

    /// Whether a step may pass between two walls. Any other diagonal step has a free side, so it joins
    /// no cells that straight steps don't.
    #[inline]
    pub fn squeezes(&self) -> bool {
        self.moves == Moves::Eight && self.cut_corners == CutCorners::Both
    }

    /// Whether a step can depend on the cells beside it.
    #[inline]
    pub fn corners_matter(&self) -> bool {
        self.moves == Moves::Eight && self.cut_corners != CutCorners::Both
    }

    /// Whether a step passes its corners, given which cells are free floor.
    #[inline]
    pub fn clears_corners(
        &self,
        from: Pos,
        direction: Direction,
        is_free: impl Fn(Pos) -> bool,
    ) -> bool {
        let to = from.step(direction);
        let (one_side, other_side) = (Pos::new(from.row, to.col), Pos::new(to.row, from.col));
        !direction.is_diagonal()
            || self.cut_corners.allows(|| is_free(one_side), || is_free(other_side))
    }

    /// What one step into `to` adds to a route's counts.
    #[inline(always)]
    pub fn step_counts(&self, to: Pos, direction: Direction, effect: Effect) -> Counts {
        let left =
            if self.unit.is_halved { self.map.units(to.step(direction.opposite())) } else { 0 };
        let cost = along(direction, u64::from(self.map.units(to)) + u64::from(left));
        match effect {
            Effect::Walk => Counts { cost, steps: 1, breaks: 0, pushes: 0 },
            Effect::Break => {
                Counts { cost: cost + self.break_cost, steps: 1, breaks: 1, pushes: 0 }
            }
            Effect::Push => Counts { cost, steps: 1, breaks: 0, pushes: 1 },
        }
    }

    /// Adds up what a trail costs.
    pub fn price(&self, trail: Trail) -> Route {
        if self.needs.has(Needs::FIXED_TILES | Needs::TURN_COST) {
            return self.price_step_by_step(trail);
        }
        let walking = if self.map.is_weighted() {
            let steps = trail.entered().zip(&trail.directions);
            steps.fold(Cost::ZERO, |sum, (to, &direction)| {
                sum + self.step_counts(to, direction, Effect::Walk).cost
            })
        } else {
            let diagonal = match self.moves {
                Moves::Four => 0,
                Moves::Eight => trail
                    .directions
                    .iter()
                    .map(|direction| u32::from(direction.is_diagonal()))
                    .sum(),
            };
            Cost::of(trail.directions.len() as u32 - diagonal, diagonal, Weight::ONE)
        };
        let surcharge = self.break_cost.thousandths().0 * trail.breaks.len() as u64;
        Route { trail, cost: walking + Cost::from_thousandths(surcharge, 0), facing: self.facing }
    }

    /// What turning from one heading to another adds to the cost.
    #[inline]
    pub fn cost_of_turn(&self, heading: Direction, next: Direction) -> Cost {
        let right_angle = self.turn_cost.map_or(0, |cost| u64::from(cost.thousandths()));
        Cost::from_thousandths(right_angle * u64::from(heading.eighths_to(next)) / 2, 0)
    }

    fn price_step_by_step(&self, trail: Trail) -> Route {
        let route = Route { trail, cost: Cost::ZERO, facing: self.facing };
        let (mut cost, mut heading) = (Cost::ZERO, self.facing);
        for step in route.steps() {
            let way = step.direction().unwrap_or(Direction::Up);
            // Under a mean there are no hard walls, so a wall costs what its rubble does.
            let is_rubble = step.effect() != Effect::Break
                && self.map.cell(step.to) == Cell::Wall
                && !self.unit.is_halved;
            cost = cost
                + if is_rubble {
                    along(way, self.map.units_of_one().into())
                } else {
                    self.step_counts(step.to, way, step.effect()).cost
                };
            if step.direction().is_some() {
                cost = cost + self.cost_of_turn(heading.replace(way).unwrap_or(way), way);
            }
        }
        Route { cost, ..route }
    }

    /// A pit with no rock to fill it and a door with no key are bedrock, as the map's cells say.
    fn needs_of_tiles(&self) -> Needs {
        let has_rocks = self.map.has_rocks();
        let need = |&kind: &TileKind| match kind {
            TileKind::Pit => Needs::PITS.when(has_rocks),
            TileKind::Ice => Needs::ICE,
            TileKind::OneWay => Needs::ONE_WAY,
            TileKind::Portal => Needs::PORTALS,
            TileKind::Key => Needs::KEYS_BAR_ROCKS.when(has_rocks),
            TileKind::Door => {
                Needs::DOORS.when(self.map.has(TileKind::Key) || !self.held.is_empty())
            }
            TileKind::Item => Needs::ITEMS,
            TileKind::NamedRock => Needs::NONE,
            TileKind::NamedTarget => Needs::NAMED_TARGETS.when(self.needs.has(Needs::TARGETS)),
            TileKind::HardWall => Needs::WALL_COSTS.when(self.budget > 0),
        };
        let present = TileKind::ALL.iter().filter(|&&kind| self.map.has(kind));
        present.map(need).fold(Needs::NONE, |all, need| all | need)
    }

    /// The task under another order.
    pub fn minimizing(mut self, minimize: &[impl Copy + Into<Measure>]) -> Self {
        (self.order_len, self.measures, self.leads_with_named) = (0, Order::default(), false);
        let bends_cost =
            Needs::DIAGONALS | Needs::ENTRY_COSTS | Needs::BREAK_COST | Needs::TURN_COST;
        let length = if self.needs.has(bends_cost) { Measure::Cost } else { Measure::Steps };
        for (place, measure) in minimize.iter().map(|&measure| measure.into()).enumerate() {
            match measure {
                Measure::Breaks if self.budget == 0 => continue,
                Measure::Pushes if !self.map.has_rocks() => continue,
                Measure::Actions if !self.needs.has(Needs::ICE) => {
                    self.also_minimize(Measure::Steps)
                }
                Measure::Cost => self.also_minimize(length),
                other => self.also_minimize(other),
            }
            self.leads_with_named |= place == 0;
        }
        let has_length =
            self.order().iter().any(|count| matches!(count, Count::Cost | Count::Steps));
        if !has_length && !self.map.has_rocks() {
            self.also_minimize(length);
        } else if self.order_len == 0 {
            self.also_minimize(Measure::Pushes);
        }
        self
    }

    fn also_minimize(&mut self, measure: Measure) {
        if !self.measures.push(measure) {
            return;
        }
        if let Some(count) = measure.count() {
            self.order[self.order_len] = count;
            self.order_len += 1;
        }
        self.needs = self.needs
            | match measure {
                Measure::Cost => Needs::LEAST_COST,
                Measure::Steps => Needs::FEWEST_STEPS,
                Measure::Breaks => Needs::FEWEST_BREAKS,
                Measure::Pushes => Needs::FEWEST_PUSHES,
                Measure::Actions => Needs::FEWEST_ACTIONS,
                Measure::Turns => Needs::FEWEST_TURNS,
            };
    }
}

/// The cost of steps one way into cells whose entry costs add up to so many units.
#[inline(always)]
pub(crate) fn along(way: Direction, cost: u64) -> Cost {
    if way.is_diagonal() {
        Cost::from_thousandths(0, cost)
    } else {
        Cost::from_thousandths(cost, 0)
    }
}
