import { expect, test } from "@playwright/test";
import { lettersOf } from "../app/board/letters";
import { blank } from "../app/level";

test("names that begin alike have different letters", () => {
  const palette = [
    "key:green",
    "door:grey",
    "rock:gold+target:g",
    "one-way:right",
    "portal:unused",
  ];
  const letters = lettersOf({ ...blank(2, 2), cells: Uint8Array.of(0, 1, 2, 3), palette });
  expect(Object.fromEntries(letters)).toEqual({ g: "g", gold: "o", grey: "r", green: "e" });
});
