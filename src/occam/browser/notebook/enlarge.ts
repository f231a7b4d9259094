// The Enlarge button of an explorer in a notebook.
import { element } from "../shared/dom.ts";
import { enlarge } from "../shared/enlarge.ts";

function render({ el }: { el: HTMLElement }) {
  const button = element("button", { className: "jupyter-widgets jupyter-button widget-button" }, "Enlarge");
  button.style.width = "auto";
  el.append(button);
  // The button is not inside its card until later, but it is by the time anyone can press it.
  const join = () => enlarge(el.closest(".occam-card") ?? el, button, ["Enlarge", "Shrink"]);
  el.addEventListener("click", join, { capture: true, once: true });
}

export default { render };
