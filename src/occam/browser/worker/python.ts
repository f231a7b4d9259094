// The page's end of a worker that runs Python.
import type { Action, Arguments, Reply, Request, Result } from "../shared/actions.ts";

export const LOOP = "Is there a loop that never ends?";

/** A worker, or a port that leads to one. */
export interface Line {
  postMessage(request: Request): void;
  terminate(): void;
  onmessage: ((event: MessageEvent<Reply>) => void) | null;
  onerror?: ((event: ErrorEvent) => void) | null;
}

export interface Options extends Pick<Request, "bytes" | "needs"> {
  progress?: (done: number) => void;
  /** Stop the worker so long after Python has begun. `spare` lets Python stop itself first. */
  limit?: { seconds: number; spare?: number };
}

/** A worker that starts on the first request, and again on the first after a failure. */
export class Python {
  readonly #spawn: () => Line;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #worker: Line | null = null;
  #requests = 0;

  constructor(spawn: () => Line) {
    this.#spawn = spawn;
  }

  get isStarted(): boolean {
    return this.#worker !== null;
  }

  get isBusy(): boolean {
    return this.#waiting.size > 0;
  }

  start(): Line {
    this.#worker ??= this.#createWorker();
    return this.#worker;
  }

  ask<Name extends Action>(action: Name, args: Arguments<Name>, options: Options = {}): Promise<Result<Name>> {
    const { bytes, needs, progress, limit } = options;
    const id = ++this.#requests;
    let timer: ReturnType<typeof setTimeout> | undefined;
    this.start().postMessage({ id, action, args, bytes, needs });
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error, done }) => {
        if (done !== undefined) {
          const late = () => this.stop(`Stopped after ${limit?.seconds} seconds. ${LOOP}`);
          if (limit) timer ??= setTimeout(late, 1000 * (limit.seconds + (limit.spare ?? 0)));
          return progress?.(done);
        }
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (error) reject(new Error(error));
        else resolve(result as Result<Name>);
      });
    });
  }

  stop(reason = "Stopped."): void {
    this.#worker?.terminate();
    this.#worker = null;
    for (const hear of this.#waiting.values()) hear({ error: reason });
  }

  #createWorker(): Line {
    const worker = this.#spawn();
    const fail = (cause: string) => this.#worker === worker && this.stop(`Python could not be loaded: ${cause}`);
    worker.onerror = ({ message }) =>
      fail(message ?? "this site's security policy forbids workers from blob: addresses.");
    worker.onmessage = ({ data }) => (data?.broken ? fail(data.broken) : this.#waiting.get(data?.id ?? 0)?.(data));
    return worker;
  }
}
