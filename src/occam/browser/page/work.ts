// One reader's answers and edited code, among those of everyone who uses this browser.
// docs/architecture.md gives the formats.
import type { AnswerRecord, Records } from "../shared/actions.ts";
import type { Store } from "./storage.ts";

const FIRST_FORMAT = "occam:v1:"; // It names no book, so it is read and never changed.
const [CODE, NAMED_CODE] = ["occam:code:v1:", "occam:code:v2:"];

export const hasWork = (record: AnswerRecord) => [record.answer].flat().some(Boolean);
/** The student in a key such as `week-2/STUDENT/1-run`. An id may itself hold a slash. */
const ownerOf = (key: string) => key.split("/").slice(1, -1).join("/");

export class Work {
  readonly #store: Store;
  readonly #book: string;
  readonly #prefix: string;
  readonly #student: string;

  /** `book` is the site's path. `student` is empty for a reader who has given no id. */
  constructor(store: Store, book: string, student: string) {
    [this.#store, this.#book, this.#student] = [store, book, student];
    this.#prefix = `occam:v2:${book}:`;
  }

  /** Whether anyone has worked here under an id. */
  get isShared(): boolean {
    return this.#under(this.#prefix).some(ownerOf);
  }

  /** Where an answer is stored. A key is an exercise's id, or for homework `ASSIGNMENT/STUDENT/ID`. */
  placeOf(key: string): string {
    return this.#prefix + (this.#student && !ownerOf(key) ? `~/${this.#student}/${key}` : key);
  }

  placeOfCode(page: string, explorer: string): string {
    return `${this.#student ? this.#codePrefix : CODE}${page}:${explorer}`;
  }

  load(key: string): AnswerRecord {
    if (!this.#mayTouch(key)) return {};
    const stored = this.#store.get<AnswerRecord>(this.placeOf(key));
    const record = stored ?? (this.#student ? null : this.#store.get<AnswerRecord>(FIRST_FORMAT + key)) ?? {};
    return record.correct === true ? { ...record, solved: true } : record; // Formats 1 to 3 may lack it.
  }

  /** Says whether it will last. */
  save(key: string, record: AnswerRecord): boolean {
    return this.#mayTouch(key) && this.#store.set(this.placeOf(key), record);
  }

  all(): Records {
    const own = this.#under(this.#prefix).filter((key) => ownerOf(key) === this.#student);
    const keys = this.#student ? own.map((key) => key.replace(/^~\/.*\//, "")) : [...own, ...this.#under(FIRST_FORMAT)];
    return Object.fromEntries(keys.map((key) => [key, this.load(key)]));
  }

  clear(keys = Object.keys(this.all())): void {
    for (const key of keys.filter((key) => this.#mayTouch(key))) {
      // Another book may still be showing a record of the first format, so cover it instead.
      const isCovering = !this.#student && this.#store.get(FIRST_FORMAT + key);
      this.#store.set(this.placeOf(key), isCovering ? {} : null);
    }
  }

  /** How many pieces of work in this browser bear no id. */
  get unnamed(): number {
    const answers = Object.values(this.#nobody.all()).filter((record) => hasWork(record) || record.solved);
    return answers.length + this.#unnamedCode.length;
  }

  /** Make those this student's, but for any that differs from their own. */
  claim(): void {
    const nobody = this.#nobody;
    for (const [key, record] of Object.entries(nobody.all())) {
      const own = this.load(key);
      if (hasWork(own) && hasWork(record) && String(own.answer) !== String(record.answer)) continue;
      const solved = own.solved || record.solved || undefined;
      if (this.save(key, { ...(hasWork(own) ? own : record), solved })) nobody.clear([key]);
    }
    for (const name of this.#unnamedCode) {
      const place = this.#codePrefix + name;
      if (!this.#store.get(place) && this.#store.set(place, this.#store.get(CODE + name)))
        this.#store.set(CODE + name, null);
    }
  }

  get #nobody(): Work {
    return new Work(this.#store, this.#book, "");
  }

  get #codePrefix(): string {
    return `${NAMED_CODE}${encodeURIComponent(this.#student)}:`;
  }

  get #unnamedCode(): string[] {
    return this.#under(CODE).filter((name) => name.startsWith(this.#book));
  }

  #mayTouch(key: string): boolean {
    return ["", this.#student].includes(ownerOf(key));
  }

  #under(prefix: string): string[] {
    return this.#store.keys().flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  }
}
