export const WALK = 0;
export const BREAK = 1;
export const PUSH = 2;

export interface Counts {
  readonly cost: number;
  readonly steps: number;
  readonly breaks: number;
  readonly pushes: number;
}

export interface Route extends Counts {
  readonly moves: string;
  /** The width of the map, whose cells `path` gives by their place in reading order. */
  readonly cols: number;
  readonly path: Uint32Array;
  /** What each step does. */
  readonly effects: Uint8Array;
}

/** A route as the library reports it. */
export interface RouteReport extends Counts {
  readonly moves: string;
  readonly path: [number, number][];
  readonly broken: [number, number][];
}

/** A reported route in flat arrays, which cross from a worker quickly however long they are. */
export function packRoute(report: RouteReport, cols: number): Route {
  const { cost, steps, breaks, pushes, moves } = report;
  const index = ([row, col]: [number, number]) => row * cols + col;
  const path = Uint32Array.from(report.path, index);
  const standing = new Set(report.broken.map(index));
  const effects = Uint8Array.from(moves.match(/\[..\]|./g) ?? [], (move, step) => {
    if (standing.delete(path[step + 1] ?? 0)) return BREAK;
    return "UDLR".includes(move) ? PUSH : WALK;
  });
  return { cost, steps, breaks, pushes, moves, cols, path, effects };
}

/** What a route has done to its map. */
export interface Changes {
  readonly broken: Set<number>;
  /** Every cell that each moved rock has been on, by the cell that it is on now. */
  readonly hauls: Map<number, number[]>;
}

/** The cell that a step pushes its rock to. */
export function behind({ path }: Route, step: number): number {
  return 2 * (path[step + 1] ?? 0) - (path[step] ?? 0);
}

export function changesAfter(route: Route, steps: number): Changes {
  const changes: Changes = { broken: new Set(), hauls: new Map() };
  for (let step = 0; step < steps; step++) {
    if (route.effects[step] === WALK) continue;
    const entered = route.path[step + 1] ?? 0;
    if (route.effects[step] === BREAK) {
      changes.broken.add(entered);
    } else {
      const haul = changes.hauls.get(entered) ?? [entered];
      haul.push(behind(route, step));
      changes.hauls.delete(entered);
      changes.hauls.set(behind(route, step), haul);
    }
  }
  return changes;
}
