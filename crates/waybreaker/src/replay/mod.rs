//! The rules, stated once and plainly. The engines share none of this code, and are tested
//! against it.

mod illegal;
mod remainder;
mod rocks;
mod walker;

use std::collections::BTreeMap;

pub use self::illegal::{Illegal, IllegalJump, IllegalMove, ReplayError};
use crate::model::Trail;
use crate::{
    Action, Cell, Cost, Counts, Direction, Goal, Ground, Map, Name, Pos, Query, Route, Tile,
    TileKind, Totals,
};

/// Plays `directions` from `start`, and gives the state that they lead to. For a route with
/// jumps, use [`Replay::play`].
///
/// ```
/// use waybreaker::{Board, Direction::Right, replay};
///
/// let board: Board = "S#G".parse()?;
/// let query = board.query()?;
/// let error = replay(&board.map, &query, query.starts[0], [Right, Right]).unwrap_err();
/// assert!(error.to_string().starts_with("move 1 (r from 0,0) is illegal"));
///
/// let query = query.breaks(1);
/// assert!(replay(&board.map, &query, query.starts[0], [Right, Right])?.is_complete());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// At the first illegal move, or as [`Replay::new`].
pub fn replay<'a>(
    map: &'a Map,
    query: &'a Query,
    start: Pos,
    directions: impl IntoIterator<Item = Direction>,
) -> Result<Replay<'a>, ReplayError> {
    let mut state = Replay::new(map, query, start)?;
    for direction in directions {
        state.step(direction)?;
    }
    Ok(state)
}

impl Route {
    /// A route that was found with turns free, at what it costs under a query that charges for them.
    pub(crate) fn with_turn_cost(self, map: &Map, query: &Query) -> Self {
        if query.rules.turn_cost.is_none() {
            return self;
        }
        let end = Replay::new(map, query, self.start()).and_then(|it| it.play(self.actions()));
        end.expect("a turn cost makes no move illegal").route
    }
}

/// A walker part-way along a route, and the map as it has left it.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    map: &'a Map,
    query: &'a Query,
    position: Pos,
    changes: BTreeMap<Pos, Tile>,
    /// Sorted.
    held: Vec<Name>,
    items_left: usize,
    breaks_left: u32,
    pushed: Vec<(Pos, Pos)>,
    route: Route,
}

impl<'a> Replay<'a> {
    /// A walker that stands on `start` and has not moved.
    ///
    /// # Errors
    /// If the query does not fit the map, or `start` is not one of its starts.
    pub fn new(map: &'a Map, query: &'a Query, start: Pos) -> Result<Self, ReplayError> {
        query.check(map)?;
        if !query.starts.contains(&start) {
            return Err(ReplayError::NotAStart(start));
        }
        let trail = Trail { start, ..Trail::default() };
        let route = Route { trail, cost: Cost::ZERO, facing: query.rules.facing };
        let (mut held, items_left) = (query.held.clone(), map.count_tiles(TileKind::Item));
        held.sort_unstable();
        Ok(Self {
            map,
            query,
            position: start,
            changes: BTreeMap::new(),
            held,
            items_left,
            breaks_left: query.rules.budget().most(),
            pushed: Vec::new(),
            route,
        })
    }

    /// Takes a [step](Self::step) or a [jump](Self::jump).
    ///
    /// # Errors
    /// If the rules forbid it. Nothing has changed then.
    pub fn act(&mut self, action: Action) -> Result<(), ReplayError> {
        match action {
            Action::Step(direction) => Ok(self.step(direction).map(drop)?),
            Action::Jump(to) => Ok(self.jump(to)?),
        }
    }

    /// Takes one action after another.
    ///
    /// # Errors
    /// At the first that is illegal.
    pub fn play(mut self, actions: impl IntoIterator<Item = Action>) -> Result<Self, ReplayError> {
        actions.into_iter().try_for_each(|action| self.act(action)).map(|()| self)
    }

