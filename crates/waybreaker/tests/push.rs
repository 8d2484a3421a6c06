//! Reaching a cell or an exit among rocks. The engine's own unit tests force each of its methods.

use waybreaker::Count::{Pushes, Steps};
use waybreaker::{
    Cell, Count, Counts, Engine, Limit, Limits, Map, Outcome, Pos, Query, Solver, Status, solve,
};
use waybreaker_testkit::{Case, Mix, Rng, optimum, seeds};

const ORDERS: [&[Count]; 4] = [&[Pushes], &[Pushes, Steps], &[Steps], &[Steps, Pushes]];

fn in_order(case: &Case, order: &[Count]) -> Case {
    Case { query: case.query.clone().minimize(order.iter().copied()), ..case.clone() }
}

fn in_any_order(case: &Case, rng: &mut Rng) -> Case {
    in_order(case, ORDERS[rng.usize(..ORDERS.len())])
}

fn pushed(case: &Case) -> Outcome {
    case.solve_with(Engine::Push).expect("a case for the push engine")
}

fn counts(outcome: &Outcome) -> Option<Counts> {
    outcome.route().map(|route| route.counts())
}

/// A square of rocks and walls, to be crossed from corner to corner.
fn rubble(rng: &mut Rng, side: u32) -> Case {
    let mut map = Map::new(side as usize, side as usize).unwrap();
    for at in map.positions().filter(|at| (3..2 * side - 4).contains(&(at.row + at.col))) {
        match rng.u8(..100) {
            0..12 => map.set(at, Cell::Wall).unwrap(),
            12..44 => map.set(at, Cell::Rock).unwrap(),
            _ => {}
        }
    }
    Case { map, query: Query::new((0, 0), (side - 1, side - 1)) }
}

#[test]
fn small_cases_equal_the_brute_force() {
    let mix = Mix { walls: 0.3, rocks: 1..=8, weighted: 0.1, ..Mix::walks(5) };
    let mut checked = 0;
    for mut rng in seeds(3000) {
        let case = in_any_order(&mix.case(&mut rng), &mut rng);
        checked += usize::from(case.check_every_engine().contains(&Engine::Push));
    }
    assert!(checked > 2000, "only {checked} cases were checked");
}

#[test]
fn corridors_and_word_boundaries_keep_the_optimum() {
    let mix = Mix { rows: 1..=4, cols: 6..=12, walls: 0.45, rocks: 2..=4, ..Mix::walks(0) };
    let mut with_pushes = 0;
    for mut rng in seeds(2500) {
        let case = in_any_order(&mix.case(&mut rng), &mut rng);
        if !case.map.has_rocks() || case.query.goal == waybreaker::Goal::Exit {
            continue;
        }
        let Ok(expected) = optimum(&case.map, &case.query) else { continue };
        with_pushes += usize::from(expected.is_some_and(|best| best.pushes > 0));
        let flush_right = case.shifted(0, 64 - case.map.cols());
        for moved in [case.turned(), case.shifted(1, rng.u32(55..64)), flush_right] {
            moved.check(&pushed(&moved), expected);
        }
    }
    assert!(with_pushes > 100, "only {with_pushes} cases had pushes");
}

#[test]
fn a_field_of_rubble_has_one_optimum_however_it_lies() {
    let mut longest = 0;
    for mut rng in seeds(24) {
        let side = rng.u32(16..=36);
        let case = rubble(&mut rng, side);
        let case = in_order(&case, ORDERS[rng.usize(..if side > 24 { 2 } else { 4 })]);
        let expected = counts(&pushed(&case));
        for moved in [case.turned(), case.mirrored().shifted(0, 50)] {
            moved.check(&pushed(&moved), expected);
        }
        longest = longest.max(expected.map_or(0, |best| best.pushes));
    }
    assert!(longest >= 8, "the longest route had {longest} pushes");
}

#[test]
fn a_goal_under_a_rock_is_reached_by_pushing_it_off() {
    let mut case = Case::drawn("S.O.", |query| query);
    case.query.goal = (0, 2).into();
    assert_eq!(pushed(&case).route().unwrap().to_string(), "rR");
}

