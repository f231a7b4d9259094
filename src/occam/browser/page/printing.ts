// What a style sheet cannot do for paper: the light theme, and the whole of a box that scrolls.
import { element, findAll } from "../shared/dom.ts";

export function preparePrinting(): void {
  const { dataset } = document.documentElement;
  let onScreen: { theme: string | undefined; copies: HTMLElement[] } | null = null;

  function setPrinting(isPrinting: boolean) {
    if (isPrinting && !onScreen) {
      const copies = findAll<HTMLTextAreaElement>(document, ".occam-exercise textarea").map((box) => {
        const copy = element("pre", { className: "occam-printed" }, box.value);
        box.after(copy);
        return copy;
      });
      onScreen = { theme: dataset.theme, copies };
      dataset.theme = "light";
    } else if (!isPrinting && onScreen) {
      for (const copy of onScreen.copies) copy.remove();
      dataset.theme = onScreen.theme;
      onScreen = null;
    }
  }

  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
}