    /// Whether the goal is met now.
    pub fn is_complete(&self) -> bool {
        let is_filled = |&target: &Pos| {
            let wanted = self.map.tile(target).target;
            self.tile(target).rock.is_some_and(|rock| wanted.is_none() || rock.name == wanted)
        };
        self.items_left == 0
            && match &self.query.goal {
                Goal::Cells(_) => self.is_goal_cell(self.position),
                Goal::Exit => {
                    self.footprint(self.position).any(|at| self.map.is_border(at))
                        && !self.query.starts.contains(&self.position)
                }
                Goal::Targets(targets) => targets.iter().all(is_filled),
                Goal::Items => true,
            }
    }

    /// Where the walker stands.
    pub fn position(&self) -> Pos {
        self.position
    }

    /// The way of its last step or, before any, the way that the rules have it face.
    pub fn heading(&self) -> Option<Direction> {
        self.route.directions().last().copied().or(self.route.facing)
    }

    /// The keys that it holds, sorted by name.
    pub fn held(&self) -> &[Name] {
        &self.held
    }

    /// How many items it has yet to take.
    pub fn items_left(&self) -> usize {
        self.items_left
    }

    /// Where each rock of the last push was and where it went, the foremost first.
    pub fn pushed(&self) -> &[(Pos, Pos)] {
        &self.pushed
    }

    /// What is at a position now, in brief.
    pub fn cell(&self, at: Pos) -> Cell {
        self.tile(at).cell()
    }

    /// All that is at a position now.
    pub fn tile(&self, at: Pos) -> Tile {
        self.changes.get(&at).copied().unwrap_or_else(|| self.map.tile(at))
    }

    /// The cells that now differ from the map, in reading order.
    pub fn changes(&self) -> impl Iterator<Item = (Pos, Cell)> {
        self.changed_tiles().map(|(at, tile)| (at, tile.cell()))
    }

    /// The same, with all that each now holds.
    pub fn changed_tiles(&self) -> impl Iterator<Item = (Pos, Tile)> {
        self.changes.iter().map(|(&at, &tile)| (at, tile))
    }

    /// The counts so far.
    pub fn counts(&self) -> Counts {
        self.route.counts()
    }

    /// The route so far.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Gives the totals of the route so far, and begins it anew from here.
    pub(crate) fn take_totals(&mut self) -> Totals {
        let trail = Trail { start: self.position, ..Trail::default() };
        let fresh = Route { trail, cost: Cost::ZERO, facing: self.heading() };
        std::mem::replace(&mut self.route, fresh).totals()
    }

    /// Whether a cell is one of the goal's own, or within reach of one.
    fn is_goal_cell(&self, at: Pos) -> bool {
        let is_near = |&goal: &Pos| self.query.rules.reach.covers(goal, at);
        matches!(&self.query.goal, Goal::Cells(goals) if goals.iter().any(is_near))
    }

    /// The cells that the walker would cover at a position on the map.
    fn footprint(&self, at: Pos) -> impl Iterator<Item = Pos> + use<> {
        let size = self.query.rules.size.get();
        let row = move |down| (0..size).map(move |right| Pos::new(at.row + down, at.col + right));
        (0..size).flat_map(row)
    }

    fn change(&mut self, at: Pos, tile: Tile) {
        if self.map.tile(at) == tile {
            self.changes.remove(&at);
        } else {
            self.changes.insert(at, tile);
        }
    }

    /// Holds a step, by the walker or a rock, to the one-way tiles at its ends.
    fn check_one_way(&self, from: Pos, direction: Direction) -> Result<(), Illegal> {
        [from, from.step(direction)].into_iter().try_for_each(|at| match self.tile(at).ground {
            Ground::OneWay(way) if way != direction => Err(Illegal::OneWay { at, way }),
            _ => Ok(()),
        })
    }
}
