// Written by `make widgets`. Do not edit.

// shared/dom.ts
function find(root, selector) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page lacks ${selector}.`);
  return found;
}
function data(element, name) {
  const value = element.dataset[name];
  if (value === void 0) throw new Error(`The page lacks data-${name}.`);
  return value;
}
var targetOf = (event) => event.target;

// shared/axes.ts
var pair = (each) => [each(0), each(1)];
var clamp = (share) => Math.min(Math.max(share, 0), 1);
function sharesOf(point, axes) {
  return pair((k) => (point[k] - axes[k][0]) / (axes[k][1] - axes[k][0]));
}
function pointAt(shares, axes) {
  return pair((k) => {
    const [low, high, digits] = axes[k];
    return +(low + clamp(shares[k]) * (high - low)).toFixed(digits);
  });
}

// shared/points.ts
var REACH = { touch: 22, pen: 14 };
var MOUSE_REACH = 11;
var TREMBLE = 4;
var DOUBLE_TAP = 400;
var ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
var KEYS = { Delete: "remove", Backspace: "remove", PageDown: "next", PageUp: "previous" };
function draggablePoints(card, bar, changed, signal) {
  const control = JSON.parse(data(bar, "control"));
  const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  ring.classList.add("occam-ring");
  ring.setAttribute("r", "0.75em");
  const past = [];
  let own = control.start;
  let held = -1;
  let press = null;
  let lastTap = null;
  const isDrawn = () => card.querySelector("[data-points]") !== null;
  const plot = () => find(card, "[data-points]");
  const all = () => own ?? JSON.parse(data(plot(), "points"));
  const axes = () => JSON.parse(data(plot(), "limits"));
  const isInFrame = (event) => isDrawn() && plot().parentNode?.contains(targetOf(event));
  function listen(target, type, action) {
    target.addEventListener(type, action, { signal, passive: false });
  }
  function under({ clientX, clientY, pointerType }) {
    const [box, limits] = [plot().getBoundingClientRect(), axes()];
    const share = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    const distances = all().map((point) => {
      const [x, y] = sharesOf(point, limits);
      return Math.hypot((x - share[0]) * box.width, (y - share[1]) * box.height);
    });
    const nearest = Math.min(...distances);
    const index = nearest <= (REACH[pointerType] ?? MOUSE_REACH) ? distances.indexOf(nearest) : -1;
    return { share, index, inside: share.every((each) => each === clamp(each)) };
  }
  function heldShares() {
    const point = held >= 0 && isDrawn() ? all()[held] : void 0;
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
  function change(points, ringed) {
    [own, held] = [points, ringed];
    showRing();
    changed();
  }
  function put(share) {
    const others = all().filter((_, index) => index !== held);
    change([...others, pointAt(share, axes())], others.length);
  }
  function choose(step) {
    const order = [...all().entries()].sort(([, a], [, b]) => a[0] - b[0]).map(([index]) => index);
    held = order.at((order.indexOf(held) + step) % order.length) ?? -1;
    showRing();
  }
  const actions = {
    next: () => choose(1),
    previous: () => choose(held < 0 ? 0 : -1),
    add(share = [0.5, 0.5]) {
      if (all().length >= control.most) return alert(`There is room for ${control.most} points. Remove one first.`);
      past.push(own);
      held = -1;
      put(share);
    },
    remove() {
      if (!all()[held]) return choose(1);
      past.push(own);
      change(all().toSpliced(held, 1), -1);
    },
    clear() {
      past.push(own);
      change([], -1);
    },
    undo: () => past.length && change(past.pop() ?? null, -1)
  };
  listen(bar, "click", (event) => {
    const action = targetOf(event).dataset.pointsAction;
    if (!action || !isDrawn()) return;
    actions[action]();
    announce();
  });
  listen(bar, "keydown", (event) => {
    const [arrow, action] = [ARROWS[event.key], KEYS[event.key]];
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
    }
  };
}

// notebook/host.ts
function keepKeys(el) {
  el.dataset.lmSuppressShortcuts = "true";
  let isLeaving = false;
  el.addEventListener("keydown", (event) => {
    const { key, code, keyCode, ctrlKey, metaKey, shiftKey } = event;
    const field = targetOf(event);
    if (key === "s" && (ctrlKey || metaKey)) {
      event.preventDefault();
      const again = { key, code, keyCode, ctrlKey, metaKey, shiftKey, bubbles: true, cancelable: true };
      el.parentElement?.dispatchEvent(new KeyboardEvent("keydown", again));
    } else if (key === "Enter" && !ctrlKey && field.tagName === "TEXTAREA") {
      event.preventDefault();
      document.execCommand("insertLineBreak");
    } else if (key === "Tab" && !shiftKey && !isLeaving && field.matches("occam-editor *")) {
      event.preventDefault();
      document.execCommand("insertText", false, "    ");
    }
    isLeaving = key === "Escape";
  });
}

// notebook/points.ts
var IN_FLIGHT = 4;
var PATIENCE = 3e3;
function render({ model, el }) {
  el.innerHTML = model.get("html");
  keepKeys(el);
  const finished = new AbortController();
  let points;
  let timer;
  let [waiting, stale] = [0, false];
  function send() {
    stale = waiting >= IN_FLIGHT;
    if (stale) return;
    waiting++;
    clearTimeout(timer);
    timer = setTimeout(() => heard(IN_FLIGHT), PATIENCE);
    model.send({ points: points?.value ?? null });
  }
  function heard(replies) {
    waiting = Math.max(waiting - replies, 0);
    if (stale) send();
  }
  const placed = new ResizeObserver(() => {
    const card = el.closest(".occam-card");
    if (!card || points) return;
    points = draggablePoints(card, find(el, ".occam-points"), send, finished.signal);
    model.send({});
  });
  placed.observe(el);
  model.on("msg:custom", (message) => {
    if (message.points === void 0) heard(1);
    else if (points) points.value = message.points;
  });
  return () => {
    finished.abort();
    placed.disconnect();
  };
}
var points_default = { render };
export {
  points_default as default
};
