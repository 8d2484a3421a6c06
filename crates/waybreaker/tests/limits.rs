//! Every limit ends every engine with a true bound, and leaves the solver fit for use.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use waybreaker::{
    Cancel, Cell, Cost, Count, Engine, FieldError, Flow, Goal, Limit, Limits, Map, Moves, Obstacle,
    Outcome, Pos, Query, Route, Solver, Status, Weight,
};
use waybreaker_testkit::{Case, Mix, Rng, seeds};

/// One engine on one case, and the answer that it gives when nothing stops it.
struct Trial {
    case: Case,
    solver: Solver,
    answer: Outcome,
}

impl Trial {
    fn new(case: &Case, engine: Engine) -> Option<Self> {
        let answer = case.solve_with(engine)?;
        let case = Case { map: case.map.clone(), query: case.query.clone().engine(engine) };
        Some(Self { solver: Solver::new(case.map.clone()), case, answer })
    }

    fn assert_true(&self, bound: Cost) {
        let least = self.answer.route().map(|route| self.case.minimized(route.counts())[0]);
        let engine = self.answer.engine;
        assert!(least.is_none_or(|least| bound <= least), "{engine}: {bound} over {least:?}");
    }

    /// Asserts a right answer or a true bound, and then the first answer again. Gives any limit.
    fn under(&mut self, limits: Limits) -> Option<Limit> {
        let outcome = self.solver.solve(&self.case.query.clone().limits(limits)).unwrap();
        let again = self.solver.solve(&self.case.query).unwrap();
        assert_eq!(again.status, self.answer.status, "{} is unfit on\n{}", again.engine, self.case);
        let Status::Limit { limit, lower_bound } = outcome.status else {
            self.case.check(&outcome, self.answer.route().map(Route::counts));
            return None;
        };
        self.assert_true(lower_bound);
        Some(limit)
    }
}

#[test]
fn limits_on_states_and_memory_hold_for_any_rules() {
    let mut stopped = Vec::new();
    for mut rng in seeds(400) {
        let case = Mix { rocks: 0..=rng.usize(..3), ..Mix::everything(6) }.case(&mut rng);
        for mut trial in Engine::ALL.iter().filter_map(|&engine| Trial::new(&case, engine)) {
            let states = rng.u64(..=trial.answer.states);
            let limit = trial.under(Limits::default().states(states));
            assert!(matches!(limit, None | Some(Limit::States)), "{limit:?}\n{case}");
            stopped.extend(limit);
            let limit = trial.under(Limits::default().memory(1 << rng.u32(..14)));
            assert!(matches!(limit, None | Some(Limit::Memory)), "{limit:?}\n{case}");
            stopped.extend(limit);
        }
    }
    assert!(stopped.contains(&Limit::States) && stopped.contains(&Limit::Memory));
}

/// A corridor that winds down a square, so that no search can cut it short.
fn winding(side: u32) -> Case {
    let mut map = Map::new(side as usize, side as usize).unwrap();
    for at in map.positions().filter(|at| at.row % 2 == 1) {
        let gap = if at.row % 4 == 1 { side - 1 } else { 0 };
        let solid = if at.col == side / 2 { Cell::Wall } else { Cell::Bedrock };
        map.set(at, if at.col == gap { Cell::Floor } else { solid }).unwrap();
    }
    Case { map, query: Query::new((0, 0), (side - 1, side - 1)) }
}

/// A long search for each engine that has one to make here.
fn long_trials() -> Vec<Trial> {
    let (walk, small) = (winding(601), winding(101));
    let mut weighted = walk.clone();
    let mut rng = Rng::with_seed(1);
    for at in walk.map.positions() {
        weighted.map.set_entry_cost(at, Weight::new(1.0 + rng.f64()).unwrap()).unwrap();
    }
    let breaking = Case { map: walk.map.clone(), query: walk.query.clone().breaks(1) };
    let (mut push, mut sokoban) = (small.clone(), small.clone());
    push.map.set((100, 50), Cell::Rock).unwrap();
    push.query = push.query.rocks_cross_goals(true);
    push.query.goal = Pos::new(100, 90).into();
    sokoban.map = push.map.clone();
    sokoban.query.goal = Goal::Targets(vec![Pos::new(100, 90)]);
    [
        (&walk, Engine::Walk),
        (&breaking, Engine::Breaks),
        (&weighted, Engine::Weighted),
        (&small, Engine::Labels),
        (&push, Engine::Push),
        (&sokoban, Engine::Sokoban),
        (&sokoban, Engine::General),
    ]
    .into_iter()
    .filter_map(|(case, engine)| Trial::new(case, engine))
    .collect()
}