#[test]
fn rocks_cross_a_goal_only_if_they_may() {
    let route = |may_cross| {
        let case = Case::drawn("SO.G.", |query| query.rocks_cross_goals(may_cross));
        pushed(&case).route().map(ToString::to_string)
    };
    assert_eq!((route(false), route(true)), (None, Some("RRR".into())));
}

#[test]
fn rocks_that_cannot_matter_are_left_alone() {
    let hall = "............\n..O..O..O...\n".repeat(12);
    let dead_end = "
        S...........
        #.##########
        #O##########
        #.##########
        #..G########";
    let case = Case::drawn(&(hall + &dead_end.trim().replace(' ', "")), |query| query);
    for order in ORDERS {
        let outcome = pushed(&in_order(&case, order));
        assert_eq!(outcome.status, Status::NoRoute);
        assert!(outcome.states < 20, "{} states", outcome.states);
    }
}

#[test]
fn a_very_long_push_takes_little_memory() {
    let length = 20_000;
    let mut map = Map::new(1, length as usize).unwrap();
    map.set((0, 1), Cell::Rock).unwrap();
    let query = Query::new((0, 0), (0, length - 2)).limits(Limits::default().memory(8 << 20));
    for order in ORDERS {
        let query = query.clone().minimize(order.iter().copied());
        assert_eq!(solve(&map, &query).unwrap().status, Status::NoRoute);
        let outcome = solve(&map, &query.rocks_cross_goals(true)).unwrap();
        assert_eq!(counts(&outcome).map(|counts| counts.pushes), Some(length - 2));
    }
}

#[test]
fn limits_give_true_bounds_and_leave_no_trace() {
    let mut stopped = 0;
    for mut rng in seeds(30) {
        let case = in_any_order(&rubble(&mut rng, 20), &mut rng);
        let (expected, mut solver) = (pushed(&case), Solver::new(case.map.clone()));
        let states = Limits::default().states(rng.u64(..=expected.states));
        for limits in [states, Limits::default().memory(rng.usize(..60_000))] {
            let outcome = solver.solve(&case.query.clone().limits(limits)).unwrap();
            if let Status::Limit { limit, lower_bound } = outcome.status {
                assert!(matches!(limit, Limit::States | Limit::Memory));
                assert!(
                    counts(&expected).is_none_or(|best| lower_bound <= case.minimized(best)[0])
                );
                stopped += 1;
            }
            assert_eq!(solver.solve(&case.query).unwrap(), expected, "{case}");
        }
    }
    assert!(stopped > 30, "only {stopped} searches were stopped");
}

#[test]
fn a_reused_solver_answers_as_a_new_one() {
    let mut solver = Solver::new(Map::new(1, 1).unwrap());
    for mut rng in seeds(40) {
        let side = rng.u32(8..=20);
        let mut case = in_any_order(&rubble(&mut rng, side), &mut rng);
        *solver.map_mut() = case.map.clone();
        for _ in 0..5 {
            assert_eq!(solver.solve(&case.query).unwrap(), pushed(&case), "{case}");
            let at = Pos::new(rng.u32(1..side), rng.u32(..side));
            let cell = [Cell::Floor, Cell::Rock, Cell::Wall][rng.usize(..3)];
            solver.set(at, cell).unwrap();
            case.map.set(at, cell).unwrap();
        }
    }
}

#[test]
fn a_yard_that_only_the_scout_can_enter_does_not_hold_up_the_answer() {
    // The rock in the gate has a wall behind it, so the walker never leaves the first room.
    let drawing = "\
        S.......XXXXXXXXX/\
        ........XXXXXXXXX/\
        ........X......../\
        .......XX.O.O.O../\
        ........O#......./\
        .......XX.O.O.O../\
        ........X......../\
        XXXXXXXXX.O.O.T../\
        XXXXXXXXX......../\
        XXXXXXXXX.T....T.";
    let limits = Limits::default().states(20_000);
    let case = Case::drawn(drawing, |query| query.breaks(1).limits(limits.clone()));
    assert_eq!(case.solve_with(Engine::General).unwrap().status, Status::NoRoute);
}
