// A downloaded notebook must know the site's address, which only the browser is sure of.
{
  const root = new URL("../../..", document.currentScript.src).href;
  const built = document.currentScript.dataset.site;
  document.addEventListener("click", async (event) => {
    const link = event.target.closest?.('a[href*="_sources/"][href$=".ipynb"]');
    if (!link || location.protocol === "file:") return;
    event.preventDefault();
    const response = await fetch(link.href).catch(() => null);
    if (!response?.ok) return alert("The notebook did not arrive. Check your connection, and try again.");
    const href = URL.createObjectURL(new Blob([(await response.text()).replaceAll(built, root)]));
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(link.href.split("/").at(-1)) }).click();
  });
}
