import { element } from "../shared/dom.ts";
import { places } from "./site.ts";

let isRequested = false;

/** Fetch the script that turns each `<occam-editor>` into an editor. Until then its textarea serves. */
export function loadEditor(): void {
  if (!isRequested) document.head.append(element("script", { src: `${places.libraries}editor.js` }));
  isRequested = true;
}
