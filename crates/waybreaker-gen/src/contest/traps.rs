//! Small maps drawn to catch one mistake each.

use std::mem::swap;

use waybreaker::Board;
use waybreaker_io::judge::{Problem, Quest};

use super::{Case, Kind, Test};

/// A name, what is special about the map, the map, and the budget if the problem takes one.
///
/// A map without marks runs from corner to corner. A problem skips those that break its bounds.
type Trap = (&'static str, &'static str, &'static str, u32);

const CORNERS: &[Trap] = &[
    ("one-cell", "the start is the goal", ".", 1),
    ("one-row", "the map is a single line", "....", 1),
    ("open", "there are no walls, and no break is needed", "../..", 1),
    ("oblong", "rows and columns differ", "..#./#.../##..", 1),
    ("room", "the first route that a depth-first search finds is long", "..../..../..../....", 1),
    ("gap", "a diagonal gap between two walls", ".#/#.", 1),
    ("solid", "all walls but the corners", ".##/###/##.", 2),
    ("no-wrap", "the left edge does not join the right one", ".##./.##./.##./.##.", 1),
    ("winding", "the only walk turns back", ".#.../.#.#./.#.#./.#.#./...#.", 1),
    ("way-back", "the best route must move away from the goal", ".##..../.##.##./....##.", 1),
];

const BREAKS: &[Trap] = &[
    ("one-wall", "the only break must be used", ".#.", 1),
    ("two-walls", "the budget is one short", ".##.", 1),
    ("save-break", "a cell is reached first with the break spent", ".#..../...###/#####.", 1),
    ("spend-break", "a break gives a shorter route than the walk", ".#.../.#.#./...#.", 1),
    (
        "late-break",
        "of two shortcuts, the later saves more",
        ".#...#.../...#.#.#./####.#.#./####...#.",
        1,
    ),
];

const BUDGETS: &[Trap] = &[
    ("whole-budget", "every break is needed", ".##/###/##.", 3),
    ("spare-budget", "the best route leaves breaks over", ".#./..#/#..", 5),
    ("save-one", "a cell is reached first with one break too many", ".#..#../...####/######.", 2),
    ("ten-walls", "a budget of 10, all needed", ".##########.", 10),
    ("eleven-walls", "a budget of 10, one short", ".###########.", 10),
];

const FEWEST_BREAKS: &[Trap] = &[
    ("detour", "a cell is reached first with more breaks", ".#..#/...##/###.#/#####/####.", 0),
    (
        "thick-or-many",
        "one thick wall costs more than a thin one",
        ".##../.##.#/..#../####./####.",
        0,
    ),
];

const DIAGONALS: &[Trap] = &[
    ("only-wall", "the one cell is a wall", "#", 0),
    ("blocked-start", "the start is a wall", "#./..", 0),
    ("blocked-goal", "the goal is a wall", "../.#", 0),
    ("back-slash", "a step goes down and to the left", "...#/###./#..#/.##.", 0),
    (
        "up-left",
        "a step goes straight away from the goal",
        "......./######./#.####./.#.###./.##..../.######/.......",
        0,
    ),
    ("zigzag", "the only walk turns by diagonals", ".##.#/.#.#./.#.#./.#.#./#.##.", 0),
];

const MARKED: &[Trap] = &[
    ("neighbours", "the goal is one step away", "SG", 0),
    ("walled", "the left edge does not join the right one", "S#G", 0),
    ("gap", "a diagonal gap between two walls", "S#/#G", 0),
    ("round", "the moves read differently backwards", "S#G./.##./....", 0),
    ("room", "the first route that a depth-first search finds is long", "..../.S../..../..G.", 0),
    ("spiral", "the route takes all four directions", "...../.###./.#G../.####/....S", 0),
];

const EXITS: &[Trap] = &[
    ("one-cell", "the entrance is the only cell", "S", 0),
    ("next-door", "the exit is beside the entrance", "S.", 0),
    ("entrance", "the entrance is on the border, but is no exit", "###/S../###", 0),
    ("dead-end", "the only way out is back through the entrance", "###/S.#/###", 0),
    ("along-edge", "the exit is on the entrance's own edge", "#S.#/####/####", 0),
    ("sealed", "a diagonal gap between two walls", ".##/#S#/###", 0),
    ("no-wrap", "the left edge does not join the right one", "###/S#./###", 0),
    ("oblong", "the entrance's row and column differ", "#####/#.S../#.###/#####", 0),
    ("two-exits", "the nearer of two exits counts", "######/..S.../######", 0),
    (
        "room",
        "the first route that a depth-first search finds is long",
        "#####/#...#/#.S.#/#..../#####",
        0,
    ),
];

const PUSH_ASIDE: &[Trap] = &[
    ("no-push", "no push is needed", "SG/OO", 0),
    ("walk-round", "walking round is longer than pushing, but free", "SO.G./...O.", 0),
    ("off-the-map", "a rock can't leave the map", "SO#/#GO", 0),
    ("into-wall", "a rock can't enter a barrier", "SO#./#G#O", 0),
    ("onto-treasure", "a rock can't be pushed onto the treasure", "SOG./###O", 0),
    ("two-at-once", "two rocks in a line can't be pushed", "SOO../##G##", 0),
    ("long-push", "each cell that a rock moves is a push", "SO..../###G#O", 0),
    ("both-rocks", "both rocks must move", "SO.##/#.O../###G#", 0),
    ("fewest-pushes", "the route with the fewest steps has more pushes", "..O.G/SO...", 0),
    ("wrong-way", "a push the wrong way blocks the other rock", "..#G#/.O.O./..#.#/S.###", 0),
    ("vacated", "a rock is pushed onto the cell that the other left", "#.###/SO.G#/.O#../..###", 0),
    (
        "come-back",
        "the walker crosses a cell twice, with a rock moved",
        "#..##/SO.#G/##O../##.##",
        0,
    ),
];

const PUSH_TO_TARGET: &[Trap] = &[
    ("one-push", "the target is behind the box", "SOG", 0),
    ("no-pull", "the box can't be pulled", "OSG", 0),
    ("cornered", "the box is stuck in a corner", "O../.SG", 0),
    ("cut-off", "the player can't get behind the box", ".OG/#S#", 0),
    ("through-box", "the box itself bars the way round", "GSO.", 0),
    ("over-start", "the box crosses the player's start", "GSO./#...", 0),
    ("over-target", "the player walks over the target", "SGO./#...", 0),
    (
        "other-side",
        "the box comes back to a cell, with the player on its other side",
        "##.../GSO..",
        0,
    ),
    ("fewest-pushes", "the route with the fewest steps has more pushes", "...G/..OS/...#", 0),
];

/// Each trap that suits the problem, in up to so many of its eight orientations.
pub(super) fn tests(problem: Problem, orientations: usize) -> impl Iterator<Item = Test> {
    let each = traps(problem).flat_map(move |&(name, about, drawing, budget)| {
        let cases = oriented(problem, drawn(drawing, budget)).into_iter().take(orientations);
        cases.map(move |case| Test::new(problem, Kind::Trap, name, about, vec![case]))
    });
    each.chain(problem.has_many_cases().then(|| all_twice(problem)))
}

fn all_twice(problem: Problem) -> Test {
    let once = || traps(problem).filter_map(|trap| drawn(trap.2, trap.3).fitted(problem));
    let about = "each case comes twice, and nothing may be left over from the one before";
    Test::new(problem, Kind::Trap, "many-cases", about, once().chain(once()).collect())
}

fn traps(problem: Problem) -> impl Iterator<Item = &'static Trap> {
    let tables: &[&[Trap]] = match problem.quest() {
        Quest::BreakOne => &[CORNERS, BREAKS],
        Quest::BreakSome => &[CORNERS, BREAKS, BUDGETS],
        Quest::BreakFewest => &[CORNERS, FEWEST_BREAKS],
        Quest::WalkDiagonally => &[CORNERS, DIAGONALS],
        Quest::WalkMarked => &[MARKED],
        Quest::Exit => &[EXITS],
        Quest::PushAside => &[PUSH_ASIDE],
        Quest::PushToTarget => &[PUSH_TO_TARGET],
        _ => &[CORNERS],
    };
    tables.iter().copied().flatten()
}

