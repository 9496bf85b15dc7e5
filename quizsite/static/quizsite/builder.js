// Sends the builder's form in the background, so that no error or lost connection takes typed work with it.
"use strict";

(() => {
  const form = document.getElementById("builder");
  if (!form) return;
  const byId = (id) => document.getElementById(id);
  const PAUSE = 250;
  let queue = Promise.resolve();
  let isChanged = false;
  let isSaved = false;
  const timers = {};

  // One request at a time, each with the form as the one before left it.
  function inTurn(work) {
    queue = queue.then(() => isSaved || work()).catch(() => (byId("offline").hidden = false));
  }

  function soon(name, work, pause = PAUSE) {
    clearTimeout(timers[name]);
    timers[name] = setTimeout(work, pause);
  }

  async function send(fields) {
    const body = new URLSearchParams([...new FormData(form), ...Object.entries(fields)]);
    // Signing in again in another tab changes the token.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    if (token) body.set("csrfmiddlewaretoken", token);
    const response = await fetch(location.href, { method: "POST", body, headers: { "X-Builder": "yes" }, redirect: "manual" });
    const isSignedOut = response.type === "opaqueredirect" || response.status === 403;
    byId("signed-out").hidden = !isSignedOut;
    byId("offline").hidden = response.ok || isSignedOut;
    if (!response.ok) return null;
    if (response.headers.has("X-Saved")) {
      isSaved = true;
      location.assign(response.headers.get("X-Saved"));
      return null;
    }
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  function showLiveParts(page) {
    for (const part of page?.querySelectorAll("[data-live]") ?? []) {
      const shown = byId(part.id);
      if (shown && shown.innerHTML !== part.innerHTML) shown.replaceChildren(...part.childNodes);
    }
  }

  const refresh = async (part, action = "none") => showLiveParts(await send({ part, action }));
  // This one reads the whole bank, so nothing waits for it.
  const refreshExposure = () => byId("exposure") && soon("exposure", () => refresh("exposure").catch(() => {}), 3 * PAUSE);

  const typedValues = () => new Map([...form.querySelectorAll("input[id], select[id]")].map((each) => [each.id, [each.value, each.checked].join()]));

  // Keeps what was typed while the request was under way, what is unfolded, and the focus.
  function replace(old, fresh, sent) {
    const now = typedValues();
    const focused = document.activeElement;
    const top = focused.getBoundingClientRect().top;
    const fields = [...old.querySelectorAll("input[id], select[id]")].filter((each) => sent.get(each.id) !== now.get(each.id));
    const unfolded = [...old.querySelectorAll("details[open]")].map((each) => each.id);
    old.replaceChildren(...fresh.childNodes);
    for (const { id, value, checked } of fields) Object.assign(byId(id) ?? {}, { value, checked });
    for (const id of unfolded) Object.assign(byId(id) ?? {}, { open: true });
    const again = byId(focused.id);
    again?.focus({ preventScroll: true });
    // The button stays under the finger, so that it can be pressed again.
    if (again) scrollBy(0, again.getBoundingClientRect().top - top);
  }

  async function act(action) {
    const sent = typedValues();
    const page = await send({ action });
    const fresh = page?.getElementById("builder");
    if (!fresh) return;
    const { focus, report } = fresh.dataset;
    if (action === "save" || action === "preview" || !page.getElementById("questions")) {
      replace(form, fresh, sent);
      form.querySelector(".notice[tabindex]")?.focus();
    } else {
      isChanged = true;
      if (action === "propose") form.elements.minutes.value = fresh.elements.minutes.value;
      replace(byId("questions"), page.getElementById("questions"), sent);
      showLiveParts(page);
      byId(focus)?.focus();
    }
    byId("report").textContent = report;
    refreshExposure();
  }

  async function search(action) {
    const wasOnMore = document.activeElement.id === "more";
    await refresh("found", action);
    if (wasOnMore) (byId("found").querySelector("summary") ?? byId("search")).focus();
  }

  function applyPreset(target) {
    const presets = target.closest("[data-presets]")?.dataset.presets;
    const preset = presets && JSON.parse(presets)[target.value];
    for (const [name, value] of Object.entries(preset ?? {})) form.elements[name].value = value ?? "";
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const action = event.submitter.value;
    // A half-typed date reaches the server as an empty one.
    const halfTyped = [...form.elements].find((each) => each.validity?.badInput);
    if (halfTyped && (action === "save" || action === "preview")) halfTyped.reportValidity();
    else inTurn(() => (action.startsWith("search") ? search(action) : act(action)));
  });

  form.addEventListener("input", ({ target }) => {
    if (target.name.startsWith("search-")) return soon("search", () => inTurn(() => search("search")));
    if (target.name.startsWith("proposal-")) return;
    isChanged = true;
    applyPreset(target);
    if (!byId("questions") || !(target.closest("#questions") || ["purpose", "minutes"].includes(target.name))) return;
    soon("check", () => inTurn(() => refresh("check")));
    refreshExposure();
  });

  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.name !== "proposal-minutes") return;
    event.preventDefault();
    byId("propose").click();
  });

  addEventListener("beforeunload", (event) => isChanged && !isSaved && event.preventDefault());
  // Back from a preview, a cached page would save a new quiz a second time.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  refreshExposure();
})();
