// Brings to life whatever a page has.
import { addressDownloads } from "../page/download.ts";
import { connectExercise } from "../page/exercise.ts";
import { connectExplorer } from "../page/explorer.ts";
import { connectGradebook } from "../page/gradebook.ts";
import { connectHandIn } from "../page/hand-in.ts";
import { connectHomework } from "../page/homework.ts";
import { keepForOffline } from "../page/offline.ts";
import { preparePrinting } from "../page/printing.ts";
import { progressBar } from "../page/progress.ts";
import { python } from "../page/python.ts";
import { watchReader } from "../page/reader.ts";
import { readerCard } from "../page/reader-card.ts";
import { noPython } from "../page/site.ts";
import { mendTheme } from "../page/theme.ts";
import { findAll, targetOf } from "../shared/dom.ts";
import { setState } from "../shared/status.ts";
import { type Ask, connectWorkbench } from "../shared/workbench.ts";

const all = (selector: string) => findAll(document, selector);
const [homework] = all("[data-homework]");
const openHomework = homework && connectHomework(homework);

all("[data-explorer]:not(.occam-workbench)").forEach(connectExplorer);
for (const card of all(".occam-workbench")) {
  const ask: Ask = (request, bytes, progress) =>
    python.ask("workbench", { request }, { bytes, progress, needs: request.source ? "readers" : undefined });
  if (noPython) setState(card, "static", noPython);
  else connectWorkbench(card, ask, "Live: Python is running in your browser, and your data stay in it.");
}
// One Python serves the whole page, so Try again on any card revives them all.
document.addEventListener("click", (event) => {
  if (!event.isTrusted || !targetOf(event).matches("[data-action=retry]")) return;
  for (const other of all("[data-state=error] [data-action=retry]")) other.click();
});

const practice = all("[data-exercise]:has(form)");
practice.forEach(connectExercise);
(practice[0]?.closest(".cell") ?? practice[0])?.before(readerCard(true), progressBar(practice));
for (const box of all("[data-hand-in]")) {
  homework?.after(readerCard(false));
  all("[data-progress]")[0]?.before(readerCard(true));
  box.after(progressBar([]));
  connectHandIn(box, openHomework);
}
all("[data-gradebook]").forEach(connectGradebook);

watchReader();
mendTheme();
preparePrinting();
addressDownloads();
addEventListener("load", keepForOffline);
