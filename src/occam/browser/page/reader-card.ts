// Asks who is at this browser, and says whose work is on the page.
import { button, element, onSubmit } from "../shared/dom.ts";
import { count, messageOf, say } from "../shared/status.ts";
import { python } from "./python.ts";
import { NOBODY, onChange, type Reader, reader, setReader, workOf } from "./reader.ts";

export const READER_CARD = "occam-reader";

/** Python alone knows when two spellings are one id. */
export async function identify(typed: string): Promise<Reader> {
  const id = await python.ask("identify", { student: typed });
  return { id, spelling: typed.trim(), hasSorted: reader()?.id === id && reader()?.hasSorted };
}

function question(card: HTMLElement): Node[] {
  const field = element("input", { type: "text", size: 16, required: true, spellcheck: false });
  const form = element(
    "form",
    { className: "occam-actions", autocomplete: "off" },
    element("label", {}, "Your id", field),
  );
  form.append(
    element("button", { type: "submit" }, "Show my work"),
    button("Go on without an id", () => setReader(NOBODY)),
  );
  onSubmit(form, () => {
    say(card, "One moment…");
    identify(field.value).then(setReader, (error) => say(card, messageOf(error), "wrong"));
  });
  const why = "Students have done homework in this browser, and each one's answers are kept apart.";
  return [element("div", { className: "occam-title" }, "Who is working?"), element("p", {}, why), form];
}

function statement(card: HTMLElement, who: Reader): Node[] {
  const line = (text: string, ...buttons: Node[]) =>
    element("div", { className: "occam-actions" }, element("span", {}, text), ...buttons);
  const leave = button(who.id ? "Finish, or change student" : "Give an id", () => setReader(null));
  const lines = [
    line(
      who.id
        ? `This is the work of “${who.spelling}”.`
        : "You have given no id, so the next reader may see your answers.",
      leave,
    ),
  ];
  const work = workOf(who);
  if (!who.id || who.hasSorted || !work.unnamed) return lines;
  const sorted = () => setReader({ ...who, hasSorted: true });
  function claim() {
    work.claim();
    sorted();
    if (work.unnamed)
      say(card, `${work.unnamed} could not join your own work. To see what is left, finish, and go on without an id.`);
  }
  const asked = `This browser also has ${count(work.unnamed, "answer")} from practice without an id.`;
  return [...lines, line(asked, button("That work is mine", claim), button("It is not mine", sorted))];
}

/** `asks` is false where the page has its own box for the id. */
export function readerCard(asks: boolean): HTMLElement {
  const card = element("div", { className: "occam-card occam-exercise occam-reader", id: READER_CARD });
  let shown = "";
  function show() {
    const who = reader();
    card.hidden = !who?.id && !(asks && workOf(NOBODY).isShared);
    const state = JSON.stringify([who, who && workOf(who).unnamed > 0]);
    if (state === shown) return; // They may be typing in it.
    shown = state;
    const status = element("div", { role: "status" }, element("p", { className: "occam-feedback", hidden: true }));
    card.replaceChildren(...(who ? statement(card, who) : asks ? question(card) : []), status);
  }
  onChange(show);
  show();
  return card;
}
