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
var targetOf = (event) => event.target;
function onSubmit(form, listener) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    listener();
  });
}

// shared/answer-form.ts
function answerForm(form) {
  const field = form.querySelector("textarea, [type=text]");
  const groups = findAll(form, "fieldset");
  const ticks = findAll(form, "[type=checkbox]");
  return {
    field,
    read() {
      if (field && ticks.length)
        return [field.value, ...ticks.filter((tick) => tick.checked).map((tick) => tick.value)];
      return field?.value ?? groups.map((group) => group.querySelector(":checked")?.value ?? null);
    },
    fill(answer) {
      const parts = [answer].flat();
      const [text, ...ticked] = parts;
      if (field) field.value = typeof text === "string" ? text : field.defaultValue;
      field?.dispatchEvent(new Event("refill"));
      for (const tick of ticks) tick.checked = ticked.includes(tick.value);
      for (const radio of findAll(form, "[type=radio]"))
        radio.checked = parts[+radio.name] === radio.value;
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

// notebook/answer-form.ts
function render({
  model,
  el
}) {
  el.classList.add("occam-in-notebook");
  keepKeys(el);
  el.innerHTML = `<div class="occam-card occam-exercise">${model.get("markup")}</div>`;
  const form = find(el, "form");
  const { read, fill } = answerForm(form);
  fill(model.get("answer"));
  model.on("msg:custom", () => fill(model.get("answer")));
  form.addEventListener("input", () => model.send({ answer: read(), checked: false }));
  form.addEventListener("keydown", (event) => {
    const submits = event.key === "Enter" && (event.ctrlKey || targetOf(event).tagName !== "TEXTAREA");
    if (!submits || !form.querySelector("[type=submit]")) return;
    event.preventDefault();
    form.requestSubmit();
  });
  onSubmit(form, () => model.send({ answer: read(), checked: true }));
}
var answer_form_default = { render };
export {
  answer_form_default as default
};
