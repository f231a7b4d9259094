import { element } from "./dom.ts";

/** Put some text among the reader's downloads. */
export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
