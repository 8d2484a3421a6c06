//! Tiles and turns in any mix, held to the brute force.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use waybreaker::{
    Budget, Cell, Cost, Count, Direction, Engine, Flow, Goal, Keys, Limits, Measure, Obstacle, Pos,
    Query, Replay, Route, Solver, Status, StepCost, Symbol, Tile, TileKind, Weight, solve,
};
use waybreaker_testkit::{Case, Explored, Mix, TileMix, explore, optimal_totals, seeds};

const LEGEND: &str = "~=ice _=pit >=one-way:right <=one-way:left P=portal:p a=key:a A=door:a \
    b=key:b B=door:b $=item I=ice+goal Q=ice+rock r=rock:red R=target:red H=wall:4";

fn moves(drawing: &str, rules: impl FnOnce(Query) -> Query) -> Option<String> {
    let case = Case::tiled(drawing, LEGEND, rules);
    assert!(case.check_every_engine().contains(&Engine::Tiles));
    solve(&case.map, &case.query).unwrap().route().map(Route::to_string)
}

fn on_foot(side: usize) -> TileMix {
    let mut mix = TileMix::everything(side);
    mix.plain.rocks = 0..=0;
    mix
}

fn fixed_tiles(side: usize) -> TileMix {
    use TileKind::{HardWall, Ice, OneWay, Pit, Portal};
    TileMix { kinds: vec![Ice, OneWay, Portal, Pit, HardWall], ..on_foot(side) }
}

#[track_caller]
fn takes_its_share(engine: Engine, mix: &TileMix, count: u64, percent: usize) {
    let (mut drawn, mut taken) = (0, 0);
    for mut rng in seeds(count) {
        drawn += 1;
        taken += usize::from(mix.case(&mut rng).check_every_engine().contains(&engine));
    }
    assert!(100 * taken >= percent * drawn, "{engine} took only {taken} of {drawn} cases");
}

#[test]
fn each_tile_follows_its_rule() {
    let plain = |query| query;
    assert_eq!(moves("SO_G", plain).unwrap(), "Rrr");
    assert_eq!(moves("S_G", plain), None);
    assert_eq!(moves("S~~~G", plain).unwrap(), "r");
    assert_eq!(moves("S~I~.", plain), None);
    assert_eq!(moves("SQ~~_G", plain).unwrap(), "Rrr");
    assert_eq!(moves("S>G", plain).unwrap(), "rr");
    assert_eq!(moves("S<G", plain), None);
    assert_eq!(moves("SPXPG", plain).unwrap(), "r[0,3]r");
    assert_eq!(moves("aSAAG", plain).unwrap(), "lrrrr");
    assert_eq!(moves("aSAAG", |query| query.keys(Keys::Spent)), None);
    assert_eq!(moves("$SG", plain).unwrap(), "lrr");
    assert_eq!(moves("$S", plain).unwrap(), "l");
    assert_eq!(moves("SO$.T", plain), None);
    assert_eq!(moves("ROS", plain), None);
    assert_eq!(moves("RrS", plain).unwrap(), "L");
    assert_eq!(moves("SOOT", plain), None);
    assert_eq!(moves("SOOT", |query| query.push_row(2)).unwrap(), "R");
    assert_eq!(moves("SHG/.#.", |query| query.breaks(1)).unwrap(), "drru");
    assert_eq!(
        moves("S./.G", |q| q.facing(Direction::Down).order_by([Measure::Turns])).unwrap(),
        "dr"
    );
}

#[test]
fn every_mix_equals_the_brute_force() {
    takes_its_share(Engine::Tiles, &TileMix::everything(4), 2500, 95);
}

#[test]
fn rocks_among_tiles_equal_the_brute_force() {
    let mut mix = TileMix::everything(5);
    mix.plain = Mix { rocks: 1..=4, walls: 0.1, bedrock: 0.1, budgets: vec![None], ..mix.plain };
    takes_its_share(Engine::Tiles, &mix, 500, 80);
}

