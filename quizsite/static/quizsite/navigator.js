// Moving among an attempt's questions. All are in the page, so turning works without the network.
"use strict";

(() => {
  const form = document.getElementById("sitting");
  const box = document.getElementById("navigator");
  const [previous, next] = ["previous", "next"].map((id) => document.getElementById(id));
  const submit = form.querySelector("[value=submit]");
  const sections = [...form.querySelectorAll("[data-position]")];
  // The parts of a problem share a page.
  const pages = [...new Set(sections.map((section) => +section.dataset.page))];
  const oneAtATime = "oneAtATime" in form.dataset;
  const besideThePage = matchMedia("(min-width: 74rem)");
  let page = pages[0];

  const links = sections.map(({ id, dataset }) =>
    Object.assign(document.createElement("a"), { href: `#${id}`, textContent: dataset.position }),
  );
  box.querySelector("nav").append(...links);

  function draw() {
    const words = box.dataset;
    sections.forEach(({ dataset }, index) => {
      const [answered, flagged] = ["answered" in dataset, "flagged" in dataset];
      const link = links[index];
      link.classList.toggle("answered", answered);
      link.classList.toggle("flagged", flagged);
      link.ariaLabel = `${words.question} ${index + 1}, ${answered ? words.answered : words.blank}${flagged ? `, ${words.flagged}` : ""}`;
      link.ariaCurrent = oneAtATime && +dataset.page === page ? "step" : null;
    });
    document.getElementById("answered").textContent = form.querySelectorAll("section[data-answered]").length;
    if (!oneAtATime) return;
    for (const each of form.querySelectorAll("[data-page]")) each.hidden = +each.dataset.page !== page;
    previous.hidden = page === pages[0];
    next.hidden = page === pages.at(-1);
    submit.classList.toggle("primary", next.hidden);
  }

  function turnTo(position) {
    const section = sections[position - 1];
    page = +section.dataset.page;
    box.open = besideThePage.matches;
    history.replaceState(null, "", `#${section.id}`);
    draw();
    section.focus({ preventScroll: true });
    if (oneAtATime && position === page) scrollTo(0, 0);
    else section.scrollIntoView();
  }

  box.addEventListener("click", (event) => {
    if (!event.target.matches("a")) return;
    event.preventDefault();
    turnTo(links.indexOf(event.target) + 1);
  });
  box.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    box.open = besideThePage.matches;
    box.querySelector("summary").focus();
  });
  // On a narrow screen it covers the questions.
  form.addEventListener("focusin", ({ target }) => box.contains(target) || besideThePage.matches || (box.open = false));
  previous.addEventListener("click", () => turnTo(pages[pages.indexOf(page) - 1]));
  next.addEventListener("click", () => turnTo(pages[pages.indexOf(page) + 1]));
  form.addEventListener("turn", ({ detail }) => turnTo(detail));
  form.addEventListener("progress", draw);
  besideThePage.addEventListener("change", () => (box.open = besideThePage.matches));

  const resumed = sections.find(({ id }) => `#${id}` === location.hash) ?? sections.find(({ dataset }) => !("answered" in dataset));
  page = +(resumed ?? sections[0]).dataset.page;
  box.open = besideThePage.matches;
  draw();
})();
