// Hands the reader's file and choices to Python, and shows what comes back.
import type { WorkbenchParts, WorkbenchRequest } from "./actions.ts";
import { data, element, find, findAll, onAction, onSubmit, targetOf } from "./dom.ts";
import { saveFile } from "./save-file.ts";
import { messageOf, setState } from "./status.ts";

type Field = HTMLInputElement | HTMLSelectElement;
export type Ask = (
  request: WorkbenchRequest,
  bytes: ArrayBuffer | undefined,
  progress: (done: number) => void,
) => Promise<WorkbenchParts>;

const PAUSE = 400; // Milliseconds without a key, after which typing is sent.

/** Update a form in place, so that the box being typed in keeps its text and its caret. */
function patch(form: HTMLFormElement, html: string) {
  const fresh = element("form", { innerHTML: html });
  const fields = (each: HTMLFormElement) => findAll<Field>(each, "[name]");
  const names = (each: HTMLFormElement) => String(fields(each).map(({ name }) => name));
  const named = (name: string | undefined) => fields(form).find((each) => each.name === name);
  const focused = fields(form).find((each) => each === document.activeElement);
  if (names(fresh) !== names(form)) {
    form.replaceChildren(...fresh.children);
    named(focused?.name)?.focus({ preventScroll: true });
    return;
  }
  for (const field of fields(fresh)) {
    const shown = named(field.name);
    if (!shown) continue;
    shown.previousElementSibling?.replaceChildren(field.previousElementSibling?.textContent ?? "");
    if (shown.innerHTML !== field.innerHTML) shown.innerHTML = field.innerHTML;
    if (shown !== focused || shown.type !== "text") shown.value = field.value;
  }
}

/** Replace some markup, keeping the focus and the scrolling of the grid in it. */
function redraw(part: HTMLElement, html: string) {
  const controls = () => findAll<Field>(part, "[name], button");
  const focused = controls().find((each) => each === document.activeElement);
  const { scrollTop = 0, scrollLeft = 0 } = part.querySelector(".occam-grid") ?? {};
  part.innerHTML = html;
  part.querySelector(".occam-grid")?.scrollTo(scrollLeft, scrollTop);
  const again = controls().find((each) => each.name === focused?.name);
  again?.focus({ preventScroll: true });
}

/** `ready` is what the card says once it is live. */
export function connectWorkbench(root: HTMLElement, ask: Ask, ready: string): void {
  const file = find<HTMLInputElement>(root, ".occam-sources input");
  const example = find<HTMLSelectElement>(root, ".occam-sources select");
  const pasted = find<HTMLTextAreaElement>(root, ".occam-sources textarea");
  const bar = find<HTMLProgressElement>(root, "progress");
  const queue: { args: WorkbenchRequest; content?: Blob }[] = [];
  let typing: { target: Element; send: () => void; timer: ReturnType<typeof setTimeout> } | null = null;

  function show(parts: WorkbenchParts) {
    for (const [name, html] of Object.entries(parts)) {
      const part = find(root, `[data-part=${name}]`);
      if (part instanceof HTMLFormElement) patch(part, html);
      else redraw(part, html);
    }
    find(root, ".occam-downloads").hidden = !parts.details;
  }

  // Requests build on each other, so all are sent, in order. Only the last is shown.
  async function work() {
    setState(root, "loading", "Working…");
    bar.removeAttribute("value");
    bar.hidden = false;
    try {
      let parts: WorkbenchParts | undefined;
      while (queue[0]) {
        const { args, content } = queue[0];
        // One byte past the limit is enough for Python to refuse the file.
        const bytes = await content?.slice(0, +data(file, "mostBytes") + 1).arrayBuffer();
        const reply = await ask(args, bytes, (done) => bar.setAttribute("value", String(done)));
        queue.shift();
        if (args.download && reply.download) saveFile(args.download, reply.download);
        if (reply.verdict) parts = reply;
      }
      if (parts) show(parts);
      setState(root, "live", ready);
    } catch (error) {
      setState(root, "error", messageOf(error));
    }
    bar.hidden = true;
  }

  function request(args: WorkbenchRequest, content?: Blob) {
    flush();
    const failed = root.dataset.state === "error";
    if (failed && !args.download) queue.length = 0;
    if (queue.push({ args, content }) === 1 || failed) work();
  }

  function flush() {
    const waiting = typing;
    typing = null;
    clearTimeout(waiting?.timer);
    waiting?.send();
  }

  function afterAPause(target: Element, send: () => void) {
    if (typing?.target !== target) flush();
    clearTimeout(typing?.timer);
    typing = { target, send, timer: setTimeout(flush, PAUSE) };
  }

  function load(args: WorkbenchRequest, content: Blob) {
    example.value = "";
    find<HTMLDetailsElement>(root, "details").open = true;
    request(args, content);
  }

  file.addEventListener("change", () => {
    const chosen = file.files?.[0];
    if (chosen) load({ source: chosen.name }, chosen);
    file.value = ""; // So that choosing the same file again counts as a change.
  });
  pasted.addEventListener("input", () => {
    afterAPause(pasted, () => pasted.value.trim() && load({ text: true }, new Blob([pasted.value])));
  });
  pasted.addEventListener("paste", ({ clipboardData }) => {
    // A whole table replaces the last one. A single value is only an edit.
    if (clipboardData?.getData("text").trim().includes("\n")) pasted.select();
  });
  example.addEventListener("change", () => request({ example: example.value }));
  for (const form of findAll(root, "form")) {
    const choose = ({ name, value }: Field) => request({ choices: { [name]: value } });
    form.addEventListener("input", (event) => {
      const field = targetOf<Field>(event);
      if (field.type === "text") afterAPause(field, () => choose(field));
    });
    form.addEventListener("change", (event) =>
      targetOf<Field>(event).type === "text" ? flush() : choose(targetOf(event)),
    );
    onSubmit(form, flush);
  }
  find(root, "[data-part=preview]").addEventListener("change", (event) => {
    const { name, type, value, checked } = targetOf<HTMLInputElement>(event);
    request({ choices: { [name]: type === "checkbox" ? checked : value } });
  });
  root.addEventListener("click", (event) => {
    const { choices } = targetOf(event).dataset;
    if (choices) request({ choices: JSON.parse(choices) });
  });
  for (const link of findAll<HTMLAnchorElement>(root, ".occam-downloads a")) {
    // Leaving the box would redraw the result, and move the link from under the pointer.
    link.addEventListener("mousedown", (event) => event.preventDefault());
    link.addEventListener("click", (event) => {
      event.preventDefault();
      event.stopPropagation();
      request({ download: link.download });
    });
  }
  onAction(root, "retry", work);
  request({});
}
