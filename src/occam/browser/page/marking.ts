// Marks a class's files. The page's own Python reads them and judges the results. Each student's
// code runs in a fresh, sealed worker, which can only report what it returned.
import type { CodeToRun } from "../shared/actions.ts";
import { messageOf } from "../shared/status.ts";
import { python } from "./python.ts";
import { sealedPython } from "./sealed.ts";

/** A file past the limit has no bytes: its size is enough for Python to refuse it. */
export type Upload = { name: string; size: number; bytes: ArrayBuffer | undefined };

const LANES = Math.min(navigator.hardwareConcurrency || 2, 4);
const LONGEST_OUTCOME = 1_000_000;
const known = new Map<string, unknown[]>(); // The same code has the same outcomes, so it runs once.

/** A student's code can post anything. Pass on only a modest amount of JSON. */
function readable(outcome: unknown): unknown {
  try {
    if (JSON.stringify(outcome).length < LONGEST_OUTCOME) return outcome;
  } catch {}
  return { error: "Its results could not be read." };
}

/** The outcome of each of one student's functions. */
async function run(code: CodeToRun[], signal: AbortSignal): Promise<unknown[]> {
  const sealed = await sealedPython();
  const stop = () => sealed.stop();
  const outcomes = [];
  signal.addEventListener("abort", stop);
  try {
    for (const { id, source, seconds } of code) {
      signal.throwIfAborted();
      // A failure to start is not the student's fault, so it ends the marking.
      if (!sealed.isStarted) await sealed.ask("check", { id, answer: null });
      const outcome = await sealed
        .ask("outcome", { id, code: source }, { limit: { seconds, spare: 2 } })
        .catch((error) => {
          stop();
          return { error: messageOf(error) };
        });
      outcomes.push(readable(outcome));
    }
    signal.throwIfAborted();
    return outcomes;
  } finally {
    stop();
    signal.removeEventListener("abort", stop);
  }
}

/** Open an assignment's gradebook in Python, and mark these files in it. */
export async function markAll(
  assignment: string,
  uploads: Upload[],
  signal: AbortSignal,
  progress: (done: number, all: number) => void,
) {
  await python.ask("open_gradebook", { id: assignment });
  const waiting = new Map<string, number[]>();
  let [done, all] = [0, 0];
  for (const { name, size, bytes } of uploads) {
    signal.throwIfAborted();
    for (const { row, code } of await python.ask("add_file", { name, size }, { bytes })) {
      const key = JSON.stringify(code);
      waiting.set(key, [...(waiting.get(key) ?? []), row]);
      all++;
    }
  }
  const queue = waiting.entries();
  async function lane() {
    for (const [key, rows] of queue) {
      const code: CodeToRun[] = JSON.parse(key);
      const outcomes = known.get(key) ?? (code.length ? await run(code, signal) : []);
      known.set(key, outcomes);
      for (const row of rows) {
        for (const [at, { id }] of code.entries()) {
          signal.throwIfAborted();
          await python.ask("judge", { row, id, result: outcomes[at] });
        }
        progress(++done, all);
      }
    }
  }
  await Promise.all(Array.from({ length: LANES }, lane));
  signal.throwIfAborted();
}