#[test]
fn pushes_among_pits_colours_and_rows_equal_the_brute_force() {
    use TileKind::{Ice, NamedRock, NamedTarget, OneWay, Pit, Portal};
    let plain = Mix {
        rows: 2..=5,
        cols: 4..=6,
        rocks: 2..=4,
        walls: 0.0,
        targets: 0.3,
        weighted: 0.3,
        diagonals: 0.2,
        ordered: 0.2,
        ..Mix::walks(5)
    };
    let kinds = vec![Pit, Pit, Pit, NamedRock, NamedTarget];
    let mut mix = TileMix { plain, kinds, chance: 0.8, turns: 0.1 };
    takes_its_share(Engine::Sokoban, &mix, 700, 35);
    mix.kinds.extend([Ice, OneWay, Portal]);
    takes_its_share(Engine::Tiles, &TileMix { chance: 0.5, ..mix }, 500, 80);
}

#[test]
fn the_first_route_over_a_line_of_pits_is_legal_and_above_the_bound() {
    let drawing = "XXXXXXXXXXXXXXX/X.......XXXXXXX/X.O.O.O.XXXXXXX/X..OSO..XXXXXXX/X.O..O.._____GX/X.......XXXXXXX";
    let case = Case::tiled(drawing, LEGEND, |query| query);
    let best = solve(&case.map, &case.query).unwrap();
    let fewest = best.route().unwrap().counts().pushes;
    assert!(best.engine == Engine::Sokoban && case.replay(best.route().unwrap()).is_complete());
    for engine in [Engine::Sokoban, Engine::Tiles] {
        let first = solve(&case.map, &case.query.clone().first(true).engine(engine)).unwrap();
        let route = first.any_route().unwrap();
        assert!(case.replay(route).is_complete() && fewest <= route.counts().pushes);
        if let Status::Limit { lower_bound, .. } = first.status {
            assert!(lower_bound <= Cost::whole(fewest));
        }
    }
}

#[test]
fn fixed_tiles_equal_the_brute_force() {
    takes_its_share(Engine::Graph, &fixed_tiles(5), 1500, 45);
}

#[test]
fn keys_and_items_equal_the_brute_force() {
    use TileKind::{Door, Item, Key};
    let mut mix = TileMix { chance: 0.6, turns: 0.15, ..on_foot(7) };
    mix.plain.budgets = vec![Some(0.into())];
    takes_its_share(Engine::Inventory, &mix, 1000, 95);
    mix.kinds = vec![Key, Key, Door, Door, Item, Item, Item];
    takes_its_share(Engine::Inventory, &mix, 500, 90);
}

/// A small map is searched by key sets, and the same one in a wide margin by legs.
#[test]
fn a_margin_of_bedrock_changes_no_answer_with_keys() {
    use TileKind::{Door, Item, Key, OneWay};
    let plain = Mix { rows: 4..=8, cols: 4..=8, walls: 0.25, ..Mix::walks(8) };
    let kinds = vec![Key, Key, Door, Door, Door, Item, OneWay];
    let mix = TileMix { plain, kinds, chance: 0.7, turns: 0.0 };
    for mut rng in seeds(600) {
        let case = mix.case(&mut rng);
        let Ok(expected) = optimal_totals(&case.map, &case.query) else { continue };
        for case in [&case, &case.shifted(64, 64)]
            .into_iter()
            .take(1 + usize::from(case.query.goal != Goal::Exit))
        {
            case.check_totals(&case.solve_with(Engine::Inventory).unwrap(), expected);
        }
    }
}

#[test]
fn breaks_on_ice_equal_the_brute_force() {
    use TileKind::{HardWall, Ice, OneWay, Portal};
    let mut mix = TileMix { kinds: vec![Ice, Ice, HardWall], chance: 0.9, ..on_foot(6) };
    let budgets = vec![Some(1.into()), Some(2.into()), Some(3.into())];
    mix.plain = Mix { rows: 4..=6, cols: 4..=6, walls: 0.4, diagonals: 0.1, budgets, ..mix.plain };
    takes_its_share(Engine::Inventory, &mix, 1000, 85);
    mix.kinds.extend([OneWay, Portal]);
    takes_its_share(Engine::Inventory, &mix, 300, 85);
}

