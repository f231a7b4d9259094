// Sends each change of an answer to the notebook's kernel, in order.
import type { Answer } from "../shared/actions.ts";
import { answerForm } from "../shared/answer-form.ts";
import { find, onSubmit, targetOf } from "../shared/dom.ts";
import { type Host, keepKeys } from "./host.ts";

function render({
  model,
  el,
}: Host<{ markup: string; answer: Answer }, { answer: Answer; checked: boolean }, "refill">) {
  el.classList.add("occam-in-notebook");
  keepKeys(el);
  el.innerHTML = `<div class="occam-card occam-exercise">${model.get("markup")}</div>`;
  const form = find<HTMLFormElement>(el, "form");
  const { read, fill } = answerForm(form);
  fill(model.get("answer"));
  model.on("msg:custom", () => fill(model.get("answer")));
  form.addEventListener("input", () => model.send({ answer: read(), checked: false }));
  form.addEventListener("keydown", (event) => {
    const submits = event.key === "Enter" && (event.ctrlKey || targetOf(event).tagName !== "TEXTAREA");
    if (!submits || !form.querySelector("[type=submit]")) return;
    event.preventDefault(); // JupyterLab does so too, which stops the form from hearing it.
    form.requestSubmit();
  });
  onSubmit(form, () => model.send({ answer: read(), checked: true }));
}

export default { render };
