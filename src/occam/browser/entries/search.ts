// Lists what a search finds. The index is a script too, so that it opens from disk, and follows this one.
import { query, type Section } from "../page/query.ts";
import { element, find, findAll } from "../shared/dom.ts";

const typed = new URLSearchParams(location.search).get("q")?.trim() ?? "";
const { isEmpty, isHit, ranked, excerpt } = query(typed);

function item(section: Section): HTMLElement {
  const pieces = excerpt(section).split(/([\p{L}\p{M}\p{N}'’]+)/u);
  return element(
    "li",
    {},
    element("a", { href: section.address }, section.title),
    element("small", {}, section.page === section.title ? "" : ` ${section.page}`),
    element(
      "p",
      { className: "context" },
      ...pieces.map((piece) => (isHit(piece) ? element("mark", {}, piece) : piece)),
    ),
  );
}

addEventListener("occam:sections", (event) => {
  if (isEmpty) return;
  const found = ranked((event as CustomEvent<Section[]>).detail);
  const count = ["No section has", "One section has"][found.length] ?? `${found.length} sections have`;
  find(document, "#search-results").append(
    element("p", { className: "search-summary", role: "status" }, `${count} “${typed}”.`),
    element("ul", { className: "search" }, ...found.map(item)),
  );
  for (const box of findAll<HTMLInputElement>(document, "input[name=q]")) box.value = typed;
});
