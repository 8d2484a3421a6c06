import type { Analysis } from "../analysis";
import { heat, theme } from "../board/theme";
import { element, input, onNumber, select } from "../dom";
import type { Editor } from "../editor";
import { MOST_CELLS, resized } from "../level";
import { watch } from "../signal";
import { number, sentence } from "../words";
import { complain } from "./notice";

const SWITCHES = ["diagonals", "rocksCrossGoals", "toExit"] as const;
const CHOICES = ["minimize", "cutCorners"] as const;

/** The form for a level's title, size and rules. Each rule's field has its name for an id. */
export function mountRules(editor: Editor): void {
  for (const rule of SWITCHES) {
    input(rule).addEventListener("change", () => editor.setRules({ [rule]: input(rule).checked }));
  }
  for (const rule of CHOICES) {
    select(rule).addEventListener("change", () => editor.setRules({ [rule]: select(rule).value }));
  }
  onNumber(input("breakCost"), (breakCost) => editor.setRules({ breakCost }));
  input("title").addEventListener("change", () =>
    editor.edit({ ...editor.level.value, title: input("title").value }),
  );
  onNumber(input("rows"), (rows) => resize(editor, rows, editor.level.value.cols));
  onNumber(input("cols"), (cols) => resize(editor, editor.level.value.rows, cols));

  watch([editor.level], () => {
    const { title, rows, cols, rules } = editor.level.value;
    for (const rule of SWITCHES) input(rule).checked = rules[rule];
    for (const rule of CHOICES) choose(select(rule), rules[rule]);
    select("cutCorners").disabled = !rules.diagonals;
    for (const [id, value] of Object.entries({ title, rows, cols, breakCost: rules.breakCost })) {
      input(id).value = String(value);
    }
    document.title = title ? `${title} · waybreaker` : "waybreaker playground";
  });
}

/** The switch for the distance field, and its scale. */
export function mountField(analysis: Analysis): void {
  input("field").addEventListener("change", () => {
    analysis.wantsField.value = input("field").checked;
  });
  watch([analysis.field, theme], () => {
    const field = analysis.field.value;
    element("field-scale").hidden = typeof field !== "object";
    element("field-bar").style.background =
      `linear-gradient(to right, ${heat(theme.value).join()})`;
    element("field-highest").textContent = typeof field === "object" ? number(field.highest) : "";
    element("field-note").textContent = typeof field === "string" ? sentence(field) : "";
  });
}

/** Selects a value, which a link may have although the menu does not. */
function choose(menu: HTMLSelectElement, value: string): void {
  if (![...menu.options].some((option) => option.value === value))
    menu.add(new Option(value, value));
  menu.value = value;
}

function resize(editor: Editor, rows: number, cols: number): void {
  if (rows * cols <= MOST_CELLS) editor.edit(resized(editor.level.value, rows, cols));
  else
    complain(`Can't resize to ${rows}×${cols}`, `the page takes up to ${number(MOST_CELLS)} cells`);
}
