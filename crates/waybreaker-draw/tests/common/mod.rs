use waybreaker::{Board, Cell, Field, Flow, Map, Query, Route, Solver};
use waybreaker_draw::Scene;

/// A map, a query and its route.
pub struct Solved {
    pub map: Map,
    pub query: Query,
    pub route: Option<Route>,
}

impl Solved {
    pub fn new(drawing: &str, rules: impl FnOnce(Query) -> Query) -> Self {
        let board: Board = drawing.parse().unwrap();
        let query = rules(board.query().unwrap());
        Self::of(board.map, query)
    }

    /// A route from corner to corner, through a wall that spans the middle column.
    pub fn across(rows: u32, cols: u32) -> Self {
        let mut map = Map::new(rows as usize, cols as usize).unwrap();
        (0..rows).for_each(|row| map.set((row, cols / 2), Cell::Wall).unwrap());
        Self::of(map, Query::new((0, 0), (rows - 1, cols - 1)).breaks(1))
    }

    pub fn of(map: Map, query: Query) -> Self {
        let route = waybreaker::solve(&map, &query).unwrap().route().cloned();
        Self { map, query, route }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.map, &self.query).route(self.route.as_ref())
    }

    pub fn field(&self) -> Field {
        Solver::new(self.map.clone()).field(&self.query, Flow::FromStart).unwrap()
    }
}
