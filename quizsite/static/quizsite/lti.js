// The pages that an LMS shows in its frame.
"use strict";

const isFramed = window.top !== window.self;

const handOver = document.getElementById("hand-over");
if (handOver && !isFramed) location.replace(handOver.href);
handOver?.addEventListener("click", () => {
  // An LMS answers each login once, so the same link would not work again.
  setTimeout(() => {
    document.getElementById("before").hidden = true;
    document.getElementById("after").hidden = false;
  });
});

for (const each of document.querySelectorAll("[data-only-framed]")) each.hidden = !isFramed;
document.querySelector("form[data-at-once]")?.submit();

const close = document.getElementById("close");
const askToClose = () => (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
close?.addEventListener("click", askToClose);
if (close?.dataset.atOnce !== undefined) askToClose();
