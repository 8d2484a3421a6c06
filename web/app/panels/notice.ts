import { element, onClick } from "../dom";
import { messageOf } from "../words";

const NEWS_MS = 6000;
let timer: ReturnType<typeof setTimeout> | undefined;

function show(text: string, isError: boolean): void {
  clearTimeout(timer);
  element("notice-text").textContent = text;
  element("notice").classList.toggle("error", isError);
  element("notice").hidden = text === "";
}

export function dismiss(): void {
  show("", false);
}

/** Shows some news for a while. */
export function tell(text: string): void {
  show(text, false);
  timer = setTimeout(dismiss, NEWS_MS);
}

/** Shows an error until it is dismissed. */
export function complain(what: string, error: unknown): void {
  show(`${what}: ${messageOf(error)}`, true);
}

onClick("dismiss", dismiss);
