// The code editor, in place of the textarea in an <occam-editor>. The textarea keeps the text and
// raises input events. After changing its value, send it a "refill" event.
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

function edit(textarea: HTMLTextAreaElement, start: number) {
  function submit() {
    textarea.form?.requestSubmit();
    return true;
  }
  const extensions = [
    keymap.of([{ key: "Mod-Enter", run: submit }, indentWithTab]),
    minimalSetup,
    lineNumbers(),
    python(),
    indentUnit.of("    "),
    syntaxHighlighting(classHighlighter),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Your code", tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged || textarea.value === state.doc.toString()) return;
      textarea.value = state.doc.toString();
      textarea.dispatchEvent(new Event("input", { bubbles: true }));
    }),
  ];
  const view = new EditorView({ doc: textarea.value, selection: { anchor: start }, extensions });
  const hadFocus = document.activeElement === textarea;
  textarea.hidden = true;
  textarea.after(view.dom);
  if (hadFocus) view.focus();
  if (start) requestAnimationFrame(() => view.scrollDOM.scrollTo({ top: view.lineBlockAt(start).top }));
  // Text from storage starts a new history, or Undo would bring back another student's typing.
  textarea.addEventListener("refill", () => {
    if (textarea.value !== view.state.doc.toString())
      view.setState(EditorState.create({ doc: textarea.value, extensions }));
  });
}

customElements.define(
  "occam-editor",
  class extends HTMLElement {
    connectedCallback() {
      const textarea = this.querySelector("textarea");
      if (textarea && !textarea.hidden) edit(textarea, Math.max(textarea.value.indexOf(this.dataset.opensAt ?? ""), 0));
    }
  },
);
