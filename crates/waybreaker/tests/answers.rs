//! Trade-offs, nearest cells and explanations, held to the brute force.

use waybreaker::{
    Budget, Cell, Cost, Count, Engine, Goal, Limits, Obstacle, Pos, Route, Solver, TileKind, solve,
};
use waybreaker_testkit::{Case, Explored, Mix, TileMix, explore, optimum, seeds};

/// Random cases of every kind, with few enough walls for the brute force to break them all.
fn small_cases(count: u64, targets: f64) -> impl Iterator<Item = Case> {
    let mix = Mix { rows: 1..=4, rocks: 0..=2, targets, ..Mix::everything(5) };
    seeds(count)
        .map(move |mut rng| mix.case(&mut rng))
        .filter(|case| case.map.count(Cell::Wall) <= 5)
}

fn under(case: &Case, budget: impl Into<Budget>) -> Case {
    Case { map: case.map.clone(), query: case.query.clone().breaks(budget) }
}

/// The points of a case's curve, each with its route replayed.
fn curve(case: &Case) -> Vec<(u32, Cost)> {
    let found = Solver::new(case.map.clone()).tradeoff(&case.query).unwrap();
    assert_eq!(found.limit, None);
    let open = under(case, case.query.rules.breaks.unwrap_or(Budget::Any));
    assert!(found.front.iter().all(|route| open.replay(route).is_complete()), "{case}");
    found.front.iter().map(|route| (route.counts().breaks, route.counts().cost)).collect()
}

#[test]
fn the_tradeoff_equals_the_brute_force() {
    let mut bent = 0;
    for case in small_cases(700, 0.3) {
        let open = under(&case, case.query.rules.breaks.unwrap_or(Budget::Any));
        let mut front: Vec<(u32, Cost)> = Vec::new();
        let explored = explore(&open.map, &open.query, &[Count::Cost, Count::Breaks], |state| {
            let counts = state.counts();
            if state.is_complete() && front.first().is_none_or(|most| counts.breaks < most.0) {
                front.insert(0, (counts.breaks, counts.cost));
            }
            if front.first().is_some_and(|most| most.0 == 0) {
                Explored::Enough
            } else {
                Explored::NotYet
            }
        });
        if explored.is_ok() {
            assert_eq!(curve(&case), front, "{case}");
            bent += usize::from(front.len() > 1);
        }
    }
    assert!(bent >= 5, "only {bent} curves had more than one point");
}

#[test]
fn a_larger_tradeoff_equals_a_search_for_each_budget() {
    for mut rng in seeds(250) {
        let budgets = vec![None, None, Some(4.into())];
        let mix = Mix {
            rows: 8..=24,
            cols: 8..=24,
            walls: 0.7,
            rocks: 0..=0,
            budgets,
            ..Mix::everything(0)
        };
        let case = mix.case(&mut rng);
        let cheapest = |budget: Budget| {
            let query = case.query.clone().breaks(budget).minimize([Count::Cost, Count::Breaks]);
            solve(&case.map, &query.engine(Engine::Labels)).unwrap().route().map(Route::counts)
        };
        let first = cheapest(case.query.rules.breaks.unwrap_or(Budget::Any));
        let points =
            std::iter::successors(first, |last| cheapest(last.breaks.checked_sub(1)?.into()));
        let mut front: Vec<_> = points.map(|counts| (counts.breaks, counts.cost)).collect();
        front.reverse();
        assert_eq!(curve(&case), front, "{case}");
    }
}

fn squared_gap(case: &Case, at: Pos) -> Option<u32> {
    let goals = match &case.query.goal {
        Goal::Cells(cells) => cells.clone(),
        _ => case.map.border().filter(|at| !case.query.starts.contains(at)).collect(),
    };
    goals.iter().map(|to| to.row.abs_diff(at.row).pow(2) + to.col.abs_diff(at.col).pow(2)).min()
}

#[test]
fn the_nearest_cell_equals_the_brute_force() {
    let walks = Mix { rows: 10..=30, cols: 10..=30, walls: 0.8, ..Mix::walks(0) };
    check_nearest(small_cases(600, 0.0).chain(seeds(200).map(|mut rng| walks.case(&mut rng))));
}

#[test]
fn the_nearest_cell_among_tiles_equals_the_brute_force() {
    let mut mix = TileMix::everything(6);
    (mix.plain.rocks, mix.plain.targets) = (0..=0, 0.0);
    mix.kinds.retain(|&kind| kind != TileKind::Item);
    let cases = seeds(800).map(|mut rng| mix.case(&mut rng));
    check_nearest(cases.filter(|case| !case.map.has_rocks() && case.map.count(Cell::Wall) <= 8));
}

