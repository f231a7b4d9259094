// Runs compiling.py in Pyodide, because bytecode must come from the Python that will load it.
// Arguments: Pyodide's folder, and a folder that holds the job.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [home, job] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/job", job);
pyodide.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf-8"), {
  globals: pyodide.toPy({ __name__: "__main__" }),
});
