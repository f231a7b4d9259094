// Opens a student's homework, once they have said who they are.
import { find, findAll, onSubmit } from "../shared/dom.ts";
import { messageOf, say } from "../shared/status.ts";
import { connectExercise } from "./exercise.ts";
import { python } from "./python.ts";
import { onChange, reader, setInThisTab, setReader } from "./reader.ts";
import { identify } from "./reader-card.ts";
import { isReturning } from "./returning.ts";
import { noPython, root } from "./site.ts";
import { lasting } from "./storage.ts";

const LAST_OPENED = `occam:assignment:${root.pathname}`;

/** Returns a function that opens an assignment for the present reader. */
export function connectHomework(card: HTMLElement): (assignment: string) => void {
  const form = find<HTMLFormElement>(card, "form");
  const [menu, student] = [find<HTMLSelectElement>(form, "select"), find<HTMLInputElement>(form, "[name=student]")];
  const place = find(document, ".occam-homework");
  let attempt = 0;

  function choose(id: string | null) {
    if (id && [...menu.options].some(({ value }) => value === id)) menu.value = id;
  }

  function close() {
    attempt++;
    place.replaceChildren();
    for (const trial of findAll(document, "[data-trial]")) trial.hidden = true;
    say(card, "");
  }

  async function open(typed?: string) {
    close();
    if (noPython) return say(card, noPython);
    say(card, "One moment…");
    const mine = attempt;
    try {
      const who = typed === undefined ? reader() : await identify(typed);
      if (!who?.id) return say(card, "");
      const cards = await python.ask("homework", { id: menu.value, student: who.id });
      if (mine !== attempt) return;
      if (typed !== undefined) setReader(who);
      attempt++; // That has begun to open it a second time.
      place.innerHTML = cards;
      findAll(place, "[data-exercise]").forEach(connectExercise);
      lasting.set(LAST_OPENED, menu.value);
      history.replaceState(null, "", `?assignment=${menu.value}`);
      say(card, `These are the numbers for “${who.spelling}”. Check that this is your id before you start.`, "right");
    } catch (error) {
      if (mine === attempt) say(card, messageOf(error), "wrong");
    }
  }

  function follow() {
    if (reader()?.id || document.activeElement !== student) student.value = reader()?.spelling ?? "";
    if (reader()?.id) open();
    else close();
  }

  // Whoever comes to this page is asked, even in a tab that knew who was here before.
  if (!isReturning) setInThisTab(null);
  choose(new URLSearchParams(location.search).get("assignment") ?? lasting.get(LAST_OPENED));
  follow();
  onChange((isAnother) => isAnother && follow());
  // Nobody should answer, or save, under an id that is no longer the one in the box.
  student.addEventListener("input", () => (reader()?.id ? setInThisTab(null) : close()));
  onSubmit(form, () => open(student.value));
  menu.addEventListener("change", () => reader()?.id && open());
  return (assignment) => {
    choose(assignment);
    open();
  };
}
