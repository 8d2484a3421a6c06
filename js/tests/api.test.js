import assert from "node:assert/strict";
import { test } from "node:test";
import {
  field,
  improve,
  LimitError,
  pairs,
  Solver,
  solve,
  trace,
  tradeoff,
  verify,
  WaybreakerError,
} from "waybreaker";
import { hardLevel, random } from "./cases.js";

const ROWS = [
  [2, 1, 0, 1, 3],
  [0, 0, 0, 1, 1],
];

test("every form of a grid gives the same answer", () => {
  const flat = ROWS.flat();
  const grids = [
    "S#.#G\n...##",
    "\ufeff\r\n  S#.#G\r\n  ...##\r\n",
    "21013\n00011",
    ["S#.#G", "...##"],
    [[..."S#.#G"], [..."...##"]],
    ROWS,
    ROWS.map((row) => Int16Array.from(row)),
    { cells: flat, width: 5 },
    { cells: flat, width: 5, palette: ["floor", "wall", "start", "goal"] },
    { cells: BigInt64Array.from(flat, BigInt), width: 5 },
    { cells: Uint8Array.of(9, ...flat).subarray(1), width: 5 },
    ...[Int32Array, Float32Array].map((type) => ({ cells: type.from(flat), width: 5 })),
  ];
  for (const grid of grids) assert.equal(solve(grid, { breaks: 1 }).moves, "drrurr");
  const walls = ROWS.map((row) => row.map((cell) => cell === 1));
  assert.equal(solve(walls, { start: [0, 0], goal: Int32Array.of(0, 4), breaks: 1 }).steps, 6);
});

test("options are taken as JavaScript spells them", () => {
  assert.equal(solve("S##G", { breaks: Infinity, breakCost: 0.5 }).cost, 4);
  assert.equal(solve("S##G", { breaks: 2n, break_cost: 1, moves: undefined }).cost, 5);
  assert.equal(solve("S~~G", { legend: { "~": "ice" }, minimize: ["actions"] }).moves, "r");
  assert.equal(
    solve([[7, 9, 7]], { legend: { 7: "floor", 9: 2.5 }, start: [0, 0], goal: [0, 2] }).cost,
    3.5,
  );
  assert.equal(
    solve("S.G\n...", {
      costs: [
        [1, Infinity, 1],
        [1, 2, 1],
      ],
    }).cost,
    5,
  );
  assert.equal(solve("S#G", { breaks: 1, wallCosts: { cells: [0, 4, 0], width: 3 } }).cost, 5);
  assert.equal(solve([[1, 5, 2]], { numbers: "costs", start: [0, 0], goal: [0, 2] }).cost, 7);
  assert.equal(solve("S.G\n\nS..G", { level: 2 }).steps, 3);
  assert.equal(
    solve("G..S.", {
      goal: [
        [0, 0],
        [0, 4],
      ],
      timeLimit: Infinity,
    }).steps,
    1,
  );
  assert.match(solve("S#G", { breaks: 1, breakCost: 0.12345 }).notes[0], /rounded/);
  assert.match(new Solver("S#G").field({ breaks: 1, breakCost: 0.12345 }).notes[0], /rounded/);
});

test("a level brings rules, which options override", () => {
  const level = { cells: [1, 2, 2, 0], width: 4, palette: ["goal", "start", "wall:2"] };
  const ruled = { ...level, rules: { breaks: 2, breakCost: 1 } };
  assert.equal(solve(ruled).cost, 7);
  assert.equal(solve(ruled, { break_cost: 0 }).cost, 5);
  assert.equal(new Solver(ruled).solve({ breaks: 1 }).status, "no-route");
});

test("no route comes with its reason, and the nearest cell", () => {
  const answer = solve("S.#G", { nearest: true });
  assert.equal(answer.status, "no-route");
  assert.deepEqual([answer.obstacle.cause, answer.obstacle.breaks], ["walls", 1]);
  assert.deepEqual(answer.nearest.cell, [0, 1]);
});