fn drawn(drawing: &str, budget: u32) -> Case {
    let board: Board = drawing.parse().expect("a trap is well drawn");
    let (start, goal) = (board.starts.first().copied(), board.goals.first().copied());
    let case = Case::across(board.map, budget);
    Case { start: start.unwrap_or(case.start), goal: goal.unwrap_or(case.goal), ..case }
}

/// The different ways to turn and mirror a case that the problem allows. The first two have
/// rows and columns swapped, and differ in the neighbour that any fixed order tries first.
fn oriented(problem: Problem, case: Case) -> Vec<Case> {
    let half_turn = case.flipped().transposed().flipped().transposed();
    let mut all = vec![case.clone(), half_turn.transposed(), case.transposed(), half_turn];
    if problem.quest().joins_corners() {
        // A half turn puts the start where the goal was.
        all.iter_mut().skip(1).step_by(2).for_each(|case| swap(&mut case.start, &mut case.goal));
        all.swap(1, 2);
    } else {
        all.extend(all.clone().iter().map(Case::flipped));
    }
    let mut cases = Vec::new();
    for case in all.into_iter().filter_map(|case| case.fitted(problem)) {
        if !cases.contains(&case) {
            cases.push(case);
        }
    }
    cases
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_trap_suits_some_problem() {
        for &(name, _, drawing, budget) in Problem::ALL.iter().flat_map(|&problem| traps(problem)) {
            let suits = |&problem: &Problem| {
                traps(problem).any(|trap| trap.2 == drawing)
                    && drawn(drawing, budget).fitted(problem).is_some()
            };
            assert!(Problem::ALL.iter().any(suits), "{name}");
        }
    }
}
