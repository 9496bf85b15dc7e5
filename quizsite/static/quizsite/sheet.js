// Copying answer sheets without looking at the screen. The form also works without this.
"use strict";

const form = document.getElementById("sheet");
const layouts = JSON.parse(document.getElementById("layouts").textContent);
const responses = [...form.querySelectorAll(".responses input")];
const stops = [...form.querySelectorAll("input:not([type=hidden]), button.primary")];
const codeField = form.elements.code;
// Some people press Enter or Tab after a letter that has moved on by itself. That must not skip a question.
let hasJustMoved = false;

const code = () => codeField.value.replace(/\W/g, "").toUpperCase();
const layout = () => layouts.kinds[layouts.codes[code()] ?? 0];

function move(from, step) {
  const to = stops[stops.indexOf(from) + step];
  to?.focus();
  to?.select?.();
}

form.addEventListener("input", ({ target, data, isComposing }) => {
  if (target === codeField) {
    responses.forEach((input, index) => (input.nextElementSibling.textContent = layout()[index]?.hint ?? ""));
  }
  const isOneKey = layout()[responses.indexOf(target)]?.isOneKey && /^[a-z0-9-]$/i.test(target.value);
  hasJustMoved = Boolean(data) && !isComposing && (target === codeField ? code() in layouts.codes : isOneKey);
  if (hasJustMoved) move(target, 1);
});

form.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing || event.shiftKey) return;
  const index = responses.indexOf(target);
  const isOnward = key === "Enter" || key === "Tab";
  const isHabit = isOnward && hasJustMoved && target.matches("input");
  hasJustMoved = false;
  if (isHabit) {
    event.preventDefault();
  } else if (key === "Enter" && target.matches("input")) {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) form.requestSubmit();
    else if (target.value || target === codeField || layout()[index]?.mayWait) move(target, 1);
  } else if (key === "ArrowDown" && index >= 0) {
    event.preventDefault();
    move(target, 1);
  } else if ((key === "ArrowUp" || (key === "Backspace" && !target.value)) && !target.list) {
    event.preventDefault();
    move(target, -1);
  }
});

// Enter pressed out of habit after the last letter saves the sheet, and the next Enter must not send it again.
let sentAt = -Infinity;
form.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < 10000) event.preventDefault();
  else sentAt = event.timeStamp;
});

const first = form.querySelector("[aria-invalid=true]") ?? stops[0];
first.focus();
first.select();