#[test]
fn the_mean_cost_with_turns_equals_the_brute_force() {
    let mut mix = TileMix { kinds: Vec::new(), turns: 0.8, ..on_foot(4) };
    mix.plain.weighted = 1.0;
    let mut engines = Vec::new();
    for mut rng in seeds(400) {
        let mut case = mix.case(&mut rng);
        case.query.rules.step_cost = StepCost::Mean;
        engines.extend(case.check_every_engine());
    }
    assert!(
        [Engine::Graph, Engine::Inventory, Engine::Tiles].iter().all(|it| engines.contains(it))
    );
}

/// They take wide keys, and are past what the tables of distances can hold.
#[test]
fn the_greatest_costs_beside_the_least_equal_the_brute_force() {
    let weights =
        [0.001, 1.0, 2_828_427.124, 3_999_999.998, 4e6].map(|it| Weight::new(it).unwrap());
    for mut rng in seeds(600) {
        let mut mix = TileMix::everything(4);
        mix.plain.rocks = 0..=rng.usize(..3);
        let mut case = mix.case(&mut rng);
        for at in case.map.positions() {
            if case.map.tile(at).ground.is_open() {
                case.map.set_entry_cost(at, rng.choice(weights).unwrap()).unwrap();
            }
        }
        let rules = &mut case.query.rules;
        for surcharge in rules.turn_cost.iter_mut().chain(&mut rules.break_cost) {
            *surcharge = weights[rng.usize(1..weights.len())];
        }
        case.check_every_engine();
    }
}

#[test]
fn a_limit_leaves_a_true_bound_a_legal_route_and_a_solver_fit_for_use() {
    let mut stopped = 0;
    for mut rng in seeds(500) {
        let mut mix = TileMix { chance: rng.f64() / 2.0, ..TileMix::everything(5) };
        mix.plain.rocks = 0..=rng.usize(..4);
        let Case { map, query } = mix.case(&mut rng);
        let mut solver = Solver::new(map.clone());
        for &engine in Engine::ALL {
            let query = query.clone().engine(engine).limits(Limits::default().states(20_000));
            let case = Case { map: map.clone(), query };
            let answer =
                case.solve_with(engine).filter(|it| !matches!(it.status, Status::Limit { .. }));
            let Some(answer) = answer else { continue };
            let optimum = answer.route().map(Route::totals);
            let limits = [
                Limits::default().states(rng.u64(..=answer.states)),
                Limits::default().memory(1 << rng.u32(8..16)),
            ];
            let hurried = limits.map(|limits| case.query.clone().limits(limits));
            for query in hurried.iter().chain([&case.query.clone().first(true)]) {
                let outcome = solver.solve(query).unwrap();
                if let Status::Limit { lower_bound, .. } = outcome.status {
                    let first = query.rules.measures(&map)[0];
                    assert!(
                        optimum.is_none_or(|it| lower_bound <= it.get(first)),
                        "{engine}: {case}"
                    );
                    assert!(outcome.best.is_none_or(|best| case.replay(&best).is_complete()));
                    stopped += 1;
                } else {
                    case.check_totals(&outcome, optimum);
                }
                assert_eq!(
                    solver.solve(&case.query).unwrap().status,
                    answer.status,
                    "{engine}: {case}"
                );
            }
        }
    }
    assert!(stopped > 500, "{stopped}");
}

