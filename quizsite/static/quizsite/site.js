// Small comforts. Every page also works without them.
"use strict";

function showLocalTimes() {
  const format = (timeStyle) => new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle });
  const [toMinutes, toSeconds] = [format("short"), format("medium")];
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = (time.closest("[data-seconds]") ? toSeconds : toMinutes).format(new Date(time.dateTime));
  }
}

function offerOwnZone() {
  const field = document.querySelector("[data-own-zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (field && [...field.options].some((option) => option.value === zone)) field.value = zone;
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
  if (target.dataset.ticks) document.getElementsByName(target.dataset.ticks).forEach((box) => (box.checked = target.checked));
  if (target.form?.dataset.submitOnChange !== undefined) target.form.requestSubmit();
});
document.addEventListener("htmx:afterSwap", showLocalTimes);
showLocalTimes();
offerOwnZone();
