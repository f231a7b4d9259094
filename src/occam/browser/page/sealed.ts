// Python for code that the reader did not write. Its workers belong to a sandboxed frame with no
// origin, so they can reach no storage of this site. Their policy allows no network either, and so
// the page hands them their files.
import { element } from "../shared/dom.ts";
import { boot, type Places } from "../worker/boot.ts";
import { Python } from "../worker/python.ts";
import { places } from "./site.ts";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data: blob:; worker-src data:";
const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
let frame: Promise<HTMLIFrameElement> | null = null;

/** This runs in the frame, as text. Each port gets a worker, until it sends null. */
function relay() {
  let given: { source: string; places: Places };
  self.onmessage = ({ source, data, ports: [port] }) => {
    if (source !== parent) return;
    if (!port) {
      given = data;
      return;
    }
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(given.source)}`, { type: "module" });
    worker.postMessage(given.places);
    worker.onmessage = ({ data }) => port.postMessage(data);
    worker.onerror = ({ message }) => port.postMessage({ broken: message ?? "the sealed worker could not start." });
    port.onmessage = ({ data }) => {
      if (data) return worker.postMessage(data);
      worker.terminate();
      port.close();
    };
  };
}

async function createFrame() {
  const { home, libraries } = places;
  const files: Places["files"] = {};
  for (const url of [
    `${home}worker.js`,
    `${home}occam.zip`,
    `${libraries}numpy.zip`,
    ...RUNTIME.map((name) => `${libraries}pyodide/${name}`),
  ]) {
    const response = await fetch(url).catch(() => null);
    if (!response?.ok) throw new Error(`${url.split("/").at(-1)} did not arrive. Reload this page.`);
    files[url] = await response.arrayBuffer();
  }
  const srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${relay})()</script>`;
  const made = element("iframe", { hidden: true, srcdoc });
  made.sandbox.add("allow-scripts");
  await new Promise((onload) => document.body.append(Object.assign(made, { onload })));
  const source = `onmessage = ({ data }) => (${boot})(data);`;
  made.contentWindow?.postMessage({ source, places: { ...places, files } }, "*");
  return made;
}

export async function sealedPython(): Promise<Python> {
  frame ??= createFrame();
  const { contentWindow } = await frame.catch((error) => {
    frame = null;
    throw error;
  });
  return new Python(() => {
    const { port1, port2 } = new MessageChannel();
    contentWindow?.postMessage(null, "*", [port2]);
    return Object.assign(port1, { terminate: () => port1.postMessage(null) });
  });
}
