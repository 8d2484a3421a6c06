/**
 * What searches give: the command line's JSON, field for field. A test has the compiler hold real
 * answers to these types, so a field that Rust gains can't be missing here.
 */

import type { Count, Engine, Limit, TileKind } from "./generated/options.js";
import type { Position } from "./inputs.js";

/** A type with none of another's fields, so that they can be read before the status is checked. */
type Without<T> = { [Key in keyof T]?: undefined };

export interface Counts extends Record<Count, number> {
  /** On a map with a resolution. */
  metres?: { cost: number; length: number; path?: [x: number, y: number][] };
}

export interface Route extends Counts {
  /** Every cell from the start to the end. */
  path: Position[];
  /** One of `udlr` for each action, in capitals for a push; `[ul]` for a diagonal; `[3,14]` for a jump. */
  moves: string;
  /** The walls broken, in order. */
  broken: Position[];
}

interface Noted {
  /** What you should know of how the grid or the options were taken, such as a rounding. */
  notes?: string[];
}

interface Stopped {
  limit: Limit;
  /** No route has less than this of the first count that was minimised. */
  lower_bound: number;
}

interface Unproved<R> extends Stopped {
  /** A legal route that is not proved optimal. */
  best?: R;
}

interface Search extends Noted {
  minimized: Count[];
  engine: Engine;
  states: number;
}

/** How a search ended: with the optimum, a proof that there is no route, or at a limit. */
export type Outcome<R = Route> = Search &
  (
    | ({ status: "found" } & R & Without<Unproved<R>>)
    | ({ status: "no-route" } & Without<R & Unproved<R>>)
    | ({ status: "limit" } & Unproved<R> & Without<R>)
  );

/** Why there is no route. With `walls` comes a route that breaks fewest. */
export type Obstacle =
  | ({ cause: "walls" } & Route)
  | { cause: "locked-door"; cell: Position; key: string }
  | { cause: "too-wide"; widest: number }
  | { cause: TileKind; cell?: Position }
  | { cause: "bedrock" | "rocks" | "too-few-rocks" | "no-exit" | "unknown" };

export type Solution = Outcome & {
  obstacle?: Obstacle;
  /** With the option `nearest`, if there is no route: the way to the cell closest to the goal. */
  nearest?: Route & { cell: Position; proven: boolean };
  /** With the option `after`: the moves that follow those. */
  hint?: string;
  /** With the option `countRoutes`: how many routes are optimal, in decimal, or `null` at a limit. */
  routes?: string | null;
  routes_limit?: Limit;
};

export type Improvement = Outcome & { given: Counts };

export interface Tradeoff<R = Route> extends Noted, Partial<Stopped> {
  status: "found" | "no-route" | "limit";
  /** The cheapest route for each number of breaks that beats any fewer, by rising breaks. */
  front: R[];
  states: number;
}

export interface Pairs extends Noted {
  /** It is `found` only if every pair has a route. */
  status: "found" | "no-route" | "limit";
  cells: Position[];
  /** From each cell to each, with -1 for none. */
  costs: number[][];
  outcomes: Outcome[][];
}

type Longest = Route & { ends: [Position, Position] };

export type Diameter = Noted & { states: number } & (
    | ({ status: "found" } & Longest)
    | ({ status: "no-route" | "limit"; limit?: Limit; best?: Longest } & Without<Longest>)
  );

export interface Field extends Noted {
  status: "found";
  flow: "to-goal" | "from-start";
  unit: "cells" | "metres" | "steps" | "breaks";
  /** Each cell's cost at `row * width + col`, or -1 if it has none. */
  values: Float64Array;
  /** With the option of this name: a bit for each optimal first move. */
  directions?: Uint8Array;
  /** With the option of this name: the index in `sources` of the nearest, or -1. */
  owners?: Int32Array;
  sources?: Position[];
  width: number;
  farthest: { cell: Position; cost: number } | null;
  /** The regions of floor that have no value. */
  cut_off: { first: Position; cells: number }[];
}

interface Checked {
  legal: boolean;
  /** Whether it is legal, and meets the goal at its end. */
  complete: boolean;
  /** The first illegal move. The counts are of those before it. */
  fault?: { index: number; message: string };
}

export interface Review extends Checked, Counts, Noted {
  /** With the option `optimal`, unless the attempt is incomplete or a limit left it open. */
  optimal?: boolean;
  optimum?: Outcome<Counts>;
  /** With the option `mistakes`: the index of the first move of each sort. */
  mistakes?: { lost_par: number | null; unwinnable: number | null; limit?: Limit };
}

/** What the step from `path[step]` to `path[step + 1]` changes. */
export interface StepEvent {
  step: number;
  /** Each rock that it pushes, the foremost first. */
  pushed: [from: Position, to: Position][];
  /** Each cell that it changes, with all that the cell then holds. */
  tiles: [cell: Position, tile: string][];
}

export interface Trace extends Checked, Route {
  events: StepEvent[];
  /** The names of the keys that the walker holds at the end. */
  held: string[];
  items_left: number;
}

export interface Progress {
  states: number;
  lower_bound: number;
  /** The best route known. It is the same object until a better one is found. */
  best?: Route;
}

export interface Watched {
  /** Called about once a millisecond, and for each better route. `false` cancels the search. */
  onProgress?: (progress: Progress) => unknown;
}
