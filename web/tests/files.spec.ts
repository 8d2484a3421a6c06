import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { Playground, test } from "./playground";

/** "S#9G" with one break, as version 1 wrote it. This must open for ever. */
const OLD_LINK =
  "#v1.eJyrVirJLMlJVbJSUtJRKsovL1ayMtRRSs7PATJMgCKlOalAVrVSUlFqYjZEEsx0zi8uUbIy0DPQUUrJTEzPz0sE6UgDkqlA7aUlzvlFealFQCGlvPy8VLDZydnFzkX5xcXu-chqczPzMnMzq6AuKMl3rcgsgUrW1nKxMDFwvGBmYABhDWUIDQAsUzeG";

function link(header: object, cells: number[]): string {
  const costs = Buffer.from(new Uint32Array(cells.length).fill(1000).buffer);
  const bytes = Buffer.concat([
    Buffer.from(`${JSON.stringify(header)}\n`),
    Buffer.from(cells),
    costs,
  ]);
  return `#v1.${deflateSync(bytes).toString("base64url")}`;
}

test("a link holds the map and the rules", async ({ playground, page, context }) => {
  await playground.open("; Ünï/S#./.4G");
  await playground.at("diagonals").check();
  await playground.at("cutCorners").selectOption("both");
  await playground.type("budget-number", "1");
  await playground.type("breakCost", "0.25");
  await playground.press("Copy link");
  await expect(playground.at("notice")).toContainText("The link is");

  const other = new Playground(await context.newPage());
  await other.visit(new URL(page.url()).hash);
  await other.expectAnswer({ cost: "2.664", moves: "r[dr]" });
  await expect(other.at("title")).toHaveValue("Ünï");
});

test("a link of version 1 opens", async ({ playground }) => {
  await playground.visit(OLD_LINK);
  await playground.expectAnswer({ cost: 11, breaks: 1 });
});

test("a bad link shows its error and keeps the map", async ({ playground }) => {
  const rules = {
    breaks: 0,
    breakCost: 0,
    diagonals: false,
    cutCorners: "none",
    rocksCrossGoals: false,
    minimize: "",
    toExit: false,
  };
  const header = { title: "", rows: 1, cols: 2, rules };
  const errors = {
    [OLD_LINK.slice(0, -8)]: "cut short",
    "#v2.AAAA": "version 2",
    "#top": "does not hold a map",
    [link({ ...header, rows: 1e9 }, [4, 8])]: "past the page's limit",
    [link(header, [4, 0, 8])]: "expected 1×2 cells",
    [link({ ...header, rules: { ...rules, minimize: "joy" } }, [4, 8])]: "joy",
  };
  for (const [hash, error] of Object.entries(errors)) {
    await playground.visit(hash);
    await expect(playground.at("notice")).toContainText(error);
    await playground.expectAnswer({ cost: 36 });
  }
});

test("a bad file shows its error and keeps the map", async ({ playground }) => {
  await playground.drop("ragged.txt", "S..\n.G\n");
  await expect(playground.at("notice")).toContainText("Can't read ragged.txt: line 2");
  await playground.drop("broken.png", Buffer.from("\x89PNG\r\n\x1a\n", "latin1"));
  await expect(playground.at("notice")).toContainText("Can't read broken.png");
  await playground.expectAnswer({ cost: 36 });
});

test("a judge's input can be pasted", async ({ playground }) => {
  await playground.press("Open");
  await playground.at("pasted").fill("2 3 1\n011\n010\n");
  await playground.press("Read text");
  await expect(playground.at("notice")).toContainText("as boj-14442");
  await playground.expectAnswer({ steps: 3, breaks: 1 });
});

test("Sokoban packs, Moving AI maps and images can be dropped", async ({ playground }) => {
  await playground.drop("pack.xsb", "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n");
  await playground.expectAnswer({ pushes: 1 });
  await playground.type("pack-level", "2");
  await playground.expectAnswer({ pushes: 2 });

  await playground.drop("yard.map", "type octile\nheight 2\nwidth 3\nmap\n.T.\n..@\n");
  await playground.expectAnswer({ detail: "There is no start." });
  expect(String(await playground.export("txt"))).toBe(".#.\n..X\n");

  await playground.drop("maze.pbm", "P1\n4 3\n1 0 1 1\n1 0 0 1\n1 1 0 1\n");
  await playground.expectAnswer({ moves: "drd" });
});

test("titles stay text, on the page and in pictures", async ({ playground, page }) => {
  const title = "<img src=x><b>&amp;";
  await playground.drop("<i>.txt", `; ${title}\nS.G\n`);
  await playground.expectAnswer({ steps: 2 });
  await expect(playground.at("title")).toHaveValue(title);
  await expect(page.locator("b, i, img[src=x]")).toHaveCount(0);
  const svg = String(await playground.export("svg"));
  expect(svg).toContain("&lt;img src=x&gt;&lt;b&gt;&amp;amp;");
  expect(svg).toContain("2 steps");
  expect((await playground.export("png")).toString("latin1", 1, 4)).toBe("PNG");
  expect((await playground.export("gif")).toString("latin1", 0, 6)).toBe("GIF89a");
});
