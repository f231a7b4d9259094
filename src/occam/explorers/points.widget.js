// The draggable points of an explorer in a notebook.
function render({ model, el }) {
  el.innerHTML = model.get("html");
  occamKeepKeys(el);
  const finished = new AbortController();
  let points = null;
  const WINDOW = 4;
  let [waiting, stale, timer] = [0, false, 0];

  // A few messages at a time, and whatever moved meanwhile goes into the next. With only one, the
  // server's small replies sit for 40 ms in the network's buffer.
  function send() {
    stale = waiting >= WINDOW;
    if (stale) return;
    waiting++;
    clearTimeout(timer);
    timer = setTimeout(() => ((waiting = 0), heard()), 3000); // The kernel may be busy, or gone.
    model.send({ points: points.value });
  }

  function heard() {
    waiting = Math.max(waiting - 1, 0);
    if (stale) send();
  }

  // The bar is not inside its card until it has been laid out.
  const placed = new ResizeObserver(() => {
    const card = el.closest(".occam-card");
    if (!card || points) return;
    points = occamPoints(card, el.firstElementChild, send, finished.signal);
    model.send({});
  });
  placed.observe(el);
  model.on("msg:custom", (message) => ("points" in message ? points && (points.value = message.points) : heard()));
  return () => (finished.abort(), placed.disconnect());
}

export default { render };
