// One Python serves the whole page. The script in the page's head starts it, and hands it on.
import { boot } from "../worker/boot.ts";
import { Python } from "../worker/python.ts";
import { places } from "./site.ts";

const WANTED = "occam:python";

export function newPython(): Python {
  const source = new Blob([`(${boot})(${JSON.stringify(places)})`], { type: "text/javascript" });
  return new Python(() => new Worker(URL.createObjectURL(source), { type: "module" }));
}

function pagePython(): Python {
  const offered: Python[] = [];
  dispatchEvent(new CustomEvent(WANTED, { detail: offered }));
  if (offered[0]) return offered[0];
  const first = newPython();
  addEventListener(WANTED, (event) => (event as CustomEvent<Python[]>).detail.push(first));
  return first;
}

export const python = pagePython();
