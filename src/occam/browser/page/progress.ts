// How much is solved, whether it is safe, and the buttons that clear it.
import { button, data, element, find, findAll, setText } from "../shared/dom.ts";
import { count } from "../shared/status.ts";
import { onChange, reader, refresh, work } from "./reader.ts";
import { lasting } from "./storage.ts";
import { hasWork } from "./work.ts";

const line = element("span", { role: "status" });
let cards: HTMLElement[] = [];

const idOf = (card: HTMLElement) => data(card, "exercise");
const solvedAmong = (ids: string[]) => ids.filter((id) => work()?.load(id).solved).length;

function safety(): string {
  if (lasting.spilled().length)
    return "This browser is not saving your answers: they last only while this tab is open. Save a file.";
  const loose = Object.values(work()?.all() ?? {}).filter((record) => hasWork(record) && !record.filed).length;
  if (!loose) return "Saved in this browser.";
  const where = cards.length ? " Your progress page saves one." : "";
  return `Saved in this browser, which may clear itself: Safari does after a week away. ${count(loose, "answer")} in no file yet.${where}`;
}

export function showProgress(): void {
  const marked = cards.filter((card) => card.querySelector("[type=submit]")).map(idOf);
  setText(line, cards.length ? `${solvedAmong(marked)} of ${marked.length} solved. ${safety()}` : safety());
  for (const row of findAll(document, "[data-progress] [data-ids]")) {
    const ids = data(row, "ids").split(" ");
    find<HTMLProgressElement>(row, "progress").value = solvedAmong(ids);
    setText(find(row, "td:last-child"), `${solvedAmong(ids)} of ${ids.length}`);
  }
}

function clear(what: string, ids?: string[]) {
  const whose = reader()?.id ? `the answers of “${reader()?.spelling}”` : "your answers";
  if (!confirm(`Delete ${whose} to ${what}?`)) return;
  work()?.clear(ids);
  refresh();
}

/** The bar for a page with these practice exercises, or with none. */
export function progressBar(practice: HTMLElement[]): HTMLElement {
  cards = practice;
  const bar = element("div", { className: "occam-card occam-progress" }, line);
  if (cards.length) bar.append(button("Clear this chapter", () => clear("this chapter", cards.map(idOf))));
  bar.append(
    button("Clear all chapters", () => clear(reader()?.id ? "every chapter, and to homework" : "every chapter")),
  );
  function show() {
    bar.hidden = !reader();
    showProgress();
  }
  onChange(show);
  show();
  return bar;
}