#[test]
fn with_fewest_pushes_each_walk_among_tiles_is_the_cheapest() {
    assert_eq!(moves("S9G/.../XXX/O~.", |query| query).unwrap(), "drru");
    assert_eq!(moves("S9G/.../XXX/Oa.", |query| query).unwrap(), "drru");

    use TileKind::{Ice, OneWay, Pit, Portal};
    let plain = Mix {
        rocks: 1..=4,
        weighted: 0.8,
        diagonals: 0.3,
        targets: 0.4,
        walls: 0.2,
        ..Mix::walks(6)
    };
    let (mix, mut pushes) =
        (TileMix { plain, kinds: vec![Ice, OneWay, Pit, Portal], chance: 0.4, turns: 0.0 }, 0);
    for mut rng in seeds(1500) {
        let mut case = mix.case(&mut rng);
        case.query.limits = Limits::default().states(5_000);
        for engine in [Engine::Tiles, Engine::Sokoban, Engine::Push] {
            let Some(Status::Found(route)) = case.solve_with(engine).map(|it| it.status) else {
                continue;
            };
            assert!(case.replay(&route).is_complete(), "{case}");
            let mut state = Replay::new(&case.map, &case.query, route.start()).unwrap();
            let mut set_out = state.clone();
            for action in route.actions() {
                let before = state.clone();
                state.act(action).unwrap();
                if state.counts().pushes > before.counts().pushes {
                    assert!(is_cheapest_walk(&set_out, &before), "{engine}'s {route} on\n{case}");
                    (set_out, pushes) = (state.clone(), pushes + 1);
                }
            }
            assert!(is_cheapest_walk(&set_out, &state), "{engine}'s {route} on\n{case}");
        }
    }
    assert!(pushes > 100, "{pushes}");
}

fn is_cheapest_walk(from: &Replay, to: &Replay) -> bool {
    let (mut map, mut query) = from.remainder();
    map.clone().rocks().for_each(|at| map.set_tile(at, Cell::Bedrock).unwrap());
    query.goal = to.position().into();
    let least = optimal_totals(&map, &query.minimize([Count::Cost])).unwrap().unwrap();
    from.counts().cost + least.cost == to.counts().cost
}

#[test]
fn items_in_separate_dead_ends_have_no_route() {
    let drawing = "XXXXXXXXXXX/$X$X$X$X$X$/^X^X^X^X^X^/.....$....S";
    let case = Case::tiled(drawing, "$=item ^=one-way:up", |query| query);
    assert!(case.check_every_engine().contains(&Engine::Tiles));
    assert_eq!(case.solve_with(Engine::Tiles).unwrap().states, 0);
}

#[test]
fn spent_keys_are_counted_across_words() {
    for (keys, doors) in [(63, 63), (63, 64), (64, 64), (64, 65), (130, 130), (130, 131)] {
        let drawing = format!("S{}{}G", "a".repeat(keys), "A".repeat(doors));
        let case = Case::tiled(&drawing, LEGEND, |query| query.keys(Keys::Spent));
        let outcome = case.solve_with(Engine::Inventory).unwrap();
        assert_eq!(outcome.route().is_some(), keys == doors, "{keys} keys and {doors} doors");
    }
}

#[test]
fn many_portals_of_one_name_take_linear_work_among_rocks() {
    let drawing = format!(
        "SO{}G/P{}{}",
        "X".repeat(97),
        "X".repeat(99),
        format!("/{}", "P".repeat(100)).repeat(100)
    );
    let polls = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&polls);
    let limits = Limits::default().watcher(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    let case = Case::tiled(&drawing, LEGEND, |query| query.limits(limits));
    assert_eq!(case.solve_with(Engine::Tiles).unwrap().status, Status::NoRoute);
    // Were every portal to jump, there would be some 800.
    assert!(polls.load(Ordering::Relaxed) < 20);
}

#[test]
fn a_broken_wall_stops_no_slide() {
    // The only way to the goal would be to break the wall, go round, and slide back against it.
    let drawing = "XXGXX/S#~~./X.XX./X....";
    assert_eq!(moves(drawing, |query| query.breaks(1)), None);
    let drawing = "XXGXX/S#~~./#.XX./.....";
    assert!(moves(drawing, |query| query.breaks(1)).unwrap().ends_with("rrruulu"));
}

#[test]
fn turning_or_mirroring_keeps_the_optimum() {
    for mut rng in seeds(400) {
        let case = TileMix::everything(4).case(&mut rng);
        let order = case.query.rules.measures(&case.map);
        let best = |case: &Case| {
            solve(&case.map, &case.query).unwrap().route().map(|route| order.rank(route.totals()))
        };
        assert_eq!(best(&case.mirrored()), best(&case), "{case}");
        assert_eq!(best(&case.turned()), best(&case), "{case}");
    }
}

