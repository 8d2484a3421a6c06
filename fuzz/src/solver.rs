//! Every engine that takes a query, against the brute force.
//!
//! An input is a few bytes of rules and then a byte for each cell. What follows the cells edits the
//! map between queries on one solver.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use waybreaker::{
    Budget, Cell, Count, Counts, CutCorners, Engine, Flow, Goal, Limits, Map, Moves, Outcome, Pos,
    Query, Solver, Status, Weight,
};
use waybreaker_testkit::{Case, Explored, explore};

/// The brute force gives up after this many states, to keep the fuzzer quick.
const MOST_STATES: usize = 600;
/// An engine that needs more is reported, but is not wrong.
const MOST_ENGINE_STATES: u64 = 50_000;
/// These tie with each other, nearly tie with diagonals, and reach both ends of the range.
const THOUSANDTHS: [u32; 8] = [1000, 2000, 3000, 500, 1, 1414, 1415, 4_000_000_000];

fuzz_target!(|input: &[u8]| {
    let _ = run(&mut Unstructured::new(input));
});

fn run(bytes: &mut Unstructured) -> Result<()> {
    // Bedrock above and to the left slides the map across tile and word boundaries.
    let shift = [*bytes.choose(&[0, 0, 3, 6])?, *bytes.choose(&[0, 0, 5, 59, 62])?];
    let (is_prepared, state_limit) = (bytes.arbitrary::<bool>()?, bytes.int_in_range(0..=40)?);
    let mut case = case(bytes)?;
    if case.query.goal != Goal::Exit {
        case = case.shifted(shift[0], shift[1]);
    }
    let Some(expected) = optimum(&case) else { return Ok(()) };
    for states in [MOST_ENGINE_STATES, state_limit] {
        let mut limited = case.clone();
        limited.query.limits = Limits::default().states(states);
        for outcome in Engine::ALL.iter().filter_map(|&engine| limited.solve_with(engine)) {
            check(&case, &outcome, expected);
        }
    }

    case.query.limits = Limits::default().states(MOST_ENGINE_STATES);
    let mut solver = Solver::new(case.map.clone());
    if is_prepared {
        solver.prepare(&case.query, usize::MAX).unwrap();
    }
    check(&case, &solver.solve(&case.query).unwrap(), expected);
    check_fields(&case, &mut solver, expected);
    for _ in 0..(bytes.len() / 3).min(2) {
        let row = bytes.int_in_range(0..=case.map.rows() - 1)?;
        let at = Pos::new(row, bytes.int_in_range(0..=case.map.cols() - 1)?);
        let cell = *bytes.choose(&[Cell::Floor, Cell::Wall, Cell::Bedrock, Cell::Rock])?;
        case.map.set(at, cell).unwrap();
        solver.set(at, cell).unwrap();
        let Some(expected) = optimum(&case) else { break };
        check(&case, &solver.solve(&case.query).unwrap(), expected);
    }
    Ok(())
}

/// An engine gives the right answer or, at a limit, a bound that holds.
fn check(case: &Case, outcome: &Outcome, expected: Option<Counts>) {
    let Status::Limit { lower_bound, .. } = outcome.status else {
        return case.check(outcome, expected);
    };
    let (engine, states) = (outcome.engine, outcome.states);
    assert!(
        expected.is_none_or(|counts| lower_bound <= case.minimized(counts)[0]),
        "{engine}'s bound of {lower_bound} after {states} states is too high on\n{case}"
    );
    if states >= MOST_ENGINE_STATES {
        eprintln!("{engine} is far slower than the brute force on\n{case}");
    }
}

