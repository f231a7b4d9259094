// Lets a reader drag, add and remove the points of a card's figure, in either host.
// `send` gets their points, or null for the explorer's own. Python draws all but the ring.
function occamPoints(card, bar, send, signal) {
  const { most, start } = JSON.parse(bar.dataset.control);
  const REACH = { mouse: 11, touch: 22, pen: 14 }; // Pixels from a point at which it can be caught.
  const [TREMBLE, DOUBLE_TAP] = [4, 400]; // Pixels that are not yet a drag, and milliseconds.
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
  const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  ring.classList.add("occam-ring");
  ring.setAttribute("r", "0.75em");
  const past = [];
  let own = start;
  let held = -1;
  let press = null;
  let lastTap = {};

  const plot = () => card.querySelector("[data-points]");
  const all = () => own ?? JSON.parse(plot().dataset.points);
  const limits = () => JSON.parse(plot().dataset.limits);
  const listen = (target, type, action, options) => target.addEventListener(type, action, { signal, ...options });

  // Between a point, and how far it lies along each axis.
  const shares = (point, axes = limits()) => axes.map(([low, high], k) => (point[k] - low) / (high - low));
  const pointAt = (share) =>
    limits().map(([low, high, digits], k) => +(low + Math.min(Math.max(share[k], 0), 1) * (high - low)).toFixed(digits));

  function under({ clientX, clientY, pointerType }) {
    const [box, axes] = [plot().getBoundingClientRect(), limits()];
    const share = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    const distances = all().map((point) => {
      const [x, y] = shares(point, axes);
      return Math.hypot((x - share[0]) * box.width, (y - share[1]) * box.height);
    });
    const nearest = Math.min(...distances);
    const index = nearest <= (REACH[pointerType] ?? REACH.mouse) ? distances.indexOf(nearest) : -1;
    return { share, index, inside: share.every((each) => each >= 0 && each <= 1) };
  }

  function showRing() {
    const point = held >= 0 && plot() && all()[held];
    if (!point) return ring.remove();
    const [x, y] = shares(point).map((each) => Math.min(Math.max(each, 0), 1));
    ring.setAttribute("cx", `${100 * x}%`);
    ring.setAttribute("cy", `${100 - 100 * y}%`);
    if (ring.parentNode !== plot()) plot().append(ring);
  }

  function announce(words) {
    const point = all()[held];
    const place = point ? ` The ringed one is at x = ${point[0]}, y = ${point[1]}.` : "";
    bar.querySelector("[aria-live]").textContent = words ?? `There are ${all().length} points.${place}`;
  }

  function change(points, ringed) {
    [own, held] = [points, ringed];
    showRing();
    send(own);
  }

  /** The point in hand goes to the end of the list, so that an explorer can follow it. */
  function put(share) {
    const others = all().filter((_, index) => index !== held);
    change([...others, pointAt(share)], others.length);
  }

  function choose(step) {
    const order = [...all().keys()].sort((a, b) => all()[a][0] - all()[b][0]);
    held = order.at((order.indexOf(held) + step) % order.length) ?? -1;
    showRing();
  }

  const actions = {
    next: () => choose(1),
    previous: () => choose(held < 0 ? 0 : -1),
    add(share = [0.5, 0.5]) {
      if (all().length >= most) return alert(`There is room for ${most} points. Remove one first.`);
      past.push(own);
      held = -1;
      put(share);
    },
    remove() {
      if (!all()[held]) return choose(1); // Show which one the next press will take.
      past.push(own);
      change(all().toSpliced(held, 1), -1);
    },
    clear: () => (past.push(own), change([], -1)),
    undo: () => past.length && change(past.pop(), -1),
  };

  listen(bar, "click", ({ target }) => {
    if (!target.dataset.pointsAction || !plot()) return;
    actions[target.dataset.pointsAction]();
    announce();
  });
  listen(bar, "keydown", (event) => {
    const arrow = ARROWS[event.key];
    const action = { Delete: "remove", Backspace: "remove", PageDown: "next", PageUp: "previous" }[event.key];
    if (!(arrow || action) || !plot() || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (action || !all()[held]) {
      actions[action ?? "next"]();
    } else {
      if (!event.repeat) past.push(own);
      put(shares(all()[held]).map((share, k) => share + arrow[k] * (event.shiftKey ? 0.1 : 0.01)));
    }
    announce();
  });

  // Each redraw replaces the figure, so the card itself follows the pointer.
  listen(card, "pointerdown", (event) => {
    if (event.button || !event.isPrimary || !plot()?.parentNode.contains(event.target)) return;
    const { share, index, inside } = under(event);
    if (index < 0 && !inside) return;
    event.preventDefault();
    card.setPointerCapture(event.pointerId);
    bar.focus({ preventScroll: true });
    held = index;
    const offset = index < 0 ? null : shares(all()[index]).map((each, k) => each - share[k]);
    press = { event, share, offset, moved: false };
    showRing();
  });
  // A finger on a point drags it. Anywhere else it scrolls the page.
  listen(card, "touchstart", (event) => press?.offset && event.preventDefault(), { passive: false });
  listen(card, "pointermove", (event) => {
    if (!event.isPrimary || !plot()) return;
    if (!press) {
      const isOver = plot().parentNode.contains(event.target) && under(event).index >= 0;
      return card.classList.toggle("occam-over-point", isOver);
    }
    if (!press.moved) {
      if (Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) < TREMBLE) return;
      press.moved = true;
      if (press.offset) past.push(own);
    }
    if (press.offset) put(under(event).share.map((share, k) => share + press.offset[k]));
  });
  listen(card, "pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    const { share, offset, moved } = press;
    const isAgain = lastTap.point === String(all()[held]) && event.timeStamp - lastTap.time < DOUBLE_TAP;
    press = null;
    lastTap = offset && !moved ? { point: String(all()[held]), time: event.timeStamp } : {};
    if (!moved && !offset) actions.add(share);
    else if (!moved && isAgain) actions.remove();
    announce();
  });
  listen(card, "pointercancel", () => (press = null));

  const redraws = new MutationObserver(() => ring.isConnected || showRing());
  redraws.observe(card, { childList: true, subtree: true });
  signal?.addEventListener("abort", () => redraws.disconnect());

  return {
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
