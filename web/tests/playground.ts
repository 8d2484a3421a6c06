import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Camera, type Point } from "../app/board/camera";

/** The page, as a user works it. */
export class Playground {
  constructor(readonly page: Page) {}

  at(id: string): Locator {
    return this.page.locator(`#${id}`);
  }

  async visit(hash = ""): Promise<void> {
    await this.page.goto(`${process.env.PLAYGROUND_URL}${hash}`);
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async type(id: string, text: string): Promise<void> {
    await this.at(id).fill(text);
    await this.at(id).blur();
  }

  async drop(name: string, content: string | Buffer): Promise<void> {
    const file = { name, bytes: [...Buffer.from(content)] };
    const dataTransfer = await this.page.evaluateHandle(({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, file);
    await this.at("board").dispatchEvent("drop", { dataTransfer });
    await expect(this.at("notice")).toContainText(name);
  }

  /** Opens a text map whose rows are parted by `/`. */
  async open(map: string): Promise<void> {
    await this.drop("map.txt", map.replaceAll("/", "\n"));
    await this.press("Dismiss");
  }

  /** Where a cell is on the page, while the map is fitted to the canvas. */
  async cell(row: number, col: number): Promise<Point> {
    const box = await this.at("board").boundingBox();
    if (!box) throw new Error("the canvas is not shown");
    const [rows, cols] = [
      Number(await this.at("rows").inputValue()),
      Number(await this.at("cols").inputValue()),
    ];
    const camera = Object.assign(new Camera(), {
      width: box.width,
      height: box.height,
      rows,
      cols,
    });
    camera.fit();
    const [x, y] = camera.centre(row * cols + col);
    return [box.x + x, box.y + y];
  }

  async paint(tool: string, from: Point, to: Point = from): Promise<void> {
    await this.press(tool);
    await this.page.mouse.move(...(await this.cell(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.cell(...to)));
    await this.page.mouse.up();
  }

  /** The red, green and blue that the canvas shows at the middle of a cell. */
  async colour(row: number, col: number): Promise<number[]> {
    return this.at("board").evaluate(
      (canvas: HTMLCanvasElement, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect();
        return [
          ...(canvas.getContext("2d")?.getImageData(x - left, y - top, 1, 1).data ?? []),
        ].slice(0, 3);
      },
      await this.cell(row, col),
    );
  }

  async export(extension: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.at("export").selectOption(extension);
    return readFileSync(await (await download).path());
  }

  async expectAnswer(expected: Record<string, string | number>): Promise<void> {
    await expect(this.at("answer")).toHaveAttribute("aria-busy", "false");
    for (const [id, value] of Object.entries(expected)) {
      await expect(this.at(id)).toHaveText(value.toLocaleString("en"));
    }
  }
}

/** Each test starts on the first example, and fails if the page throws. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    const playground = new Playground(page);
    await playground.visit();
    await playground.expectAnswer({ headline: "Optimal route" });
    await use(playground);
    expect(errors).toEqual([]);
  },
});
