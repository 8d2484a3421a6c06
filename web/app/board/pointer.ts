import { cellsBetween, painted } from "../brush";
import type { Editor } from "../editor";
import type { Point } from "./camera";
import type { View } from "./view";

/** One pointer paints, or pans with the pan tool or another button. Two pinch. The wheel zooms. */
export function followPointer(view: View, editor: Editor): void {
  const { canvas, camera } = view;
  const held = new Map<number, Point>();
  /** The stroke being painted, and the last cell of it. */
  let stroke: { last: number | undefined } | undefined;

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  const paint = (event: PointerEvent) => {
    if (!stroke) return;
    const cell = camera.cellAt(pointOf(event));
    if (cell !== undefined && cell !== stroke.last) {
      const brush = {
        ...editor.brush.value,
        several: editor.brush.value.several || event.shiftKey,
      };
      const cells = cellsBetween(stroke.last ?? cell, cell, camera.cols);
      editor.edit(painted(editor.level.value, cells, brush), stroke);
    }
    stroke.last = cell;
  };

  const drag = (event: PointerEvent) => {
    const before = grip([...held.values()]);
    held.set(event.pointerId, pointOf(event));
    const after = grip([...held.values()]);
    view.move(() => {
      camera.pan(after.centre[0] - before.centre[0], after.centre[1] - before.centre[1]);
      if (before.spread > 0) camera.zoom(after.spread / before.spread, after.centre);
    });
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pointOf(event));
    if (stroke) editor.abandon(stroke);
    const paints = held.size === 1 && event.button === 0 && editor.brush.value.tool !== "pan";
    stroke = paints ? { last: undefined } : undefined;
    paint(event);
  });

  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") view.cursor.value = camera.cellAt(pointOf(event));
    if (!held.has(event.pointerId)) return;
    if (stroke) {
      held.set(event.pointerId, pointOf(event));
      paint(event);
    } else {
      drag(event);
    }
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    held.delete(event.pointerId);
    stroke = undefined;
  });

  canvas.addEventListener("pointerleave", () => {
    view.cursor.value = undefined;
  });

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as a slow wheel with Ctrl held.
    const factor = Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002));
    view.move(() => camera.zoom(factor, pointOf(event)));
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
