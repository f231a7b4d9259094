// Lets a reader drag, add and remove the points of a card's figure. Python draws all but the ring.
import type { Point } from "./actions.ts";
import { type Axes, clamp, pair, pointAt, sharesOf } from "./axes.ts";
import { data, find, targetOf } from "./dom.ts";

const REACH: Record<string, number> = { touch: 22, pen: 14 }; // Pixels from which a point can be caught.
const MOUSE_REACH = 11;
const TREMBLE = 4; // Pixels that are not yet a drag.
const DOUBLE_TAP = 400; // Milliseconds.
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const KEYS = { Delete: "remove", Backspace: "remove", PageDown: "next", PageUp: "previous" } as const;

/** `value` is the reader's own points, or null for the explorer's. */
export interface Points {
  name: string;
  start: Point[] | null;
  replaces: string[];
  value: Point[] | null;
}

export function draggablePoints(card: HTMLElement, bar: HTMLElement, changed: () => void, signal: AbortSignal): Points {
  const control: Omit<Points, "value"> & { most: number } = JSON.parse(data(bar, "control"));
  const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  ring.classList.add("occam-ring");
  ring.setAttribute("r", "0.75em");
  const past: (Point[] | null)[] = [];
  let own = control.start;
  let held = -1;
  let press: { event: PointerEvent; share: Point; offset: Point | undefined; moved: boolean } | null = null;
  let lastTap: { point: string; time: number } | null = null;

  const isDrawn = () => card.querySelector("[data-points]") !== null;
  const plot = () => find<SVGElement>(card, "[data-points]");
  const all = (): Point[] => own ?? JSON.parse(data(plot(), "points"));
  const axes = (): Axes => JSON.parse(data(plot(), "limits"));
  const isInFrame = (event: Event) => isDrawn() && plot().parentNode?.contains(targetOf(event));

  function listen<Type extends keyof HTMLElementEventMap>(
    target: HTMLElement,
    type: Type,
    action: (event: HTMLElementEventMap[Type]) => void,
  ) {
    target.addEventListener(type, action, { signal, passive: false });
  }

  function under({ clientX, clientY, pointerType }: PointerEvent) {
    const [box, limits] = [plot().getBoundingClientRect(), axes()];
    const share: Point = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    const distances = all().map((point) => {
      const [x, y] = sharesOf(point, limits);
      return Math.hypot((x - share[0]) * box.width, (y - share[1]) * box.height);
    });
    const nearest = Math.min(...distances);
    const index = nearest <= (REACH[pointerType] ?? MOUSE_REACH) ? distances.indexOf(nearest) : -1;
    return { share, index, inside: share.every((each) => each === clamp(each)) };
  }

  /** Where the ringed point lies. */
  function heldShares(): Point | undefined {
    const point = held >= 0 && isDrawn() ? all()[held] : undefined;
    return point && sharesOf(point, axes());
  }

  function showRing() {
    const share = heldShares();
    if (!share) return ring.remove();
    ring.setAttribute("cx", `${100 * clamp(share[0])}%`);
    ring.setAttribute("cy", `${100 - 100 * clamp(share[1])}%`);
    if (ring.parentNode !== plot()) plot().append(ring);
  }

  function announce() {
    const point = all()[held];
    const place = point ? ` The ringed one is at x = ${point[0]}, y = ${point[1]}.` : "";
    find(bar, "[aria-live]").textContent = `There are ${all().length} points.${place}`;
  }

  function change(points: Point[] | null, ringed: number) {
    [own, held] = [points, ringed];
    showRing();
    changed();
  }

  /** The point in hand goes to the end of the list, so that an explorer can follow it. */
  function put(share: Point) {
    const others = all().filter((_, index) => index !== held);
    change([...others, pointAt(share, axes())], others.length);
  }

  function choose(step: number) {
    const order = [...all().entries()].sort(([, a], [, b]) => a[0] - b[0]).map(([index]) => index);
    held = order.at((order.indexOf(held) + step) % order.length) ?? -1;
    showRing();
  }

  const actions = {
    next: () => choose(1),
    previous: () => choose(held < 0 ? 0 : -1),
    add(share: Point = [0.5, 0.5]) {
      if (all().length >= control.most) return alert(`There is room for ${control.most} points. Remove one first.`);
      past.push(own);
      held = -1;
      put(share);
    },
    remove() {
      if (!all()[held]) return choose(1); // Show which one the next press will take.
      past.push(own);
      change(all().toSpliced(held, 1), -1);
    },
    clear() {
      past.push(own);
      change([], -1);
    },
    undo: () => past.length && change(past.pop() ?? null, -1),
  };

  listen(bar, "click", (event) => {
    const action = targetOf(event).dataset.pointsAction as keyof typeof actions | undefined;
    if (!action || !isDrawn()) return;
    actions[action]();
    announce();
  });
  listen(bar, "keydown", (event) => {
    const [arrow, action] = [ARROWS[event.key], KEYS[event.key as keyof typeof KEYS]];
    if (!(arrow || action) || !isDrawn() || event.altKey || event.metaKey) return;
    event.preventDefault();
    const share = heldShares();
    if (arrow && share) {
      if (!event.repeat) past.push(own);
      put(pair((k) => share[k] + arrow[k] * (event.shiftKey ? 0.1 : 0.01)));
    } else {
      actions[action ?? "next"]();
    }
    announce();
  });

  // Each redraw replaces the figure, so the card itself follows the pointer.
  listen(card, "pointerdown", (event) => {
    if (event.button || !event.isPrimary || !isInFrame(event)) return;
    const { share, index, inside } = under(event);
    if (index < 0 && !inside) return;
    event.preventDefault();
    card.setPointerCapture(event.pointerId);
    bar.focus({ preventScroll: true });
    held = index;
    const caught = heldShares();
    press = { event, share, offset: caught && pair((k) => caught[k] - share[k]), moved: false };
    showRing();
  });
  // A finger on a point drags it. Anywhere else it scrolls the page.
  listen(card, "touchstart", (event) => press?.offset && event.preventDefault());
  listen(card, "pointermove", (event) => {
    if (!event.isPrimary || !isDrawn()) return;
    if (!press) {
      card.classList.toggle("occam-over-point", Boolean(isInFrame(event)) && under(event).index >= 0);
      return;
    }
    const { offset } = press;
    if (!press.moved) {
      if (Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) < TREMBLE) return;
      press.moved = true;
      if (offset) past.push(own);
    }
    if (!offset) return;
    const { share } = under(event);
    put(pair((k) => share[k] + offset[k]));
  });
  listen(card, "pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    const { share, offset, moved } = press;
    const isAgain = lastTap?.point === String(all()[held]) && event.timeStamp - lastTap.time < DOUBLE_TAP;
    press = null;
    lastTap = offset && !moved ? { point: String(all()[held]), time: event.timeStamp } : null;
    if (!moved && !offset) actions.add(share);
    else if (!moved && isAgain) actions.remove();
    announce();
  });
  listen(card, "pointercancel", () => {
    press = null;
  });

  const redraws = new MutationObserver(() => ring.isConnected || showRing());
  redraws.observe(card, { childList: true, subtree: true });
  signal.addEventListener("abort", () => redraws.disconnect());

  return {
    ...control,
    get value() {
      return own;
    },
    /** Reset, a link or Python has chosen other points. Undo still leads back to the reader's. */
    set value(points) {
      if (JSON.stringify(points) === JSON.stringify(own)) return;
      past.push(own);
      [own, held] = [points, -1];
      ring.remove();
    },
  };
}