test("fields, trade-offs, reviews, hints and traces", () => {
  const { values, width, cut_off } = field("G.#.\n..X.");
  assert.deepEqual([values, width], [Float64Array.of(0, 1, -1, -1, 1, 2, -1, -1), 4]);
  assert.deepEqual(cut_off, [{ first: [0, 3], cells: 2 }]);
  assert.deepEqual(
    tradeoff("S#G\n.#.\n...").front.map(({ cost }) => cost),
    [6, 2],
  );
  assert.deepEqual(new Solver("S#G").tradeoffCounts().front, [
    { cost: 2, steps: 2, breaks: 1, pushes: 0, actions: 2, turns: 0 },
  ]);
  assert.equal(verify("S.G", "rlrr", { optimal: true }).optimal, false);
  assert.equal(
    verify("S.G", [
      [0, 0],
      [0, 1],
      [0, 2],
    ]).complete,
    true,
  );
  assert.equal(verify("S#G", "rr").fault.index, 0);
  assert.equal(improve("S.O.T", "rlrrr").moves, "rRR");
  assert.equal(solve(".S.G", { after: "l" }).hint, "rrr");
  assert.deepEqual(trace("SO.T", "R").events[0].pushed, [
    [
      [0, 1],
      [0, 2],
    ],
  ]);
});

test("a planner's rules and questions", () => {
  assert.equal(solve("S..\n...\n..G", { countRoutes: true }).routes, "6");
  assert.equal(solve("S...G", { reach: 2 }).steps, 2);
  assert.equal(solve("S3G", { stepCost: "mean" }).cost, 4);
  assert.equal(solve("S.XG.\n.....", { size: 2 }).obstacle.widest, 1);
  assert.equal(solve("SDG", { legend: "D=door:a", holding: ["a"] }).steps, 2);
  assert.equal(solve("S.G", { costs: [[1, NaN, 1]], nodata: NaN }).status, "no-route");
  const { directions, owners } = field("G..G", { directions: true, owners: true });
  assert.deepEqual([directions, owners], [Uint8Array.of(0, 4, 8, 0), Int32Array.of(0, 0, 1, 1)]);
  assert.deepEqual(pairs("S.G").costs.flat(), [0, 2, 2, 0]);
  assert.equal(new Solver("...#.").diameter().steps, 2);
});

test("a solver's options hold until a call overrides them", () => {
  const solver = new Solver("S#..\n....", { goal: [0, 2], breaks: 1, minimize: "steps" });
  assert.equal(solver.solve().steps, 2);
  assert.equal(solver.solve({ goal: [1, 0] }).steps, 1);
  assert.deepEqual(solver.solve({ minimize: "breaks,steps" }).minimized, ["breaks", "steps"]);
  assert.equal(solver.solve({ breaks: 0 }).steps, 4);
  assert.equal(solver.solve().steps, 2);
  solver.set([0, 1], "ice+3");
  assert.deepEqual([solver.get([0, 1]), solver.width, solver.height], ["ice+3", 4, 2]);
});

/** The fewest steps, by breadth-first search over cells and breaks. */
function plainSteps(rows, start, goal, breaks) {
  const [queue, seen] = [[[...start, breaks, 0]], new Set()];
  for (const [row, col, left, steps] of queue) {
    if (row === goal[0] && col === goal[1]) return steps;
    for (const [r, c] of [
      [row + 1, col],
      [row - 1, col],
      [row, col + 1],
      [row, col - 1],
    ]) {
      const state = [r, c, left - rows[r]?.[c]];
      if (!(state[2] >= 0) || seen.has(String(state))) continue;
      seen.add(String(state));
      queue.push([...state, steps + 1]);
    }
  }
}

test("edits and queries agree with a plain search, prepared or not", () => {
  const below = random(7);
  const seen = { found: 0, none: 0 };
  for (let round = 0; round < 60; round++) {
    const [height, width, breaks] = [1 + below(20), 1 + below(80), below(3)];
    const rows = Array.from({ length: height }, () =>
      Array.from({ length: width }, () => Number(below(3) === 0)),
    );
    const [solver, cell] = [new Solver(rows, { breaks }), () => [below(height), below(width)]];
    if (round % 2) solver.prepare(Infinity);
    for (let turn = 0; turn < 20; turn++) {
      const [start, goal, edited] = [cell(), cell(), cell()];
      for (const [[row, col], code] of [
        [edited, below(2)],
        [start, 0],
      ]) {
        rows[row][col] = code;
        solver.set([row, col], code ? "wall" : "floor");
      }
      const [path, steps] = [solver.path(start, goal), plainSteps(rows, start, goal, breaks)];
      assert.equal(solver.solve({ start, goal }).steps, steps);
      assert.equal(path ? path.length - 1 : undefined, steps);
      assert.ok(!path || solver.verify(path, { start, goal }).complete);
      seen[path ? "found" : "none"]++;
    }
    solver.free();
  }
  assert.ok(Math.min(seen.found, seen.none) > 100);
});

