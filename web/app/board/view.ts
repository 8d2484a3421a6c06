import type { Analysis } from "../analysis";
import type { Editor } from "../editor";
import { GOAL, START, TARGET } from "../level";
import { Signal, watch } from "../signal";
import { Camera, type Point } from "./camera";
import { Ground } from "./ground";
import { drawIcon, freshPen, type Icon, type Pen, stroke } from "./icons";
import { theme } from "./theme";
import { Trail } from "./trail";

/** The size of the icons on a map whose cells are too small to hold them. */
const LOOSE_ICON = 16;

/** The canvas that shows the map. */
export class View {
  readonly camera = new Camera();
  /** The cell under the pointer, or that the arrow keys have chosen. */
  readonly cursor = new Signal<number | undefined>(undefined);
  #ground: Ground | undefined;
  #trail: Trail | undefined;
  #isDue = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    editor: Editor,
    analysis: Analysis,
    /** How many steps of the route have been played. */
    progress: Signal<number>,
  ) {
    editor.opened.onChange(() => this.move((camera) => camera.fit()));
    watch([editor.level, analysis.field, theme], () => {
      const [level, field] = [editor.level.value, analysis.field.value];
      this.#ground = new Ground(level, typeof field === "object" ? field : undefined, theme.value);
      this.#setMapSize(level.rows, level.cols);
      this.#redraw();
    });
    watch([analysis.answer, progress, theme], () => {
      const answer = analysis.answer.value;
      const obstacle = answer.status === "no-route" ? answer.obstacle : undefined;
      const ghost = obstacle?.cause === "walls" ? obstacle.route : undefined;
      const route = analysis.route ?? ghost;
      this.#trail =
        route &&
        new Trail(route, Math.min(progress.value, route.steps), theme.value, route === ghost);
      this.#redraw();
    });
    this.cursor.onChange(() => this.#redraw());
    new ResizeObserver(() => {
      [this.camera.width, this.camera.height] = [canvas.clientWidth, canvas.clientHeight];
      if (this.camera.isFitted) this.camera.fit();
      this.#draw();
    }).observe(canvas);
  }

  /** Changes the camera, and shows the result. */
  move(change: (camera: Camera) => void): void {
    change(this.camera);
    this.#redraw();
  }

  #setMapSize(rows: number, cols: number): void {
    if (rows === this.camera.rows && cols === this.camera.cols) return;
    Object.assign(this.camera, { rows, cols }).fit();
    this.cursor.value = undefined;
  }

  #redraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #draw(): void {
    const [camera, ground, trail] = [this.camera, this.#ground, this.#trail];
    if (!ground) return;
    const pen = freshPen(this.canvas, camera.width, camera.height);
    const stampCells = (icon: Icon, cells: number[]) =>
      this.#stamp(
        pen,
        icon,
        cells.map((cell) => camera.centre(cell)),
      );
    const marked = (mark: number) =>
      ground.marked.filter((cell) => (ground.level.cells[cell] ?? 0) & mark);
    // A route that can't be taken changes nothing.
    const taken = trail?.isGhost ? undefined : trail;
    const hauls = taken?.changes.hauls ?? new Map<number, number[]>();
    const origins = new Set([...hauls.values()].map(([origin]) => origin ?? 0));
    const resting = camera.isDetailed ? ground.rocks.filter((rock) => !origins.has(rock)) : [];

    ground.draw(pen, camera, taken?.changes.broken ?? new Set());
    taken?.drawHauls(pen, camera);
    stampCells("target", marked(TARGET));
    stampCells("origin", [...origins]);
    trail?.drawLine(pen, camera);
    stampCells("broken", [...(trail?.changes.broken ?? [])]);
    stampCells("start", marked(START));
    stampCells("goal", ground.level.rules.toExit ? [] : marked(GOAL));
    const rocks = [...resting, ...hauls.keys()];
    this.#stamp(
      pen,
      "rock",
      rocks.map((cell) => taken?.rock(camera, cell) ?? camera.centre(cell)),
    );
    const isHome =
      taken?.progress === taken?.route.steps &&
      marked(GOAL).length > 0 &&
      !ground.level.rules.toExit;
    if (taken && !isHome) this.#stamp(pen, "walker", [taken.walker(camera)]);
    this.#drawCursor(pen);
  }

  /** An icon at each visible point, less those that would hide under one another. */
  #stamp(pen: Pen, icon: Icon, points: Point[]): void {
    const { scale, isDetailed } = this.camera;
    const size = isDetailed ? scale : LOOSE_ICON;
    const taken = new Set<number>();
    for (const point of points) {
      const patch = Math.floor(point[0] / size) * 4096 + Math.floor(point[1] / size);
      if (!this.camera.sees(point) || (!isDetailed && taken.has(patch))) continue;
      taken.add(patch);
      drawIcon(pen, icon, theme.value, point, size);
    }
  }

  #drawCursor(pen: Pen): void {
    if (this.cursor.value === undefined) return;
    const [x, y] = this.camera.centre(this.cursor.value);
    const side = Math.max(6, this.camera.scale);
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, 0.14 * side);
    stroke(pen, theme.value.floor, 4);
    stroke(pen, theme.value.ink, 2);
  }
}