#[test]
fn a_solver_follows_edits_of_its_tiles() {
    for mut rng in seeds(300) {
        let mix =
            TileMix { plain: Mix { rows: 4..=4, cols: 4..=4, ..on_foot(4).plain }, ..on_foot(4) };
        let (first, second) = (mix.case(&mut rng), mix.case(&mut rng));
        let mut solver = Solver::new(first.map.clone());
        solver.solve(&first.query).unwrap();
        second.map.positions().for_each(|at| solver.set_tile(at, second.map.tile(at)).unwrap());
        assert_eq!(solver.map(), &second.map);
        let (reused, fresh) =
            (solver.solve(&second.query).unwrap(), solve(&second.map, &second.query).unwrap());
        let order = second.query.rules.measures(&second.map);
        let rank = |route: &Route| order.rank(route.totals());
        assert_eq!(reused.route().map(rank), fresh.route().map(rank), "{second}");
    }
}

#[test]
fn every_symbol_prints_as_it_parses() {
    for mut rng in seeds(200) {
        let board = waybreaker::Board::new(TileMix::everything(4).case(&mut rng).map);
        for symbol in board.exact_symbols() {
            assert_eq!(symbol.to_string().parse(), Ok(symbol));
        }
    }
    let error = |text: &str| text.parse::<Symbol>().unwrap_err().to_string();
    assert_eq!(error("ice+pit"), "a cell has one kind of ground, not both ice and pit");
    assert_eq!(error("start+key:a"), "a start holds no rock, key or item");
    assert!(error("item+wall").starts_with("an item can't be on wall"));
    assert!(error("door").contains("as in door:red"));
    assert!("goal".parse::<Tile>().is_err());
}

#[test]
fn a_tradeoff_has_the_optimum_of_each_budget() {
    for mut rng in seeds(300) {
        let case = TileMix::everything(4).case(&mut rng);
        let under = |budget: u32| case.query.clone().breaks(budget).minimize([Count::Cost]);
        let front = Solver::new(case.map.clone()).tradeoff(&under(2)).unwrap().front;
        for budget in 0..=2 {
            let Ok(expected) = optimal_totals(&case.map, &under(budget)) else { continue };
            let found = front.iter().map(Route::counts).rfind(|counts| counts.breaks <= budget);
            assert_eq!(found.map(|c| c.cost), expected.map(|totals| totals.cost), "{case}");
        }
    }
}

#[test]
fn a_field_has_the_cost_of_each_route() {
    for mut rng in seeds(600) {
        let mut case = TileMix { turns: 0.0, ..fixed_tiles(4) }.case(&mut rng);
        let budget = if case.map.has(TileKind::Ice) { 0.into() } else { case.query.rules.budget() };
        case.query = case.query.breaks(budget).minimize([Count::Cost]);
        let mut solver = Solver::new(case.map.clone());
        let mut expected: BTreeMap<Pos, Cost> = BTreeMap::new();
        let explored = explore(&case.map, &case.query, &[Count::Cost], |state| {
            expected.entry(state.position()).or_insert(state.counts().cost);
            Explored::NotYet
        });
        let outward = solver.field(&case.query, Flow::FromStart).unwrap();
        let inward = solver.field(&case.query, Flow::ToGoal).unwrap();
        let is_near = |a: Option<f64>, b: Option<Cost>| {
            a.is_some() == b.is_some()
                && a.zip(b).is_none_or(|(a, b)| (a - b.to_f64()).abs() < 1e-9)
        };
        for at in case.map.positions().filter(|_| explored.is_ok()) {
            assert!(is_near(outward.get(at), expected.get(&at).copied()), "{at} on {case}");
            if case.map.tile(at).is_free() && case.query.goal != Goal::Exit {
                let mut query = case.query.clone();
                query.starts = vec![at];
                let cost = solver.solve(&query).unwrap().route().map(|route| route.counts().cost);
                assert!(is_near(inward.get(at), cost), "{at} on {case}");
            }
        }
    }
}

