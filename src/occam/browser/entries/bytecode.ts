// Runs a script in Pyodide under Node, because bytecode must come from the Python that will load it.
// Arguments: Pyodide's folder, the script, and a folder that holds the job.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [home, script, job] = process.argv.slice(2) as [string, string, string];
const { loadPyodide }: typeof import("pyodide") = await import(pathToFileURL(`${home}/pyodide.mjs`).href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/job", job);
pyodide.runPython(readFileSync(script, "utf-8"), { globals: pyodide.toPy({ __name__: "__main__" }) });
