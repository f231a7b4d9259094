import type { Visit } from "../worker/visit.ts";
import { root } from "./site.ts";

/** Ask the service worker to keep this page, once the page has nothing more urgent to do. */
export async function keepForOffline(): Promise<void> {
  while (document.querySelector("[data-state=loading]")) await new Promise((resolve) => setTimeout(resolve, 300));
  try {
    const { serviceWorker, connection } = navigator as Navigator & { connection?: { saveData: boolean } };
    await serviceWorker.register(new URL("service-worker.js", root));
    await document.fonts.ready;
    const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href ?? "";
    const used = [location.href, icon, ...performance.getEntriesByType("resource").map(({ name }) => name)];
    serviceWorker.onmessage = () => document.documentElement.setAttribute("data-kept", "");
    const visit: Visit = {
      used: used.filter((url) => url.startsWith(root.href)),
      python: document.querySelector(".occam-card") !== null,
      whole: !connection?.saveData,
    };
    (await serviceWorker.ready).active?.postMessage(visit);
  } catch {} // It needs HTTPS or this computer, and a server that calls a script a script.
}