#[test]
fn a_field_refuses_by_name_what_it_cannot_value() {
    let refusal = |drawing, breaks: u32| {
        let case = Case::tiled(drawing, LEGEND, |query| query.breaks(breaks));
        Solver::new(case.map).field(&case.query, Flow::ToGoal).unwrap_err().to_string()
    };
    assert_eq!(refusal("SaAG", 0), "a field does not take keys and doors");
    assert_eq!(refusal("S$G", 0), "a field does not take items");
    assert_eq!(refusal("S~#G", 1), "a field does not take ice together with breaks");
}

#[test]
fn no_route_names_the_tile_in_the_way() {
    let cause = |drawing| {
        let case = Case::tiled(drawing, LEGEND, |query| query);
        match Solver::new(case.map).explain(&case.query).unwrap() {
            Obstacle::LockedDoor { at, name, .. } => format!("no key {name} for {at}"),
            Obstacle::Tiles { kind, at, .. } => format!("{kind} at {}", at.unwrap()),
            Obstacle::Walls(route) => format!("{} walls", route.counts().breaks),
            other => format!("{other:?}"),
        }
    };
    assert_eq!(cause("aSABbG/######"), "no key b for 0,3");
    assert_eq!(cause("S><G"), "one-way at 0,2");
    assert_eq!(cause("SO__G"), "pit at 0,2");
    assert_eq!(cause("S~I~."), "ice at 0,2");
    assert_eq!(cause("$SGX$"), "item at 0,4");
    assert_eq!(cause("S>##G"), "2 walls");
    assert_eq!(cause("S>XG"), "Bedrock");
}

#[test]
fn an_explanation_never_fails_and_its_route_is_legal() {
    for mut rng in seeds(400) {
        let case = TileMix::everything(4).case(&mut rng);
        let mut solver = Solver::new(case.map.clone());
        if solver.solve(&case.query).unwrap().route().is_none()
            && let Obstacle::Walls(route) = solver.explain(&case.query).unwrap()
        {
            let query = case.query.clone().breaks(Budget::Any);
            let end = Replay::new(&case.map, &query, route.start()).unwrap().play(route.actions());
            let end = end.unwrap();
            assert!(end.is_complete(), "{case}");
            assert_eq!(route.totals(), end.route().totals(), "{case}");
            assert!(route.counts().breaks > case.query.rules.budget().most(), "{case}");
        }
    }
}

#[test]
fn the_remainder_of_an_optimal_route_is_optimal() {
    for mut rng in seeds(600) {
        let case = TileMix::everything(4).case(&mut rng);
        let mut solver = Solver::new(case.map.clone());
        let Some(best) = solver.solve(&case.query).unwrap().route().cloned() else { continue };
        let played = best.actions().take(rng.usize(..=best.totals().actions as usize));
        let state =
            Replay::new(&case.map, &case.query, best.start()).unwrap().play(played).unwrap();
        let (map, query) = state.remainder();
        let rest =
            solve(&map, &query).unwrap().route().cloned().unwrap_or_else(|| panic!("{case}"));
        let (whole, order) =
            (state.play(rest.actions()).unwrap(), case.query.rules.measures(&case.map));
        assert!(whole.is_complete(), "{case}");
        assert_eq!(order.rank(whole.route().totals()), order.rank(best.totals()), "{case}");
        assert_eq!(solver.mistakes(&case.query, &best).unwrap(), Default::default(), "{case}");
    }
}

#[test]
fn the_end_that_a_field_has_no_use_for_may_be_off_the_map() {
    let (mix, outside, mut compared) = (fixed_tiles(6), vec![Pos::new(70, 900)], 0);
    for case in seeds(300).map(|mut rng| mix.case(&mut rng)) {
        let (mut far_goal, mut far_start) = (case.query.clone(), case.query.clone());
        far_goal.goal = Goal::Cells(outside.clone());
        far_start.starts.extend(&outside);
        for (flow, query) in [(Flow::FromStart, far_goal), (Flow::ToGoal, far_start)] {
            let values = |query| {
                let field = Solver::new(case.map.clone()).field(query, flow);
                field.map(|field| field.values().collect::<Vec<_>>()).ok()
            };
            let expected = values(&case.query);
            assert_eq!(values(&query), expected, "{flow:?}\n{case}");
            compared += usize::from(expected.is_some());
        }
    }
    assert!(compared > 200, "{compared}");
}
