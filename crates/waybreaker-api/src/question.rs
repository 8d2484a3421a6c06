//! Options put to one level.

use waybreaker::{
    Cell, CutCorners, Goal, Ground, Limit, Map, Measure, Moves, Order, Pos, Query, QueryError,
    Route, Solver, TileKind,
};
use waybreaker_io::report::Detail;
use waybreaker_io::{End, Level, Options};

use crate::{Command, Error};

/// Options put to one level, ready to be answered.
#[derive(Debug)]
pub struct Question<'a> {
    /// What is searched for. A front end may add its watcher to the limits.
    pub query: Query,
    pub(crate) options: &'a Options,
    /// Only for its marks, rules and frame: the map is the solver's.
    pub(crate) level: &'a Level,
    pub(crate) solver: &'a mut Solver,
}

impl<'a> Question<'a> {
    /// The solver holds the level's map, or an edit of it.
    ///
    /// # Errors
    /// If the options name a place that is not on the level, or more than one kind of goal.
    pub fn new(
        options: &'a Options,
        level: &'a Level,
        solver: &'a mut Solver,
    ) -> Result<Self, Error> {
        let mut query = options.query(level)?;
        // An edit may have brought the first item.
        if query.goal == Goal::Cells(Vec::new()) && solver.map().has(TileKind::Item) {
            query.goal = Goal::Items;
        }
        Ok(Self { query, options, level, solver })
    }

    /// As [`new`](Self::new), for a loop that keeps the query which these options make of this
    /// level, and so allocates nothing.
    #[inline]
    pub fn with_query(
        options: &'a Options,
        level: &'a Level,
        solver: &'a mut Solver,
        query: Query,
    ) -> Self {
        Self { query, options, level, solver }
    }

    /// The map that is searched.
    pub fn map(&self) -> &Map {
        self.solver.map()
    }

    /// The counts that are minimised, with the default filled in.
    pub fn minimized(&self) -> Order {
        self.query.rules.measures(self.map())
    }

    /// A note on each option that was given, but changes nothing in a command's answer here.
    pub fn idle_options(&self, command: Command) -> impl Iterator<Item = &'static str> + use<> {
        let (options, request, rules) = (self.options, &self.options.request, &self.query.rules);
        let cuts_corners = request.cut_corners.is_some_and(|cut| cut != CutCorners::None);
        let is_by_cost = matches!(command, Command::Field | Command::Tradeoff | Command::Diameter);
        let has_other_order = request.order.first().is_some_and(|&count| count != Measure::Cost);
        let has_other_goal = request.to.contains(&End::Exit) || !request.targets.is_empty();
        let may_break = rules.budget().most() > 0 || command == Command::Tradeoff;
        let has_door = |name| self.map().tiles().any(|(_, tile)| tile.ground == Ground::Door(name));
        let notes = [
            (request.held.iter().flatten().any(|&key| !has_door(key)))
                .then_some("--holding names a key that no door here takes"),
            (request.break_cost.flatten().is_some() && !may_break)
                .then_some("--break-cost changes nothing without --break"),
            (matches!(command, Command::Field | Command::Tradeoff) && options.engine.is_some())
                .then_some("this has a search of its own, whatever --engine says"),
            (cuts_corners && rules.moves == Moves::Four)
                .then_some("--cut-corners changes nothing without --moves 8"),
            (is_by_cost && has_other_order && options.by.is_none()).then_some(match command {
                Command::Field => {
                    "this compares costs, whatever --minimize says; --by steps counts steps"
                }
                _ => "this compares costs, whatever --minimize says",
            }),
            (command == Command::Field && options.from_start && request.reach.is_some())
                .then_some("--reach changes nothing with --from-start"),
            (command == Command::Pairs && has_other_goal)
                .then_some("pairs are of cells, so --to exit and --target add none"),
        ];
        notes.into_iter().flatten()
    }

    /// As [`Solver::prepare`], for so many questions like this one. Only the rules matter, so the
    /// options need not name any ends.
    ///
    /// # Errors
    /// If the rules, or an end that they do name, do not fit the map.
    pub fn prepare(&mut self, queries: usize) -> Result<Option<Limit>, Error> {
        use QueryError::{NoStart, StartBlocked, StartOnTile, StartTooTight};

        let (map, request, mut like) =
            (self.solver.map(), &self.options.request, self.query.clone());
        if request.to.is_empty() && request.targets.is_empty() && like.check(map).is_err() {
            like.goal = Pos::default().into();
        }
        let mut floor = map.positions().filter(|&at| map.cell(at) == Cell::Floor);
        while request.from.is_empty()
            && let Err(NoStart | StartBlocked { .. } | StartOnTile { .. } | StartTooTight { .. }) =
                like.check(map)
        {
            // With nowhere to start, there is no route to prepare for.
            let Some(at) = floor.next() else { return Ok(None) };
            like.starts.splice(.., [at]);
        }
        drop(floor);
        Ok(self.solver.prepare(&like, queries)?)
    }

    /// As [`Solver::first_moves`], given an optimal route for this question.
    ///
    /// # Errors
    /// If the route is another question's.
    pub fn first_moves(&mut self, optimal: &Route) -> Result<Result<u8, Limit>, Error> {
        let moves = self.solver.first_moves(&self.query, optimal);
        moves.map_err(|error| Error::IllegalStart(error.to_string()))
    }

    pub(crate) fn detail(&self, with_routes: bool) -> Detail<'_> {
        Detail::new(with_routes, self.level.frame, self.map())
    }
}