test("limits are named, and never read as no route", () => {
  const stopped = (options) => solve(hardLevel(), { minimize: "steps", ...options });
  assert.equal(stopped({ timeLimit: 0.02 }).limit, "time");
  assert.equal(stopped({ stateLimit: 100 }).limit, "states");
  assert.equal(stopped({ memoryLimit: "64K" }).limit, "memory");
  assert.equal(stopped({ onProgress: () => false }).limit, "cancelled");
  const open = Array(300).fill(Array(300).fill(0));
  const isLimit = (error) => error instanceof LimitError && error.limit === "states";
  assert.throws(() => field(open, { goal: [0, 0], stateLimit: 5 }), isLimit);
  assert.throws(
    () => new Solver("S.#..\n..#..\n.....", { stateLimit: 0 }).path([0, 0], [0, 4]),
    isLimit,
  );
});

test("progress shows ever better routes, each of which replays", () => {
  const routes = new Set();
  const onProgress = ({ best }) => !best || routes.add(best).size < 2;
  solve(hardLevel(4), { minimize: "steps", onProgress, stateLimit: 1e6 });
  const steps = [...routes].map((route) => route.steps);
  assert.ok(steps.length > 1);
  assert.deepEqual(
    steps,
    steps.toSorted((a, b) => b - a),
  );
  for (const { moves } of routes) assert.ok(verify(hardLevel(4), moves).complete);
});

test("what a progress callback throws comes out, and the solver lives on", () => {
  const solver = new Solver(hardLevel(), { minimize: "steps" });
  assert.throws(
    () => solver.solve({ onProgress: () => solver.set([0, 1], "wall") }),
    /in a search/,
  );
  assert.equal(solver.solve({ stateLimit: 10 }).limit, "states");
});

test("a progress callback may ask another solver, and may free its own", () => {
  const [solver, other] = [new Solver(hardLevel(), { minimize: "steps" }), new Solver("S.G")];
  const onProgress = () => {
    solver.free();
    return other.solve().steps !== 2;
  };
  assert.equal(solver.solve({ onProgress }).limit, "cancelled");
  assert.throws(() => solver.get([0, 0]), /freed/);
});

