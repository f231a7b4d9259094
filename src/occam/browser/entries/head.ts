// The build puts this at the top of each page, before the theme's scripts.
import { python } from "../page/python.ts";
import { noPython, startsAtOnce } from "../page/site.ts";

if (startsAtOnce && !noPython) python.start();

/** The same storage, except that it fails in silence. */
function lenient(open: () => Storage) {
  function attempt<Value>(action: (storage: Storage) => Value): Value | null {
    try {
      return action(open());
    } catch {
      return null;
    }
  }
  return {
    get length() {
      return attempt((storage) => storage.length) ?? 0;
    },
    key: (index: number) => attempt((storage) => storage.key(index)),
    getItem: (key: string) => attempt((storage) => storage.getItem(key)),
    setItem: (key: string, value: string) => attempt((storage) => storage.setItem(key, value)),
    removeItem: (key: string) => attempt((storage) => storage.removeItem(key)),
  };
}

// The theme uses localStorage without asking whether it may, or whether there is room.
const real = Object.getOwnPropertyDescriptor(window, "localStorage")?.get;
try {
  localStorage.setItem("occam:probe", " ".repeat(100));
  localStorage.removeItem("occam:probe");
} catch {
  Object.defineProperty(window, "localStorage", { value: lenient(() => real?.call(window)), configurable: true });
}
