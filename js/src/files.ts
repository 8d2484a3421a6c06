/** `waybreaker/files`: all of `waybreaker`, with file readers, contest judges and pictures. */

import { checkedOptions, checkedText, encodeAttempt, isIndex } from "./encode.js";
import { guarded, unexpected, WaybreakerError } from "./errors.js";
import deflated from "./generated/full.deflate";
import * as glue from "./generated/full.js";
import type { Problem, ReadOptions, TradeoffOptions } from "./generated/options.js";
import { open, setUp } from "./grid.js";
import type { Attempt, Grid, Level } from "./inputs.js";
import { build, lazily, spend } from "./native.js";

export * from "./api.js";

const library = lazily(glue, deflated);
build.load = library;

/** A file's content. */
export type Data = string | Uint8Array | ArrayBuffer;

export interface FileOptions extends ReadOptions {
  /** The file's name, whose extension may tell its format. */
  name?: string;
  /** The files that it names, such as a ROS map's image or a Tiled map's tilesets. */
  files?: Readonly<Record<string, Data>>;
}

/** A level out of a file. */
export interface ReadLevel extends Level {
  readonly cells: Uint32Array;
  readonly title: string;
  readonly rules: NonNullable<Level["rules"]>;
  /** What you should know of how it was read: a rounding, or a choice made for you. */
  readonly notes: string[];
}

/** A file of any number of levels. A bad one does not spoil the rest. */
export class Pack {
  /** The format that it was read as. */
  readonly format: NonNullable<ReadOptions["format"]>;
  readonly length: number;
  /** The number of the first level that can be read, if any can. */
  readonly firstValid: number | undefined;
  #native: glue.Pack | undefined;

  constructor(data: Data, options: Omit<FileOptions, "level"> = {}) {
    const { name, files = {}, ...rest } = checkedOptions(options);
    const named = checkedOptions(files, "files");
    // A string has been decoded already.
    if (typeof data === "string") delete rest.encoding;
    const pack = guarded(() =>
      spend(new (library().Folder)(checkedText("name", name)), (folder) => {
        for (const [path, file] of Object.entries(named)) folder.add(path, bytesOf(path, file));
        const bytes = bytesOf("data", data);
        return spend(setUp(rest, "read") as glue.Setup, (it) => new glue.Pack(it, bytes, folder));
      }),
    );
    this.#native = pack;
    this.format = pack.format() as Pack["format"];
    this.length = pack.count();
    this.firstValid = pack.firstValid();
  }

  /** The level with a number from 1 or, without one, the only level. */
  level(number?: number): ReadLevel {
    const pack = this.#native;
    if (!pack) throw new WaybreakerError("this pack has been freed");
    if (number !== undefined && !(isIndex(number) && number > 0)) {
      throw unexpected("level", "a whole number from 1", number);
    }
    const plain = guarded(() => pack.level(number ?? 0));
    return spend(plain, ({ header, cells }) => ({ ...JSON.parse(header), cells }));
  }

  /** Frees its memory now, which the garbage collector would do some time. */
  free(): void {
    this.#native?.free();
    this.#native = undefined;
  }
}

/** One level of a file in any format. It is a grid for any function, and brings its rules. */
export function read(data: Data, options: FileOptions = {}): ReadLevel {
  const { level, ...rest } = checkedOptions(options);
  return spend(new Pack(data, rest), (pack) => pack.level(level));
}

/** What a contest problem's judge expects for an input. */
export function judge(problem: Problem, input: Data): string {
  return guarded(() => library().judge(String(problem), bytesOf("input", input)));
}

export interface TextOptions extends TradeoffOptions {
  title?: string;
}

/** A text map that carries its legend and rules. */
export function toText(grid: Grid, options: TextOptions = {}): string {
  const { title = titleOf(grid), ...rest } = checkedOptions(options);
  return withSolver(grid, rest, (solver) => solver.text(checkedText("title", title)));
}

export interface PictureOptions extends TextOptions {
  route?: Attempt;
  /** A line under the title. */
  note?: string;
}

/** A picture's file. A GIF plays the route. */
export function picture(
  grid: Grid,
  kind: "svg" | "png" | "gif",
  options: PictureOptions = {},
): Uint8Array<ArrayBuffer> {
  const { title = titleOf(grid), note, route, ...rest } = checkedOptions(options);
  const moves = route === undefined ? undefined : encodeAttempt(route);
  const draw = (solver: glue.Solver) =>
    solver.picture(String(kind), moves, checkedText("title", title), checkedText("note", note));
  return withSolver(grid, rest, draw) as Uint8Array<ArrayBuffer>;
}

function withSolver<T>(grid: Grid, options: TradeoffOptions, use: (solver: glue.Solver) => T): T {
  return guarded(() => spend(open(grid, options, "tradeoff") as glue.Solver, use));
}

function titleOf(grid: Grid): string | undefined {
  return (grid as Level | undefined)?.title;
}

function bytesOf(name: string, data: Data): Uint8Array {
  if (typeof data === "string") return new TextEncoder().encode(data);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw unexpected(name, "a string, a Uint8Array or an ArrayBuffer", data);
}
