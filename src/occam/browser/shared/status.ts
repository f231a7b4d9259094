// What a card says about itself.
import { find, findAll, setText } from "./dom.ts";

export type State = "loading" | "live" | "static" | "error";
export type Verdict = "right" | "wrong" | "";

/** Put a message in the first feedback line inside an element. */
export function say(inside: ParentNode, message: string, verdict: Verdict = ""): void {
  const line = find(inside, ".occam-feedback");
  setText(line, message);
  line.hidden = !message;
  line.dataset.verdict = verdict;
}

export function setState(card: HTMLElement, state: State, message: string): void {
  card.dataset.state = state;
  setText(find(card, ".occam-state span"), message);
  find(card, "[data-action=retry]").hidden = state !== "error";
  if (state !== "static") return;
  for (const control of findAll<HTMLInputElement>(card, "input, select, textarea, button")) control.disabled = true;
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/^ValueError: /, "");
}

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
