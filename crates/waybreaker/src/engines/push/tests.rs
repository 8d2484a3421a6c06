//! Each method alone, since on a map that the brute force can solve the first always wins.

use fastrand::Rng;
use waybreaker_testkit::{Case, optimum, seeds};

use super::*;
use crate::{Board, Limits, Query, replay};

#[derive(Clone, Copy, Debug)]
enum ForPushes {
    Bfs,
    Prover,
    /// In turns that begin with so much work, and grow.
    Layers {
        quota: u64,
        turn: u64,
    },
}

#[derive(Clone, Copy, Debug)]
enum ForSteps {
    Abstraction,
    Lemmas,
}

const FOR_PUSHES: [ForPushes; 4] = [
    ForPushes::Bfs,
    ForPushes::Prover,
    ForPushes::Layers { quota: u64::MAX, turn: u64::MAX },
    ForPushes::Layers { quota: 1000, turn: 50 },
];

const ORDERS: [&[Count]; 4] = [
    &[Count::Pushes],
    &[Count::Pushes, Count::Steps],
    &[Count::Steps],
    &[Count::Steps, Count::Pushes],
];

/// A case as text. The testkit is built on its own copy of this crate, so it shares no types.
#[derive(Debug)]
struct Drawn {
    drawing: String,
    rocks_cross_goals: bool,
    row: u32,
    order: &'static [Count],
}

impl Drawn {
    /// Rubble between opposite corners, at times with more starts and goals, or with exits.
    fn rubble(rng: &mut Rng, rows: usize, cols: usize) -> Self {
        let row = [1, 1, 1, 2, 2, 3][rng.usize(..6)];
        let (walls, rocks) = (0.05 + 0.2 * rng.f64(), 0.1 + 0.1 * f64::from(row) + 0.2 * rng.f64());
        let mut cells: Vec<_> = (0..rows * cols)
            .map(|_| match rng.f64() {
                roll if roll < walls => '#',
                roll if roll < walls + rocks => 'O',
                _ => '.',
            })
            .collect();
        let last = cells.len() - 1;
        match rng.u8(..6) {
            0 => cells[rows / 2 * cols + cols / 2] = 'S',
            1 => (cells[0], cells[cols - 1], cells[last - 2], cells[last]) = ('S', 'S', 'G', 'G'),
            _ => (cells[0], cells[last - rng.usize(..2) * (cols + 1)]) = ('S', 'G'),
        }
        cells[1] = 'O';
        let drawing = cells.chunks(cols).flat_map(|row| row.iter().chain(&['\n'])).collect();
        Self {
            drawing,
            rocks_cross_goals: rng.bool(),
            row,
            order: ORDERS[rng.usize(..ORDERS.len())],
        }
    }

    fn minimized(&self, steps: u32, pushes: u32) -> Vec<u32> {
        self.order.iter().map(|&count| if count == Count::Steps { steps } else { pushes }).collect()
    }

    /// The brute force's answer, unless the case is too big for it.
    fn brute_force(&self) -> Option<Option<Vec<u32>>> {
        let order = self.order.iter().map(|count| count.to_string().parse().unwrap());
        let case = Case::drawn(&self.drawing, |query| {
            query.minimize(order).rocks_cross_goals(self.rocks_cross_goals).push_row(self.row)
        });
        let best = optimum(&case.map, &case.query).ok()?;
        Some(best.map(|counts| self.minimized(counts.steps, counts.pushes)))
    }

    /// The answers of those methods that finish within so many states, with each route replayed.
    fn answers(&self, engine: &mut Portfolio, states: u64) -> Vec<(String, Option<Vec<u32>>)> {
        let board: Board = self.drawing.parse().unwrap();
        let query =
            Query::from_any(board.starts.clone(), board.goal().unwrap_or(crate::Goal::Exit))
                .minimize(self.order.iter().copied())
                .rocks_cross_goals(self.rocks_cross_goals)
                .push_row(self.row)
                .limits(Limits::default().states(states));
        let task = Task::new(&board.map, &query);
        engine.forget_map();
        let mut answers = Vec::new();
        for for_pushes in FOR_PUSHES {
            for for_steps in [ForSteps::Abstraction, ForSteps::Lemmas] {
                let Ok(trail) = force(engine, &task, &query.limits, for_pushes, for_steps) else {
                    continue;
                };
                let counts = trail.map(|trail| {
                    let steps = trail.directions.iter().copied();
                    let end = replay(&board.map, &query, trail.start, steps).unwrap();
                    assert!(end.is_complete() && end.route().trail == trail, "{}", self.drawing);
                    self.minimized(end.counts().steps, end.counts().pushes)
                });
                answers.push((format!("{for_pushes:?} and {for_steps:?}"), counts));
            }
        }
        if let Ok(trail) = greedy_route(engine, &task, &query.limits) {
            let end = replay(&board.map, &query, trail.start, trail.directions.iter().copied());
            assert!(
                end.is_ok_and(|end| end.is_complete() && end.route().trail == trail),
                "{self:?}"
            );
        } else {
            let is_easy = |answer: &Option<Vec<u32>>| self.drawing.len() < 40 && answer.is_some();
            assert!(
                !answers.iter().any(|(_, answer)| is_easy(answer)),
                "no greedy route: {self:?}"
            );
        }
        answers
    }
}

