// The draggable points of an explorer in a notebook.
import type { Point } from "../shared/actions.ts";
import { find } from "../shared/dom.ts";
import { draggablePoints, type Points } from "../shared/points.ts";
import { type Host, keepKeys } from "./host.ts";

/** With no points, the page's message asks for them, and the kernel's says that it has heard. */
type Message = { points?: Point[] | null };

// With only one message at a time, the server's small replies sit for 40 ms in the network's buffer.
const IN_FLIGHT = 4;
const PATIENCE = 3000; // The kernel may be busy, or gone.

function render({ model, el }: Host<{ html: string }, Message, Message>) {
  el.innerHTML = model.get("html");
  keepKeys(el);
  const finished = new AbortController();
  let points: Points | undefined;
  let timer: ReturnType<typeof setTimeout>;
  let [waiting, stale] = [0, false];

  // Whatever moved meanwhile goes into the next.
  function send() {
    stale = waiting >= IN_FLIGHT;
    if (stale) return;
    waiting++;
    clearTimeout(timer);
    timer = setTimeout(() => heard(IN_FLIGHT), PATIENCE);
    model.send({ points: points?.value ?? null });
  }

  function heard(replies: number) {
    waiting = Math.max(waiting - replies, 0);
    if (stale) send();
  }

  // The bar is not inside its card until it has been laid out.
  const placed = new ResizeObserver(() => {
    const card = el.closest<HTMLElement>(".occam-card");
    if (!card || points) return;
    points = draggablePoints(card, find(el, ".occam-points"), send, finished.signal);
    model.send({});
  });
  placed.observe(el);
  model.on("msg:custom", (message) => {
    if (message.points === undefined) heard(1);
    else if (points) points.value = message.points;
  });
  return () => {
    finished.abort();
    placed.disconnect();
  };
}

export default { render };
