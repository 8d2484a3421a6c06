export type Point = [x: number, y: number];

const MARGIN = 20;
const LARGEST_FITTED_CELL = 56;
const LARGEST_CELL = 120;
/** The smallest cell that is drawn with shapes, and not as a dot of colour. */
const DETAILED_CELL = 10;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Where a map lies on the canvas, in CSS pixels. */
export class Camera {
  /** The size of the canvas. */
  width = 1;
  height = 1;
  /** The size of the map. */
  rows = 1;
  cols = 1;
  /** The side of a cell. */
  scale = 1;
  /** The map's top left corner. */
  x = 0;
  y = 0;
  /** Whether the user has left the view as `fit` made it. */
  isFitted = true;

  get isDetailed(): boolean {
    return this.scale >= DETAILED_CELL;
  }

  fit(): void {
    this.scale = this.#fittedScale();
    this.x = Math.round((this.width - this.cols * this.scale) / 2);
    this.y = Math.round((this.height - this.rows * this.scale) / 2);
    this.isFitted = true;
  }

  /** Moves the map, but never out of sight. */
  pan(right: number, down: number): void {
    const keep = (corner: number, extent: number, room: number) =>
      clamp(corner, MARGIN - extent, room - MARGIN);
    this.x = keep(this.x + right, this.cols * this.scale, this.width);
    this.y = keep(this.y + down, this.rows * this.scale, this.height);
    this.isFitted = false;
  }

  /** Zooms about a point, which stays over the same part of the map. */
  zoom(factor: number, [x, y]: Point = [this.width / 2, this.height / 2]): void {
    const scale = clamp(this.scale * factor, this.#fittedScale() / 2, LARGEST_CELL);
    const shrink = 1 - scale / this.scale;
    this.scale = scale;
    this.pan((x - this.x) * shrink, (y - this.y) * shrink);
  }

  /** Pans just enough to show a cell. */
  reveal(cell: number): void {
    const [x, y] = this.centre(cell);
    const shift = (at: number, room: number) => clamp(at, MARGIN, room - MARGIN) - at;
    const [right, down] = [shift(x, this.width), shift(y, this.height)];
    if (right || down) this.pan(right, down);
  }

  centre(cell: number): Point {
    const [row, col] = [Math.floor(cell / this.cols), cell % this.cols];
    return [this.x + (col + 0.5) * this.scale, this.y + (row + 0.5) * this.scale];
  }

  /** The row and column under a point, on the map or off it. */
  spotAt([x, y]: Point): [row: number, col: number] {
    return [Math.floor((y - this.y) / this.scale), Math.floor((x - this.x) / this.scale)];
  }

  cellAt(point: Point): number | undefined {
    const [row, col] = this.spotAt(point);
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols
      ? row * this.cols + col
      : undefined;
  }

  /** Whether something of about a cell's size at this point could be seen. */
  sees([x, y]: Point): boolean {
    const slack = MARGIN + 2 * this.scale;
    return x > -slack && y > -slack && x < this.width + slack && y < this.height + slack;
  }

  visibleCells(): number[] {
    const span = (corner: number, room: number, count: number): Point => [
      Math.max(0, Math.floor(-corner / this.scale)),
      Math.min(count, Math.ceil((room - corner) / this.scale)),
    ];
    const [top, bottom] = span(this.y, this.height, this.rows);
    const [left, right] = span(this.x, this.width, this.cols);
    const cells = [];
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) cells.push(row * this.cols + col);
    }
    return cells;
  }

  #fittedScale(): number {
    const margin = Math.min(2 * MARGIN, this.width / 25);
    const scale = Math.min((this.width - margin) / this.cols, (this.height - margin) / this.rows);
    return Math.max(
      0.01,
      scale >= DETAILED_CELL ? Math.min(Math.floor(scale), LARGEST_FITTED_CELL) : scale,
    );
  }
}
