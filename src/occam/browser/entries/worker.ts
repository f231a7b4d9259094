// Runs the occam package in Pyodide, away from the page's own thread.
import type { loadPyodide, PyodideAPI } from "pyodide";
import type { Reply } from "../shared/actions.ts";
import type { Loader, Serve } from "../worker/boot.ts";

type Answer = (action: string, args: string, progress: (done: number) => void, bytes?: ArrayBuffer) => string;
type Core = { default: NonNullable<Parameters<typeof loadPyodide>[0]>["createPyodideModule"] };

const reply = (message: Reply) => postMessage(message);
const lastLine = (error: unknown) => (error instanceof Error ? error.message : String(error)).trim().split("\n").at(-1);

function startPyodide({ libraries, download, load }: Loader): Promise<PyodideAPI> {
  if (!self.WebAssembly) throw new Error("this browser has WebAssembly turned off.");
  const runtime = `${libraries}pyodide/`;
  // Pyodide asks for its files one after another, so fetch them now, in the order of need.
  const scripts = Promise.all([
    load<{ loadPyodide: typeof loadPyodide }>(`${runtime}pyodide.mjs`),
    load<Core>(`${runtime}pyodide.asm.mjs`),
  ]);
  const names = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
  const early = new Map(names.map((name) => [runtime + name, download(runtime + name)]));

  // Pyodide only logs a failure to get its own files, and then waits for ever. So notice it here.
  return new Promise((resolve, reject) => {
    Promise.all(early.values()).catch(reject);
    const headers = { "Content-Type": "application/wasm" }; // The only type that is ever checked.
    self.fetch = async (url) => new Response(await (early.get(String(url)) ?? download(String(url))), { headers });
    self.onunhandledrejection = ({ reason }) => reject(reason);
    console.warn = (warning) => warning instanceof Error && reject(warning);
    scripts
      .then(([loader, core]) => loader.loadPyodide({ indexURL: runtime, createPyodideModule: core.default }))
      .then(resolve, reject);
  });
}

async function start(loader: Loader) {
  const { home, libraries, download } = loader;
  const [pyodide, ...archives] = await Promise.all([
    startPyodide(loader),
    download(`${libraries}numpy.zip`),
    download(`${home}occam.zip`),
  ]);
  const gc = pyodide.pyimport("gc");
  gc.disable(); // Importing makes little garbage, and many objects to search for it.
  for (const each of archives) await pyodide.unpackArchive(each, "wheel");
  const answer: Answer = pyodide.pyimport("occam.worker.dispatch").answer;
  return { pyodide, answer, gc };
}

export const serve: Serve = (loader) => {
  const ready = start(loader).catch((error) => reply({ broken: lastLine(error) }));
  const installed = new Set<string>();
  let isWarm = false;

  return async ({ id, action, args, bytes, needs }) => {
    const python = await ready;
    if (!python) return;
    // The first figure imports more, and makes little garbage. Anything else may make much.
    if (!isWarm && (action !== "draw" || id > 1)) {
      python.gc.freeze();
      python.gc.enable();
      isWarm = true;
    }
    try {
      if (needs && !installed.has(needs)) {
        const wheels = await loader.download(`${loader.libraries}${needs}.zip`).catch((error) => {
          throw new Error(`The file readers could not be loaded: ${error.message}`);
        });
        await python.pyodide.unpackArchive(wheels, "wheel");
        installed.add(needs);
      }
      const result = python.answer(action, JSON.stringify(args), (done) => reply({ id, done }), bytes);
      reply({ id, result: JSON.parse(result) });
    } catch (error) {
      reply({ id, error: lastLine(error) });
    }
  };
};
