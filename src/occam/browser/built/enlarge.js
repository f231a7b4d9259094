// Written by `make widgets`. Do not edit.

// shared/dom.ts
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// shared/enlarge.ts
function enlarge(card, button, labels) {
  function fill(on) {
    if (on === card.matches(".occam-full")) return;
    card.classList.toggle("occam-full", on);
    document.documentElement.classList.toggle("occam-filled", on);
    button.textContent = labels[on ? 1 : 0];
    card.popover = on ? "manual" : null;
    if (on) {
      card.showPopover();
      document.documentElement.requestFullscreen?.().then(raise, () => {
      });
    } else if (document.fullscreenElement) {
      document.exitFullscreen().then(() => card.scrollIntoView({ block: "nearest" }));
    }
    button.focus();
  }
  function raise() {
    if (!card.popover) return document.exitFullscreen();
    card.hidePopover();
    card.showPopover();
    button.focus();
  }
  button.textContent = labels[0];
  button.addEventListener("click", () => fill(!card.matches(".occam-full")));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || fill(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && fill(false), { capture: true });
}

// notebook/enlarge.ts
function render({ el }) {
  const button = element("button", { className: "jupyter-widgets jupyter-button widget-button" }, "Enlarge");
  button.style.width = "auto";
  el.append(button);
  const join = () => enlarge(el.closest(".occam-card") ?? el, button, ["Enlarge", "Shrink"]);
  el.addEventListener("click", join, { capture: true, once: true });
}
var enlarge_default = { render };
export {
  enlarge_default as default
};
