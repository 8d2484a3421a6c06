//! Random cases, bred to be hard.
//!
//! Most random maps have a dull answer: no route, or a straight one. So each is changed a cell at a
//! time, and a change is kept if the answer gets no smaller. Only the answer steers this, never the
//! route, so a seed's cases do not depend on how an engine breaks ties.

use waybreaker::{Cell, Pos, Solver};
use waybreaker_io::judge::{Problem, Quest};

use super::Case;
use crate::dice::Dice;
use crate::maps;

/// The most changes that are tried on one case.
const MOST_CHANGES: u32 = 120;

/// A case with sides of about `side` cells.
pub(super) fn case(problem: Problem, side: u32, dice: &mut Dice) -> Case {
    let mut case = loop {
        if let Some(case) = scattered(problem, side, dice).fitted(problem) {
            break case;
        }
    };
    let mut solver = Solver::new(case.map.clone());
    let mut hardness = |case: &Case| {
        let counts = case.route_with(problem, &mut solver)?.counts();
        Some(match problem.quest() {
            Quest::PushAside | Quest::PushToTarget => counts.pushes,
            Quest::BreakFewest => counts.breaks,
            _ => counts.steps,
        })
    };
    let mut best = hardness(&case);
    // Some cases end one change past their last route.
    let spoil = dice.chance(0.25);
    for _ in 0..dice.below(MOST_CHANGES) {
        let Some(changed) = changed(case.clone(), dice).fitted(problem) else { continue };
        match hardness(&changed) {
            reached if reached >= best => (case, best) = (changed, reached),
            None if spoil && dice.chance(0.1) => return changed,
            _ => {}
        }
    }
    case
}

/// Walls and marks at random, which may not suit the problem.
fn scattered(problem: Problem, side: u32, dice: &mut Dice) -> Case {
    let bounds = problem.bounds();
    let side = side.min(bounds.max_side - 1);
    let rows = dice.within(side / 2..=side);
    let cols = if bounds.square { rows } else { dice.within(side / 2..=side + 1) };
    let (rows, cols) = if dice.chance(0.5) { (rows, cols) } else { (cols, rows) };
    let (rows, cols, seed) = (rows as usize, cols as usize, dice.seed());
    let densities: &[f64] = match problem.quest() {
        Quest::BreakOne | Quest::BreakSome | Quest::BreakFewest => &[0.3, 0.4, 0.5, 0.7],
        Quest::PushToTarget => &[0.1, 0.2, 0.3],
        _ => &[0.2, 0.3, 0.4],
    };
    let map = match dice.below(5) {
        0 => maps::maze(rows, cols, seed),
        _ => maps::noise(rows, cols, *dice.pick(densities), seed),
    };
    let budget = if dice.chance(0.7) { dice.within(1..=3) } else { dice.within(1..=side) };
    let mut case = Case::across(map.expect("a small map"), budget);
    if !problem.quest().joins_corners() {
        (case.start, case.goal) = (dice.cell(&case.map), dice.cell(&case.map));
    }
    for _ in 0..bounds.rocks {
        case.set(near_an_end(&case, dice), Cell::Rock);
    }
    case
}

/// The case with one small change, which may not suit the problem.
fn changed(mut case: Case, dice: &mut Dice) -> Case {
    let at = if dice.chance(0.5) { near_an_end(&case, dice) } else { dice.cell(&case.map) };
    let rocks: Vec<Pos> = case.map.rocks().collect();
    match dice.below(8) {
        0 => case.start = at,
        1 => case.goal = at,
        2 | 3 if !rocks.is_empty() => {
            case.set(*dice.pick(&rocks), Cell::Floor);
            case.set(at, Cell::Rock);
        }
        _ => case.set(at, maps::wall_if(case.map.cell(at) != Cell::Wall)),
    }
    case
}

/// On a large map, this is where a change is likeliest to matter.
fn near_an_end(case: &Case, dice: &mut Dice) -> Pos {
    const REACH: u32 = 2;
    let end = *dice.pick(&[case.start, case.goal]);
    let mut near = |line: u32, lines: u32| {
        dice.within(line.saturating_sub(REACH)..=(line + REACH).min(lines - 1))
    };
    Pos::new(near(end.row, case.map.rows()), near(end.col, case.map.cols()))
}
