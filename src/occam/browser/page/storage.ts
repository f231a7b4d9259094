// JSON in the browser's storage, which may be full or forbidden.

export interface Store {
  get<Value>(key: string): Value | null;
  /** Says whether the value will last. Null deletes. */
  set(key: string, value: unknown): boolean;
  keys(): string[];
}

type Backing = Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">;

export function storeIn(open: () => Backing): Store {
  function attempt<Value>(action: (storage: Backing) => Value, otherwise: Value): Value {
    try {
      return action(open());
    } catch {
      return otherwise;
    }
  }
  return {
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(key) ?? "null"), null),
    set: (key, value) =>
      attempt((storage) => {
        const text = value === null ? null : JSON.stringify(value);
        if (text === null) storage.removeItem(key);
        else storage.setItem(key, text);
        return storage.getItem(key) === text;
      }, false),
    keys: () => attempt((storage) => Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? ""), []),
  };
}

export function inMemory(): Store {
  const values = new Map<string, unknown>();
  return {
    get: <Value>(key: string) => (values.get(key) ?? null) as Value | null,
    set: (key, value) => Boolean(value === null ? values.delete(key) : values.set(key, value)),
    keys: () => [...values.keys()],
  };
}

/** What `main` refuses goes to `spare`, and is read from there until `main` takes it. */
export function spilling(main: Store, spare: Store): Store & { spilled(): string[] } {
  const MARK = "unsaved:";
  const spilled = () => spare.keys().flatMap((key) => (key.startsWith(MARK) ? key.slice(MARK.length) : []));
  return {
    get: (key) => spare.get(MARK + key) ?? main.get(key),
    set(key, value) {
      const lasts = main.set(key, value);
      spare.set(MARK + key, lasts ? null : value);
      return lasts;
    },
    keys: () => [...new Set([...main.keys(), ...spilled()])],
    spilled,
  };
}

/** For as long as this tab is open. */
export const session = spilling(
  storeIn(() => sessionStorage),
  inMemory(),
);
/** For good, or failing that for this tab. */
export const lasting = spilling(
  storeIn(() => localStorage),
  session,
);
