import { type Changes, changesAfter, isJump, type Route } from "../route";
import type { Camera, Point } from "./camera";
import { imageOf, pixel } from "./ground";
import { type Pen, stroke } from "./icons";
import type { Theme } from "./theme";

/** Seen from afar, a longer route is drawn as pixels: stroking it would take many frames. */
const MOST_STROKED_STEPS = 20_000;
const MOST_BOLD_PUSHES = 40;

/** A route as far as it has been played. `progress` counts steps, and may be part-way through one. */
export class Trail {
  readonly changes: Changes;
  readonly #step: number;
  /** Where the step under way takes each rock. */
  readonly #pushed: Map<number, number>;
  #image: HTMLCanvasElement | undefined;

  constructor(
    readonly route: Route,
    readonly progress: number,
    readonly theme: Theme,
    /** Whether it only shows what more breaks would allow. */
    readonly isGhost: boolean,
  ) {
    this.#step = Math.floor(progress);
    this.changes = changesAfter(route, this.#step);
    this.#pushed = new Map(route.events.find(({ step }) => step === this.#step)?.pushed);
  }

  walker(camera: Camera): Point {
    const { path } = this.route;
    const from = path[this.#step] ?? 0;
    return this.#between(camera, from, path[this.#step + 1] ?? from);
  }

  /** Where to draw the rock that is on a cell: it may be sliding off it. */
  rock(camera: Camera, cell: number): Point {
    return this.#between(camera, cell, this.#pushed.get(cell) ?? cell);
  }

  /** The tracks that rocks have left. */
  drawHauls(pen: Pen, camera: Camera): void {
    pen.beginPath();
    for (const haul of this.changes.hauls) trace(pen, camera, haul, false);
    pen.globalAlpha = 0.35;
    stroke(pen, this.theme.rock, 0.56 * camera.scale);
    pen.globalAlpha = 1;
  }

  drawLine(pen: Pen, camera: Camera): void {
    const walked = this.route.path.subarray(0, this.#step + 1);
    if (this.route.steps > MOST_STROKED_STEPS && camera.scale < 5) {
      this.#drawPixels(pen, camera, walked);
      return;
    }
    // A route that packs many rocks crosses itself all over, and a full width would bury the map.
    const isTangled = this.route.pushes > MOST_BOLD_PUSHES;
    const width = isTangled ? Math.max(1.5, 0.06 * camera.scale) : Math.max(3, 0.24 * camera.scale);
    if (this.#step < this.route.steps) {
      pen.beginPath();
      trace(pen, camera, this.route.path.subarray(this.#step));
      pen.globalAlpha = 0.25;
      stroke(pen, this.theme.route, width / 2);
      pen.globalAlpha = 1;
    }
    pen.beginPath();
    trace(pen, camera, walked);
    const [here = 0, next = here] = this.route.path.subarray(this.#step);
    // The pen has stopped at that cell only if it is in sight.
    if (camera.sees(camera.centre(here)) && !isJump(here, next, camera.cols)) {
      pen.lineTo(...this.walker(camera));
    }
    if (this.isGhost) {
      pen.setLineDash([0.1, 1.2 * width]);
      stroke(pen, this.theme.break, 0.7 * width);
      pen.setLineDash([]);
    } else {
      stroke(pen, this.theme.floor, width + Math.max(2, 0.4 * width));
      stroke(pen, this.theme.route, width);
    }
    this.#drawJumps(pen, camera, walked, 0.6 * width);
  }

  /** A dotted arc from portal to portal. */
  #drawJumps(pen: Pen, camera: Camera, walked: Uint32Array, width: number): void {
    pen.beginPath();
    for (let step = 1; step < walked.length; step++) {
      const [from, to] = [walked[step - 1] ?? 0, walked[step] ?? 0];
      if (!isJump(from, to, camera.cols)) continue;
      const [[x, y], [toX, toY]] = [camera.centre(from), camera.centre(to)];
      pen.moveTo(x, y);
      pen.quadraticCurveTo((x + toX) / 2 + (toY - y) / 4, (y + toY) / 2 - (toX - x) / 4, toX, toY);
    }
    pen.setLineDash([0.1, 1.8 * width]);
    stroke(pen, this.isGhost ? this.theme.break : this.theme.route, width);
    pen.setLineDash([]);
  }

  #drawPixels(pen: Pen, { x, y, rows, cols, scale }: Camera, walked: Uint32Array): void {
    const colour = pixel(this.isGhost ? this.theme.break : this.theme.route);
    this.#image ??= imageOf(rows, cols, (pixels) => {
      for (const cell of walked) pixels[cell] = colour;
    });
    pen.drawImage(this.#image, x, y, cols * scale, rows * scale);
  }

  #between(camera: Camera, from: number, to: number): Point {
    const [[x, y], [toX, toY]] = [camera.centre(from), camera.centre(to)];
    const share = this.progress - this.#step;
    return [x + (toX - x) * share, y + (toY - y) * share];
  }
}

/**
 * Adds a line through some cells to the pen's path. A walk has a gap at each jump, and wherever it is
 * out of sight. A rock's track has none, since one slide may cross the whole view.
 */
function trace(pen: Pen, camera: Camera, cells: ArrayLike<number>, isWalk = true): void {
  let isDown = false;
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at] ?? 0;
    const [before, next] = [cells[at - 1] ?? cell, cells[at + 1] ?? cell];
    const after = isWalk && isJump(cell, next, camera.cols) ? cell : next;
    const [x, y] = camera.centre(cell);
    if (isWalk && !camera.sees([x, y])) {
      if (isDown) pen.lineTo(x, y);
      isDown = false;
    } else if (!isDown) {
      pen.moveTo(x, y);
      isDown = true;
    } else if (camera.isDetailed && after !== cell && after !== before) {
      pen.arcTo(x, y, ...camera.centre(after), 0.35 * camera.scale);
    } else if (cell - before !== after - cell) {
      pen.lineTo(x, y);
    }
    if (after !== next) isDown = false;
  }
}
