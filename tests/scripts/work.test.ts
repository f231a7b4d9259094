import assert from "node:assert/strict";
import { test } from "node:test";
import { inMemory, spilling, storeIn } from "../../src/occam/browser/page/storage.ts";
import { Work } from "../../src/occam/browser/page/work.ts";

function browser(stored: Record<string, unknown> = {}) {
  const store = inMemory();
  for (const [key, value] of Object.entries(stored)) store.set(key, value);
  return { store, of: (student: string) => new Work(store, "/book/", student) };
}

test("each student sees, saves and clears only their own, though one id begins the other", () => {
  const { of } = browser();
  for (const student of ["a", "a/b", ""]) of(student).save("1-run", { answer: `by ${student}` });
  for (const student of ["a", "a/b"]) of(student).save(`week/${student}/1-run`, { answer: "homework" });
  assert.deepEqual(of("a").all(), { "1-run": { answer: "by a" }, "week/a/1-run": { answer: "homework" } });
  assert.deepEqual(of("").all(), { "1-run": { answer: "by " } });
  assert.deepEqual(of("a").load("week/a/b/1-run"), {});
  assert.equal(of("").save("week/a/1-run", {}), false);
  of("a").clear();
  of("").clear();
  assert.deepEqual(of("a").all(), {});
  assert.deepEqual(Object.keys(of("a/b").all()), ["1-run", "week/a/b/1-run"]);
});

test("a browser is shared only once work bears an id", () => {
  const { of } = browser({ "occam:v1:1-run": {}, "occam:v2:/other/:week/a/1-run": {} });
  of("").save("1-rare", { answer: "1" });
  assert.equal(of("").isShared, false);
  of("a").save("1-rare", { answer: "1" });
  assert.equal(of("").isShared, true);
});

test("a claim moves every earlier format, and destroys nothing that differs", () => {
  const { of, store } = browser({
    "occam:v1:first": { answer: "1", correct: true },
    "occam:v2:/book/:second": { answer: "2" },
    "occam:v2:/book/:rival": { answer: "unnamed" },
    "occam:code:v1:/book/page.html:coin": { draft: "code" },
  });
  of("a").save("rival", { answer: "named" });
  assert.equal(of("a").unnamed, 4);
  of("a").claim();
  assert.deepEqual(
    ["first", "second", "rival"].map((key) => of("a").load(key).answer),
    ["1", "2", "named"],
  );
  assert.deepEqual(
    ["first", "second", "rival"].map((key) => of("").load(key).answer),
    [undefined, undefined, "unnamed"],
  );
  assert.deepEqual(store.get(of("a").placeOfCode("/book/page.html", "coin")), { draft: "code" });
  assert.deepEqual(store.get("occam:v1:first"), { answer: "1", correct: true }); // Other books may show it.
  assert.equal(of("b").unnamed, 1);
});

test("a full store gives back what was last set, and recovers", () => {
  const texts = new Map([["key", '"old"']]);
  let isFull = true;
  const main = storeIn(() => ({
    length: texts.size,
    key: (at: number) => [...texts.keys()][at] ?? null,
    getItem: (key: string) => texts.get(key) ?? null,
    setItem: (key: string, text: string) => isFull || texts.set(key, text),
    removeItem: (key: string) => texts.delete(key),
  }));
  const store = spilling(main, inMemory());
  assert.deepEqual([store.set("key", "new"), store.get("key"), store.spilled()], [false, "new", ["key"]]);
  isFull = false;
  assert.deepEqual([store.set("key", "newer"), texts.get("key"), store.spilled()], [true, '"newer"', []]);
});
