//! Mistakes that grid solvers are known to make, each on every engine that takes its case.

use waybreaker::{
    Cell, Cost, Count, CutCorners, Engine, Flow, Limit, Limits, Moves, Query, Route, Solver,
    Status, Weight,
};
use waybreaker_testkit::{Case, Mix, seeds};

/// The route of each engine that takes the case, once all are known to match the brute force.
fn routes(case: &Case) -> Vec<Option<Route>> {
    let engines = case.check_every_engine();
    assert!(engines.contains(&Engine::General), "too big for the brute force:\n{case}");
    engines.into_iter().map(|engine| case.solve_with(engine).unwrap().route().cloned()).collect()
}

#[track_caller]
fn assert_least(case: &Case, count: Count, expected: Option<Cost>) {
    for route in routes(case) {
        assert_eq!(route.map(|route| route.counts().get(count)), expected, "{case}");
    }
}

#[track_caller]
fn assert_steps(case: &Case, expected: Option<u32>) {
    assert_least(case, Count::Steps, expected.map(Cost::whole));
}

fn on_eight(query: Query) -> Query {
    query.moves(Moves::Eight)
}

#[test]
fn a_later_arrival_with_a_break_in_hand_is_kept() {
    assert_steps(&Case::drawn("S#..#G/....XX", |query| query.breaks(1)), Some(7));
}

#[test]
fn a_goal_may_be_a_wall() {
    for (budget, steps) in [(0, None), (1, Some(3))] {
        let mut case = Case::drawn("S..G", |query| query.breaks(budget));
        case.map.set((0, 3), Cell::Wall).unwrap();
        assert_steps(&case, steps);
    }
}

#[test]
fn the_estimate_never_overshoots_on_entry_costs() {
    let mut case = Case::drawn("S.2..G/......", |query| query);
    assert_least(&case, Count::Cost, Some(Cost::whole(6)));
    (0..6).for_each(|col| case.map.set_entry_cost((1, col), Weight::new(0.25).unwrap()).unwrap());
    assert_least(&case, Count::Cost, Some(Cost::from_thousandths(2500, 0)));
}

#[test]
fn the_first_sight_of_the_goal_is_not_the_end() {
    let mut case = Case::drawn("S./.G", on_eight);
    case.map.set_entry_cost((1, 1), Weight::new(5.0).unwrap()).unwrap();
    assert_least(&case, Count::Cost, Some(Cost::whole(6)));
    let case = Case::drawn("S8./..G", on_eight);
    assert_least(&case, Count::Cost, Some(Cost::of(1, 1, Weight::ONE)));
}

#[test]
fn a_field_is_zero_at_its_source() {
    let mut case = Case::drawn(".S..", |query| query);
    case.map.set_entry_cost((0, 1), Weight::new(4.0).unwrap()).unwrap();
    for map in [case.map.clone(), waybreaker::Map::new(1, 4).unwrap()] {
        let field = Solver::new(map).field(&case.query, Flow::FromStart).unwrap();
        assert_eq!(field.values().collect::<Vec<_>>(), [1.0, 0.0, 1.0, 2.0]);
    }
}

#[test]
fn a_search_leaves_the_map_as_it_was() {
    for (drawing, budget) in [("S..G", 0), ("S.3G", 0), ("S#.G", 1), ("SO../XXGX", 0), ("SO.T", 0)]
    {
        let case = Case::drawn(drawing, |query| query.breaks(budget));
        for engine in case.check_every_engine() {
            let (mut solver, query) =
                (Solver::new(case.map.clone()), case.query.clone().engine(engine));
            let first = solver.solve(&query).unwrap();
            assert!(first.route().is_some(), "{case}");
            assert_eq!(solver.solve(&query).unwrap().status, first.status);
            assert_eq!(*solver.map(), case.map);
        }
    }
}

#[test]
fn rows_and_columns_are_not_swapped() {
    let case = Case::drawn("S##G./.....", |query| query);
    assert_steps(&case, Some(5));
    assert_steps(&case.turned(), Some(5));
    assert!(routes(&case).iter().flatten().all(|route| route.end() == (0, 3).into()));
}

#[test]
fn each_corner_rule_is_its_own() {
    let drawings = [("S#/XG", [None, None, Some(1)]), ("S./#G", [Some(2), Some(1), Some(1)])];
    for (drawing, steps) in drawings {
        for (&rule, steps) in CutCorners::ALL.iter().zip(steps) {
            assert_steps(&Case::drawn(drawing, |query| on_eight(query).cut_corners(rule)), steps);
        }
    }
}

#[test]
fn a_diagonal_costs_more_than_a_straight_step() {
    for route in routes(&Case::drawn("......./S.....G/.......", on_eight)) {
        assert_eq!(route.unwrap().to_string(), "rrrrrr");
    }
}

#[test]
fn of_cells_equally_near_a_shut_goal_the_cheapest_is_taken() {
    let case = Case::drawn("...../.###./.#G#./.###S/.....", |query| query);
    let route = Solver::new(case.map).nearest(&case.query).unwrap().route;
    assert_eq!((route.end(), route.counts().steps), ((2, 4).into(), 1));
}

#[test]
fn pushes_and_steps_are_different_aims() {
    let level = |order: [Count; 2]| Case::drawn("..../..O./G#S.", |query| query.minimize(order));
    for (order, steps, pushes) in
        [([Count::Pushes, Count::Steps], 8, 0), ([Count::Steps, Count::Pushes], 4, 1)]
    {
        assert_steps(&level(order), Some(steps));
        assert_least(&level(order), Count::Pushes, Some(Cost::whole(pushes)));
    }
}

#[test]
fn a_sealed_room_is_named() {
    let case = Case::drawn("..#.G/..#..", |query| query);
    let field = Solver::new(case.map.clone()).field(&case.query, Flow::ToGoal).unwrap();
    let rooms: Vec<_> =
        field.cut_off(&case.map).iter().map(|room| (room.first, room.cells)).collect();
    assert_eq!(rooms, [((0, 0).into(), 4)]);
}

#[test]
fn the_fewest_moves_in_sokoban_may_take_more_pushes() {
    let mix = Mix {
        rows: 5..=5,
        cols: 5..=6,
        walls: 0.0,
        bedrock: 0.25,
        rocks: 2..=2,
        targets: 1.0,
        ..Mix::walks(0)
    };
    let mut differing = 0;
    for mut rng in seeds(600) {
        let Case { map, query } = mix.case(&mut rng);
        let pushes = |order: [Count; 2]| {
            let case = Case { map: map.clone(), query: query.clone().minimize(order) };
            routes(&case).pop().flatten().map(|route| route.counts().pushes)
        };
        let solvable = waybreaker::solve(&map, &query).unwrap().route().is_some();
        differing += usize::from(
            solvable
                && pushes([Count::Steps, Count::Pushes]) > pushes([Count::Pushes, Count::Steps]),
        );
    }
    assert!(differing > 0, "no level told the two aims apart");
}

#[test]
fn running_out_of_states_is_not_the_lack_of_a_route() {
    let hurried = |query: Query| query.limits(Limits::default().states(1));
    let case = Case::drawn("S......./.O.O..T./..O..T../......T.", hurried);
    for outcome in Engine::ALL.iter().filter_map(|&engine| case.solve_with(engine)) {
        assert!(
            matches!(outcome.status, Status::Limit { limit: Limit::States, .. }),
            "{outcome:?}"
        );
    }
}
