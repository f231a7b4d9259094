// Asks the service worker to keep this page, once the page has nothing more urgent to do.
{
  const root = new URL("../../..", document.currentScript.src);
  const isStarting = () => document.querySelector("[data-state=loading]");

  async function keep() {
    if (isStarting()) return setTimeout(keep, 300);
    try {
      const { serviceWorker } = navigator;
      await serviceWorker.register(new URL("service-worker.js", root));
      await document.fonts.ready;
      const used = [location.href, ...performance.getEntriesByType("resource").map(({ name }) => name)];
      serviceWorker.onmessage = () => (document.documentElement.dataset.kept = "");
      (await serviceWorker.ready).active.postMessage({
        used: [...used, document.querySelector("link[rel=icon]")?.href].filter((url) => url?.startsWith(root)),
        python: "occam" in window,
        whole: !navigator.connection?.saveData,
      });
    } catch {} // It needs HTTPS or this computer, and a server that calls a script a script.
  }

  addEventListener("load", keep);
}
