import assert from "node:assert/strict";
import { test } from "node:test";
import { query } from "../../src/occam/browser/page/query.ts";
import { pointAt, sharesOf } from "../../src/occam/browser/shared/axes.ts";

test("a point is kept to its axes and their digits", () => {
  const axes = [
    [-2, 2, 2],
    [0, 100, 0],
  ];
  assert.deepEqual(sharesOf([1, 25], axes), [0.75, 0.25]);
  assert.deepEqual(pointAt([1 / 3, 1.5], axes), [-0.67, 100]);
});

test("a search puts the glossary first, then the lesson, and reads a hat aloud", () => {
  const section = (title, passage, more) => ({ title, passages: [passage], terms: [], ...more });
  const sections = [
    section("Exercises", "Check R\u0302.", { chapter: true }),
    section("Chains", "Their R\u0302 is near 1.", { chapter: true }),
    section("R-hat", "A ratio.", { glossary: true }),
    section("Hats", "Rather not."),
  ];
  assert.deepEqual(
    query("r hat")
      .ranked(sections)
      .map(({ title }) => title),
    ["R-hat", "Chains", "Exercises"],
  );
});
