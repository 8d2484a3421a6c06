//! A map and its route, in text.

use std::collections::{BTreeSet, HashMap, HashSet};

use waybreaker::{Direction, Pos, Route};

use super::mark::Mark;
use super::{Page, Screen};
use crate::Scene;
use crate::blocks::Blocks;
use crate::changes::Changes;

/// The scene in text, with a key under it. It leaves the title to the caller.
///
/// ```
/// use waybreaker::Board;
/// use waybreaker_draw::{Scene, Screen, route_text};
///
/// let board: Board = "S#.#G/...##".parse()?;
/// let query = board.query()?.breaks(1);
/// let outcome = waybreaker::solve(&board.map, &query)?;
/// let text = route_text(&Scene::new(&board.map, &query).route(outcome.route()), Screen::default());
/// assert!(text.ends_with("S start  G goal  % broken wall  ─ route  ▒ wall\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn route_text(scene: &Scene, screen: Screen) -> String {
    let (map, blocks) = (scene.map, screen.blocks(scene.map));
    let is_wide = screen.fits(map, 2);
    let line = scene.route.map_or_else(Line::default, |route| Line::new(route, blocks));
    let marks = marks(scene, blocks);

    let (mut page, mut used) = (Page::new(screen), BTreeSet::new());
    for block in blocks.all() {
        let (mark, letter) = match (marks.get(&block), line.letter(block)) {
            (Some(&mark), _) => (mark, mark.letter()),
            (None, Some(letter)) => (Mark::Route, letter),
            (None, None) => Mark::ground(map, blocks, block),
        };
        used.insert(mark);
        page.put(mark.style(), [letter]);
        match is_wide {
            true if mark.is_solid() => page.put(mark.style(), [letter]),
            true if line.runs_right(block) => page.put(Mark::Route.style(), ['─']),
            true => page.put("", [' ']),
            false => {}
        }
        if block.col + 1 == blocks.cols {
            page.end_line();
        }
    }
    page.end_line();
    Mark::explain(&used, line.sample(), &mut page);
    page.finish(map, blocks)
}

/// The mark that shows on each block that has one.
fn marks(scene: &Scene, blocks: Blocks) -> HashMap<Pos, Mark> {
    let mut marks = HashMap::new();
    let mut put = |mark: Mark, cells: &mut dyn Iterator<Item = Pos>| {
        for at in cells {
            let shown = marks.entry(blocks.of(at)).or_insert(mark);
            *shown = mark.min(*shown);
        }
    };
    let changes = Changes::after(scene.route);
    let targets: HashSet<Pos> = scene.targets().collect();
    put(Mark::Start, &mut scene.starts());
    put(Mark::Goal, &mut scene.goals());
    put(Mark::End, &mut scene.open_end().into_iter());
    put(Mark::Broken, &mut changes.broken.iter().copied());
    put(Mark::MovedRock, &mut changes.moved_rocks());
    put(Mark::RockOrigin, &mut changes.origins());
    put(Mark::Target, &mut scene.targets());
    let rocks = changes.moved_rocks().chain(changes.resting_rocks(scene.map));
    put(Mark::RockOnTarget, &mut rocks.filter(|rock| targets.contains(rock)));
    // Scaled down, the rocks that stay put would bury the route. They count as blocked cells.
    if !blocks.is_scaled() {
        put(Mark::Rock, &mut changes.resting_rocks(scene.map));
    }
    marks
}

/// A route as characters.
enum Line {
    /// For each block, a bit for each straight [`Direction`] in which the line leaves it.
    Joined(HashMap<Pos, u8>),
    /// For each cell, the last step out of it. No line can join cells at their corners.
    Arrows(HashMap<Pos, Direction>),
}

impl Default for Line {
    fn default() -> Self {
        Self::Joined(HashMap::new())
    }
}

impl Line {
    const JOINTS: [char; 16] =
        ['·', '╵', '╷', '│', '╴', '╯', '╮', '┤', '╶', '╰', '╭', '├', '─', '┴', '┬', '┼'];
    const ARROWS: [char; 8] = ['↑', '↓', '←', '→', '↖', '↘', '↗', '↙'];

    fn new(route: &Route, blocks: Blocks) -> Self {
        let directions = route.directions().iter().copied();
        if !blocks.is_scaled() && directions.clone().any(Direction::is_diagonal) {
            return Self::Arrows(route.path().zip(directions).collect());
        }
        let mut joints = HashMap::new();
        let mut from = blocks.of(route.start());
        for block in route.path().map(|at| blocks.of(at)) {
            // A step across the corner of a block is drawn as two.
            for to in [Pos::new(from.row, block.col), block] {
                if let Some(direction) = Direction::between(from, to) {
                    *joints.entry(from).or_default() |= 1 << direction as u8;
                    *joints.entry(to).or_default() |= 1 << direction.opposite() as u8;
                }
                from = to;
            }
        }
        Self::Joined(joints)
    }

    fn letter(&self, block: Pos) -> Option<char> {
        match self {
            Self::Joined(joints) => joints.get(&block).map(|&bits| Self::JOINTS[bits as usize]),
            Self::Arrows(steps) => steps.get(&block).map(|&step| Self::ARROWS[step as usize]),
        }
    }

    fn runs_right(&self, block: Pos) -> bool {
        let Self::Joined(joints) = self else { return false };
        joints.get(&block).is_some_and(|bits| bits & 1 << Direction::Right as u8 != 0)
    }

    fn sample(&self) -> char {
        match self {
            Self::Joined(_) => Mark::Route.letter(),
            Self::Arrows(_) => Self::ARROWS[Direction::Right as usize],
        }
    }
}
