// The file that carries one student's answers.
import { data, find, onSubmit, targetOf } from "../shared/dom.ts";
import { saveFile } from "../shared/save-file.ts";
import { messageOf, say } from "../shared/status.ts";
import { python } from "./python.ts";
import { NOBODY, onChange, reader, refresh, setReader, work, workOf } from "./reader.ts";
import { noPython } from "./site.ts";
import type { Work } from "./work.ts";

function ownWork(): Work {
  const own = work();
  if (!own) throw new Error("First say who is working, above.");
  return own;
}

export function connectHandIn(box: HTMLElement, openHomework?: (assignment: string) => void): void {
  const student = box.querySelector<HTMLInputElement>("[name=student]");
  const [chooser, differing] = [find<HTMLInputElement>(box, "[type=file]"), find(box, ".occam-differing")];
  let lastFile: ArrayBuffer | undefined;

  async function attempt(action: () => Promise<string>) {
    if (noPython) return say(box, noPython);
    say(box, "One moment…");
    try {
      say(box, await action(), "right");
    } catch (error) {
      say(box, messageOf(error), "wrong");
    }
  }

  /** Ask about the reader's records, and ask again if they have typed meanwhile. */
  async function settled<Reply>(ask: (own: Work) => Promise<Reply>): Promise<Reply> {
    const who = reader()?.id;
    for (;;) {
      const before = JSON.stringify(ownWork().all());
      const reply = await ask(ownWork());
      if (reader()?.id !== who) throw new Error("The student has changed, so nothing was done.");
      if (before === JSON.stringify(ownWork().all())) return reply;
    }
  }

  async function save() {
    if (!student && !reader()?.id) throw new Error("Open your assignment first, with your student id.");
    const [name, text, holds] = await settled((own) =>
      python.ask("save", { student: student?.value ?? reader()?.spelling ?? "", records: own.all() }),
    );
    saveFile(name, text);
    for (const [key, record] of Object.entries(ownWork().all())) {
      if (!record.filed) ownWork().save(key, { ...record, filed: true });
    }
    refresh("");
    return `Saved ${name} among your downloads. ${holds}`;
  }

  async function merge(replace: boolean | string[]) {
    const merged = await settled((own) => python.ask("load", { records: own.all(), replace }, { bytes: lastFile }));
    const lasted = Object.entries(merged.taken).map(([key, record]) => {
      const message = record.correct
        ? "Correct."
        : record.correct === false
          ? "Not right yet. Press Check to see why."
          : undefined;
      return ownWork().save(key, { ...record, message, filed: true });
    });
    refresh();
    differing.innerHTML = merged.differing;
    return merged.sentence + (lasted.includes(false) ? " This browser is not saving them, so keep the file." : "");
  }

  async function load(file: File) {
    differing.replaceChildren();
    const bytes = file.size > +data(box, "most") ? undefined : await file.arrayBuffer();
    const { assignment, ...owner } = await python.ask("whose", { size: file.size }, { bytes });
    const who = reader();
    if (who?.id && who.id !== owner.id) {
      throw new Error(
        `That file is the work of “${owner.spelling}”, and this is the work of “${who.spelling}”. To load it, change student first.`,
      );
    }
    if (!who?.id && (assignment || workOf(NOBODY).isShared)) setReader(owner);
    if (student) student.value = owner.spelling;
    lastFile = bytes;
    const sentence = await merge(false);
    if (assignment) openHomework?.(assignment);
    return sentence;
  }

  function follow() {
    lastFile = undefined;
    differing.replaceChildren();
    say(box, "");
    if (student) Object.assign(student, { value: reader()?.spelling ?? "", readOnly: Boolean(reader()?.id) });
  }

  follow();
  onChange((isAnother) => isAnother && follow());
  onSubmit(find(box, "form"), () => attempt(save));
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) await attempt(() => load(file));
    chooser.value = "";
  });
  differing.addEventListener("click", (event) => {
    const { take } = targetOf(event).dataset;
    if (take !== undefined) attempt(() => merge(take ? [take] : true));
  });
}
