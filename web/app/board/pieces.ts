import { cellsWith, idleMarks, type Level, tileAt } from "../level";
import { hasThing, type Tile } from "../tile";
import type { Camera, Point } from "./camera";
import { drawIcon, fill, type Icon, type Pen, stroke } from "./icons";
import { lettersOf } from "./letters";
import { hueOf, type Theme } from "./theme";
import type { Trail } from "./trail";

/** The size of the icons on a map whose cells are too small to hold them. */
const LOOSE_ICON = 16;
/** The smallest cell with room for a name's letter beside its icon. */
const LETTERED_CELL = 26;
/** How strongly something shows that has been taken, or that does not count. */
const FAINT = 0.55;

/** The icons of a level, under and over its route. */
export class Pieces {
  readonly #idle: string[];
  readonly #letters: Map<string, string>;
  /** The cells whose icons show from afar. */
  #landmarks: number[] | undefined;

  constructor(
    readonly level: Level,
    readonly theme: Theme,
  ) {
    this.#idle = idleMarks(level);
    this.#letters = lettersOf(level);
  }

  /** The ground's own icons. `trail` is the route as far as it has been taken. */
  drawUnder(pen: Pen, camera: Camera, trail: Trail | undefined): void {
    const stamp = this.#stamper(pen, camera);
    for (const cell of this.#cells(camera)) {
      const [{ ground, detail, target }, at] = [tileAt(this.level, cell), camera.centre(cell)];
      const isUsed = trail?.changes.tiles.has(cell);
      if (ground === "ice") stamp("glint", at);
      else if (ground === "pit") stamp(isUsed ? "filled" : "pit", at);
      else if (ground === "door") stamp(isUsed ? "opened" : "door", at, detail);
      else if (ground === "one-way" || ground === "portal") stamp(ground, at, detail);
      if (target !== undefined) stamp("target", at, target, this.#idle.includes("target"));
    }
  }

  /** Marks, and what lies on the ground. `showsTaken` keeps a trace of each thing that is gone. */
  drawOver(pen: Pen, camera: Camera, trail: Trail | undefined, showsTaken: boolean): void {
    const stamp = this.#stamper(pen, camera);
    const changed = trail?.changes.tiles ?? new Map<number, Tile>();
    const cells = new Set([...this.#cells(camera), ...changed.keys()]);
    for (const cell of cells) {
      const [tile, at] = [tileAt(this.level, cell), camera.centre(cell)];
      const now = changed.get(cell) ?? tile;
      if (tile.start) stamp("start", at);
      if (tile.goal) stamp("goal", at, "", this.#idle.includes("goal"));
      if (tile.item && (now.item || showsTaken)) stamp("item", at, "", !now.item);
      if (tile.key && (now.key || showsTaken)) stamp("key", at, tile.key, !now.key);
    }
    for (const cell of cells) {
      const { rock } = changed.get(cell) ?? tileAt(this.level, cell);
      if (rock !== undefined) stamp("rock", trail?.rock(camera, cell) ?? camera.centre(cell), rock);
    }
  }

  /** One kind of icon at some points. */
  drawAt(pen: Pen, camera: Camera, icon: Icon, points: Point[]): void {
    const stamp = this.#stamper(pen, camera);
    for (const point of points) stamp(icon, point);
  }

  /** How near to each goal is near enough, and the square that a large walker covers at a point. */
  drawExtents(pen: Pen, camera: Camera, walker: Point | undefined): void {
    const [{ rules }, { scale }] = [this.level, camera];
    const [side, radius] = [Number(rules.size ?? 1) * scale, Number(rules.reach ?? 0) * scale];
    const marked = (mark: "start" | "goal") =>
      this.#far()
        .filter((cell) => tileAt(this.level, cell)[mark])
        .map((cell) => camera.centre(cell));
    pen.setLineDash([4, 4]);
    if (radius > 0 && !this.#idle.includes("goal")) {
      pen.beginPath();
      for (const [x, y] of marked("goal")) {
        pen.moveTo(x + radius, y);
        pen.arc(x, y, radius, 0, 2 * Math.PI);
      }
      stroke(pen, this.theme.goal, 2);
    }
    if (side > scale) {
      pen.beginPath();
      for (const [x, y] of [...marked("start"), ...(walker ? [walker] : [])]) {
        pen.roundRect(x - scale / 2, y - scale / 2, side, side, 0.14 * scale);
      }
      stroke(pen, this.theme.route, 2);
    }
    pen.setLineDash([]);
  }

  #far(): number[] {
    this.#landmarks ??= cellsWith(
      this.level,
      (tile) =>
        tile.start ||
        tile.goal ||
        tile.target !== undefined ||
        tile.ground === "portal" ||
        (hasThing(tile) && tile.rock === undefined),
    );
    return this.#landmarks;
  }

  #cells(camera: Camera): number[] {
    return camera.isDetailed ? camera.visibleCells() : this.#far();
  }

  /** Draws icons, less those that are out of sight or would hide under one another. */
  #stamper(pen: Pen, camera: Camera) {
    const size = camera.isDetailed ? camera.scale : LOOSE_ICON;
    const taken = new Set<string>();
    return (icon: Icon, point: Point, detail = "", isFaint = false): void => {
      if (!camera.sees(point)) return;
      if (!camera.isDetailed) {
        const patch = `${icon}${Math.floor(point[0] / size)},${Math.floor(point[1] / size)}`;
        if (taken.has(patch)) return;
        taken.add(patch);
      }
      pen.globalAlpha = isFaint ? FAINT : 1;
      drawIcon(pen, icon, this.theme, point, size, detail);
      if (detail && icon !== "one-way" && size >= LETTERED_CELL) {
        this.#drawLetter(pen, point, size, detail, icon === "rock" || icon === "key");
      }
      pen.globalAlpha = 1;
    };
  }

  /** Colour alone must not tell names apart. What lies on a cell has another corner than its ground. */
  #drawLetter(pen: Pen, [x, y]: Point, size: number, name: string, liesOnTop: boolean): void {
    const radius = Math.min(8, 0.2 * size);
    const [across, down] = [x + size / 2 - radius, y + (liesOnTop ? 1 : -1) * (size / 2 - radius)];
    pen.beginPath();
    pen.arc(across, down, radius, 0, 2 * Math.PI);
    fill(pen, this.theme.floor);
    stroke(pen, hueOf(name), 1.5);
    pen.font = `600 ${1.35 * radius}px system-ui, sans-serif`;
    Object.assign(pen, { fillStyle: this.theme.ink, textAlign: "center", textBaseline: "middle" });
    pen.fillText(this.#letters.get(name) ?? "?", across, down + 0.5);
  }
}
