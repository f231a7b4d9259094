// Runs the occam package in Pyodide, away from the page's own thread.
// python.js provides `download`, `load`, and the addresses `home` and `libraries`.
const lastLine = (error) => String(error?.message ?? error).trim().split("\n").at(-1);
const runtime = `${libraries}pyodide/`;

// Pyodide asks for its files one after another, so fetch them now, in the order of need.
const scripts = Promise.all([load(`${runtime}pyodide.mjs`), load(`${runtime}pyodide.asm.mjs`)]);
const early = {
  [`${runtime}pyodide.asm.wasm`]: download(`${runtime}pyodide.asm.wasm`),
  [`${runtime}python_stdlib.zip`]: download(`${runtime}python_stdlib.zip`),
  [`${runtime}pyodide-lock.json`]: download(`${runtime}pyodide-lock.json`),
};

// Pyodide only logs a failure to get its own files, and then waits for ever. So notice it here.
const failure = new Promise((_, reject) => {
  Promise.all(Object.values(early)).catch(reject);
  const headers = { "Content-Type": "application/wasm" }; // The only type that is ever checked.
  self.fetch = async (url) => new Response(await (early[url] ?? download(String(url))), { headers });
  self.onunhandledrejection = ({ reason }) => reject(reason);
  console.warn = (warning) => warning instanceof Error && reject(warning);
});

async function startPyodide() {
  const [{ loadPyodide }, core] = await scripts;
  return loadPyodide({ indexURL: runtime, createPyodideModule: core.default });
}

async function start() {
  if (!self.WebAssembly) throw new Error("this browser has WebAssembly turned off.");
  const [pyodide, ...archives] = await Promise.all([
    startPyodide(),
    download(`${libraries}numpy.zip`),
    download(`${home}occam.zip`),
  ]);
  const gc = pyodide.pyimport("gc");
  gc.disable(); // Importing makes little garbage, and many objects to search for it.
  for (const each of archives) await pyodide.unpackArchive(each, "wheel");
  const { answer } = pyodide.pyimport("occam.publish.bridge");
  gc.freeze();
  gc.enable();
  return { pyodide, answer };
}

const ready = Promise.race([start(), failure]);
const installed = new Set();

export async function answer({ id, action, args, bytes, needs }) {
  let python;
  try {
    python = await ready;
  } catch (error) {
    return postMessage({ broken: lastLine(error) });
  }
  try {
    if (needs && !installed.has(needs)) {
      const wheels = await download(`${libraries}${needs}.zip`).catch((error) => {
        throw new Error(`The file readers could not be loaded: ${error.message}`);
      });
      await python.pyodide.unpackArchive(wheels, "wheel");
      installed.add(needs);
    }
    const progress = (done) => postMessage({ id, done });
    const result = python.answer(action, JSON.stringify(args), progress, bytes);
    postMessage({ id, result: JSON.parse(result) });
  } catch (error) {
    postMessage({ id, error: lastLine(error) });
  }
}
