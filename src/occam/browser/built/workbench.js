// Written by `make widgets`. Do not edit.

// shared/dom.ts
function find(root, selector) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page lacks ${selector}.`);
  return found;
}
function findAll(root, selector) {
  return [...root.querySelectorAll(selector)];
}
function data(element2, name) {
  const value = element2.dataset[name];
  if (value === void 0) throw new Error(`The page lacks data-${name}.`);
  return value;
}
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
var targetOf = (event) => event.target;
function onAction(root, action, listener) {
  root.querySelector(`[data-action=${action}]`)?.addEventListener("click", listener);
}
function onSubmit(form, listener) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    listener();
  });
}

// shared/save-file.ts
function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 6e4);
}

// shared/status.ts
function setState(card, state, message) {
  card.dataset.state = state;
  setText(find(card, ".occam-state span"), message);
  find(card, "[data-action=retry]").hidden = state !== "error";
  if (state !== "static") return;
  for (const control of findAll(card, "input, select, textarea, button")) control.disabled = true;
}
function messageOf(error) {
  return (error instanceof Error ? error.message : String(error)).replace(/^ValueError: /, "");
}

// shared/workbench.ts
var PAUSE = 400;
function patch(form, html) {
  const fresh = element("form", { innerHTML: html });
  const fields = (each) => findAll(each, "[name]");
  const names = (each) => String(fields(each).map(({ name }) => name));
  const named = (name) => fields(form).find((each) => each.name === name);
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
function redraw(part, html) {
  const controls = () => findAll(part, "[name], button");
  const focused = controls().find((each) => each === document.activeElement);
  const { scrollTop = 0, scrollLeft = 0 } = part.querySelector(".occam-grid") ?? {};
  part.innerHTML = html;
  part.querySelector(".occam-grid")?.scrollTo(scrollLeft, scrollTop);
  const again = controls().find((each) => each.name === focused?.name);
  again?.focus({ preventScroll: true });
}
function connectWorkbench(root, ask, ready) {
  const file = find(root, ".occam-sources input");
  const example = find(root, ".occam-sources select");
  const pasted = find(root, ".occam-sources textarea");
  const bar = find(root, "progress");
  const queue = [];
  let typing = null;
  function show(parts) {
    for (const [name, html] of Object.entries(parts)) {
      const part = find(root, `[data-part=${name}]`);
      if (part instanceof HTMLFormElement) patch(part, html);
      else redraw(part, html);
    }
    find(root, ".occam-downloads").hidden = !parts.details;
  }
  async function work() {
    setState(root, "loading", "Working…");
    bar.removeAttribute("value");
    bar.hidden = false;
    try {
      let parts;
      while (queue[0]) {
        const { args, content } = queue[0];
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
  function request(args, content) {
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
  function afterAPause(target, send) {
    if (typing?.target !== target) flush();
    clearTimeout(typing?.timer);
    typing = { target, send, timer: setTimeout(flush, PAUSE) };
  }
  function load(args, content) {
    example.value = "";
    find(root, "details").open = true;
    request(args, content);
  }
  file.addEventListener("change", () => {
    const chosen = file.files?.[0];
    if (chosen) load({ source: chosen.name }, chosen);
    file.value = "";
  });
  pasted.addEventListener("input", () => {
    afterAPause(pasted, () => pasted.value.trim() && load({ text: true }, new Blob([pasted.value])));
  });
  pasted.addEventListener("paste", ({ clipboardData }) => {
    if (clipboardData?.getData("text").trim().includes("\n")) pasted.select();
  });
  example.addEventListener("change", () => request({ example: example.value }));
  for (const form of findAll(root, "form")) {
    const choose = ({ name, value }) => request({ choices: { [name]: value } });
    form.addEventListener("input", (event) => {
      const field = targetOf(event);
      if (field.type === "text") afterAPause(field, () => choose(field));
    });
    form.addEventListener(
      "change",
      (event) => targetOf(event).type === "text" ? flush() : choose(targetOf(event))
    );
    onSubmit(form, flush);
  }
  find(root, "[data-part=preview]").addEventListener("change", (event) => {
    const { name, type, value, checked } = targetOf(event);
    request({ choices: { [name]: type === "checkbox" ? checked : value } });
  });
  root.addEventListener("click", (event) => {
    const { choices } = targetOf(event).dataset;
    if (choices) request({ choices: JSON.parse(choices) });
  });
  for (const link of findAll(root, ".occam-downloads a")) {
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

// notebook/workbench.ts
var PIECE = 2 ** 22;
function render({ model, el }) {
  el.classList.add("occam-in-notebook");
  keepKeys(el);
  el.innerHTML = model.get("markup");
  const view = Math.random();
  let hear = (_) => {
  };
  model.on("msg:custom", (message) => message.to === view && hear(message));
  const ask = (args, bytes, progress) => {
    for (let start = 0; bytes && start < bytes.byteLength; start += PIECE) {
      model.send({ start }, void 0, [bytes.slice(start, start + PIECE)]);
    }
    model.send({ view, args });
    return new Promise((resolve, reject) => {
      hear = (message) => {
        if ("done" in message) progress(message.done);
        else if ("error" in message) reject(new Error(message.error));
        else resolve(message.reply);
      };
    });
  };
  connectWorkbench(find(el, ".occam-workbench"), ask, "Live: this notebook's Python is doing the work.");
}
var workbench_default = { render };
export {
  workbench_default as default
};
