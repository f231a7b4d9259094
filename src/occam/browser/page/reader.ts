// Who is at this browser. Once anyone has worked here under an id, each new visit is asked.
import { root } from "./site.ts";
import { lasting, session } from "./storage.ts";
import { Work } from "./work.ts";

/** The id is empty for a reader who has given none. `spelling` has their own capitals. */
export interface Reader {
  id: string;
  spelling: string;
  /** They have said whether the work that bears no id is theirs. */
  hasSorted?: boolean;
}

export const NOBODY: Reader = { id: "", spelling: "" };
const KEY = `occam:reader:${root.pathname}`;
const AWAY = 60 * 60 * 1000; // After so long without a touch, it may be someone else.
const otherTabs = new BroadcastChannel(KEY);
const listeners: ((isAnother: boolean, place?: string) => void)[] = [];

export const workOf = ({ id }: Reader) => new Work(lasting, root.pathname, id);

function recall(): Reader | null {
  const visit = session.get<{ reader: Reader; time: number }>(KEY);
  // A tab that was closed or elsewhere has not heard who came since, so it checks.
  const isLatest = visit?.reader.id === lasting.get(KEY);
  if (visit && isLatest && Math.abs(Date.now() - visit.time) < AWAY) return visit.reader;
  return workOf(NOBODY).isShared ? null : NOBODY;
}

let current = recall();

/** Null until they have been asked. */
export const reader = () => current;
export const work = () => current && workOf(current);

/** Hear that the reader is another, or that stored work has changed: at one place, or anywhere. */
export function onChange(listener: (isAnother: boolean, place?: string) => void): void {
  listeners.push(listener);
}

export function refresh(place?: string): void {
  const before = current;
  current = recall();
  const isAnother = before?.id !== current?.id;
  for (const listener of listeners) listener(isAnother, isAnother ? undefined : place);
}

export function setInThisTab(next: Reader | null): void {
  session.set(KEY, next && { reader: next, time: Date.now() });
  refresh();
}

/** Null ends the visit. The browser's other tabs follow. */
export function setReader(next: Reader | null): void {
  lasting.set(KEY, next?.id ?? null);
  setInThisTab(next);
  otherTabs.postMessage(next);
}

export function watchReader(): void {
  const notice = () => recall()?.id !== current?.id && refresh();
  function touch() {
    notice();
    const visit = session.get<object>(KEY);
    if (visit && current && (current.id || workOf(NOBODY).isShared))
      session.set(KEY, { reader: current, time: Date.now() });
  }
  otherTabs.onmessage = ({ data }) => setInThisTab(data);
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, touch, { capture: true });
  setInterval(notice, 30_000);
  document.addEventListener("visibilitychange", notice);
  addEventListener("storage", ({ key }) => refresh(key ?? undefined));
  // A page that Back has woken up heard nothing while it slept.
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
}
