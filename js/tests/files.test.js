import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  judge,
  Pack,
  picture,
  read,
  Solver,
  solve,
  toText,
  WaybreakerError,
} from "waybreaker/files";
import { PROBLEMS } from "waybreaker/options";
import { commandLine, inRepository } from "./cases.js";

const PACKS = ["tiles.txt", "thaw/levels.txt", "depot.sok", "vault.txt"];

test("every example has the command line's answer, as it is read and as it is written", () => {
  for (const path of PACKS.map((name) => inRepository(`examples/${name}`))) {
    const pack = new Pack(readFileSync(path));
    for (let number = 1; number <= pack.length; number++) {
      const level = structuredClone(pack.level(number));
      const expected = JSON.parse(commandLine(["solve", "--json", path, `--level=${number}`]));
      for (const grid of [level, toText(level)]) {
        const { status, minimized, ...found } = solve(grid);
        assert.deepEqual([status, minimized], [expected.status, expected.minimized]);
        for (const count of minimized) assert.equal(found[count], expected[count]);
      }
    }
  }
});

test("a level is plain data, with its rules as options", () => {
  const { cells, ...rest } = read(
    "; Hall\n--break any --moves 8 --minimize cost,turns --to exit\nS#\n#3",
  );
  const rules = { breaks: "any", moves: 8, minimize: ["cost", "turns"], goal: "exit" };
  assert.deepEqual(rest, {
    width: 2,
    palette: ["start", "wall", "3"],
    title: "Hall",
    rules,
    notes: [],
  });
  assert.deepEqual(cells, Uint32Array.of(0, 1, 1, 2));
});

test("options are written into a text map", () => {
  const text = toText([[0, 1, 0]], { start: [0, 0], goal: [0, 2], breaks: 1, title: "Gap" });
  assert.equal(text, "; Gap\n--break 1\nS#G\n");
});

test("a bad level does not spoil a pack", () => {
  const pack = new Pack("S.\nG\n\nS..G");
  assert.deepEqual([pack.format, pack.length, pack.firstValid], ["text", 2, 2]);
  assert.throws(() => pack.level(1), /line 2/);
  assert.throws(() => pack.level(3), /no level 3/);
  assert.throws(() => pack.level(), /pack of 2/);
  assert.equal(solve(pack.level(2)).steps, 3);
});

test("a file finds the files that it names", () => {
  const yaml =
    "image: maps/a.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2\noccupied_thresh: 0.65\n";
  assert.throws(() => read(yaml), WaybreakerError);
  const level = read(yaml, { files: { "a.pgm": "P2\n3 1\n255\n254 0 254\n" } });
  assert.equal(toText(level), ".#.\n");
});

test("a judge's input has the judge's output", () => {
  const input = "6 4 1\n0100\n1110\n1000\n0000\n0111\n0000\n";
  assert.equal(judge("boj-14442", input), "15\n");
  assert.equal(solve(read(input)).steps, 14);
  assert.throws(() => judge("boj-0", input), /boj-14442/);
});

const data = process.env.WAYBREAKER_DATA;
test("every judge's sample has its output, and is a level", { skip: !data }, () => {
  const cases = ["judge", "judge-next"].flatMap((folder) =>
    readdirSync(`${data}/${folder}`, { recursive: true })
      .filter((path) => path.endsWith(".in"))
      .map((path) => [path.split("/")[0], `${data}/${folder}/${path}`]),
  );
  assert.deepEqual(new Set(cases.map(([name]) => name)), new Set(PROBLEMS.map(({ name }) => name)));
  for (const [format, path] of cases) {
    const input = readFileSync(path);
    assert.equal(judge(format, input), String(commandLine(["judge", format], input)), path);
    new Solver(read(input, { format, level: 1 })).free();
  }
});

test("pictures show a legal route, and keep a title as text", () => {
  const options = { breaks: 1, route: "rr", title: "<b>", note: "A note" };
  const svg = new TextDecoder().decode(picture("S#G", "svg", options));
  for (const text of ["&lt;b&gt;", "A note", "2 steps"]) assert.ok(svg.includes(text), text);
  assert.equal(Buffer.from(picture("S#G", "png", options)).toString("latin1", 1, 4), "PNG");
  assert.equal(Buffer.from(picture("S#G", "gif", options)).toString("latin1", 0, 3), "GIF");
  assert.throws(() => picture("S#G", "svg", { route: "rr" }), /route: move 1/);
  assert.throws(() => picture("S#G", "bmp"), /bmp/);
});

test("a named encoding holds for bytes, and a string needs none", () => {
  const [text, options] = ["; 벽\nS#G\n", { encoding: "utf-16le" }];
  assert.equal(read(Buffer.from(text, "utf16le"), options).title, "벽");
  assert.equal(read(text, options).title, "벽");
});

test("ends that a text map can't hold are refused", () => {
  for (const ends of [{ start: [9, 9] }, { start: [0, 1] }, { goal: [9, 9] }]) {
    assert.throws(() => toText("S#G", ends), WaybreakerError);
  }
});
