// The draggable points of an explorer in a notebook.
function render({ model, el }) {
  el.innerHTML = model.get("html");
  occamKeepKeys(el);
  const finished = new AbortController();
  let points = null;
  let [busy, stale] = [0, false];

  // One message at a time. Whatever moved meanwhile goes into the next.
  function send() {
    stale = Boolean(busy);
    if (stale) return;
    busy = setTimeout(drawn, 3000); // The kernel may be busy, or gone.
    model.send({ points: points.value });
  }

  function drawn() {
    clearTimeout(busy);
    busy = 0;
    if (stale) send();
  }

  // The bar is not inside its card until it has been laid out.
  const placed = new ResizeObserver(() => {
    const card = el.closest(".occam-card");
    if (!card || points) return;
    points = occamPoints(card, el.firstElementChild, send, finished.signal);
    points.value = model.get("points");
  });
  placed.observe(el);
  model.on("msg:custom", drawn);
  model.on("change:points", () => points && !busy && (points.value = model.get("points")));
  return () => (finished.abort(), placed.disconnect());
}

export default { render };
