import type { Analysis, Extra } from "../analysis";
import { byId, element, input, onNumber } from "../dom";
import type { Editor } from "../editor";
import type { Curve } from "../engine/calls";
import type { Counts } from "../route";
import { watch } from "../signal";
import { counted, number, sentence } from "../words";

/** The budget's slider, under the curve of cost against breaks and on the same axis. */
export function mountBudget(editor: Editor, analysis: Analysis): void {
  const [slider, typed, any] = [input("budget"), input("budget-number"), input("budget-any")];
  let drag = {};
  slider.addEventListener("input", () => editor.setRules({ breaks: slider.valueAsNumber }, drag));
  slider.addEventListener("change", () => {
    drag = {};
  });
  onNumber(typed, (breaks) => editor.setRules({ breaks }));
  any.addEventListener("change", () =>
    editor.setRules({ breaks: any.checked ? null : slider.valueAsNumber }),
  );

  const front = () => (typeof analysis.curve.value === "object" ? analysis.curve.value.front : []);
  const span = () => Math.max(analysis.span.value, front().at(-1)?.breaks ?? 0);
  watch([analysis.curve, analysis.span], () => {
    // The cheapest route within a point's budget is that point's route.
    drawCurve(front(), span(), ({ breaks }) => editor.setRules({ breaks, minimize: "cost" }));
    element("curve-note").textContent = note(analysis.curve.value, span());
    element("span").textContent = number(span());
    slider.max = String(span());
  });
  watch([editor.level, analysis.curve, analysis.span], () => {
    const { breaks } = editor.level.value.rules;
    slider.valueAsNumber = breaks ?? span();
    typed.value = String(breaks ?? "");
    any.checked = breaks === null;
    const afforded = front().findLastIndex((point) => point.breaks <= slider.valueAsNumber);
    [...element("points").children].forEach((point, index) => {
      point.setAttribute("aria-pressed", String(index === afforded));
    });
  });
}

function note(curve: Extra<Curve>, span: number): string {
  if (curve === undefined) return "Tracing the curve…";
  if (typeof curve === "string") return sentence(curve);
  if (curve.status === "limit")
    return "A limit was hit, so points with fewer breaks may be missing.";
  if (curve.status === "no-route") return `There is no route with up to ${counted(span, "break")}.`;
  return curve.front.length > 1
    ? "The least cost for each budget. Pick a point."
    : "More breaks would not lower the cost.";
}

function drawCurve(front: Counts[], span: number, choose: (point: Counts) => void): void {
  const [dearest, cheapest] = [front[0]?.cost ?? 0, front.at(-1)?.cost ?? 0];
  // Both in percent of the plot, from its top left.
  const x = ({ breaks }: Counts) => (100 * breaks) / span;
  const y = ({ cost }: Counts) =>
    dearest > cheapest ? 22 + (58 * (dearest - cost)) / (dearest - cheapest) : 55;

  const steps = front.map((point, index) =>
    index ? `H${x(point)}V${y(point)}` : `M${x(point)} ${y(point)}`,
  );
  const line = front[0] ? `${steps.join("")}H100` : "";
  byId("curve-line", SVGPathElement).setAttribute("d", line);
  byId("curve-area", SVGPathElement).setAttribute(
    "d",
    front[0] ? `${line}V100H${x(front[0])}Z` : "",
  );

  const buttons = front.map((point) => {
    const dot = document.createElement("button");
    dot.title = `${counted(point.breaks, "break")}, cost ${number(point.cost)}`;
    dot.setAttribute("aria-label", dot.title);
    dot.dataset.cost = number(Math.round(point.cost * 10) / 10);
    Object.assign(dot.style, { left: `${x(point)}%`, top: `${y(point)}%` });
    dot.addEventListener("click", () => choose(point));
    return dot;
  });
  element("points").replaceChildren(...buttons);
  element("points").classList.toggle(
    "crowded",
    span > 12 || dearest >= 1000 || !Number.isInteger(dearest),
  );
}
