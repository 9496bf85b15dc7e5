// Small comforts. Every page also works without them.
"use strict";

function showLocalTimes() {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}

function offerOwnZone() {
  const field = document.querySelector("[data-own-zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (field && [...field.options].some((option) => option.value === zone)) field.value = zone;
}

function applyPreset({ target }) {
  const presets = target.closest("[data-presets]")?.dataset.presets;
  const preset = presets && JSON.parse(presets)[target.value];
  for (const [name, value] of Object.entries(preset ?? {})) target.form.elements[name].value = value ?? "";
}

function showTotal() {
  const total = document.querySelector("[data-total]");
  if (!total) return;
  const counts = [...document.querySelectorAll("[data-count]")];
  total.textContent = counts.reduce((sum, input) => sum + (input.valueAsNumber || 0) * input.dataset.count, 0);
}

// Answers that sitting.js was still holding when the attempt ended.
function showUnsentAnswers() {
  const notice = document.querySelector("[data-unsent-of]");
  if (!notice) return;
  const unsent = Object.keys(localStorage)
    .filter((key) => key.startsWith(notice.dataset.unsentOf))
    .map((key) => JSON.parse(localStorage.getItem(key)))
    .sort((a, b) => a.position - b.position);
  notice.hidden = unsent.length === 0;
  notice.querySelector("strong").textContent = unsent.map((each) => `${each.position}: ${each.text}`).join("; ");
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  if (!target.dataset.copy) return;
  const field = document.getElementById(target.dataset.copy);
  field.select();
  // The clipboard API is missing on plain HTTP, which is how a classroom network is reached.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  target.textContent = target.dataset.copied;
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.dataset.submitOnChange !== undefined) target.form.requestSubmit();
});
document.addEventListener("input", showTotal);
document.addEventListener("input", applyPreset);
document.addEventListener("htmx:afterSwap", showLocalTimes);
showLocalTimes();
showTotal();
offerOwnZone();
showUnsentAnswers();
