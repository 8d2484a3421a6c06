import type { Field } from "../engine/calls";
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
} from "../level";
import type { Camera } from "./camera";
import type { Pen } from "./icons";
import { channels, heat, mix, type Theme } from "./theme";

const COST_SHADES = 8;
/** The smallest cell with room for a number. */
const ROOMY_CELL = 20;

/** What lies under the route: floor, costs, walls, bedrock and the field. */
export class Ground {
  /** Every start, goal and target. */
  readonly marked: number[] = [];
  readonly rocks: number[] = [];
  /** The floor's shades by rising cost, then the field's. */
  readonly #shades: string[];
  #image: HTMLCanvasElement | undefined;

  constructor(
    readonly level: Level,
    readonly field: Field | undefined,
    readonly theme: Theme,
  ) {
    const costs = Array.from({ length: COST_SHADES + 1 }, (_, shade) =>
      mix(theme.floor, theme.cost, shade / COST_SHADES),
    );
    this.#shades = [...costs, ...heat(theme)];
    const { cells } = level;
    for (let cell = 0; cell < cells.length; cell++) {
      const code = cells[cell] ?? FLOOR;
      if (code & (START | GOAL | TARGET)) this.marked.push(cell);
      if ((code & GROUND) === ROCK) this.rocks.push(cell);
    }
  }

  /** `broken` walls are left out where cells are shapes. */
  draw(pen: Pen, camera: Camera, broken: Set<number>): void {
    const { x, y, rows, cols, scale } = camera;
    pen.strokeStyle = this.theme.dot;
    pen.lineWidth = 2;
    pen.strokeRect(x, y, cols * scale, rows * scale);
    if (camera.isDetailed) {
      const cells = camera.visibleCells();
      this.#drawFloors(pen, camera, cells);
      this.#drawWalls(
        pen,
        camera,
        cells.filter((cell) => this.#at(cell) === WALL && !broken.has(cell)),
      );
      if (scale >= ROOMY_CELL) this.#drawLabels(pen, camera, cells);
    } else {
      this.#image ??= this.#paintImage();
      pen.imageSmoothingEnabled = scale * devicePixelRatio < 2;
      pen.drawImage(this.#image, x, y, cols * scale, rows * scale);
    }
  }

  #at(cell: number): number {
    return (this.level.cells[cell] ?? BEDROCK) & GROUND;
  }

  /** A cell's place among the shades. */
  #shade(cell: number): number {
    const value = this.field?.values[cell] ?? -1;
    if (this.field && value >= 0 && this.#at(cell) === FLOOR) {
      const last = this.#shades.length - COST_SHADES - 2;
      return COST_SHADES + 1 + Math.round((last * value) / (this.field.highest || 1));
    }
    const cost = this.level.costs[cell] ?? UNIT;
    if (cost <= UNIT) return 0;
    return Math.min(COST_SHADES, Math.ceil((COST_SHADES * Math.log(cost / UNIT)) / Math.log(9)));
  }

  #drawFloors(pen: Pen, camera: Camera, cells: number[]): void {
    const { x, y, rows, cols, scale } = camera;
    // Edges on whole pixels leave no seams between cells.
    const snap = (at: number) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    pen.fillStyle = this.theme.floor;
    pen.fillRect(
      snap(x),
      snap(y),
      snap(x + cols * scale) - snap(x),
      snap(y + rows * scale) - snap(y),
    );
    for (const cell of cells) {
      const colour =
        this.#at(cell) === BEDROCK ? this.theme.bedrock : this.#shades[this.#shade(cell)];
      if (!colour || colour === this.theme.floor) continue;
      const [across, down] = camera.centre(cell);
      const [left, top] = [snap(across - scale / 2), snap(down - scale / 2)];
      pen.fillStyle = colour;
      pen.fillRect(left, top, snap(across + scale / 2) - left, snap(down + scale / 2) - top);
    }
  }

  #drawWalls(pen: Pen, camera: Camera, walls: number[]): void {
    const side = 0.88 * camera.scale;
    pen.fillStyle = this.theme.wall;
    for (const [x, y] of walls.map((cell) => camera.centre(cell))) {
      // Thousands of small walls may be in sight, and corners cost more than they would show.
      if (camera.scale < ROOMY_CELL) {
        pen.fillRect(x - side / 2, y - side / 2, side, side);
        continue;
      }
      pen.beginPath();
      pen.roundRect(x - side / 2, y - side / 2, side, side, 0.14 * camera.scale);
      pen.fill();
    }
  }

  /** The field's value or the entry cost. Plain floor has a dot, to count cells by. */
  #drawLabels(pen: Pen, camera: Camera, cells: number[]): void {
    pen.font = `500 ${Math.min(15, 0.4 * camera.scale)}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const cell of cells) {
      const [x, y] = camera.centre(cell);
      const [value, cost] = [
        this.field?.values[cell] ?? -1,
        (this.level.costs[cell] ?? UNIT) / UNIT,
      ];
      if (value >= 0 || cost !== 1) {
        pen.fillStyle = this.theme.ink;
        pen.fillText(
          String(value >= 0 ? Math.round(value * 10) / 10 : cost),
          x,
          y + 1,
          0.85 * camera.scale,
        );
      } else if (this.#at(cell) === FLOOR) {
        pen.fillStyle = this.theme.dot;
        pen.fillRect(x - 1.5, y - 1.5, 3, 3);
      }
    }
  }

  /** A pixel for each cell, so that a frame of the largest map is one copy. */
  #paintImage(): HTMLCanvasElement {
    const { level, field, theme } = this;
    const { cells, costs } = level;
    const shades = Uint32Array.from(this.#shades, pixel);
    const grounds = Uint32Array.from([theme.floor, theme.rock, theme.wall, theme.bedrock], pixel);
    return imageOf(level.rows, level.cols, (pixels) => {
      for (let cell = 0; cell < pixels.length; cell++) {
        const ground = (cells[cell] ?? FLOOR) & GROUND;
        const isShaded = (field !== undefined || costs[cell] !== UNIT) && ground === FLOOR;
        pixels[cell] = (isShaded ? shades[this.#shade(cell)] : grounds[ground]) ?? 0;
      }
    });
  }
}

/** An opaque colour as one element of an image's pixels. */
export function pixel(colour: string): number {
  return new Uint32Array(Uint8Array.of(...channels(colour), 255).buffer)[0] ?? 0;
}

export function imageOf(
  rows: number,
  cols: number,
  paint: (pixels: Uint32Array) => void,
): HTMLCanvasElement {
  const image = new ImageData(cols, rows);
  paint(new Uint32Array(image.data.buffer));
  const canvas = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
