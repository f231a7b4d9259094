// Sends an explorer's control positions to Python and shows what comes back.
for (const root of document.querySelectorAll("[data-explorer]:not(.occam-workbench)")) {
  const { Python, python, offline, setState } = window.occam;
  const SECONDS = 10; // The longest that a reader's code may take.
  const LOOP = "Is there a loop that never ends?";
  const find = (selector) => root.querySelector(selector);
  const name = root.dataset.explorer;
  const position = (input) => (input.options ? "selectedIndex" : "value"); // The property that holds it.
  const memory = `occam:${location.pathname}#${root.id}`;
  const book = { title: find(".occam-title").textContent, controls: find(".occam-inputs").innerHTML };
  const listing = "listing" in root.dataset ? find("template").content.querySelector("textarea").value : null;
  // The reader's code gets a Python of its own, so that stopping it leaves the others running.
  const sandbox = listing ? python : new Python();
  let source = listing;
  let form, inputs, points, pointsControl, detach;
  let updating = null;
  let stale = false;
  let failure = "";
  let wanted = recall() ?? (location.search.includes("explorer=") ? location.search : ""); // Not yet restored.
  const touched = new Set();

  /** Take up the controls that are now in the card. */
  function connect() {
    form = find(".occam-controls");
    inputs = [...form.querySelectorAll("input, select")];
    const bar = find(".occam-points");
    detach?.abort();
    detach = new AbortController();
    pointsControl = bar && JSON.parse(bar.dataset.control);
    points = bar && occamPoints(root, bar, () => (touched.add(pointsControl.name), update()), detach.signal);
  }

  /** The link to the controls as they stand, or to some of them. */
  function link(included = () => true) {
    const all = JSON.parse(form.dataset.pieces);
    const pieces = inputs.filter(included).map((input) => all[input.name][input[position(input)]]);
    if (points?.value) pieces.push(`&${pointsControl.name}=${points.value.map((pair) => pair.join("_")).join("~")}`);
    return `${form.dataset.link}${pieces.join("")}#${root.id}`;
  }

  // Back and reload return to the reader's settings. A fresh visit starts from the book's.
  function recall() {
    try {
      const returning = performance.getEntriesByType("navigation")[0].type !== "navigate";
      return returning ? sessionStorage.getItem(memory) : null;
    } catch {}
  }

  function remember() {
    try {
      sessionStorage.setItem(memory, wanted || link());
    } catch {}
  }

  function showValues() {
    for (const input of inputs) {
      input.disabled = Boolean(points?.value && pointsControl.replaces.includes(input.name));
      input.title = input.disabled ? "Your own points are shown. Reset brings back the book's." : "";
      const text = input.dataset.texts && JSON.parse(input.dataset.texts)[input.value];
      if (!text || input.ariaValueText === text) continue;
      input.previousElementSibling.textContent = text;
      input.setAttribute("aria-valuetext", text);
    }
  }

  /** Ask about the book's explorer, or about this code. */
  async function ask(action, args, code = source) {
    if (code === null) return python.ask(action, { name, ...args });
    let timer;
    const progress = () => (timer = setTimeout(() => sandbox.stop(`Stopped after ${SECONDS} seconds. ${LOOP}`), 1000 * SECONDS));
    const reply = await sandbox.ask(action, { name, ...args, source: code }, { progress }).finally(() => clearTimeout(timer));
    if (reply.error) throw new Error(`${reply.error}${reply.printed && `\nIt printed:\n${reply.printed}`}`);
    return reply;
  }

  // A control that the reader has moved in the meantime stays where they put it.
  async function restore() {
    const asked = wanted;
    const found = await ask("restore", { link: asked });
    if (wanted !== asked) return;
    wanted = "";
    for (const input of inputs) {
      if (input.name in found.positions && !touched.has(input.name)) input[position(input)] = found.positions[input.name];
    }
    if (points && !touched.has(pointsControl.name)) points.value = found.points;
    showValues();
  }

  /** Switch to other code, if it runs and draws. The controls that were moved stay moved. */
  async function use(code) {
    if (code === null || sandbox.isBusy) sandbox.stop("Stopped, to run your newer code.");
    const next = code ?? listing;
    const { title, controls, printed = "" } = next === null ? book : await ask("run", {}, next);
    const trial = next === null ? {} : await ask("draw", { positions: {} }, next);
    await updating;
    const isMoved = (input) => (input.options ? !input.selectedOptions[0].defaultSelected : input.value !== input.defaultValue);
    wanted = resuming || wanted || link(isMoved);
    [source, resuming] = [next, ""];
    touched.clear();
    find(".occam-title").textContent = code === null ? book.title : `${title} (your version)`;
    find(".occam-inputs").innerHTML = controls;
    connect();
    update();
    await updating;
    return printed + (trial.printed ?? "");
  }

  async function copyLink() {
    if (wanted) await updating;
    const box = find(".occam-link");
    box.value = new URL(link(), location.href);
    try {
      await navigator.clipboard.writeText(box.value);
      const line = find(".occam-state span");
      const trouble = root.dataset.state === "error" ? ` ${failure}` : "";
      line.textContent = `Link copied. It restores these settings${source === listing ? "" : ", but not your code"}.${trouble}`;
    } catch {
      box.hidden = false;
      box.select();
    }
  }

  // One request at a time. Whatever moved meanwhile goes into the next.
  function update() {
    showValues();
    stale = true;
    updating ??= catchUp().finally(() => (updating = null));
  }

  async function catchUp() {
    if (root.dataset.state !== "live") setState(root, "loading", "Starting Python in your browser…");
    try {
      while (stale) {
        stale = false;
        if (wanted) await restore();
        const positions = Object.fromEntries(inputs.map((input) => [input.name, +input[position(input)]]));
        const view = await ask("draw", { positions, points: points?.value });
        find(".occam-figure").innerHTML = view.figure;
        const sentence = find(".occam-sentence");
        if (sentence.textContent !== view.sentence) sentence.textContent = view.sentence;
      }
      setState(root, "live", "Live: Python is running in your browser.");
    } catch (error) {
      setState(root, "error", (failure = error.message));
    }
  }

  let resuming = wanted; // The settings that a returning reader's own code should get too.
  const pane = occamCodePane(root, { use, stop: () => sandbox.isBusy && sandbox.stop(`Stopped. ${LOOP}`), opened: () => offline || sandbox.start() });
  if (offline) {
    setState(root, "static", offline);
    continue;
  }
  connect();
  find(".occam-inputs").addEventListener("input", ({ target }) => {
    touched.add(target.name);
    update();
  });
  find(".occam-inputs").addEventListener("click", ({ target }) => {
    const slider = target.dataset.step && target.parentElement.querySelector("input:enabled");
    if (!slider) return;
    slider.stepUp(+target.dataset.step);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  root.addEventListener("restore", ({ detail }) => {
    wanted = detail;
    touched.clear();
    update();
  });
  find("[data-action=link]").addEventListener("click", copyLink);
  occamEnlarge(root, find("[data-action=full]"), ["Full screen", "Leave full screen"]);
  addEventListener("pagehide", remember);
  find("[data-action=retry]").addEventListener("click", update);
  find("[data-action=reset]").addEventListener("click", () => {
    wanted = resuming = "";
    form.reset();
    if (points) points.value = pointsControl.start;
    update();
  });
  update();
  if (!pane.resume()) resuming = "";
}
