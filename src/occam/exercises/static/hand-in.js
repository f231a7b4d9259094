// The progress table, a student's homework, and the file that carries their answers.
{
  const { python, offline, answers, stored, saveFile, say } = window.occam;
  const STUDENT = `occam:student:${window.occam.root.pathname}`;
  const box = document.querySelector("[data-hand-in]");
  const homework = document.querySelector("[data-homework]");
  const student = document.querySelector("[name=student]");
  const replace = box.querySelector("[data-action=replace]");
  let opened = null; // The student whose homework is on the page.
  let lastFile = null;

  async function attempt(card, action) {
    if (offline) return say(card, offline);
    say(card, "One moment…");
    try {
      say(card, await action(), "right");
    } catch (error) {
      say(card, error.message.replace(/^ValueError: /, ""), "wrong");
    }
  }

  function showProgress() {
    for (const row of document.querySelectorAll("[data-progress] [data-ids]")) {
      const ids = row.dataset.ids.split(" ");
      const solved = ids.filter((id) => answers.isSolved(answers.load(id))).length;
      row.querySelector("progress").value = solved;
      row.lastElementChild.textContent = `${solved} of ${ids.length}`;
    }
  }

  function choose(id) {
    const menu = homework.querySelector("select");
    if ([...menu.options].some(({ value }) => value === id)) menu.value = id;
  }

  async function open() {
    const { assignment } = homework.querySelector("form");
    const typed = student.value;
    const reply = await python.ask("homework", { id: assignment.value, student: typed });
    if (student.value !== typed) return "";
    const place = document.querySelector(".occam-homework");
    place.innerHTML = reply.cards;
    for (const card of place.children) {
      window.occam.connectExercise(card);
      card.addEventListener("keydown", (event) => event.stopPropagation());
    }
    stored.set(STUDENT, (opened = reply.student));
    stored.set(`${STUDENT}:assignment`, assignment.value);
    history.replaceState(null, "", `?assignment=${assignment.value}`);
    return `These are the numbers for “${opened}”. Check that this is your id before you start.`;
  }

  async function load(file, replacing) {
    replace.hidden = true;
    const bytes = new Uint8Array(file.size > box.dataset.most ? 0 : await file.arrayBuffer());
    const ask = (records) => python.ask("load", { records, size: file.size, replace: replacing }, { bytes });
    let records, reply;
    do {
      reply = await ask((records = answers.all()));
    } while (JSON.stringify(records) !== JSON.stringify(answers.all())); // They typed meanwhile.
    for (const [key, record] of Object.entries(reply.answers)) {
      const message = { true: "Correct.", false: "Not right yet. Press Check to see why." }[record.correct];
      if (!answers.save(key, { ...record, message })) throw new Error("This browser is not saving answers, so the file was not loaded.");
    }
    answers.reload();
    [lastFile, replace.hidden] = [file, !reply.kept.length];
    stored.set(STUDENT, (student.value = reply.student));
    if (homework) {
      const keys = Object.keys(reply.answers).sort((a, b) => reply.answers[a].time - reply.answers[b].time);
      for (const key of keys) choose(key.split("/")[0]); // The latest that they worked on wins.
      attempt(homework, open);
    }
    return reply.sentence;
  }

  box.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(box, async () => {
      if (homework && !opened) throw new Error("Open your assignment first, with your student id.");
      const [name, text, holds] = await python.ask("save", { student: opened ?? student.value, records: answers.all() });
      saveFile(name, text);
      return `Saved ${name} among your downloads. ${holds}`;
    });
  });
  box.querySelector("[type=file]").addEventListener("change", ({ target }) => {
    const [file] = target.files;
    if (file) attempt(box, () => load(file, false)).then(() => (target.value = ""));
  });
  replace.addEventListener("click", () => attempt(box, () => load(lastFile, true)));
  document.addEventListener("answers", showProgress);
  showProgress();

  student.value = stored.get(STUDENT) ?? "";
  if (homework) {
    const form = homework.querySelector("form");
    choose(new URLSearchParams(location.search).get("assignment") ?? stored.get(`${STUDENT}:assignment`));
    // Nobody should answer, or save, under an id that is no longer the one in the box.
    student.addEventListener("input", () => {
      opened = null;
      document.querySelector(".occam-homework").replaceChildren();
      say(homework, "");
    });
    form.addEventListener("submit", (event) => (event.preventDefault(), attempt(homework, open)));
    form.assignment.addEventListener("change", () => opened && form.requestSubmit());
    if (student.value) attempt(homework, open);
  }
}
