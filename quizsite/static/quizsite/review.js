// Keys for reviewing questions. They work while a question has the focus, so they never catch other typing.
"use strict";

(() => {
  const questions = () => [...document.querySelectorAll("article.question")];

  function go(index) {
    const question = questions()[index];
    question?.focus({ preventScroll: true });
    question?.scrollIntoView({ block: "nearest" });
    if (!question && index > 0) document.querySelector("[rel=next], [name=approve] ~ button")?.focus();
  }

  // Where the focus goes once the question that was acted on has been replaced.
  let afterwards = null;

  document.addEventListener("keydown", (event) => {
    const question = event.target.closest("article.question");
    if (!question || event.ctrlKey || event.metaKey || event.altKey) return;
    const index = questions().indexOf(question);
    const control = question.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
    if (event.key === "j" || event.key === "k") go(index + (event.key === "j" ? 1 : -1));
    else if (control) {
      control.click();
      if ("arg".includes(event.key)) go(index + 1);
    } else if (event.key === "a" || event.key === "r") go(index + 1);
  });

  document.addEventListener("htmx:beforeSwap", ({ target }) => {
    if (target.contains(document.activeElement)) afterwards = questions().indexOf(target);
  });
  document.addEventListener("htmx:afterSettle", () => {
    if (afterwards !== null && document.activeElement === document.body) go(afterwards);
    afterwards = null;
  });

  if (document.activeElement === document.body) questions()[0]?.focus({ preventScroll: true });
})();
