import { targetOf } from "../shared/dom.ts";
import { saveFile } from "../shared/save-file.ts";
import { builtFor, root } from "./site.ts";

/** A downloaded notebook must know the site's address, which only the browser is sure of. */
export function addressDownloads(): void {
  document.addEventListener("click", async (event) => {
    const link = targetOf(event).closest?.<HTMLAnchorElement>('a[href*="_sources/"][href$=".ipynb"]');
    if (!link || location.protocol === "file:") return;
    event.preventDefault();
    const response = await fetch(link.href).catch(() => null);
    if (!response?.ok) return alert("The notebook did not arrive. Check your connection, and try again.");
    saveFile(
      decodeURIComponent(link.href.replace(/.*\//, "")),
      (await response.text()).replaceAll(builtFor, root.href),
    );
  });
}
