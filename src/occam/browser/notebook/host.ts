// What the widgets share in a notebook.
import { targetOf } from "../shared/dom.ts";

/** The part of anywidget's interface that we use. */
export interface Host<Traits, Sent, Heard> {
  el: HTMLElement;
  model: {
    get<Name extends keyof Traits>(name: Name): Traits[Name];
    send(message: Sent, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
    on(event: "msg:custom", listener: (message: Heard) => void): void;
  };
}

/** Keep the keys pressed in a widget from JupyterLab, which takes them for its own commands. */
export function keepKeys(el: HTMLElement): void {
  el.dataset.lmSuppressShortcuts = "true";
  let isLeaving = false;
  el.addEventListener("keydown", (event) => {
    const { key, code, keyCode, ctrlKey, metaKey, shiftKey } = event;
    const field = targetOf(event);
    if (key === "s" && (ctrlKey || metaKey)) {
      event.preventDefault(); // Saving is the one command that it should still hear.
      const again = { key, code, keyCode, ctrlKey, metaKey, shiftKey, bubbles: true, cancelable: true };
      el.parentElement?.dispatchEvent(new KeyboardEvent("keydown", again));
    } else if (key === "Enter" && !ctrlKey && field.tagName === "TEXTAREA") {
      event.preventDefault(); // JupyterLab does so even when its shortcuts are suppressed.
      document.execCommand("insertLineBreak"); // Unlike setting the value, this can be undone.
    } else if (key === "Tab" && !shiftKey && !isLeaving && field.matches("occam-editor *")) {
      event.preventDefault();
      document.execCommand("insertText", false, "    ");
    }
    isLeaving = key === "Escape";
  });
}
