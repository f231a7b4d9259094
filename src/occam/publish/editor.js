// The code editor. The build bundles this file with CodeMirror.
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

/** Put an editor in a textarea's place. The textarea keeps the text, and raises input events. It opens at `start`. */
window.occamEditor = (textarea, start = 0) => {
  const submit = () => (textarea.form.requestSubmit(), true);
  const view = new EditorView({
    doc: textarea.value,
    selection: { anchor: start },
    extensions: [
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
    ],
  });
  textarea.hidden = true;
  textarea.after(view.dom);
  if (start) requestAnimationFrame(() => (view.scrollDOM.scrollTop = view.lineBlockAt(start).top));
  // Text that comes from storage is not the reader's typing, so Undo must not take it away.
  const annotations = Transaction.addToHistory.of(false);
  return () => {
    if (textarea.value === view.state.doc.toString()) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: textarea.value }, annotations });
  };
};
