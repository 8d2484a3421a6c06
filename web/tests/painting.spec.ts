import { expect } from "@playwright/test";
import { test } from "./playground";

const ROOM = "S...G/...../.....";

test("painting changes the counts, and a stroke is undone as one", async ({ playground }) => {
  await playground.open(ROOM);
  await playground.expectAnswer({ steps: 4 });
  await playground.paint("Wall", [0, 2], [1, 2]);
  await playground.expectAnswer({ steps: 8 });
  await playground.press("Undo");
  await playground.expectAnswer({ steps: 4 });
  await playground.page.keyboard.press("Control+Shift+Z");
  await playground.expectAnswer({ steps: 8 });
});

test("every brush paints what it says, and resizing keeps it", async ({ playground }) => {
  await playground.open(ROOM);
  for (const [col, tool] of ["Wall", "Bedrock", "Rock", "Cost", "Target"].entries()) {
    await playground.paint(tool, [2, col]);
  }
  await playground.paint("Start", [1, 0], [1, 1]);
  await playground.paint("Floor", [0, 4]);
  await playground.type("cols", "6");
  expect(String(await playground.export("txt"))).toBe("......\n.S....\n#XO3T.\n");
});

test("the keyboard paints", async ({ playground, page }) => {
  await playground.open(ROOM);
  await page.mouse.move(0, 0);
  await playground.at("board").focus();
  for (const key of ["3", "ArrowRight", "Space", "Shift+ArrowDown"]) await page.keyboard.press(key);
  await expect(playground.at("readout")).toHaveText("1,1 bedrock");
  await playground.expectAnswer({ steps: 8 });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a finger paints, a pinch does not, and nothing is too wide", async ({
    playground,
    page,
  }) => {
    await playground.open(ROOM);
    await page.touchscreen.tap(...(await playground.cell(0, 2)));
    await playground.expectAnswer({ steps: 6 });

    const [x, y] = await playground.cell(1, 2);
    const touch = await page.context().newCDPSession(page);
    const fingers = (gap: number) => [
      { x, y, id: 0 },
      { x: x + gap, y, id: 1 },
    ];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(90) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect(String(await playground.export("txt"))).toBe("S.#.G\n.....\n.....\n");
    await playground.press("Start");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
