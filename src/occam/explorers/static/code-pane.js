// The editor of an explorer's Python. `use(source)` makes that the explorer's code, or with null
// brings ours back, and `stop()` ends whatever it is doing.
// Format 1: "occam:code:v1:PAGE:NAME" holds {"draft": text, "running": text or null}.
function occamCodePane(root, { use, stop, opened }) {
  const key = `occam:code:v1:${location.pathname}:${root.dataset.explorer}`;
  const pane = root.querySelector("template").content.firstElementChild;
  const field = pane.querySelector("textarea");
  const say = (message, verdict) => window.occam.say(pane, message, verdict);
  const toggle = root.querySelector("[data-action=edit]");
  const ours = field.defaultValue;
  let running = null;
  let refreshEditor;
  let attempt = 0;

  function load() {
    const { draft, running: last } = window.occam.stored.get(key) ?? {};
    field.value = typeof draft === "string" ? draft : ours;
    running = typeof last === "string" ? last : null;
    refreshEditor?.();
  }

  function save() {
    const record = field.value === ours && running === null ? null : { draft: field.value, running };
    if (!window.occam.stored.set(key, record)) say("This browser is not saving your code.");
  }

  function open(on) {
    toggle.ariaExpanded = on;
    toggle.textContent = on ? "Hide code" : "Edit code";
    pane.hidden = !on;
    if (!on || pane.isConnected) return;
    root.append(pane);
    opened();
    const edit = () => (refreshEditor = window.occamEditor(field, Math.max(field.value.indexOf("@explorer("), 0)));
    if (window.occamEditor) return edit();
    const src = new URL("editor.js", window.occam.libraries);
    document.head.append(Object.assign(document.createElement("script"), { src, onload: edit }));
  }

  async function run(source) {
    const mine = ++attempt;
    say("Running…");
    try {
      const printed = await use(source === ours ? null : source);
      if (mine !== attempt) return;
      running = source === ours ? null : source;
      say(printed ? `It printed:\n${printed}` : "Done. The explorer above runs this code.", "right");
      save();
    } catch (error) {
      if (mine !== attempt) return;
      open(true);
      say(error.message, "wrong");
    }
  }

  toggle.addEventListener("click", () => {
    open(toggle.ariaExpanded !== "true");
    if (!pane.hidden) pane.firstElementChild.scrollIntoView({ block: "center" });
  });
  pane.addEventListener("input", ({ target }) => target === field && save());
  pane.addEventListener("submit", (event) => (event.preventDefault(), run(field.value)));
  pane.querySelector("[data-action=stop]").addEventListener("click", stop);
  pane.querySelector("[data-action=reset-code]").addEventListener("click", () => {
    if (field.value !== ours && !confirm("Replace your code with the book's?")) return;
    [field.value, running] = [ours, null];
    refreshEditor?.();
    save();
    run(ours);
  });
  addEventListener("storage", (event) => event.key === key && load());

  load();
  if ("listing" in root.dataset) open(true);
  return { resume: () => running !== null && run(running) };
}
