// The gradebook's page: it gathers the files and the teacher's decisions, and shows the marks.
import type { Decisions } from "../shared/actions.ts";
import { data, find, findAll, onAction, onSubmit, targetOf } from "../shared/dom.ts";
import { saveFile } from "../shared/save-file.ts";
import { messageOf, say } from "../shared/status.ts";
import { chosen, dropped, type Named } from "./dropped-files.ts";
import { markAll, type Upload } from "./marking.ts";
import { python } from "./python.ts";
import { root as book, noPython } from "./site.ts";
import { lasting } from "./storage.ts";

const DECISIONS = `occam:marks:v1:${book.pathname}`;
const SHEET = /^[^/]+\.(csv|tsv|xlsx?|ods)$/i;

const decisions = () => lasting.get<Decisions>(DECISIONS) ?? {};

async function upload({ name, file }: Named, most: string): Promise<Upload> {
  return { name, size: file.size, bytes: file.size > +most ? undefined : await file.arrayBuffer() };
}

export function connectGradebook(root: HTMLElement): void {
  const part = (name: string) => find(root, `[data-part=${name}]`);
  const action = (name: string) => find(root, `[data-action=${name}]`);
  const [menu, bar] = [find<HTMLSelectElement>(root, "select"), find<HTMLProgressElement>(root, "progress")];
  const [sheetBox, columns] = [find(root, "[data-sheet]"), part("columns") as HTMLFormElement];
  let uploads: Upload[] = [];
  let sheet: Upload | undefined;
  let marking = new AbortController();
  let [isMarked, isSheetOpen] = [false, false];
  let showing = Promise.resolve();
  let [csv, filledCsv, offeredColumns] = ["", "", ""];

  async function showSheet() {
    const number = (name: string) => {
      const { value } = find<HTMLInputElement>(columns, `[name=${name}]`);
      return value ? +value : null;
    };
    try {
      if (!sheet) return say(sheetBox, "");
      if (!isSheetOpen) {
        const offered = await python.ask("open_sheet", { size: sheet.size }, { bytes: sheet.bytes, needs: "readers" });
        if (offered !== offeredColumns) columns.innerHTML = offered;
        [offeredColumns, isSheetOpen] = [offered, true];
      }
      const filled = await python.ask("fill_sheet", {
        column: number("column"),
        id_column: number("id_column"),
        full_marks: number("full_marks"),
      });
      const focused = part("filled").querySelector<HTMLSelectElement>(":focus")?.name;
      part("filled").innerHTML = filled.html;
      part("filled").querySelector<HTMLElement>(`[name="${focused}"]`)?.focus();
      filledCsv = filled.csv;
      say(sheetBox, filled.sentence, filled.html ? "" : "right");
    } catch (error) {
      filledCsv = "";
      part("filled").replaceChildren();
      say(sheetBox, `${sheet?.name} was not filled in. ${messageOf(error)}`, "wrong");
    } finally {
      columns.hidden = !isSheetOpen;
      action("sheet").hidden = !(sheet && filledCsv);
    }
  }

  /** Bring the table and the sheet up to date. Downloads wait for this. */
  function showMarks() {
    showing = showing
      .then(async () => {
        if (!isMarked) return;
        const marks = await python.ask("marks", { decisions: decisions() });
        part("marks").innerHTML = marks.html;
        csv = marks.csv;
        await showSheet();
      })
      .catch((error) => say(root, messageOf(error), "wrong"));
  }

  function halt() {
    marking.abort();
    marking = new AbortController();
    isMarked = isSheetOpen = false;
    for (const each of [bar, action("stop"), action("csv"), sheetBox]) each.hidden = true;
    for (const name of ["review", "marks", "filled"]) part(name).replaceChildren();
    action("forget").hidden = !uploads.length;
  }

  async function mark() {
    halt();
    const { signal } = marking;
    bar.removeAttribute("value");
    bar.hidden = action("stop").hidden = false;
    say(root, "Reading the files…");
    try {
      await showing;
      await markAll(menu.value, uploads, signal, (value, max) => {
        if (signal.aborted) return;
        Object.assign(bar, { max, value });
        say(root, `Marking ${value} of ${max}…`);
      });
      const review = await python.ask("review", { decisions: decisions() });
      signal.throwIfAborted();
      part("review").innerHTML = review.html;
      for (const time of findAll(part("review"), "time")) {
        time.textContent = new Date(1000 * +data(time, "seconds")).toLocaleString([], {
          dateStyle: "medium",
          timeStyle: "medium",
        });
      }
      isMarked = true;
      showMarks();
      await showing;
      signal.throwIfAborted();
      action("csv").hidden = sheetBox.hidden = !review.students;
      bar.hidden = action("stop").hidden = true;
      say(root, review.sentence, root.querySelector(".occam-problems") || !review.students ? "" : "right");
    } catch (error) {
      if (signal.aborted) return;
      halt();
      say(root, `The marking did not finish. ${messageOf(error)}`, "wrong");
    }
  }

  /** Add files to those already here. A table by itself is the grade sheet. */
  async function take(finding: Named[] | Promise<Named[]>, isForSheet: boolean) {
    if (noPython) return say(root, noPython);
    try {
      const found = await finding;
      if (!found.length) return say(root, "There are no files in that folder.", "wrong");
      const table = isForSheet ? found[0] : found.find(({ name }) => SHEET.test(name));
      if (table) [sheet, isSheetOpen, offeredColumns] = [await upload(table, data(sheetBox, "most")), false, ""];
      const answers = found.filter((each) => each !== table);
      const added = await Promise.all(
        answers.map((each) => upload(each, data(root, /\.zip$/i.test(each.name) ? "mostZipped" : "most"))),
      );
      uploads.push(...added);
      if (added.length) await mark();
      else if (uploads.length) showMarks();
      else say(root, `${sheet?.name} is the grade sheet. Now drop the students' files.`);
    } catch (error) {
      say(root, `The files could not be read: ${messageOf(error)}`, "wrong");
    }
  }

  function decide(fields: HTMLInputElement[]) {
    const lasts = lasting.set(DECISIONS, {
      ...decisions(),
      ...Object.fromEntries(fields.map(({ name, value }) => [name, value])),
    });
    if (!lasts) say(root, "This browser is not saving your marks. Download them before you close this tab.");
    showMarks();
  }

  for (const input of findAll<HTMLInputElement>(root, "[type=file]")) {
    input.addEventListener("change", () => take(chosen(input), sheetBox.contains(input)));
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(dropped(event), find(sheetBox, ".occam-drop").contains(targetOf(event)));
  });
  root.addEventListener("input", (event) => {
    const field = targetOf<HTMLInputElement>(event);
    if ("decision" in field.dataset) decide([field]);
    else if (columns.contains(field)) showMarks();
  });
  root.addEventListener("click", (event) => {
    const pressed = targetOf(event);
    const { rest, action } = pressed.dataset;
    if (rest) {
      const blank = findAll<HTMLInputElement>(pressed.closest("details") ?? pressed, "[data-decision]").filter(
        ({ value }) => !value,
      );
      decide(blank.map((field) => Object.assign(field, { value: rest })));
    } else if (action === "latest") {
      const latest = findAll<HTMLInputElement>(root, "fieldset:not(:has(:checked)) [data-latest]");
      decide(latest.map((field) => Object.assign(field, { checked: true })));
    }
  });
  onSubmit(columns, showMarks);
  menu.addEventListener("change", () => {
    offeredColumns = "";
    if (uploads.length) mark();
  });
  onAction(root, "stop", () => {
    halt();
    say(root, "Stopped. Nothing was marked.");
  });
  onAction(root, "forget", () => {
    [uploads, sheet] = [[], undefined];
    halt();
    say(root, "The marks that you typed will come back with the same files.");
  });
  // The first character tells Excel that the file is UTF-8. Canvas would trip on it.
  onAction(root, "csv", () => showing.then(() => saveFile(`marks-${menu.value}.csv`, `\ufeff${csv}`)));
  onAction(root, "sheet", () => showing.then(() => filledCsv && saveFile(`grades-${menu.value}.csv`, filledCsv)));
}
