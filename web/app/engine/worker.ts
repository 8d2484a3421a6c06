import { initSync } from "../../pkg/waybreaker_web";
import { messageOf } from "../words";
import { type Calls, calls } from "./calls";

export interface Request {
  module: WebAssembly.Module;
  name: keyof Calls;
  args: unknown[];
}

export type Reply = { value: unknown } | { error: string } | { bound: number };

const REPORT_EVERY_MS = 200;
let reportedAt = 0;

const reply = (message: Reply): void => postMessage(message);

/** Called by a running search, from `src/search.rs`. */
function reportBound(bound: number): void {
  if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
  reportedAt = performance.now();
  reply({ bound });
}
Object.assign(globalThis, { reportBound });

addEventListener("message", ({ data: { module, name, args } }: MessageEvent<Request>) => {
  reportedAt = performance.now();
  initSync({ module });
  try {
    reply({ value: Reflect.apply(calls[name], undefined, args) });
  } catch (error) {
    // After a trap the library's memory can't be trusted, so the page must start a new worker.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    reply({ error: messageOf(error) });
  }
});
