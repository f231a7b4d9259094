// Sends each change of an answer to the notebook's kernel, in order.
function render({ model, el }) {
  el.classList.add("occam-in-notebook");
  occamKeepKeys(el);
  el.innerHTML = `<div class="occam-card occam-exercise">${model.get("markup")}</div>`;
  const form = el.querySelector("form");
  const { read, fill } = occamAnswerForm(form);
  fill(model.get("answer"));
  model.on("msg:custom", () => fill(model.get("answer")));
  form.addEventListener("input", () => model.send({ answer: read(), checked: false }));
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.target.tagName !== "TEXTAREA") && form.querySelector("[type=submit]")) {
      event.preventDefault(); // JupyterLab does so too, which stops the form from hearing it.
      form.requestSubmit();
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    model.send({ answer: read(), checked: true });
  });
}

export default { render };
