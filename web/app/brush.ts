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
  const cells = moved ? level.cells.map((code) => code & ~moved) : level.cells.slice();
  const costs = level.costs.slice();
  const touched = moved ? stroke.slice(-1) : stroke;
  for (const cell of touched) {
    [cells[cell], costs[cell]] = daub(cells[cell] ?? FLOOR, costs[cell] ?? UNIT, brush);
  }
  const next = {
    ...level,
    cells: cells.every((code, cell) => code === level.cells[cell]) ? level.cells : cells,
    costs: touched.every((cell) => costs[cell] === level.costs[cell]) ? level.costs : costs,
  };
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
