//! waybreaker. Every route is replayed, off the clock.

use waybreaker::{Flow, Map, Outcome, Query, Solver, Status};
use waybreaker_io::{NoFiles, ReadOptions};

use crate::courses::Course;
use crate::race::{Answers, Clock, Entrant};

pub const PREPARED: Entrant = ("waybreaker", |course, clock| routes(course, clock, true));
pub const UNPREPARED: Entrant =
    ("waybreaker, unprepared", |course, clock| routes(course, clock, false));
pub const FIELD: Entrant = ("waybreaker", field);

fn load(text: &str) -> Map {
    let mut document = waybreaker_io::read(text.as_bytes(), &ReadOptions::default(), &NoFiles)
        .expect("a text map");
    document.levels.swap_remove(0).expect("a text map").board.map
}

fn routes(course: &Course, clock: &mut Clock, prepare: bool) -> Answers {
    let (queries, mut answers) = (course.queries(), Vec::new());
    let mut solver = Solver::new(Map::new(1, 1).expect("a valid size"));
    for text in &course.texts {
        clock.load(|| *solver.map_mut() = load(text));
        if prepare && queries.len() > 1 {
            clock.prepare(|| solver.prepare(&queries[0], queries.len())).expect("a valid query");
        }
        for query in &queries {
            let outcome = clock.search(|| solver.solve(query)).expect("a valid query");
            answers.push(checked(solver.map(), query, &outcome).expect("no limit is hit"));
            solver.recycle(outcome);
        }
    }
    answers
}

/// The first count minimised once the route has been replayed, or -1 for no route. `None` is a limit.
pub fn checked(map: &Map, query: &Query, outcome: &Outcome) -> Option<f64> {
    match &outcome.status {
        Status::Found(route) => {
            let end =
                waybreaker::replay(map, query, route.start(), route.directions().iter().copied())
                    .expect("a legal route");
            assert!(end.is_complete() && end.counts() == route.counts(), "a route does not replay");
            Some(route.counts().get(query.rules.minimized(map)[0]).to_f64())
        }
        Status::NoRoute => Some(-1.0),
        Status::Limit { .. } => None,
    }
}

fn field(course: &Course, clock: &mut Clock) -> Answers {
    let mut solver = clock.load(|| Solver::new(load(&course.texts[0])));
    let total = |query: &Query| {
        clock.search(|| solver.field(query, Flow::FromStart)).expect("a field").values().sum()
    };
    course.queries().iter().map(total).collect()
}