#[test]
fn the_start_is_the_nearest_cell_where_there_is_no_exit_at_all() {
    let case = Case::drawn("SG", |query| query.turn_cost(waybreaker::Weight::ONE));
    let mut query = case.query;
    (query.starts, query.goal) = (case.map.positions().collect(), waybreaker::Goal::Exit);
    assert_eq!(Solver::new(case.map).nearest(&query).unwrap().route.counts().steps, 0);
}

#[test]
fn the_nearest_cell_refuses_items_and_tiles_among_rocks_by_name() {
    for (drawing, said) in [("S$XG", "items"), ("SO~XG", "among rocks does not take ice")] {
        let case = Case::tiled(drawing, "~=ice $=item", |query| query);
        let refusal = Solver::new(case.map).nearest(&case.query).unwrap_err().to_string();
        assert!(refusal.contains(said), "{refusal}");
    }
}

#[track_caller]
fn check_nearest(cases: impl Iterator<Item = Case>) {
    let mut shut_off = 0;
    for case in cases {
        let mut best = (Some(u32::MAX), Cost::ZERO);
        let explored = explore(&case.map, &case.query, &[Count::Cost], |state| {
            best = best.min((squared_gap(&case, state.position()), state.counts().cost));
            if best.0 == Some(0) { Explored::Enough } else { Explored::NotYet }
        });
        if explored.is_ok() {
            let nearest = Solver::new(case.map.clone()).nearest(&case.query).unwrap();
            let end = case.replay(&nearest.route);
            assert_eq!(nearest.limit, None);
            assert_eq!((squared_gap(&case, end.position()), end.counts().cost), best, "{case}");
            shut_off += usize::from(best.0 > Some(0));
        }
    }
    assert!(shut_off > 100, "only {shut_off} goals were shut off");
}

#[test]
fn the_explanation_equals_the_brute_force() {
    let mut causes = std::collections::HashSet::new();
    for case in small_cases(900, 0.3) {
        let mut open = under(&case, Budget::Any);
        open.query = open.query.minimize([Count::Breaks]);
        let Ok(fewest) = optimum(&open.map, &open.query) else { continue };
        let obstacle = Solver::new(case.map.clone()).explain(&case.query).unwrap();
        causes.insert(std::mem::discriminant(&obstacle));
        if let Obstacle::Walls(route) = &obstacle {
            assert!(open.replay(route).is_complete(), "{case}");
            assert_eq!(Some(route.counts().breaks), fewest.map(|counts| counts.breaks), "{case}");
            continue;
        }
        assert_eq!(fewest, None, "{obstacle:?}\n{case}");
        if !matches!(case.query.goal, Goal::Targets(_)) {
            case.map.rocks().for_each(|at| open.map.set(at, Cell::Floor).unwrap());
            let is_open_without_rocks = optimum(&open.map, &open.query).unwrap().is_some();
            assert_eq!(obstacle == Obstacle::Rocks, is_open_without_rocks, "{case}");
        }
    }
    assert_eq!(causes.len(), 5, "some cause was never given");
}

const YARD: &str = "
    S.........X...
    ..O...O...X...
    ....#.....X.G.
    ..O...O.#.X...
    ..........X...
    ...O..#.O.X...
    ..........X...
";

#[test]
fn loose_rocks_do_not_hold_up_the_nearest_cell() {
    let case = Case::drawn(YARD, |query| query.breaks(2).limits(Limits::default().states(20_000)));
    let nearest = Solver::new(case.map).nearest(&case.query).unwrap();
    assert_eq!((nearest.route.end(), nearest.limit), ((2, 9).into(), None));
}

#[test]
fn the_route_of_an_explanation_pays_for_its_turns() {
    let case = Case::drawn("S#/XG", |query| query.turn_cost(waybreaker::Weight::new(2.0).unwrap()));
    let obstacle = Solver::new(case.map).explain(&case.query).unwrap();
    let Obstacle::Walls(route) = obstacle else { panic!("{obstacle:?}") };
    assert_eq!(route.counts().cost.to_f64(), 4.0);
}

#[test]
fn loose_rocks_do_not_hold_up_an_explanation() {
    let mut case = Case::drawn(YARD, |query| query.limits(Limits::default().states(20_000)));
    case.map.set((4, 10), Cell::Wall).unwrap();
    let obstacle = Solver::new(case.map).explain(&case.query).unwrap();
    let Obstacle::Walls(route) = obstacle else { panic!("{obstacle:?}") };
    assert_eq!(route.broken().collect::<Vec<_>>(), [(4, 10).into()]);
}
