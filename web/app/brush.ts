import {
  BEDROCK,
  FLOOR,
  GOAL,
  GROUND,
  type Level,
  ROCK,
  START,
  TARGET,
  UNIT,
  WALL,
  withRules,
} from "./level";

export const TOOLS = [
  "floor",
  "wall",
  "bedrock",
  "rock",
  "cost",
  "start",
  "goal",
  "target",
  "pan",
] as const;
export type Tool = (typeof TOOLS)[number];

export interface Brush {
  readonly tool: Tool;
  /** What the cost tool paints, in thousandths. */
  readonly cost: number;
  /** Whether a start or a goal joins the others, instead of replacing them. */
  readonly several: boolean;
}

/** The level with some cells painted: the very same level if that changes nothing. */
export function painted(level: Level, stroke: number[], brush: Brush): Level {
  const moved = brush.several
    ? 0
    : brush.tool === "start"
      ? START
      : brush.tool === "goal"
        ? GOAL
        : 0;
  const touched = moved ? stroke.slice(-1) : stroke;
  // An array is copied only if it changes: on a large map, copies are most of the work.
  let { cells, costs } = level;
  const put = (cell: number, [code, cost]: [number, number]) => {
    if (code !== cells[cell]) {
      if (cells === level.cells) cells = cells.slice();
      cells[cell] = code;
    }
    if (cost !== costs[cell]) {
      if (costs === level.costs) costs = costs.slice();
      costs[cell] = cost;
    }
  };
  for (let cell = 0; moved && cell < cells.length; cell++) {
    const code = cells[cell] ?? FLOOR;
    if (code & moved && cell !== touched[0]) put(cell, [code & ~moved, costs[cell] ?? UNIT]);
  }
  for (const cell of touched) put(cell, daub(cells[cell] ?? FLOOR, costs[cell] ?? UNIT, brush));

  const next = { ...level, cells, costs };
  const setsGoal = brush.tool === "goal" || brush.tool === "target";
  if (setsGoal && level.rules.toExit) return withRules(next, { toExit: false });
  return next.cells === level.cells && next.costs === level.costs ? level : next;
}

/** What a cell and its cost become. Only the floor tool removes a start, which must be free floor. */
function daub(code: number, cost: number, brush: Brush): [number, number] {
  const marks = code & ~GROUND;
  const opened = (code & GROUND) === ROCK ? code : marks;
  switch (brush.tool) {
    case "floor":
      return [FLOOR, UNIT];
    case "wall":
      return code & START ? [code, cost] : [marks | WALL, UNIT];
    case "bedrock":
      return code & START ? [code, cost] : [BEDROCK, UNIT];
    case "rock":
      return [code & START ? code : marks | ROCK, cost];
    case "cost":
      return [opened, brush.cost];
    case "start":
      return [marks | START, cost];
    case "goal":
      return [((code & GROUND) === BEDROCK ? marks : code) | GOAL, cost];
    case "target":
      return [opened | TARGET, cost];
    case "pan":
      return [code, cost];
  }
}

/** The cells from one to another, each beside the last, so that a quick stroke leaves no gap. */
export function cellsBetween(from: number, to: number, cols: number): number[] {
  const down = Math.floor(to / cols) - Math.floor(from / cols);
  const right = (to % cols) - (from % cols);
  const steps = Math.abs(down) + Math.abs(right);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const rows = steps && Math.round((step * Math.abs(down)) / steps);
    return from + Math.sign(down) * rows * cols + Math.sign(right) * (step - rows);
  });
}
