//! One map with its ends and its budget.

use waybreaker::{Cell, Map, Pos, Query, Route, Solver};
use waybreaker_io::judge::{Problem, Quest};

use crate::maps::{far_corner, map_of};

/// One case of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) map: Map,
    pub(super) start: Pos,
    /// The goal or the target. A problem that has neither keeps it on the start.
    pub(super) goal: Pos,
    /// 0 unless the problem's input gives one.
    pub(super) budget: u32,
}

impl Case {
    /// A case that runs from corner to corner.
    pub(super) fn across(map: Map, budget: u32) -> Self {
        Self { start: Pos::default(), goal: far_corner(&map), map, budget }
    }

    /// The cells.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What the problem asks of the map.
    pub fn query(&self, problem: Problem) -> Query {
        problem.query(self.start, self.goal, self.budget)
    }

    /// An optimal route, if there is any.
    pub fn route(&self, problem: Problem) -> Option<Route> {
        self.route_with(problem, &mut Solver::new(self.map.clone()))
    }

    pub(super) fn route_with(&self, problem: Problem, solver: &mut Solver) -> Option<Route> {
        solver.map_mut().clone_from(&self.map);
        let route = problem.solve(solver, &self.query(problem));
        route.expect("a case within a judge's bounds needs little memory")
    }

    /// The case as the problem has it, if it keeps every promise of the problem's statement.
    pub(super) fn fitted(mut self, problem: Problem) -> Option<Self> {
        let (bounds, quest) = (problem.bounds(), problem.quest());
        let (rows, cols, cells) = (self.map.rows(), self.map.cols(), self.map.area() as u32);
        self.budget = self.budget.max(1).min(bounds.max_budget);
        if bounds.budget_within_cells {
            self.budget = self.budget.min(cells);
        }
        let ends_fit = match quest {
            Quest::Exit => {
                self.goal = self.start;
                true
            }
            _ if quest.joins_corners() => {
                (self.start, self.goal) == (Pos::default(), far_corner(&self.map))
            }
            _ => self.start != self.goal,
        };
        let ends_are_free = [self.start, self.goal].map(|at| self.map.cell(at)) == [Cell::Floor; 2];
        let fits = ends_fit
            && (ends_are_free || quest == Quest::WalkDiagonally)
            && bounds.min_side <= rows.min(cols)
            && rows.max(cols) <= bounds.max_side
            && (bounds.min_cells..=bounds.max_cells).contains(&cells)
            && (rows == cols || !bounds.square)
            && self.map.count(Cell::Rock) == bounds.rocks
            && (!bounds.always_solvable || self.route(problem).is_some());
        fits.then_some(self)
    }

    /// Changes a cell of the map.
    pub(super) fn set(&mut self, at: Pos, cell: Cell) {
        self.map.set(at, cell).expect("a cell of the map");
    }

    /// The case mirrored in its main diagonal.
    pub(super) fn transposed(&self) -> Self {
        let swap = |at: Pos| Pos::new(at.col, at.row);
        self.rearranged(self.map.cols(), self.map.rows(), swap, swap)
    }

    /// The case with its rows in the opposite order.
    pub(super) fn flipped(&self) -> Self {
        let flip = |at: Pos| Pos::new(self.map.rows() - 1 - at.row, at.col);
        self.rearranged(self.map.rows(), self.map.cols(), flip, flip)
    }

    /// A case of a new size. `source` says where each cell comes from, and `image` where an end goes.
    pub(super) fn rearranged(
        &self,
        rows: u32,
        cols: u32,
        source: impl Fn(Pos) -> Pos,
        image: impl Fn(Pos) -> Pos,
    ) -> Self {
        let map = map_of(rows as usize, cols as usize, |at| self.map.cell(source(at)));
        let map = map.expect("no larger than before, and not empty");
        Self { map, start: image(self.start), goal: image(self.goal), budget: self.budget }
    }
}
