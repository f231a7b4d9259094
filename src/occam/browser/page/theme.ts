// What the theme leaves undone, for the keyboard, for phones and for finding one's place.
import { element, findAll, targetOf } from "../shared/dom.ts";

/** Whatever is too wide for the screen scrolls sideways. Let the keyboard reach it too. */
function focusWhatScrolls() {
  const watcher = new ResizeObserver((changes) => {
    for (const { target } of changes) if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
  });
  const boxes = "article :is(div.math, .cell_output, .text_html, .highlight, pre, .pst-scrollable-table-container)";
  for (const box of findAll(document, boxes)) watcher.observe(box);
}

/** The theme labels some controls with other words than they show, which defeats voice control. */
function labelAsShown() {
  for (const summary of findAll(document, "article summary")) summary.removeAttribute("aria-label");
  for (const button of findAll(document, ".search-button-field, .theme-switch-button")) {
    const label = button.ariaLabel ?? "";
    button.prepend(element("span", { className: "visually-hidden" }, button.textContent.includes(label) ? "" : label));
    button.removeAttribute("aria-label");
  }
}

/** On a phone a figure's labels are too small to read, so a tap shows it at its full size. */
function zoomFigures() {
  for (const image of findAll(document, "article .cell_output img")) {
    const button = element("button", { className: "occam-zoom", type: "button" });
    (image.closest("a") ?? image).replaceWith(button);
    button.append(image, element("span", {}, "Enlarge"));
    button.addEventListener("click", () => {
      const dialog = element(
        "dialog",
        { className: "occam-zoomed", ariaLabel: "Enlarged figure" },
        element("button", {}, "Close"),
        image.cloneNode(),
      );
      dialog.addEventListener("click", () => dialog.close());
      dialog.addEventListener("close", () => dialog.remove());
      button.after(dialog);
      dialog.showModal();
    });
  }
}

/** The theme marks a section in "On this page" only while its heading is near the top. */
function markTheSectionInView() {
  const links = findAll<HTMLAnchorElement>(document, ".page-toc a");
  const topOf = (link: HTMLAnchorElement) =>
    document.getElementById(decodeURIComponent(link.hash.slice(1)))?.getBoundingClientRect().top ?? Infinity;
  function mark() {
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    const here = links.findLast((link) => topOf(link) < (isAtEnd ? innerHeight : 0.3 * innerHeight));
    for (const link of links) link.toggleAttribute("data-here", Boolean(here && link.parentElement?.contains(here)));
  }
  addEventListener("scroll", mark, { passive: true });
  mark();
}

/** The theme takes keys such as "/" for its shortcuts, unless it knows the field that has them. */
function keepKeysInCards() {
  document.body.addEventListener(
    "keydown",
    (event) => targetOf(event).closest(".occam-card") && event.stopPropagation(),
  );
}

export function mendTheme(): void {
  focusWhatScrolls();
  labelAsShown();
  zoomFigures();
  markTheSectionInView();
  keepKeysInCards();
}