test("bad input throws an error that names the cause, and leaves the module usable", () => {
  const solver = new Solver("S.G");
  const freed = new Solver("S.G");
  freed.free();
  const errors = [
    [() => solve("S.\n.G."), /line 2/],
    [() => solve("S?G"), /line 1, column 2.*`\?`/],
    [() => solve(""), /expected a map/],
    [() => solve("S.G\n\nS.G"), /pack of 2 levels/],
    [() => solve("..G"), /no start/],
    [() => solve(), /grid: expected .* found undefined/],
    [() => solve(null), /found null/],
    [() => solve([]), /0×0|no cells|at least/],
    [() => solve([[0, 1], [0]]), /row 1: expected 2 cells, found 1/],
    [() => solve([[0, 1], null]), /row 1: expected an array/],
    [() => solve([[0, null]]), /cell 0,1: expected a number, found null/],
    [() => solve([[0, "1"]]), /cell 0,1: expected a number, found "1"/],
    [() => solve([[0, 0.5]]), /cell 0,1.*0\.5/],
    [() => solve([[0, NaN]]), /cell 0,1.*NaN/],
    [() => solve([["S", "\n", "G"]]), /cell 0,1: expected one character/],
    [() => solve({ cells: [0], width: 1, palette: Array(1) }), /palette: expected/],
    [() => solve([["S", "wall"]]), /cell 0,1: expected one character/],
    [() => solve(Array(9000).fill(new Uint8Array(9000))), /at most 67108864 cells/],
    [() => solve(Array(9000).fill(Array(9000).fill("."))), /at most 67108864 cells/],
    [() => solve(Array(9000).fill(".".repeat(9000))), /at most 67108864 cells/],
    [() => solve("S.G", { costs: Array(9000).fill(Array(9000)) }), /costs: .*at most/],
    [() => solve("S#G", new Map([["breaks", 1]])), /options: expected an object/],
    [() => solve("S#G", { breaks: Symbol() }), /breaks: expected plain data/],
    [() => solve("S#G", { legend: new Map([["#", "ice"]]) }), /legend: expected plain data/],
    [() => solve([["S", "\u009b\u202e"]]), /found "\\u\{9b\}\\u\{202e\}"/],
    [() => solve(new Uint8Array(4)), /needs its width/],
    [() => solve({ cells: new Uint8Array(5), width: 2 }), /5 cells are not whole rows of 2/],
    [() => solve({ cells: new Uint8Array(4) }), /width: expected/],
    [() => solve({ cells: [0, 2], width: 2, palette: ["start"] }), /cell 0,1.*no entry 2/],
    [() => solve({ cells: [0, -1], width: 2, palette: ["start"] }), /cell 0,1.*-1/],
    [() => solve({ cells: [0], width: 1, palette: ["lava"] }), /lava/],
    [() => solve("S.G", 3), /options: expected an object/],
    [() => solve("S.G", { brakes: 1 }), /brakes: no such option/],
    [() => solve("S.G", { breaks: -1 }), /breaks.*-1/],
    [() => solve("S.G", { breaks: NaN }), /breaks.*NaN/],
    [() => solve("S.G", { start: [0, 0.5] }), /start/],
    [() => solve("S.G", { start: { x: 0, y: 0 } }), /start/],
    [() => solve("S.G", { goal: [0, 3] }), /0,3/],
    [() => solve("S.G", { costs: [[1, 1]] }), /costs have 1 rows and 2 columns/],
    [() => solve("S.G", { costs: [[1, 0, 1]] }), /cell 0,1/],
    [() => solve("S.G", { wall_costs: [[1, 1, 1]] }), /wallCosts/],
    [() => solve("S.G", { format: "sokoban" }), /format of files/],
    [() => solve("S.G", { onProgress: 1 }), /expected a function/],
    [() => verify("S.G", "rq"), /route/],
    [() => verify("S.G"), /route: expected/],
    [() => solver.solve({ legend: "a=wall" }), /no such option/],
    [() => solver.set([0, 9], "wall"), /0,9/],
    [() => solver.set([0, -1], "wall"), /whole numbers from 0, found \[0, -1\]/],
    [() => solver.set([0, 1], "lava"), /lava/],
    [() => solver.set([0, 1], 0), /entry cost/],
    [() => solver.set([0, 1]), /tile: expected/],
    [() => solver.path([0, 0], [0, 2 ** 32 + 2]), /goal: expected/],
    [() => solver.path([0, 0], [1, 0]), /1,0/],
    [() => solver.prepare(-1), /queries/],
    [() => freed.solve(), /freed/],
  ];
  // Enough rounds to use up the stack, if an error leaked any of it.
  for (let round = 0; round < 200; round++) {
    for (const [call, cause] of errors) {
      assert.throws(call, (error) => {
        assert.ok(error instanceof WaybreakerError, `${call}: ${error}`);
        assert.match(error.message, cause);
        return true;
      });
    }
  }
  assert.throws(() => solve("S.G", { break_cost: -1 }), { option: "breakCost" });
  assert.equal(solver.solve().steps, 2);
});

test("many small searches keep to a time limit, and can be stopped", () => {
  const grid = { cells: new Uint8Array(1600), width: 40 };
  const start = Array.from({ length: 100 }, (_, i) => [(i % 10) * 3, Math.floor(i / 10) * 3]);
  for (const limit of [{ timeLimit: 0 }, { onProgress: () => false }]) {
    assert.equal(pairs(grid, { start, turnCost: 1, ...limit }).status, "limit");
  }
});
