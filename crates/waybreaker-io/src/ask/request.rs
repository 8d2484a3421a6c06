//! What a user asks of a level, over and above what its file says.

use std::num::NonZeroU32;

use waybreaker::{
    Budget, Count, CutCorners, Direction, Goal, Keys, Measure, Moves, Name, Pos, Query, QueryError,
    Reach, Rules, StepCost, Weight,
};

use crate::{Distance, End, Level, RequestError, Spot};

/// The ends and rules that a user gave. Whatever is left out comes from the level.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Request {
    /// Replace the level's starts.
    pub from: Vec<Spot>,
    /// Replace the level's goals and targets.
    pub to: Vec<End>,
    /// Replace the level's goals and targets.
    pub targets: Vec<Spot>,
    pub breaks: Option<Budget>,
    /// `Some(None)` asks for no break cost.
    pub break_cost: Option<Option<Weight>>,
    pub moves: Option<Moves>,
    pub cut_corners: Option<CutCorners>,
    pub rocks_cross_goals: Option<bool>,
    pub minimize: Vec<Count>,
    /// As `minimize`, which overrides it, but with actions and turns too.
    pub order: Vec<Measure>,
    pub push_row: Option<NonZeroU32>,
    pub keys: Option<Keys>,
    pub facing: Option<Direction>,
    /// `Some(None)` asks for no turn cost.
    pub turn_cost: Option<Option<Weight>>,
    pub held: Option<Vec<Name>>,
    pub size: Option<NonZeroU32>,
    pub reach: Option<Distance>,
    pub step_cost: Option<StepCost>,
}

impl Request {
    /// The query on a level. If nobody gave a start or a goal it has none, which a search reports.
    ///
    /// # Errors
    /// If a spot is not on the level, or there is more than one kind of goal.
    pub fn query(&self, level: &Level) -> Result<Query, RequestError> {
        let starts = if self.from.is_empty() {
            level.board.starts.clone()
        } else {
            cells(&self.from, level)?
        };
        let mut query = Query::from_any(starts, self.goal(level)?);
        query.rules = self.rules_on(level)?;
        query.held.clone_from(self.held.as_ref().unwrap_or(&level.held));
        Ok(query)
    }

    /// Makes the rules and the keys that were given a level's own.
    ///
    /// # Errors
    /// If the reach is in metres, and the level has no scale.
    pub fn store_rules(&self, level: &mut Level) -> Result<(), RequestError> {
        level.rules = self.rules_on(level)?;
        if let Some(held) = &self.held {
            level.held.clone_from(held);
        }
        Ok(())
    }

    fn rules_on(&self, level: &Level) -> Result<Rules, RequestError> {
        let mut rules = self.rules(&level.rules);
        if let Some(reach) = self.reach {
            rules.reach = Reach::new(reach.on(level)?);
        }
        Ok(rules)
    }

    /// A format's rules, overridden by those given. A reach in metres takes a [`query`](Self::query).
    pub fn rules(&self, defaults: &Rules) -> Rules {
        let mut rules = defaults.clone();
        rules.breaks = self.breaks.or(rules.breaks);
        rules.break_cost = self.break_cost.unwrap_or(rules.break_cost);
        rules.moves = self.moves.unwrap_or(rules.moves);
        rules.cut_corners = self.cut_corners.unwrap_or(rules.cut_corners);
        rules.rocks_cross_goals = self.rocks_cross_goals.unwrap_or(rules.rocks_cross_goals);
        rules.push_row = self.push_row.unwrap_or(rules.push_row);
        rules.keys = self.keys.unwrap_or(rules.keys);
        rules.facing = self.facing.or(rules.facing);
        rules.turn_cost = self.turn_cost.unwrap_or(rules.turn_cost);
        rules.size = self.size.unwrap_or(rules.size);
        rules.step_cost = self.step_cost.unwrap_or(rules.step_cost);
        if let Some(Distance::Cells(cells)) = self.reach {
            rules.reach = Reach::new(cells);
        }
        if !self.minimize.is_empty() {
            rules.set_order(self.minimize.iter().map(|&count| count.into()));
        } else if !self.order.is_empty() {
            rules.set_order(self.order.iter().copied());
        }
        rules
    }

    fn goal(&self, level: &Level) -> Result<Goal, RequestError> {
        let spot = |end: &End| if let End::At(spot) = *end { Some(spot) } else { None };
        let spots: Vec<Spot> = self.to.iter().filter_map(spot).collect();
        match (self.to.is_empty(), self.targets.is_empty()) {
            (true, true) => match level.board.goal() {
                Err(QueryError::NoGoal) => Ok(Goal::Cells(Vec::new())),
                marked => Ok(marked?),
            },
            (true, false) => cells(&self.targets, level).map(Goal::Targets),
            (false, true) if spots.is_empty() => Ok(Goal::Exit),
            (false, true) if spots.len() < self.to.len() => Err(RequestError::ExitAmongCells),
            (false, true) => cells(&spots, level).map(Goal::Cells),
            (false, false) => Err(QueryError::MixedGoals.into()),
        }
    }
}

fn cells(spots: &[Spot], level: &Level) -> Result<Vec<Pos>, RequestError> {
    spots.iter().map(|spot| spot.on(level)).collect()
}
