// Python for code that the reader did not write. Its workers belong to a sandboxed frame with no
// origin, so they can reach no storage of this site. Their policy allows no network either, and so
// the page hands them their files.
{
  const { Python, home, libraries, workerSource } = window.occam;
  const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data: blob:; worker-src data:";
  const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
  const urls = [`${home}worker.js`, `${home}occam.zip`, `${libraries}numpy.zip`, ...RUNTIME.map((name) => `${libraries}pyodide/${name}`)];
  let frame = null;

  // This runs in the frame. Each port gets a worker, until it sends null.
  function relay() {
    let given;
    onmessage = ({ source, data, ports: [port] }) => {
      if (source !== parent) return;
      if (!port) return (given = data);
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(given.source)}`, { type: "module" });
      worker.postMessage({ files: given.files });
      worker.onmessage = ({ data }) => port.postMessage(data);
      worker.onerror = ({ message }) => port.postMessage({ broken: message ?? "the sealed worker could not start." });
      port.onmessage = ({ data }) => (data ? worker.postMessage(data) : (worker.terminate(), port.close()));
    };
  }

  async function createFrame() {
    const files = {};
    for (const url of urls) {
      const response = await fetch(url).catch(() => null);
      if (!response?.ok) throw new Error(`${url.split("/").at(-1)} did not arrive. Reload this page.`);
      files[url] = await response.arrayBuffer();
    }
    const element = Object.assign(document.createElement("iframe"), { hidden: true, sandbox: "allow-scripts" });
    element.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${relay})()</script>`;
    await new Promise((resolve) => document.body.append(Object.assign(element, { onload: resolve })));
    const source = `onmessage = ({ data }) => { self.files = data.files; ${workerSource} };`;
    element.contentWindow.postMessage({ source, files }, "*");
    return element.contentWindow;
  }

  window.occam.sealedPython = async () => {
    const inner = await (frame ??= createFrame()).catch((error) => ((frame = null), Promise.reject(error)));
    return new Python(() => {
      const { port1, port2 } = new MessageChannel();
      inner.postMessage(null, "*", [port2]);
      return Object.assign(port1, { terminate: () => port1.postMessage(null) });
    });
  };
}
