// The API reference: searching it, and opening the entry that a link points to.
const find = document.getElementById("find");

function search() {
  const words = find.value.toLowerCase().split(/\s+/);
  for (const section of document.querySelectorAll(".reference")) {
    for (const entry of section.querySelectorAll("details")) {
      const text = entry.querySelector("summary").textContent.toLowerCase();
      entry.hidden = !words.every((word) => text.includes(word));
    }
    section.hidden = !section.querySelector("details:not([hidden])");
  }
  document.getElementById("none-found").hidden = Boolean(document.querySelector(".reference:not([hidden])"));
}

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  find.value = "";
  search();
  if (target.matches("details")) target.open = true;
  target.scrollIntoView();
}

find.parentElement.hidden = false;
find.addEventListener("input", search);
addEventListener("hashchange", openTarget);
openTarget();
