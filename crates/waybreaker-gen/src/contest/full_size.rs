//! The largest inputs that a judge allows, in the shapes that take searches longest.

use waybreaker::{Cell, Map, MapError, Pos};
use waybreaker_io::judge::{Problem, Quest};

use super::{Case, Kind, Test};
use crate::dice::Dice;
use crate::maps::{self, map_of, wall_if};

/// A name, what is special about the map, and how to make it from a side and a seed.
type Shape = (&'static str, &'static str, fn(usize, u64) -> Result<Map, MapError>);

const SHAPES: &[Shape] = &[
    ("empty", "no walls, so every cell is reached", |side, _| Map::new(side, side)),
    ("sparse", "a fifth of the cells are walls", |side, seed| maps::noise(side, side, 0.2, seed)),
    ("dense", "barely connected", dense),
    ("maze", "long dead ends", |side, seed| maps::maze(side, side, seed)),
    ("rooms", "rooms with few doors", |side, seed| {
        maps::rooms(side, side, side.isqrt() as u32, 0.7, seed)
    }),
    ("serpentine", "the longest walk, too deep for recursion", |side, _| {
        maps::serpentine(side, side)
    }),
    ("sealed", "all is searched before the goal proves shut off", sealed),
    ("full", "all walls", |side, seed| maps::noise(side, side, 1.0, seed)),
];

/// How often a shape is made afresh, for a problem that is particular.
const TRIES: usize = 20;

pub(super) fn tests(problem: Problem, seed: u64) -> impl Iterator<Item = Test> {
    let test = move |name, about, case| Test::new(problem, Kind::FullSize, name, about, vec![case]);
    let side = side_of(problem);
    let mut dice = Dice::new(seed);
    let mut other_dice = Dice::new(dice.seed());
    let shapes = SHAPES.iter().filter_map(move |&(name, about, make)| {
        let attempt = |_| {
            let map = make(side, dice.seed()).expect("within the judge's bounds");
            furnished(problem, map, &mut dice)
        };
        let mut attempts = (0..TRIES).filter_map(attempt);
        let case = match problem.quest() {
            // Most places for a box have no route.
            Quest::PushToTarget => {
                attempts.max_by_key(|case| case.route(problem).map(|route| route.counts().pushes))
            }
            _ => attempts.next(),
        };
        case.map(|case| test(name, about, case))
    });
    let extras = std::iter::once_with(move || extras(problem, &mut other_dice)).flatten();
    shapes.chain(
        extras
            .filter_map(move |(name, about, case)| Some(test(name, about, case?.fitted(problem)?))),
    )
}

/// The side of the largest square.
fn side_of(problem: Problem) -> usize {
    problem.bounds().max_cells.isqrt() as usize
}

/// The shapes that only some problems have.
fn extras(problem: Problem, dice: &mut Dice) -> Vec<(&'static str, &'static str, Option<Case>)> {
    let (bounds, side) = (problem.bounds(), side_of(problem));
    let mut noise = |rows, cols, walls| {
        let map = maps::noise(rows, cols, walls, dice.seed()).ok()?;
        furnished(problem, map, dice)
    };
    let (thin, long) = (bounds.min_side as usize, bounds.max_side as usize);
    let walls = if problem.quest() == Quest::BreakFewest { 0.5 } else { 0.0 };
    let mut extras = vec![
        ("wide", "the most columns and the fewest rows", noise(thin, long, walls)),
        ("tall", "the most rows and the fewest columns", noise(long, thin, walls)),
    ];
    let mut with_budget = |walls, budget| Some(Case { budget, ..noise(side, side, walls)? });
    match problem.quest() {
        Quest::BreakSome if bounds.budget_within_cells => extras.extend([
            ("most-budget", "the largest budget", with_budget(0.5, bounds.max_budget)),
            (
                "just-short",
                "one break short of a straight dig",
                with_budget(1.0, 2 * side as u32 - 4),
            ),
            ("wide-budget", "many break counts reach each cell", with_budget(0.7, side as u32)),
        ]),
        Quest::PushAside => extras.extend([
            ("corridor", "one rock plugs a corridor while the other roams", corridor(side, true)),
            ("blind-corridor", "the same, with no route", corridor(side, false)),
        ]),
        _ => {}
    }
    extras
}

/// A case on the map, with ends that are far apart.
fn furnished(problem: Problem, map: Map, dice: &mut Dice) -> Option<Case> {
    let mut case = Case::across(map, 10);
    let (rows, cols) = (case.map.rows(), case.map.cols());
    if problem.quest() == Quest::Exit && rows.min(cols) > 2 {
        // The map moves into a frame, whose only gap is beside its far corner.
        let inner = |at: Pos| Pos::new(at.row.wrapping_sub(1), at.col.wrapping_sub(1));
        let cell = |at| if case.map.is_border(at) { Cell::Wall } else { case.map.cell(inner(at)) };
        case.map = map_of(rows as usize, cols as usize, cell).ok()?;
        case.start = Pos::new(1, 1);
        let way_out = [(rows - 3, cols - 2), (rows - 2, cols - 2), (rows - 1, cols - 2)];
        way_out.into_iter().for_each(|at| case.set(at.into(), Cell::Floor));
    }
    for _ in 0..problem.bounds().rocks {
        // Rocks lie in the start's quarter of the map, where they have the most room to move.
        let mut line = |lines: u32| dice.within(1..=(lines / 2).max(1)).min(lines - 1);
        case.set(Pos::new(line(rows), line(cols)), Cell::Rock);
    }
    case.fitted(problem)
}

/// Noise that a walk can only just cross, cleared at the corners so that neither is shut in.
fn dense(side: usize, seed: u64) -> Result<Map, MapError> {
    let noise = maps::noise(side, side, 0.38, seed)?;
    let (across, clearing) = (2 * (side as u32 - 1), (side as u32 / 4).min(16));
    map_of(side, side, |at| {
        let is_between = (clearing..=across - clearing).contains(&(at.row + at.col));
        if is_between { noise.cell(at) } else { Cell::Floor }
    })
}

/// Light noise, with the far corner behind more walls than the largest fixed budget.
fn sealed(side: usize, seed: u64) -> Result<Map, MapError> {
    let open = maps::noise(side, side, 0.1, seed)?;
    let (corner, thickness) = (maps::far_corner(&open), (side as u32 / 3).min(12));
    map_of(side, side, |at| {
        let distance = corner.row - at.row + corner.col - at.col;
        if (4..4 + thickness).contains(&distance) { Cell::Wall } else { open.cell(at) }
    })
}

/// A hall above a corridor. The treasure is in a niche near the corridor's far end or, with no
/// route, at the very end, where the rock comes to rest in its door.
fn corridor(side: usize, has_route: bool) -> Option<Case> {
    let last = side as u32 - 1;
    let (ceiling, lane) = (last - 2, last - 1);
    let walls = |at: Pos| wall_if(at.row == last || at.row == ceiling && at.col > 0);
    let mut case = Case::across(map_of(side, side, walls).ok()?, 0);
    case.goal = Pos::new(last, last - u32::from(has_route));
    case.set(case.goal, Cell::Floor);
    case.set(Pos::new(lane, 1), Cell::Rock);
    case.set(Pos::new(last / 2, last / 2), Cell::Rock);
    Some(case)
}
