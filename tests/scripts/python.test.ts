import assert from "node:assert/strict";
import { test } from "node:test";
import { Python } from "../../src/occam/browser/worker/python.ts";

function fake() {
  const workers = [];
  const python = new Python(() => {
    const worker = { sent: [], isEnded: false, onmessage: null };
    worker.postMessage = (request) => worker.sent.push(request);
    worker.terminate = () => Object.assign(worker, { isEnded: true });
    workers.push(worker);
    return worker;
  });
  return { python, workers, reply: (data) => workers.at(-1).onmessage({ data }) };
}

test("replies find their requests in any order", async () => {
  const { python, reply } = fake();
  const asked = ["A", "B"].map((student) => python.ask("identify", { student }));
  reply({ id: 2, result: "b" });
  reply({ id: 1, result: "a" });
  assert.deepEqual(await Promise.all(asked), ["a", "b"]);
  assert.equal(python.isBusy, false);
});

test("the clock starts when Python does, and code cannot wind it back", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const { python, workers, reply } = fake();
  const asked = python.ask("outcome", { id: "a", code: "" }, { limit: { seconds: 5, spare: 2 } });
  mock.timers.tick(60_000);
  reply({ id: 1, done: 0 });
  mock.timers.tick(6999);
  reply({ id: 1, done: 0 });
  assert.equal(workers[0].isEnded, false);
  mock.timers.tick(1);
  await assert.rejects(asked, /Stopped after 5 seconds/);
});

test("a worker that cannot start fails its requests, and the next starts another", async () => {
  const { python, workers, reply } = fake();
  const asked = python.ask("identify", { student: "a" });
  reply({ broken: "no network." });
  await assert.rejects(asked, /could not be loaded: no network/);
  python.start();
  assert.deepEqual(
    workers.map((each) => each.isEnded),
    [true, false],
  );
});
