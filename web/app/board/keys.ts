import { painted } from "../brush";
import type { Editor } from "../editor";
import { clamp } from "./camera";
import type { View } from "./view";

const ARROWS: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** On the canvas, arrows move the cursor, and Space or Enter paints. Shift paints as it moves. */
export function followKeys(view: View, editor: Editor): void {
  const { canvas, camera, cursor } = view;
  const paint = (...cells: number[]) =>
    editor.edit(painted(editor.level.value, cells, editor.brush.value));

  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) cursor.value ??= 0;
  });

  canvas.addEventListener("keydown", (event) => {
    if (view.game.play.value || event.ctrlKey || event.metaKey || event.altKey) return;
    const [from, arrow] = [cursor.value ?? 0, ARROWS[event.key]];
    if (arrow) {
      const row = clamp(Math.floor(from / camera.cols) + arrow[0], 0, camera.rows - 1);
      const to = row * camera.cols + clamp((from % camera.cols) + arrow[1], 0, camera.cols - 1);
      cursor.value = to;
      view.move(() => camera.reveal(to));
      if (event.shiftKey) paint(from, to);
    } else if (event.key === " " || event.key === "Enter") {
      if (cursor.value !== undefined) paint(from);
    } else {
      return;
    }
    event.preventDefault();
  });
}
