import type { Field } from "../engine/calls";
import { type Level, tileAt, tilesOf } from "../level";
import { isOpen, type Tile } from "../tile";
import type { Camera } from "./camera";
import type { Pen } from "./icons";
import { channels, heat, hueOf, mix, type Theme } from "./theme";

/** The smallest cell with room for a number. */
export const ROOMY_CELL = 20;

/** What lies under the route and the icons: floor, costs, ice, walls, bedrock and the field. */
export class Ground {
  readonly #heat: string[];
  /** The colour of each tile of the palette. */
  readonly #colours: string[];
  #image: HTMLCanvasElement | undefined;

  constructor(
    readonly level: Level,
    readonly field: Field | undefined,
    readonly theme: Theme,
  ) {
    this.#heat = heat(theme);
    this.#colours = tilesOf(level).map((tile) => colourOf(tile, theme));
  }

  /** `broken` walls are left out where cells are shapes. */
  draw(pen: Pen, camera: Camera, broken: Set<number>): void {
    const { x, y, rows, cols, scale } = camera;
    pen.strokeStyle = this.theme.dot;
    pen.lineWidth = 2;
    pen.strokeRect(x, y, cols * scale, rows * scale);
    if (camera.isDetailed) {
      const cells = camera.visibleCells();
      const isWall = (cell: number) => tileAt(this.level, cell).ground === "wall";
      this.#drawFloors(pen, camera, cells);
      this.#drawWalls(
        pen,
        camera,
        cells.filter((cell) => isWall(cell) && !broken.has(cell)),
      );
    } else {
      this.#image ??= this.#paintImage();
      pen.imageSmoothingEnabled = scale * devicePixelRatio < 2;
      pen.drawImage(this.#image, x, y, cols * scale, rows * scale);
    }
  }

  /** A cell's place among the field's shades, or -1. */
  #warmth(cell: number): number {
    const value = this.field?.values[cell] ?? -1;
    if (value < 0) return -1;
    return Math.round(((this.#heat.length - 1) * value) / (this.field?.highest || 1));
  }

  #drawFloors(pen: Pen, camera: Camera, cells: number[]): void {
    const { x, y, rows, cols, scale } = camera;
    // Edges on whole pixels leave no seams between cells.
    const snap = (at: number) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    const fillSquare = (left: number, top: number, width: number, height: number) =>
      pen.fillRect(
        snap(left),
        snap(top),
        snap(left + width) - snap(left),
        snap(top + height) - snap(top),
      );
    pen.fillStyle = this.theme.floor;
    fillSquare(x, y, cols * scale, rows * scale);
    for (const cell of cells) {
      const tile = tileAt(this.level, cell);
      if (!isOpen(tile) && tile.ground !== "bedrock") continue;
      const own = this.#colours[this.level.cells[cell] ?? 0] ?? this.theme.floor;
      const [[across, down], shade] = [camera.centre(cell), this.#heat[this.#warmth(cell)]];
      const [left, top] = [across - scale / 2, down - scale / 2];
      pen.fillStyle = shade ?? own;
      if (shade || own !== this.theme.floor) fillSquare(left, top, scale, scale);
      if (shade && tile.cost !== 1) {
        // The field covers the cost's shade, so a corner keeps it.
        pen.fillStyle = this.theme.cost;
        fillSquare(left, top, 0.42 * scale, 0.36 * scale);
      } else if (!shade && own === this.theme.floor && scale >= ROOMY_CELL) {
        // A dot to count cells by.
        pen.fillStyle = this.theme.dot;
        pen.fillRect(across - 1.5, down - 1.5, 3, 3);
      }
    }
  }

  #drawWalls(pen: Pen, camera: Camera, walls: number[]): void {
    const side = 0.88 * camera.scale;
    for (const wall of walls) {
      const [x, y] = camera.centre(wall);
      pen.fillStyle = this.#colours[this.level.cells[wall] ?? 0] ?? this.theme.wall;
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

  /** A pixel for each cell, so that a frame of the largest map is one copy. */
  #paintImage(): HTMLCanvasElement {
    const { level, field, theme } = this;
    const tiles = tilesOf(level);
    const fromAfar = (tile: Tile, kind: number) => {
      if (tile.rock !== undefined) return tile.rock ? hueOf(tile.rock) : theme.rock;
      return tile.ground === "door" ? hueOf(tile.detail) : (this.#colours[kind] ?? theme.floor);
    };
    const own = Uint32Array.from(tiles, (tile, kind) => pixel(fromAfar(tile, kind)));
    const plain = Uint32Array.from(this.#heat, pixel);
    const dear = Uint32Array.from(this.#heat, (shade) => pixel(mix(shade, theme.cost, 0.55)));
    const shades = tiles.map((tile) => (!isOpen(tile) ? undefined : tile.cost > 1 ? dear : plain));
    return imageOf(level.rows, level.cols, (pixels) => {
      for (let cell = 0; cell < pixels.length; cell++) {
        const kind = level.cells[cell] ?? 0;
        const warmth = field ? this.#warmth(cell) : -1;
        pixels[cell] = (warmth >= 0 ? shades[kind]?.[warmth] : undefined) ?? own[kind] ?? 0;
      }
    });
  }
}

function colourOf({ ground, cost }: Tile, theme: Theme): string {
  if (ground === "wall") return cost > 1 ? mix(theme.wall, theme.bedrock, 0.4) : theme.wall;
  if (ground === "bedrock" || ground === "pit") return theme[ground];
  const dearness = cost > 1 ? Math.min(1, 0.1 + Math.log(cost) / Math.log(9)) : 0;
  return mix(ground === "ice" ? theme.ice : theme.floor, theme.cost, dearness);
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
