// Joins the workbench to the notebook's kernel.
import type { WorkbenchParts, WorkbenchRequest } from "../shared/actions.ts";
import { find } from "../shared/dom.ts";
import { type Ask, connectWorkbench } from "../shared/workbench.ts";
import { type Host, keepKeys } from "./host.ts";

type Sent = { start: number } | { view: number; args: WorkbenchRequest };
type Heard = { to: number } & ({ reply: WorkbenchParts } | { error: string } | { done: number });

const PIECE = 2 ** 22; // Jupyter drops the connection on a message of 10 MB.

function render({ model, el }: Host<{ markup: string }, Sent, Heard>) {
  el.classList.add("occam-in-notebook");
  keepKeys(el);
  el.innerHTML = model.get("markup");
  const view = Math.random();
  let hear = (_: Heard) => {};
  model.on("msg:custom", (message) => message.to === view && hear(message));

  const ask: Ask = (args, bytes, progress) => {
    for (let start = 0; bytes && start < bytes.byteLength; start += PIECE) {
      model.send({ start }, undefined, [bytes.slice(start, start + PIECE)]);
    }
    model.send({ view, args });
    return new Promise((resolve, reject) => {
      hear = (message) => {
        if ("done" in message) progress(message.done);
        else if ("error" in message) reject(new Error(message.error));
        else resolve(message.reply);
      };
    });
  };
  connectWorkbench(find(el, ".occam-workbench"), ask, "Live: this notebook's Python is doing the work.");
}

export default { render };
