// The reader's answers, kept in this browser, and the line that shows their progress.
// Format 3: "occam:v2:PATH:KEY" holds {"answer": text or [texts], "correct", "message", "pieces",
// "seed", "time", "solved"}, where PATH is the book's. Format 2 lacked the last three.
// Format 1 had no PATH. It is read when a book has no record, and never changed.
window.occam.answers = (() => {
  const PREFIX = `occam:v2:${window.occam.root.pathname}:`;
  const SHARED = "occam:v1:";
  const SELECTOR = "[data-exercise]:has(form)";
  const cards = [...document.querySelectorAll(SELECTOR)];
  const keyOf = (card) => card.dataset.key ?? card.dataset.exercise;
  const isSolved = (record) => record.correct === true || record.solved === true;
  const bar = document.createElement("div");
  bar.className = "occam-card occam-progress";
  bar.innerHTML = `<span role="status"></span>
    <button type="button" data-action="clear">Clear this chapter</button>
    <button type="button" data-action="clear-all">Clear all chapters</button>`;
  (cards[0]?.closest(".cell") ?? cards[0])?.before(bar);
  document.querySelector("[data-hand-in]")?.after(bar);
  bar.querySelector("[data-action=clear]").hidden = !cards.length;
  let refused = false;

  function withStorage(action) {
    try {
      return action("occamStorage" in window ? window.occamStorage : localStorage);
    } catch {
      refused = true;
    }
  }

  function showProgress() {
    const marked = cards.filter((card) => card.querySelector("[type=submit]"));
    const solved = marked.filter((card) => card.dataset.verdict === "right" || isSolved(load(keyOf(card)))).length;
    const where = refused ? "This browser is not saving your answers." : "Saved in this browser.";
    const line = cards.length ? `${solved} of ${marked.length} solved. ${where}` : where;
    if (bar.firstChild.textContent !== line) bar.firstChild.textContent = line;
  }

  function load(id) {
    const text = withStorage((storage) => storage.getItem(PREFIX + id) ?? storage.getItem(SHARED + id));
    try {
      return JSON.parse(text) ?? {};
    } catch {
      return {};
    }
  }

  /** Says whether it could. */
  function save(id, record) {
    const isSaved = withStorage((storage) => (storage.setItem(PREFIX + id, JSON.stringify(record)), true));
    showProgress();
    return isSaved;
  }

  const under = (storage, prefix) =>
    Object.keys(storage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));

  function all() {
    const keys = withStorage((storage) => [...under(storage, PREFIX), ...under(storage, SHARED)]) ?? [];
    return Object.fromEntries(keys.map((key) => [key, load(key)]));
  }

  function reload(wanted = () => true) {
    for (const card of document.querySelectorAll(SELECTOR)) if (wanted(keyOf(card))) card.dispatchEvent(new Event("stored"));
    document.dispatchEvent(new Event("answers"));
    showProgress();
  }

  function clear(storage, all) {
    const wanted = (id) => all || cards.some((card) => card.dataset.exercise === id);
    for (const id of under(storage, PREFIX).filter(wanted)) storage.removeItem(PREFIX + id);
    // Another book may still be showing these, so cover them instead.
    for (const id of under(storage, SHARED).filter(wanted)) storage.setItem(PREFIX + id, "{}");
  }

  bar.addEventListener("click", ({ target: { dataset: { action } } }) => {
    const all = action === "clear-all";
    if (!action || !confirm(`Delete your answers to ${all ? "every chapter, and your homework" : "this chapter"}?`)) return;
    withStorage((storage) => clear(storage, all));
    reload();
  });

  // Follow the other tabs. A page that Back has woken up heard nothing while it slept.
  addEventListener("storage", ({ key }) => reload((each) => key === null || key === PREFIX + each));
  addEventListener("pageshow", ({ persisted }) => persisted && !refused && reload());

  return { cards, keyOf, isSolved, load, all, save, reload, showProgress };
})();