fn force(
    engine: &mut Portfolio,
    task: &Task,
    limits: &Limits,
    for_pushes: ForPushes,
    for_steps: ForSteps,
) -> Result<Option<Trail>, Stop> {
    let Portfolio { grid, abstraction, bfs, prover, layers, steps, walks, plan, .. } = engine;
    let (meter, mut trail) = (&mut Meter::new(limits), Trail::default());
    grid.begin(task, meter)?;
    abstraction.begin(grid, meter)?;
    bfs.begin(grid, meter)?;
    layers.begin(grid, meter)?;
    walks.begin(grid, meter)?;
    prover.begin(grid, meter)?;
    prover.aim_at_goals(grid);
    let verdict = match for_pushes {
        ForPushes::Bfs => bfs.run(grid, abstraction, usize::MAX, plan, meter)?,
        ForPushes::Prover => prover.run(grid, plan, meter)?,
        ForPushes::Layers { quota, turn } => {
            in_turns(turn, meter, |meter| layers.run(grid, prover, quota, plan, meter))?
        }
    };
    if verdict == Verdict::NoRoute {
        return Ok(None);
    }
    walks.write_route(grid, plan, &mut trail, meter)?;
    steps.begin(grid, &trail, meter)?;
    match (for_steps, task.order()) {
        (_, [Count::Pushes]) => {}
        (ForSteps::Abstraction, _) => {
            steps.by_abstraction(grid, abstraction, usize::MAX, &mut trail, meter)?
        }
        (_, [Count::Pushes, ..]) => {
            in_turns(50, meter, |meter| steps.by_best_pushes(grid, prover, &mut trail, meter))?
        }
        _ => in_turns(50, meter, |meter| steps.by_lemmas(grid, &mut trail, meter))?,
    }
    Ok(Some(trail))
}

fn greedy_route(engine: &mut Portfolio, task: &Task, limits: &Limits) -> Result<Trail, Stop> {
    let Portfolio { grid, greedy, walks, plan, .. } = engine;
    let (meter, mut trail) = (&mut Meter::new(limits), Trail::default());
    grid.begin(task, meter)?;
    walks.begin(grid, meter)?;
    greedy.begin(meter).unwrap();
    in_turns(50, meter, |meter| greedy.run(grid, plan, meter))?;
    walks.write_route(grid, plan, &mut trail, meter).map(|()| trail)
}

/// Cuts a method short again and again, as the other methods' turns would.
fn in_turns<T>(
    mut work: u64,
    meter: &mut Meter,
    mut method: impl FnMut(&mut Meter) -> Result<T, Stop>,
) -> Result<T, Stop> {
    loop {
        if let Some(answer) = meter.turn(work, &mut method)? {
            return Ok(answer);
        }
        // It counts as a state, so that the limit ends a method that has given up for good.
        meter.spend_on_state(0)?;
        work = work.saturating_add(work / 2);
    }
}

#[test]
fn the_deepest_proof_fits_a_small_stack() {
    let corridor = format!("SO{}G.", ".".repeat(DEEPEST as usize - 2));
    let pushes = move || {
        let board: Board = corridor.parse().unwrap();
        let query = board.query().unwrap().rocks_cross_goals(true);
        let (engine, task) = (&mut Box::default(), Task::new(&board.map, &query));
        let trail = force(engine, &task, &query.limits, ForPushes::Prover, ForSteps::Abstraction);
        trail.unwrap().map(|trail| trail.pushes.len())
    };
    let thread = std::thread::Builder::new().stack_size(768 << 10).spawn(pushes).unwrap();
    assert_eq!(thread.join().unwrap(), Some(DEEPEST as usize));
}

#[test]
fn the_greedy_search_spends_no_visits_on_states_that_it_has_seen() {
    let drawing = "SOO...\n..O#.#\n.OO.O.\n.OOOG.\n.OOO..\n";
    let board: Board = drawing.parse().unwrap();
    for crosses in [false, true] {
        let query = board.query().unwrap().push_row(3).rocks_cross_goals(crosses);
        let (task, limits) = (Task::new(&board.map, &query), Limits::default().states(20_000));
        let trail = greedy_route(&mut Portfolio::default(), &task, &limits).unwrap();
        let end = replay(&board.map, &query, trail.start, trail.directions).unwrap();
        assert!(end.is_complete());
    }
}

#[test]
fn each_method_equals_the_brute_force() {
    let (mut engine, mut with_route, mut without) = (Portfolio::default(), 0, 0);
    for mut rng in seeds(800) {
        let (rows, cols) = (rng.usize(3..=5), rng.usize(4..=6));
        let case = Drawn::rubble(&mut rng, rows, cols);
        let Some(expected) = case.brute_force() else { continue };
        for (method, answer) in case.answers(&mut engine, 20_000) {
            assert_eq!(answer, expected, "{method} on\n{}{case:?}", case.drawing);
            *(if answer.is_some() { &mut with_route } else { &mut without }) += 1;
        }
    }
    assert!(with_route > 1500 && without > 1000, "{with_route} and {without}");
}

#[test]
fn the_methods_agree_on_larger_fields() {
    let (mut engine, mut compared) = (Portfolio::default(), 0);
    for mut rng in seeds(450) {
        let (rows, cols) = (rng.usize(6..=16), rng.usize(6..=16));
        let case = Drawn::rubble(&mut rng, rows, cols);
        for pair in case.answers(&mut engine, 3000).windows(2) {
            assert_eq!(pair[0].1, pair[1].1, "{pair:?} on\n{}{case:?}", case.drawing);
            compared += 1;
        }
    }
    assert!(compared > 1800, "{compared}");
}
