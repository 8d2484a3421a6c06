//! What a careful programmer would write on plain arrays. These find only the length, not the route.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::f64::consts::SQRT_2;

use waybreaker::CutCorners;

use super::Padded;
use crate::courses::Course;
use crate::race::{Answers, Clock, Entrant};

pub const BREADTH_FIRST: Entrant = ("array breadth-first", |course, clock| {
    let mut flood = Flood::default();
    each_query(course, clock, |grid, start, goal| flood.run(grid, start, goal)[goal].into())
});
pub const A_STAR: Entrant = ("array A*", |course, clock| {
    let mut costs = Vec::new();
    each_query(course, clock, |grid, start, goal| {
        a_star(grid, start, goal, course.rules.cut_corners, &mut costs)
    })
});
pub const THRIFTY: Entrant = ("array breadth-first", |course, clock| {
    let mut spare = Vec::new();
    each_query(course, clock, |grid, start, goal| {
        thrifty(grid, start, goal, course.rules.budget().most(), &mut spare)
    })
});
pub const PUSHES: Entrant =
    ("breadth-first on pushes", |course, clock| each_query(course, clock, fewest_pushes));
pub const FIELD: Entrant = ("array breadth-first", field);

fn each_query(
    course: &Course,
    clock: &mut Clock,
    mut search: impl FnMut(&Padded, usize, usize) -> f64,
) -> Answers {
    let mut answers = Vec::new();
    for text in &course.texts {
        let grid = clock.load(|| Padded::parse(text));
        answers.extend(course.ends.iter().map(|&(start, goal)| {
            clock.search(|| search(&grid, grid.index(start), grid.index(goal)))
        }));
    }
    answers
}

fn field(course: &Course, clock: &mut Clock) -> Answers {
    let (grid, mut flood) = (clock.load(|| Padded::parse(&course.texts[0])), Flood::default());
    let border = 2 * (grid.width + grid.cells.len() / grid.width) - 4;
    let total = |&(start, _): &_| {
        // Cell 0 is in the border, so it is a goal that is never reached.
        let steps = clock.search(|| flood.run(&grid, grid.index(start), 0));
        steps.iter().copied().map(f64::from).sum::<f64>() + border as f64
    };
    course.ends.iter().map(total).collect()
}

#[derive(Default)]
struct Flood {
    steps: Vec<i32>,
    queue: Vec<u32>,
}

impl Flood {
    /// The steps to each cell seen before the goal was, and -1 elsewhere.
    fn run(&mut self, grid: &Padded, start: usize, goal: usize) -> &[i32] {
        let Self { steps, queue } = self;
        steps.clear();
        steps.resize(grid.cells.len(), -1);
        queue.clear();
        queue.push(start as u32);
        steps[start] = 0;
        let mut head = 0;
        while head < queue.len() && steps[goal] < 0 {
            let at = queue[head] as usize;
            head += 1;
            for to in grid.neighbours(at) {
                if steps[to] < 0 && grid.cells[to] == b'.' {
                    steps[to] = steps[at] + 1;
                    queue.push(to as u32);
                }
            }
        }
        steps
    }
}

fn a_star(
    grid: &Padded,
    start: usize,
    goal: usize,
    corners: CutCorners,
    costs: &mut Vec<f64>,
) -> f64 {
    let entry = |at: usize, cost: f64| {
        let (rows, cols) = grid.gaps(at, goal);
        let total = cost + rows.abs_diff(cols) as f64 + rows.min(cols) as f64 * SQRT_2;
        (Reverse((total * 1e7).round() as u64), cost.to_bits(), at)
    };
    costs.clear();
    costs.resize(grid.cells.len(), f64::INFINITY);
    costs[start] = 0.0;
    let mut open = BinaryHeap::from([entry(start, 0.0)]);
    while let Some((_, bits, at)) = open.pop() {
        let cost = f64::from_bits(bits);
        if at == goal {
            return cost;
        } else if cost > costs[at] {
            continue;
        }
        let passes = |[_, a, b]: &[usize; 3]| {
            corners == CutCorners::Both || (grid.is_floor(*a) && grid.is_floor(*b))
        };
        let diagonal =
            grid.diagonals(at).into_iter().filter(passes).map(|[to, ..]| (to, cost + SQRT_2));
        for (to, cost) in grid.neighbours(at).into_iter().map(|to| (to, cost + 1.0)).chain(diagonal)
        {
            if grid.is_floor(to) && cost < costs[to] - 1e-9 {
                costs[to] = cost;
                open.push(entry(to, cost));
            }
        }
    }
    -1.0
}

/// Breadth-first search that enters a cell again only with more breaks to spare.
fn thrifty(grid: &Padded, start: usize, goal: usize, budget: u32, spare: &mut Vec<i16>) -> f64 {
    spare.clear();
    spare.extend(grid.cells.iter().map(|&cell| if cell == b'X' { i16::MAX } else { -1 }));
    spare[start] = budget as i16;
    let (mut wave, mut next, mut steps) = (vec![(start as u32, budget as i16)], Vec::new(), 0.0);
    while spare[goal] < 0 {
        if wave.is_empty() {
            return -1.0;
        }
        for (at, left) in wave.drain(..) {
            // Neighbours differ in parity, so whatever beat this entry is in this same wave.
            if left < spare[at as usize] {
                continue;
            }
            for to in grid.neighbours(at as usize) {
                let left = left - i16::from(grid.cells[to] == b'#');
                if left > spare[to] {
                    spare[to] = left;
                    next.push((to as u32, left));
                }
            }
        }
        std::mem::swap(&mut wave, &mut next);
        steps += 1.0;
    }
    steps
}

/// Breadth-first search over pushes, with a flood for each state.
fn fewest_pushes(grid: &Padded, start: usize, goal: usize) -> f64 {
    let rocks: Vec<usize> = (0..grid.cells.len()).filter(|&at| grid.cells[at] == b'O').collect();
    let floor: Vec<bool> = (0..grid.cells.len()).map(|at| grid.is_floor(at)).collect();
    let (mut queue, mut seen) = (VecDeque::from([(start, rocks, 0.0)]), HashSet::new());
    let (mut unvisited, mut stack) = (floor.clone(), Vec::new());
    while let Some((walker, rocks, pushes)) = queue.pop_front() {
        unvisited.copy_from_slice(&floor);
        rocks.iter().chain([&walker]).for_each(|&at| unvisited[at] = false);
        stack.push(walker);
        while let Some(at) = stack.pop() {
            stack.extend(
                grid.neighbours(at).into_iter().filter(|&to| std::mem::take(&mut unvisited[to])),
            );
        }
        let is_free = |at: usize| floor[at] && !rocks.contains(&at);
        if is_free(goal) && !unvisited[goal] {
            return pushes;
        }
        for (index, &rock) in rocks.iter().enumerate() {
            for (ahead, behind) in grid.neighbours(rock).map(|ahead| (ahead, 2 * rock - ahead)) {
                if is_free(behind) && !unvisited[behind] && is_free(ahead) && ahead != goal {
                    let mut moved = rocks.clone();
                    moved[index] = ahead;
                    moved.sort_unstable();
                    if seen.insert((rock, moved.clone())) {
                        queue.push_back((rock, moved, pushes + 1.0));
                    }
                }
            }
        }
    }
    -1.0
}
