// The page's line to Python. The build puts this script in each page's head, to start it first.
window.occam = (() => {
  const { dataset } = document.currentScript;
  const [home, libraries] = [dataset.home, dataset.libraries].map((path) => new URL(path, location.href));
  const notLoaded = (cause) => `Python could not be loaded: ${cause}`;

  // This runs in the worker. A browser loads a script only if it has the right media type, which
  // not every server gives. A blob has the type that we choose.
  function boot() {
    const fetchFromServer = fetch;
    self.download = async (url) => {
      if (self.files) return self.files[url]; // A sealed worker is given them.
      const name = url.split("/").at(-1);
      const lost = () => {
        throw new Error(`${name} did not arrive. Check your connection, and try again.`);
      };
      const response = await fetchFromServer(url).catch(lost);
      if (!response.ok) {
        const advice = response.status === 404 ? " If the book has been updated, reload this page." : "";
        throw new Error(`the server answered ${response.status} for ${name}.${advice}`);
      }
      if (response.headers.get("Content-Type")?.startsWith("text/html")) {
        throw new Error(`the server sent a web page in place of ${name}.`);
      }
      return response.arrayBuffer().catch(lost);
    };
    self.load = async (url) => import(URL.createObjectURL(new Blob([await download(url)], { type: "text/javascript" })));
    const worker = load(`${home}worker.js`);
    worker.catch((error) => postMessage({ broken: error.message }));
    onmessage = async ({ data }) => (await worker).answer?.(data);
  }
  const workerSource = `Object.assign(self, ${JSON.stringify({ home, libraries })}); (${boot})();`;

  /** A worker that starts on the first request, and again on the first after a failure. */
  class Python {
    #worker = null;
    #waiting = new Map();
    #requests = 0;
    #spawn;

    constructor(spawn = () => new Worker(URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" })), { type: "module" })) {
      this.#spawn = spawn;
    }

    get isStarted() {
      return this.#worker !== null;
    }

    start() {
      this.#worker ??= this.#createWorker();
    }

    /** `bytes` is an upload, `needs` a bundle of wheels, and `progress` hears the fraction done. */
    ask(action, args, { bytes, needs, progress } = {}) {
      this.start();
      const id = ++this.#requests;
      this.#worker.postMessage({ id, action, args, bytes, needs });
      return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject, progress }));
    }

    get isBusy() {
      return this.#waiting.size > 0;
    }

    stop(reason) {
      this.#worker?.terminate();
      this.#worker = null;
      for (const { reject } of this.#waiting.values()) reject(new Error(reason));
      this.#waiting.clear();
    }

    #createWorker() {
      const worker = this.#spawn();
      const fail = (cause) => this.#worker === worker && this.stop(notLoaded(cause));
      worker.onerror = ({ message }) => fail(message ?? "this site's security policy forbids workers from blob: addresses.");
      worker.onmessage = ({ data: { id, result, error, done, broken } }) => {
        if (broken) return fail(broken);
        const request = this.#waiting.get(id);
        if (done !== undefined) return request?.progress?.(done);
        this.#waiting.delete(id);
        if (error) request?.reject(new Error(error));
        else request?.resolve(result);
      };
      return worker;
    }
  }

  const offline =
    location.protocol === "file:" &&
    "Python cannot start on a page opened from disk: run “occam serve” to bring it to life.";

  /** JSON in this browser's storage. `set` says whether it could, and null deletes. */
  const storage = () => ("occamStorage" in window ? window.occamStorage : localStorage);
  const stored = {
    get(key) {
      try {
        return JSON.parse(storage().getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        if (value === null) storage().removeItem(key);
        else storage().setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };

  /** Put a message in the first feedback line inside an element. */
  function say(inside, message, verdict = "") {
    const line = inside.querySelector(".occam-feedback");
    if (line.textContent !== message) line.textContent = message;
    line.hidden = !message;
    line.dataset.verdict = verdict;
  }

  function saveFile(name, text) {
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  }

  function setState(root, state, message) {
    root.dataset.state = state;
    const line = root.querySelector(".occam-state span");
    if (line.textContent !== message) line.textContent = message;
    root.querySelector("[data-action=retry]").hidden = state !== "error";
    if (state !== "static") return;
    for (const control of root.querySelectorAll("input, select, textarea, button")) control.disabled = true;
  }

  // One Python serves the whole page, so Try again on any card revives them all.
  document.addEventListener("click", ({ target, isTrusted }) => {
    if (!isTrusted || !target.matches("[data-action=retry]")) return;
    for (const other of document.querySelectorAll("[data-state=error] [data-action=retry]")) other.click();
  });

  // The theme takes keys such as "/" for its shortcuts, unless it knows the field that has them.
  document.addEventListener("DOMContentLoaded", () => {
    for (const card of document.querySelectorAll(".occam-card")) {
      card.addEventListener("keydown", (event) => event.stopPropagation());
    }
  });

  const python = new Python();
  if ("start" in dataset && !offline) python.start();
  return { Python, python, home, libraries, workerSource, saveFile, say, root: new URL("../../..", home), offline, stored, setState };
})();
