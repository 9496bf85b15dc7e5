// Practice by keyboard, and a mock exam's saving and clock. The pages also work without it.
"use strict";

const RETRY_MS = 3000;
const PAUSE_MS = 600;

function focusFirstControl() {
  const control =
    document.querySelector("#next, #exercise [aria-invalid], #exercise .choices button") ??
    document.querySelector("#exercise [name^=answer-]");
  // On a phone the keyboard would cover the question.
  if (matchMedia("(hover: hover)").matches) control?.focus({ preventScroll: true });
}

function chooseReading({ target }) {
  if (!target.matches(".choices button")) return;
  const field = target.closest(".question").querySelector("input[type=text]");
  field.value = target.value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
}

function showReading(form, answer) {
  const line = document.getElementById(`reading-${answer.position}`);
  if (!line) return;
  const readAs = answer.valid && `${form.dataset.readAs} ${answer.read_as}`;
  line.textContent = [readAs, answer.message].filter(Boolean).join(". ");
  form.elements[`answer-${answer.position}`].ariaInvalid = Boolean(answer.message) && !answer.valid;
  const choices = line.parentElement.querySelector(".choices");
  choices.replaceChildren(
    ...answer.choices.map((value) => {
      const textContent = choices.dataset.label.replace("{}", value);
      return Object.assign(document.createElement("button"), { type: "button", className: "small", value, textContent });
    }),
  );
}

function saveAsAnswered(form) {
  const state = document.getElementById("save-state");
  let timer;
  // One at a time, so that an earlier save never lands after a later one.
  let saves = Promise.resolve();

  function saveIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => (saves = saves.then(save)), delay);
  }

  async function save() {
    const body = new FormData(form);
    body.set("action", "autosave");
    try {
      const { submitted, answers } = await (await fetch(location.pathname, { method: "POST", body })).json();
      if (submitted) return location.reload();
      for (const answer of answers) {
        const saved = form.elements[`saved-${answer.position}`];
        if (saved && saved.value !== answer.saved) showReading(form, answer);
        if (saved) saved.value = answer.saved;
      }
      document.getElementById("answered").textContent = answers.filter((answer) => !answer.is_blank).length;
      state.textContent = state.dataset.saved;
      state.className = "";
    } catch {
      state.textContent = state.dataset.offline;
      state.className = "urgent";
      saveIn(RETRY_MS);
    }
  }

  form.addEventListener("input", ({ target }) => {
    state.textContent = "";
    saveIn(target.matches("textarea, [type=text]") ? PAUSE_MS : 0);
  });
  form.addEventListener("submit", (event) => {
    if (event.submitter?.value !== "save") return clearTimeout(timer);
    event.preventDefault();
    saveIn(0);
  });
}

function countDown(form) {
  const clock = document.getElementById("timer");
  if (!clock) return;
  const endsAt = Date.now() + 1000 * form.dataset.secondsLeft;
  const ticking = setInterval(() => {
    const left = Math.max(0, Math.round((endsAt - Date.now()) / 1000));
    clock.textContent = clock.dataset.left.replace("{}", `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    clock.classList.toggle("urgent", left < 60);
    if (left) return;
    clearInterval(ticking);
    form.requestSubmit(form.querySelector("[value=submit]"));
  }, 250);
}

// A question arrives in answer to a form, which Reload and Back should not send again.
const exercise = document.getElementById("exercise");
if (exercise) history.replaceState(null, "", exercise.action);
const mockExam = document.getElementById("mock-exam");
if (mockExam) {
  saveAsAnswered(mockExam);
  countDown(mockExam);
}
document.addEventListener("click", chooseReading);
focusFirstControl();
// Under a long question, the outcome would be off the screen.
document.querySelector(".marked .options")?.scrollIntoView({ block: "nearest" });
