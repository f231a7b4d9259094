// The editor of an explorer's Python.
import { data, find, onAction, onSubmit } from "../shared/dom.ts";
import { messageOf, say } from "../shared/status.ts";
import { loadEditor } from "./editor.ts";
import { NOBODY, onChange, reader, workOf } from "./reader.ts";
import { lasting, session } from "./storage.ts";

interface Runner {
  /** Make this the explorer's code, or with null bring ours back. It gives what was printed. */
  use(source: string | null): Promise<string>;
  stop(): void;
  opened(): void;
}

/** Returns a function that runs the reader's stored code, and says whether there was any. */
export function connectCodePane(root: HTMLElement, { use, stop, opened }: Runner): () => boolean {
  const pane = find(find<HTMLTemplateElement>(root, "template").content, "form");
  const field = find<HTMLTextAreaElement>(pane, "textarea");
  const toggle = find(root, "[data-action=edit]");
  const ours = field.defaultValue;
  const place = () => workOf(reader() ?? NOBODY).placeOfCode(location.pathname, data(root, "explorer"));
  // Until a shared browser knows who is there, code is nobody's to see again after this tab.
  const store = () => (reader() ? lasting : session);
  let running: string | null = null;
  let attempt = 0;

  function refill(text: string) {
    field.value = text;
    field.dispatchEvent(new Event("refill"));
  }

  function load() {
    const stored = store().get<{ draft: unknown; running: unknown }>(place());
    refill(typeof stored?.draft === "string" ? stored.draft : ours);
    running = typeof stored?.running === "string" ? stored.running : null;
  }

  function save() {
    const record = field.value === ours && running === null ? null : { draft: field.value, running };
    if (!store().set(place(), record)) say(pane, "This browser is not saving your code.");
    else if (record && !reader()) say(pane, "Others use this browser, so your code is kept only in this tab.");
  }

  function sayWhichRuns(printed = "") {
    const output = printed && `\nIt printed:\n${printed}`;
    if (field.value === (running ?? ours))
      return say(pane, `Done. The explorer above runs this code.${output}`, "right");
    const which = running === null ? "the book's code" : "your last code that worked";
    say(pane, `The explorer above runs ${which}, and not what is shown here.${output}`);
  }

  function open(on: boolean) {
    toggle.ariaExpanded = String(on);
    toggle.textContent = on ? "Hide code" : "Edit code";
    pane.hidden = !on;
    if (!on || pane.isConnected) return;
    root.append(pane);
    opened();
    loadEditor();
  }

  async function run(source: string) {
    const mine = ++attempt;
    say(pane, "Running…");
    try {
      const printed = await use(source === ours ? null : source);
      if (mine !== attempt) return;
      running = source === ours ? null : source;
      sayWhichRuns(printed);
      save();
    } catch (error) {
      if (mine !== attempt) return;
      open(true);
      say(pane, messageOf(error), "wrong");
    }
  }

  toggle.addEventListener("click", () => {
    open(toggle.ariaExpanded !== "true");
    if (!pane.hidden) pane.firstElementChild?.scrollIntoView({ block: "center" });
  });
  field.addEventListener("input", () => {
    if (pane.querySelector("[data-verdict=right]")) sayWhichRuns();
    save();
  });
  onSubmit(pane, () => run(field.value));
  onAction(pane, "stop", stop);
  onAction(pane, "reset-code", () => {
    if (field.value !== ours && !confirm("Replace your code with the book's?")) return;
    running = null;
    refill(ours);
    save();
    run(ours);
  });
  onChange((_, changed) => {
    if (changed !== undefined && changed !== place()) return;
    const unclaimed = workOf(NOBODY).placeOfCode(location.pathname, data(root, "explorer"));
    const draft = session.get(unclaimed);
    if (draft && reader() && !lasting.get(place()) && lasting.set(place(), draft)) session.set(unclaimed, null);
    const before = running;
    load();
    if (changed === undefined && running !== before) run(running ?? ours);
  });

  load();
  if (field.value !== ours) sayWhichRuns();
  if ("listing" in root.dataset) open(true);
  return () => {
    if (running !== null) run(running);
    return running !== null;
  };
}