#[test]
fn a_search_that_polls_heeds_the_watcher_the_clock_and_the_flag() {
    let mut polled = Vec::new();
    for mut trial in long_trials() {
        let engine = trial.answer.engine;
        let heard = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&heard);
        let listening = Limits::default().watcher(move |progress| {
            log.lock().unwrap().push(progress);
            ControlFlow::Continue(())
        });
        assert_eq!(trial.under(listening), None, "{engine}");
        let heard = heard.lock().unwrap();
        heard.iter().for_each(|progress| trial.assert_true(progress.lower_bound));
        assert!(heard.is_sorted_by_key(|progress| progress.lower_bound), "{engine}");
        // A solver that has seen the map may finish before its first poll.
        let mut afresh = |limits| {
            trial.solver = Solver::new(trial.case.map.clone());
            trial.under(limits)
        };
        if !heard.is_empty() {
            let refusing = Limits::default().watcher(|_| ControlFlow::Break(()));
            assert_eq!(afresh(refusing), Some(Limit::Cancelled), "{engine}");
            assert_eq!(
                afresh(Limits::default().time(Duration::ZERO)),
                Some(Limit::Time),
                "{engine}"
            );
            assert_eq!(afresh(Limits::default().memory(1 << 10)), Some(Limit::Memory), "{engine}");
            polled.push(engine);
        }
        if heard.len() > 1 {
            assert_eq!(afresh(cancelled_by_another_thread()), Some(Limit::Cancelled), "{engine}");
        }
    }
    assert!([Engine::Weighted, Engine::Labels, Engine::General].iter().all(|e| polled.contains(e)));
}

/// Limits whose flag another thread raises, while the search waits at its first poll.
fn cancelled_by_another_thread() -> Limits {
    let (flag, (started, on_start)) = (Cancel::new(), mpsc::channel());
    let (raiser, seen) = (flag.clone(), flag.clone());
    std::thread::spawn(move || on_start.recv().map(|()| raiser.cancel()));
    Limits::default().cancel(flag).watcher(move |_| {
        if !seen.is_cancelled() {
            started.send(()).unwrap();
        }
        while !seen.is_cancelled() {
            std::thread::yield_now();
        }
        ControlFlow::Continue(())
    })
}

#[test]
fn a_flag_that_is_already_raised_stops_everything() {
    let flag = Cancel::new();
    flag.cancel();
    for mut rng in seeds(100) {
        let case = Mix::everything(4).case(&mut rng);
        for mut trial in Engine::ALL.iter().filter_map(|&engine| Trial::new(&case, engine)) {
            assert_eq!(trial.under(Limits::default().cancel(flag.clone())), Some(Limit::Cancelled));
        }
    }
}

#[test]
fn fields_curves_and_explanations_stop_at_limits() {
    let Case { map, query } = winding(41);
    let mut solver = Solver::new(map);
    for query in [query.clone(), query.clone().breaks(2), query.moves(Moves::Eight).breaks(0)] {
        let hurried = query.clone().limits(Limits::default().states(100));
        let whole = solver.field(&query, Flow::FromStart).unwrap();
        let Err(FieldError::Limit { limit, lower_bound }) = solver.field(&hurried, Flow::FromStart)
        else {
            panic!("a field of so few states");
        };
        let under_bound =
            whole.values().filter(|value| (0.0..lower_bound.to_f64()).contains(value));
        assert!(limit == Limit::States && under_bound.count() <= 101);

        let (curve, part) = (solver.tradeoff(&query).unwrap(), solver.tradeoff(&hurried).unwrap());
        assert!(part.limit == Some(Limit::States) && curve.front.ends_with(&part.front));
        let missing = &curve.front[..curve.front.len() - part.front.len()];
        assert!(missing.iter().all(|route| route.counts().cost >= part.lower_bound));
        assert_eq!(solver.nearest(&hurried).unwrap().limit, Some(Limit::States));
    }
    solver.set((40, 20), Cell::Rock).unwrap();
    let hurried =
        Query::new((0, 0), (40, 40)).minimize([Count::Steps]).limits(Limits::default().states(100));
    assert_eq!(solver.explain(&hurried).unwrap(), Obstacle::Unknown(Limit::States));
}
