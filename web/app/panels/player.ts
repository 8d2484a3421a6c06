import type { Analysis } from "../analysis";
import { button, byId, element, input, onClick } from "../dom";
import { BREAK, behind, PUSH, type Route, WALK } from "../route";
import { Signal, watch } from "../signal";
import { number, place } from "../words";

const STEPS_PER_SECOND = 7;
/** A longer route is played faster, to end within this time. */
const LONGEST_SECONDS = 20;

/** Play, pause and step. Gives how many steps have been played, which is infinite at rest. */
export function mountPlayer(analysis: Analysis): Signal<number> {
  const progress = new Signal(Number.POSITIVE_INFINITY);
  const isPlaying = new Signal(false);
  const steps = () => analysis.route?.steps ?? 0;
  const played = () => Math.min(progress.value, steps());
  const seek = (step: number) => {
    isPlaying.value = false;
    progress.value = Math.max(0, step);
  };
  /** Going on from the end starts again. */
  const resumed = () => (played() < steps() ? played() : 0);

  let frame = 0;
  isPlaying.onChange(() => {
    cancelAnimationFrame(frame);
    if (!isPlaying.value) return;
    const [from, began] = [resumed(), performance.now()];
    const speed = Math.max(STEPS_PER_SECOND, steps() / LONGEST_SECONDS) / 1000;
    const advance = () => {
      progress.value = from + (performance.now() - began) * speed;
      if (progress.value < steps()) frame = requestAnimationFrame(advance);
      else isPlaying.value = false;
    };
    advance();
  });

  onClick("play", () => {
    if (isPlaying.value) seek(Math.round(played()));
    else isPlaying.value = true;
  });
  onClick("back", () => seek(Math.ceil(played()) - 1));
  onClick("forward", () => seek(Math.floor(resumed()) + 1));
  onClick("skip", () => {
    const from = Math.floor(resumed());
    const next =
      analysis.route?.effects.findIndex((effect, step) => step >= from && effect !== WALK) ?? -1;
    seek(next < 0 ? steps() : next + 1);
  });
  input("scrub").addEventListener("input", () => seek(input("scrub").valueAsNumber));
  analysis.answer.onChange(() => seek(Number.POSITIVE_INFINITY));

  watch([isPlaying], () =>
    button("play").setAttribute("aria-label", isPlaying.value ? "Pause" : "Play"),
  );
  watch([progress, analysis.answer], () => {
    byId("player", HTMLFieldSetElement).disabled = steps() === 0;
    Object.assign(input("scrub"), { max: steps(), value: played() });
    element("step").textContent = analysis.route
      ? describeStep(analysis.route, Math.floor(played()))
      : "";
  });
  return progress;
}

function describeStep(route: Route, step: number): string {
  const count = `Step ${number(step)} of ${number(route.steps)}`;
  switch (route.effects[step - 1]) {
    case BREAK:
      return `${count}: breaks ${place(route.path[step] ?? 0, route.cols)}`;
    case PUSH:
      return `${count}: pushes to ${place(behind(route, step - 1), route.cols)}`;
    default:
      return count;
  }
}
