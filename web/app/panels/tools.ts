import { drawIcon, freshPen } from "../board/icons";
import { theme } from "../board/theme";
import type { View } from "../board/view";
import { type Brush, TOOLS, type Tool } from "../brush";
import { button, element, input, isTyping, onClick, onNumber } from "../dom";
import type { Editor } from "../editor";
import { describeCell, UNIT } from "../level";
import { watch } from "../signal";
import { place } from "../words";

const ICON = 26;
const ZOOM = 1.5;

/** The brushes, undo and zoom, with their keys. */
export function mountTools(editor: Editor, view: View): void {
  const setBrush = (changes: Partial<Brush>) => {
    editor.brush.value = { ...editor.brush.value, ...changes };
  };
  TOOLS.forEach((tool, index) => {
    const choice = toolButton(tool, index + 1);
    choice.addEventListener("click", () => setBrush({ tool }));
    watch([editor.brush], () =>
      choice.setAttribute("aria-pressed", String(editor.brush.value.tool === tool)),
    );
    element("tools").append(choice);
  });
  onNumber(input("brush-cost"), (cost) => setBrush({ cost: Math.round(cost * UNIT) }));
  input("several").addEventListener("change", () =>
    setBrush({ several: input("several").checked }),
  );
  watch([editor.brush], () => {
    element("stage").dataset.tool = editor.brush.value.tool;
  });

  onClick("undo", () => editor.undo());
  onClick("redo", () => editor.redo());
  onClick("zoom-in", () => view.move((camera) => camera.zoom(ZOOM)));
  onClick("zoom-out", () => view.move((camera) => camera.zoom(1 / ZOOM)));
  onClick("zoom-fit", () => view.move((camera) => camera.fit()));
  watch([editor.level], () => {
    button("undo").disabled = !editor.canUndo;
    button("redo").disabled = !editor.canRedo;
  });
  watch([editor.level, view.cursor], () => {
    const [level, cell] = [editor.level.value, view.cursor.value];
    element("readout").textContent =
      cell === undefined ? "" : `${place(cell, level.cols)} ${describeCell(level, cell)}`;
  });
  addEventListener("keydown", pressShortcut);
}

function toolButton(tool: Tool, key: number): HTMLButtonElement {
  const [choice, icon] = [document.createElement("button"), document.createElement("canvas")];
  choice.title = `Key ${key}`;
  choice.setAttribute("aria-keyshortcuts", String(key));
  choice.append(icon, tool.charAt(0).toUpperCase() + tool.slice(1));
  watch([theme], () =>
    drawIcon(freshPen(icon, ICON, ICON), tool, theme.value, [ICON / 2, ICON / 2], ICON),
  );
  return choice;
}

/** Clicks the button that names the key among its `aria-keyshortcuts`. */
function pressShortcut(event: KeyboardEvent): void {
  if (isTyping(event) || event.altKey) return;
  const command = event.ctrlKey || event.metaKey ? `Control+${event.shiftKey ? "Shift+" : ""}` : "";
  const keys = command + (event.key === "+" ? "Plus" : event.key.toUpperCase());
  const target = document.querySelector<HTMLElement>(`[aria-keyshortcuts~="${CSS.escape(keys)}"]`);
  if (!target) return;
  event.preventDefault();
  target.click();
}
