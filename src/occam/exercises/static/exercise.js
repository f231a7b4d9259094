// Sends an exercise's answer to Python and shows the feedback.
{
  const { Python, python, offline, answers } = window.occam;
  // The reader's code gets a Python of its own, so that stopping it leaves the explorers running.
  const sandbox = new Python();
  const LOOP = "Is there a loop that never ends?";
  let running = null; // The code that the sandbox is busy with.

  /** Python stops a slow loop by itself. One long step, such as 9**9**9, is stopped from here. */
  function run(id, answer, seconds) {
    if (running?.id === id && running.answer === answer) return running.done;
    if (running) sandbox.stop("Stopped, to check your newer answer.");
    let timer;
    const started = () => {
      timer = setTimeout(() => sandbox.stop(`Stopped after ${seconds} seconds. ${LOOP}`), 1000 * seconds + 2000);
    };
    const done = sandbox.ask("check", { id, answer }, { progress: started }).finally(() => {
      clearTimeout(timer);
      if (running?.done === done) running = null;
    });
    running = { id, answer, done };
    return done;
  }

  /** Bring a card to life. Homework has its own key and seed. In practice the seed is saved. */
  window.occam.connectExercise = (root) => {
    const [id, key] = [root.dataset.exercise, answers.keyOf(root)];
    const isHomework = key !== id;
    const find = (selector) => root.querySelector(selector);
    const [form, stop] = ["form", "[data-action=stop]"].map(find);
    const { field, read, fill } = occamAnswerForm(form);
    const refreshEditor = field?.ariaLabel === "Your code" ? window.occamEditor?.(field) : null;
    let attempt = 0;
    let checking = 0;
    let seed = +(root.dataset.seed ?? 0);
    const first = { seed, question: find(".occam-question").innerHTML, help: find(".occam-help").innerHTML };

    function showNumbers(variant) {
      seed = variant.seed;
      find(".occam-question").innerHTML = variant.question;
      find(".occam-help").innerHTML = variant.help;
      form.inert = false;
    }

    function show({ correct, message, pieces }) {
      const line = find(".occam-feedback");
      const verdict = typeof correct === "boolean" ? (correct ? "right" : "wrong") : "";
      root.dataset.verdict = line.dataset.verdict = verdict;
      line.hidden = !message;
      if (!Array.isArray(pieces)) pieces = [message ?? ""]; // Plain text and code in turn.
      const code = (textContent) => Object.assign(document.createElement("code"), { textContent });
      line.replaceChildren(...pieces.map((piece, at) => (at % 2 ? code(piece) : piece)));
      find("[data-action=try]")?.toggleAttribute("hidden", !verdict || !read()[0]);
    }

    function record(feedback) {
      show(feedback);
      const solved = !isHomework && find("[data-action=another]") && answers.isSolved(answers.load(key));
      const isSaved = answers.save(key, { answer: read(), ...feedback, seed, time: Date.now() / 1000, solved: solved || undefined });
      if (!isSaved && isHomework) show({ message: "This browser is not saving your answers, so you cannot hand them in from here." });
    }

    function showStored() {
      const saved = answers.load(key);
      const mine = ++attempt;
      fill(saved.answer);
      refreshEditor?.();
      show(saved);
      const wanted = saved.seed ?? 0;
      if (!find("[data-action=another]")) return;
      if (!wanted) return showNumbers(first);
      if (wanted === seed && !form.inert) return;
      // Until Python gives these numbers, no question is better than the wrong one.
      showNumbers({ seed: wanted, question: "<p>Fetching your numbers…</p>", help: "" });
      form.inert = true;
      python.ask("variant", { id, seed }).then(
        (variant) => mine === attempt && showNumbers(variant),
        (error) => show({ message: offline || error.message }),
      );
    }

    find("[data-action=another]")?.addEventListener("click", async () => {
      if (offline) return show({ message: offline });
      const mine = ++attempt;
      show({ message: "Drawing fresh numbers…" });
      try {
        const variant = await python.ask("variant", { id, seed, fresh: true });
        if (mine !== attempt) return;
        showNumbers(variant);
        fill("");
        record({});
        field.focus();
      } catch (error) {
        show({ message: error.message });
      }
    });

    const trial = find("[data-action=try]");
    if (trial && !document.getElementById(trial.hash.slice(1))) trial.remove();
    showStored();
    root.addEventListener("stored", showStored);
    form.addEventListener("input", () => {
      attempt++;
      record({});
      if (stop && !offline) sandbox.start();
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (!find("[type=submit]")) return;
      if (offline) return show({ message: offline });
      const mine = ++attempt;
      checking++;
      stop?.removeAttribute("hidden");
      show({ message: "Checking…" });
      try {
        const answer = read();
        const feedback = await (stop ? run(id, answer, +field.dataset.seconds) : python.ask("check", { id, answer, seed }));
        if (mine === attempt) record(feedback);
      } catch (error) {
        if (mine === attempt) show({ message: error.message });
      }
      if (--checking) return;
      if (document.activeElement === stop) find("[type=submit]").focus();
      stop?.setAttribute("hidden", "");
    });
    stop?.addEventListener("click", () => sandbox.stop(`Stopped. ${LOOP}`));
    find("[data-action=try]")?.addEventListener("click", (event) => {
      event.preventDefault();
      const link = event.target.getAttribute("href");
      const explorer = document.getElementById(event.target.hash.slice(1));
      explorer.dispatchEvent(new CustomEvent("restore", { detail: link }));
      explorer.scrollIntoView();
      explorer.querySelector("input[type=range], select").focus({ preventScroll: true });
    });
  };
  answers.cards.forEach(window.occam.connectExercise);
  answers.showProgress();
}
