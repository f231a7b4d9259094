// Marks a folder of answers. The page's own Python reads the files and judges the results.
// Each student's code runs in a fresh, sealed worker, which can only report what it returned.
{
  const { python, offline, saveFile } = window.occam;
  const root = document.querySelector("[data-gradebook]");
  const find = (selector) => root.querySelector(selector);
  const [bar, stop, download] = ["progress", "[data-action=stop]", "[data-action=csv]"].map(find);
  const LANES = Math.min(navigator.hardwareConcurrency || 2, 4);
  const SPARE_SECONDS = 2; // Python stops most loops by itself, and says at which line.
  let files = [];
  let job = null;
  let csv = "";

  const say = (message, verdict) => window.occam.say(root, message, verdict);

  /** The outcome of each of one student's functions. */
  async function run(code, mine) {
    const sealed = await window.occam.sealedPython();
    const outcomes = [];
    mine.running.add(sealed);
    try {
      for (const { id, source, seconds } of code) {
        if (job !== mine) break;
        // A failure to start is not the student's fault, so it ends the marking.
        if (!sealed.isStarted) await sealed.ask("check", { id, answer: null });
        const late = `Stopped after ${seconds} seconds. Is there a loop that never ends?`;
        const timer = setTimeout(() => sealed.stop(late), 1000 * (seconds + SPARE_SECONDS));
        outcomes.push(await sealed.ask("outcome", { id, code: source }).catch((error) => (sealed.stop(), { error: error.message })));
        clearTimeout(timer);
      }
    } finally {
      sealed.stop();
      mine.running.delete(sealed);
    }
    return outcomes;
  }

  function halt() {
    for (const sealed of job?.running ?? []) sealed.stop("Stopped.");
    job = null;
    bar.hidden = stop.hidden = true;
  }

  async function mark() {
    if (offline) return say(offline);
    halt();
    const mine = (job = { running: new Set() });
    const ask = (...request) => (job === mine ? python.ask(...request) : Promise.reject(new Error("Stopped.")));
    const done = () => job === mine && say(`Marked ${++bar.value} of ${files.length} files…`);
    Object.assign(bar, { max: files.length, value: 0, hidden: false });
    [stop.hidden, download.hidden] = [false, true];
    find(".occam-marks").replaceChildren();
    say("Reading the files…");
    try {
      await ask("open_gradebook", { id: find("select").value });
      const waiting = new Map(); // The same code has the same outcome, so it runs once.
      for (const { name, file } of files) {
        const content = file.size > root.dataset.most ? 0 : await file.arrayBuffer().catch(() => 0);
        const { row, code } = await ask("add_file", { name, size: file.size }, { bytes: new Uint8Array(content) });
        const key = JSON.stringify(code);
        if (code.length) waiting.set(key, [...(waiting.get(key) ?? []), row]);
        else done();
      }
      const queue = waiting.entries();
      const lane = async () => {
        for (const [key, rows] of queue) {
          const code = JSON.parse(key);
          const outcomes = await run(code, mine);
          for (const row of rows) {
            for (const [k, { id }] of code.entries()) await ask("judge", { row, id, result: readable(outcomes[k]) });
            done();
          }
        }
      };
      await Promise.all(Array.from({ length: LANES }, lane));
      const marks = await ask("marks", {});
      if (job !== mine) return;
      find(".occam-marks").innerHTML = marks.html;
      [csv, download.hidden] = [marks.csv, !marks.marked];
      say(`Marked ${marks.marked} of ${files.length} files.`, marks.marked === files.length ? "right" : "");
    } catch (error) {
      if (job !== mine) return;
      say(`The marking did not finish. ${error.message}`, "wrong");
    }
    halt();
  }

  /** A student's code can post anything. Pass on only a modest amount of JSON. */
  function readable(outcome) {
    try {
      if (JSON.stringify(outcome).length < root.dataset.most) return outcome;
    } catch {}
    return { error: "Its results could not be read." };
  }

  function take(found) {
    const visible = found.filter(({ name }) => !/(^|\/)(\.|__MACOSX)/.test(name));
    files = visible.sort((a, b) => (a.name < b.name ? -1 : 1));
    if (files.length) mark();
    else say("There are no files in that folder.", "wrong");
  }

  async function inside(entry) {
    if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) }];
    const [reader, entries] = [entry.createReader(), []];
    // A folder's entries come a hundred at a time.
    for (let more; (more = await new Promise((...ends) => reader.readEntries(...ends))).length; ) entries.push(...more);
    return (await Promise.all(entries.map(inside))).flat();
  }

  for (const input of root.querySelectorAll("[type=file]")) {
    input.addEventListener("change", () => {
      take([...input.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
      input.value = "";
    });
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const found = [...event.dataTransfer.items].filter(({ kind }) => kind === "file").map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? inside(entry) : [{ name: file.name, file }];
    });
    Promise.all(found).then((lists) => take(lists.flat()), (error) => say(`The folder could not be read: ${error.message}`, "wrong"));
  });
  find("select").addEventListener("change", () => files.length && mark());
  stop.addEventListener("click", () => (halt(), say("Stopped. Nothing was marked.")));
  // The first character tells Excel that the file is UTF-8.
  download.addEventListener("click", () => saveFile(`marks-${find("select").value}.csv`, `\ufeff${csv}`));
}
