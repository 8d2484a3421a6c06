import { type Level, tilesOf, usedKinds } from "../level";
import { FLOOR } from "../tile";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** A letter of its own for each name on a level, while they last, as exported pictures choose them. */
export function lettersOf(level: Level): Map<string, string> {
  const names = usedKinds(level).flatMap((kind) => {
    const { ground, detail, rock, key, target } = tilesOf(level)[kind] ?? FLOOR;
    return [ground === "one-way" ? "" : detail, rock, key, target].flatMap((name) => name || []);
  });
  const [letters, free] = [new Map<string, string>(), new Set(LETTERS)];
  // The shortest names choose first, so that `a` is not taken by `amber`.
  for (const name of [...new Set(names)].sort().sort((a, b) => a.length - b.length)) {
    const letter = [...name, ...free].find((letter) => free.delete(letter));
    if (letter) letters.set(name, letter);
  }
  return letters;
}
