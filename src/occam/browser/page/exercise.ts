// Sends an exercise's answer to Python and shows the feedback.
import type { Answer, Feedback, Variant } from "../shared/actions.ts";
import { answerForm } from "../shared/answer-form.ts";
import { data, element, find, onAction, onSubmit } from "../shared/dom.ts";
import { messageOf } from "../shared/status.ts";
import { LOOP } from "../worker/python.ts";
import { loadEditor } from "./editor.ts";
import { showProgress } from "./progress.ts";
import { newPython, python } from "./python.ts";
import { onChange, work } from "./reader.ts";
import { READER_CARD } from "./reader-card.ts";
import { noPython } from "./site.ts";

const UNSAVED = "This browser is not saving your answers. Save a file before you close this tab.";
// The reader's code gets a Python of its own, so that stopping it leaves the explorers running.
const sandbox = newPython();
let running: { id: string; answer: Answer; done: Promise<Feedback> } | null = null;
let hasAskedToPersist = false;

/** Python stops a slow loop by itself. One long step, such as 9**9**9, is stopped from here. */
function run(id: string, answer: Answer, seconds: number): Promise<Feedback> {
  if (running?.id === id && running.answer === answer) return running.done;
  if (running) sandbox.stop("Stopped, to check your newer answer.");
  const done = sandbox.ask("check", { id, answer }, { limit: { seconds, spare: 2 } }).finally(() => {
    if (running?.done === done) running = null;
  });
  running = { id, answer, done };
  return done;
}

/** A prediction's link sets an explorer on this page. */
function connectTrial(link: HTMLAnchorElement) {
  const explorer = document.getElementById(link.hash.slice(1));
  if (!explorer) return link.remove();
  link.addEventListener("click", (event) => {
    event.preventDefault();
    explorer.closest("[data-trial]")?.removeAttribute("hidden");
    explorer.dispatchEvent(new CustomEvent("restore", { detail: link.getAttribute("href") }));
    explorer.scrollIntoView();
    find(explorer, "input[type=range], select").focus({ preventScroll: true });
  });
}

/** Bring a card to life. Homework has its own key and seed. In practice the seed is saved. */
export function connectExercise(root: HTMLElement): void {
  const id = data(root, "exercise");
  const key = root.dataset.key ?? id;
  const form = find<HTMLFormElement>(root, "form");
  const [question, help, line] = [
    find(root, ".occam-question"),
    find(root, ".occam-help"),
    find(root, ".occam-feedback"),
  ];
  const stop = root.querySelector<HTMLElement>("[data-action=stop]");
  const trial = root.querySelector<HTMLAnchorElement>("[data-action=try]");
  const varies = root.querySelector("[data-action=another]") !== null;
  const { field, read, fill } = answerForm(form);
  const first = { seed: +(root.dataset.seed ?? 0), question: question.innerHTML, help: help.innerHTML };
  let [seed, attempt, checking] = [first.seed, 0, 0];

  function showNumbers(variant: Variant) {
    seed = variant.seed;
    question.innerHTML = variant.question;
    help.innerHTML = variant.help;
    form.inert = false;
  }

  function show({ correct, message, pieces }: Feedback) {
    const verdict = typeof correct === "boolean" ? (correct ? "right" : "wrong") : "";
    root.dataset.verdict = line.dataset.verdict = verdict;
    line.hidden = !message;
    const parts = Array.isArray(pieces) ? pieces : [message ?? ""];
    line.replaceChildren(...parts.map((piece, at) => (at % 2 ? element("code", {}, piece) : piece)));
    trial?.toggleAttribute("hidden", !verdict || !read()?.[0]);
  }

  function record(feedback: Feedback) {
    show(feedback);
    const solved = work()?.load(key).solved;
    const lasts = work()?.save(key, { answer: read(), solved, ...feedback, seed, time: Date.now() / 1000 });
    if (!lasts) {
      line.append(line.hidden ? "" : "\n", UNSAVED);
      line.hidden = false;
    }
    if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    hasAskedToPersist = true;
    showProgress();
  }

  function showStored() {
    const saved = work()?.load(key) ?? {};
    const mine = ++attempt;
    fill(saved.answer);
    show(saved);
    const wanted = varies ? (saved.seed ?? 0) : seed;
    if (varies && !wanted) showNumbers(first);
    if (wanted !== seed || (varies && form.inert)) {
      // Until Python gives these numbers, no question is better than the wrong one.
      showNumbers({ seed: wanted, question: "<p>Fetching your numbers…</p>", help: "" });
      form.inert = true;
      python.ask("variant", { id, seed }).then(
        (variant) => mine === attempt && showNumbers(variant),
        (error) => show({ message: noPython || messageOf(error) }),
      );
      return;
    }
    form.inert = !work();
    if (work()) return;
    line.replaceChildren("To answer, first ", element("a", { href: `#${READER_CARD}` }, "say who is working"), ".");
    line.hidden = false;
  }

  async function tryAnother() {
    if (noPython) return show({ message: noPython });
    const mine = ++attempt;
    show({ message: "Drawing fresh numbers…" });
    try {
      const variant = await python.ask("variant", { id, seed, fresh: true });
      if (mine !== attempt) return;
      showNumbers(variant);
      fill("");
      record({});
      field?.focus();
    } catch (error) {
      show({ message: messageOf(error) });
    }
  }

  async function check() {
    const submit = root.querySelector<HTMLElement>("[type=submit]");
    if (!submit) return;
    if (noPython) return show({ message: noPython });
    const mine = ++attempt;
    checking++;
    stop?.removeAttribute("hidden");
    show({ message: "Checking…" });
    try {
      const answer = read();
      const feedback = await (stop && field
        ? run(id, answer, +data(field, "seconds"))
        : python.ask("check", { id, answer, seed }));
      if (mine === attempt) record(feedback);
    } catch (error) {
      if (mine === attempt) show({ message: messageOf(error) });
    }
    if (--checking) return;
    if (document.activeElement === stop) submit.focus();
    stop?.setAttribute("hidden", "");
  }

  if (root.querySelector("occam-editor")) loadEditor();
  if (trial) connectTrial(trial);
  showStored();
  onChange((_, place) => root.isConnected && (!place || place === work()?.placeOf(key)) && showStored());
  form.addEventListener("input", () => {
    attempt++;
    record({});
    if (stop && !noPython) sandbox.start();
  });
  onSubmit(form, check);
  onAction(root, "another", tryAnother);
  onAction(root, "stop", () => sandbox.stop(`Stopped. ${LOOP}`));
}