/// A field in either direction has the cheapest route's cost at its other end.
fn check_fields(case: &Case, solver: &mut Solver, expected: Option<Counts>) {
    let Case { map, query } = case;
    let Goal::Cells(goals) = &query.goal else { return };
    if map.has_rocks() || query.rules.minimized(map)[0] != Count::Cost {
        return;
    }
    for (flow, ends) in [(Flow::FromStart, goals), (Flow::ToGoal, &query.starts)] {
        let field = solver.field(query, flow).unwrap();
        let least = ends.iter().filter_map(|&at| field.get(at)).reduce(f64::min);
        let is_right = match (least, expected.map(|counts| counts.cost.to_f64())) {
            (Some(found), Some(cost)) => (found - cost).abs() <= cost * 1e-12,
            (found, cost) => found == cost,
        };
        assert!(is_right, "the field {flow:?} gives {least:?}, not {expected:?}, on\n{case}");
    }
}

/// The counts of an optimal route, or that there is none. Nothing if the case is invalid or too big.
fn optimum(case: &Case) -> Option<Option<Counts>> {
    let Case { map, query } = case;
    query.check(map).ok()?;
    let (mut best, mut states) = (None, 0);
    explore(map, query, query.rules.minimized(map), |state| {
        (best, states) = (state.is_complete().then(|| state.counts()), states + 1);
        if best.is_some() || states == MOST_STATES { Explored::Enough } else { Explored::NotYet }
    })
    .ok()?;
    (states < MOST_STATES).then_some(best)
}

fn case(bytes: &mut Unstructured) -> Result<Case> {
    let mut query = rules(bytes)?;
    let [has_rocks, has_costs, has_many_ends] = bytes.arbitrary::<[bool; 3]>()?;
    let (rows, cols) = (bytes.int_in_range(1..=12)?, bytes.int_in_range(1..=20)?);
    let mut position = || {
        let row = bytes.int_in_range(0..=rows - 1)?;
        Ok(Pos::new(row, bytes.int_in_range(0..=cols - 1)?))
    };
    let (start, mut ends) = (position()?, vec![position()?]);
    let kind_of_goal = bytes.int_in_range(0..=4)?;

    let mut map = Map::new(rows as usize, cols as usize).unwrap();
    query.starts = vec![start];
    for at in map.positions() {
        let byte: u8 = bytes.arbitrary()?;
        let cell = match byte & 7 {
            _ if at == start => Cell::Floor,
            4 | 5 => Cell::Wall,
            6 => Cell::Bedrock,
            7 if has_rocks => Cell::Rock,
            _ => Cell::Floor,
        };
        map.set(at, cell).unwrap();
        match byte >> 3 {
            index @ 0..8 if has_costs => map.set_entry_cost(at, weight(index)).unwrap(),
            28 if has_many_ends && cell == Cell::Floor => query.starts.push(at),
            29.. if has_many_ends => ends.push(at),
            _ => {}
        }
    }
    query.goal = match kind_of_goal {
        0 => Goal::Exit,
        1 | 2 if has_rocks => Goal::Targets(ends),
        _ => Goal::Cells(ends),
    };
    Ok(Case { map, query })
}

/// A query with rules but no ends. Each rule is most often the default, which most engines need.
fn rules(bytes: &mut Unstructured) -> Result<Query> {
    let mut query = Query::from_any(Vec::new(), Goal::Exit);
    let rules = &mut query.rules;
    rules.breaks = match bytes.int_in_range(0..=11)? {
        0..=4 => None,
        11 => Some(Budget::Any),
        more => Some(Budget::AtMost(more - 5)),
    };
    rules.break_cost = Some(bytes.int_in_range(0..=31)?).filter(|&index| index < 8).map(weight);
    rules.moves = *bytes.choose(&[Moves::Four, Moves::Four, Moves::Eight])?;
    rules.cut_corners = *bytes.choose(CutCorners::ALL)?;
    rules.rocks_cross_goals = bytes.arbitrary()?;
    for pick in bytes.arbitrary::<[u8; 4]>()? {
        let count = Count::ALL.get(usize::from(pick % 8));
        rules.minimize.extend(count.filter(|count| !rules.minimize.contains(count)));
    }
    Ok(query)
}

fn weight(index: u8) -> Weight {
    Weight::from_thousandths(THOUSANDTHS[usize::from(index)]).unwrap()
}
