//! A solver that has been used and edited answers as a fresh one does.

use waybreaker::{Cell, Flow, Map, Pos, Route, Solver, Weight, solve};
use waybreaker_testkit::{Case, Mix, Rng, seeds};

/// A mix that leans toward one engine or another.
fn some_mix(rng: &mut Rng) -> Mix {
    match rng.u8(..6) {
        0 => Mix { diagonals: 0.5, cols: 1..=80, ..Mix::walks(20) },
        1 => Mix { budgets: vec![Some(1.into()), Some(3.into())], cols: 1..=80, ..Mix::walks(20) },
        2 => Mix { weighted: 1.0, diagonals: 0.5, ..Mix::walks(20) },
        3 => Mix { rocks: 0..=0, ..Mix::everything(12) },
        4 => Mix { rocks: 1..=3, targets: 0.5, ..Mix::walks(6) },
        _ => Mix { rocks: 0..=2, ..Mix::everything(4) },
    }
}

/// Changes a cell other than a start, in a way that the mix allows for.
fn edit(solver: &mut Solver, case: &Case, rng: &mut Rng) {
    let at = Pos::new(rng.u32(..case.map.rows()), rng.u32(..case.map.cols()));
    let cell = match rng.u8(..6) {
        _ if case.query.starts.contains(&at) => return,
        0 if case.map.is_weighted() => {
            return solver.set_entry_cost(at, Weight::new(0.1 + 5.0 * rng.f64()).unwrap()).unwrap();
        }
        1 if (1..3).contains(&solver.map().count(Cell::Rock)) => Cell::Rock,
        2 => Cell::Wall,
        3 => Cell::Bedrock,
        _ => Cell::Floor,
    };
    solver.set(at, cell).unwrap();
}

#[test]
fn edits_and_earlier_queries_leave_no_trace() {
    let mut solver = Solver::new(Map::new(1, 1).unwrap());
    for mut rng in seeds(400) {
        let case = some_mix(&mut rng).case(&mut rng);
        *solver.map_mut() = case.map.clone();
        for _ in 0..4 {
            let (query, mut fresh) = (&case.query, Solver::new(solver.map().clone()));
            let now = Case { map: fresh.map().clone(), query: query.clone() };
            let outcome = solver.solve(query).unwrap();
            assert_eq!(outcome.status, fresh.solve(query).unwrap().status, "{now}");
            solver.recycle(outcome);
            match rng.u8(..8) {
                0 => {
                    assert_eq!(solver.field(query, Flow::ToGoal), fresh.field(query, Flow::ToGoal))
                }
                1 if !now.map.has_rocks() => {
                    assert_eq!(solver.tradeoff(query), fresh.tradeoff(query))
                }
                2 => assert_eq!(solver.nearest(query), fresh.nearest(query)),
                _ => {}
            }
            (0..rng.u8(..4)).for_each(|_| edit(&mut solver, &case, &mut rng));
        }
    }
}

#[test]
fn a_prepared_solver_stays_exact_through_edits() {
    for mut rng in seeds(300) {
        let mut case = some_mix(&mut rng).case(&mut rng);
        let mut solver = Solver::new(case.map.clone());
        assert_eq!(solver.prepare(&case.query, 1_000_000), Ok(None));
        for _ in 0..4 {
            let expected = solve(&case.map, &case.query).unwrap().route().map(Route::counts);
            case.check(&solver.solve(&case.query).unwrap(), expected);
            edit(&mut solver, &case, &mut rng);
            case.map = solver.map().clone();
        }
    }
}
