import type { Answer } from "./actions.ts";
import { findAll } from "./dom.ts";

/** Reads and fills the form of an exercise. */
export function answerForm(form: HTMLFormElement) {
  const field = form.querySelector<HTMLInputElement | HTMLTextAreaElement>("textarea, [type=text]");
  const groups = findAll(form, "fieldset");
  const ticks = findAll<HTMLInputElement>(form, "[type=checkbox]"); // They come with a box for notes.
  return {
    field,
    read(): Answer {
      if (field && ticks.length)
        return [field.value, ...ticks.filter((tick) => tick.checked).map((tick) => tick.value)];
      return field?.value ?? groups.map((group) => group.querySelector<HTMLInputElement>(":checked")?.value ?? null);
    },
    fill(answer: Answer | undefined): void {
      const parts = [answer].flat();
      const [text, ...ticked] = parts;
      if (field) field.value = typeof text === "string" ? text : field.defaultValue;
      field?.dispatchEvent(new Event("refill"));
      for (const tick of ticks) tick.checked = ticked.includes(tick.value);
      for (const radio of findAll<HTMLInputElement>(form, "[type=radio]"))
        radio.checked = parts[+radio.name] === radio.value;
    },
  };
}
