import type { Analysis } from "../analysis";
import { onClick, select } from "../dom";
import type { Editor } from "../editor";
import type { Engine } from "../engine/client";
import type { Level } from "../level";
import { complain, tell } from "./notice";

/** The address follows a map up to this size, so that reloading the page keeps it. */
const MOST_CELLS_FOLLOWED = 100_000;
const FOLLOW_AFTER_MS = 500;
/** Chromium opens no address longer than 2 MiB. */
const LONGEST_LINK = 2_000_000;

/** Links, in and out. */
export function mountLinks(editor: Editor, engine: Engine): void {
  const setAddress = (link: string) => history.replaceState(null, "", `#${link}`);

  let timer: ReturnType<typeof setTimeout> | undefined;
  editor.level.onChange(() => {
    clearTimeout(timer);
    const level = editor.level.value;
    timer = setTimeout(async () => {
      const isFollowed = level.cells.length <= MOST_CELLS_FOLLOWED;
      setAddress(isFollowed ? await engine.call("link", [level]) : "");
    }, FOLLOW_AFTER_MS);
  });

  onClick("copy-link", async () => {
    clearTimeout(timer);
    try {
      const link = await engine.call("link", [editor.level.value]);
      if (link.length > LONGEST_LINK)
        throw new Error("the map is too large for one; export it as text");
      setAddress(link);
    } catch (error) {
      complain("Can't make a link", error);
      return;
    }
    try {
      await navigator.clipboard.writeText(location.href);
      tell("The link is copied. It holds the map and the rules.");
    } catch {
      tell("The link is in the address bar. It holds the map and the rules.");
    }
  });

  addEventListener("hashchange", async () => {
    const level = await linkedLevel(engine);
    if (level) editor.open(level);
  });
}

/** The level in the page's address, if it has one that can be read. */
export async function linkedLevel(engine: Engine): Promise<Level | undefined> {
  try {
    return location.hash ? await engine.call("fromLink", [location.hash.slice(1)]) : undefined;
  } catch (error) {
    complain("Can't open the link", error);
    return undefined;
  }
}

/** Saving the map as text, or as a picture with its route. */
export function mountExport(editor: Editor, analysis: Analysis, engine: Engine): void {
  const menu = select("export");
  menu.addEventListener("change", async () => {
    const [extension, level] = [menu.value, editor.level.value];
    const route = analysis.isBusy.value ? undefined : analysis.route;
    menu.selectedIndex = 0;
    try {
      const bytes = await engine.call("file", [level, extension, route?.path ?? new Uint32Array()]);
      const name =
        level.title
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.join("-")
          .slice(0, 60) ?? "map";
      const href = URL.createObjectURL(new Blob([bytes.slice()]));
      Object.assign(document.createElement("a"), {
        href,
        download: `${name}.${extension}`,
      }).click();
      setTimeout(URL.revokeObjectURL, 60_000, href);
    } catch (error) {
      complain("Can't export", error);
    }
  });
}
