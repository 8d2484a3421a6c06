import { cellsBetween, daub, painted, type Spot } from "../brush";
import type { Editor } from "../editor";
import { commitTyping } from "../fields";
import { tileAt } from "../level";
import { tell } from "../panels/notice";
import { describeTile } from "../tile";
import type { Point } from "./camera";
import type { View } from "./view";

/** One pointer paints, or pans with the pan tool or another button. Two pinch. The wheel zooms. */
export function followPointer(view: View, editor: Editor): void {
  const { canvas, camera, game } = view;
  const held = new Map<number, Point>();
  /** The stroke being painted, and where it last was. */
  let stroke: { last: Spot | undefined } | undefined;

  const paint = (event: PointerEvent) => {
    const [spot, level] = [camera.spotAt(view.pointOf(event)), editor.level.value];
    if (!stroke || String(spot) === String(stroke.last)) return;
    const brush = { ...editor.brush.value, several: editor.brush.value.several || event.shiftKey };
    const cells = cellsBetween(stroke.last ?? spot, spot, level);
    const pressed = !stroke.last && cells[0] !== undefined && tileAt(level, cells[0]);
    if (pressed && !daub(pressed, brush)) {
      tell(
        `The ${brush.tool} can't go on this cell (${describeTile(pressed)}). The floor brush clears it.`,
      );
    }
    editor.edit(painted(level, cells, brush), stroke);
    stroke.last = spot;
  };

  const drag = (event: PointerEvent) => {
    const before = grip([...held.values()]);
    held.set(event.pointerId, view.pointOf(event));
    const after = grip([...held.values()]);
    view.move(() => {
      camera.pan(after.centre[0] - before.centre[0], after.centre[1] - before.centre[1]);
      if (before.spread > 0) camera.zoom(after.spread / before.spread, after.centre);
    });
  };

  canvas.addEventListener("pointerdown", (event) => {
    // A click that commits a new size, or a bad value, was not aimed at the map as it now is.
    const { cells } = editor.level.value;
    const isAimed = commitTyping() && editor.level.value.cells === cells;
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, view.pointOf(event));
    view.cursor.value = camera.cellAt(view.pointOf(event));
    if (stroke) editor.abandon(stroke);
    const isBrush = editor.brush.value.tool !== "pan" && !game.play.value;
    const paints = isAimed && isBrush && held.size === 1 && event.button === 0;
    stroke = paints ? { last: undefined } : undefined;
    paint(event);
  });

  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") view.cursor.value = camera.cellAt(view.pointOf(event));
    if (!held.has(event.pointerId)) return;
    // In a game, one finger swipes.
    if (stroke || (game.play.value && held.size === 1 && event.buttons === 1)) {
      held.set(event.pointerId, view.pointOf(event));
      paint(event);
    } else {
      drag(event);
    }
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    held.delete(event.pointerId);
    stroke = undefined;
  });

  canvas.addEventListener("pointerleave", (event) => {
    // A finger can't hover, so the cell that it touched stays chosen.
    if (event.pointerType !== "touch") view.cursor.value = undefined;
  });

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as a slow wheel with Ctrl held.
    const factor = Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002));
    view.move(() => camera.zoom(factor, view.pointOf(event)));
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/** The middle of the first two points, and how far apart they are. */
function grip([first = [0, 0], second = first]: Point[]): { centre: Point; spread: number } {
  return {
    centre: [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2],
    spread: Math.hypot(first[0] - second[0], first[1] - second[1]),
  };
}
