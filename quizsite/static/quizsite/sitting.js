// Saves each answer as it is given. Until the server has acknowledged one, it is also kept in the browser.
"use strict";

(() => {
  const TYPING_PAUSE = 500;
  const RETRY_PAUSE = 2000;
  const REQUEST_LIMIT = 10000;
  const CLOCK_PAUSE = 30000;

  const form = document.getElementById("sitting");
  const state = document.getElementById("save-state");
  const problem = document.getElementById("problem");
  const dialog = document.getElementById("unfinished");
  const timer = document.getElementById("timer");
  const url = form.dataset.url;
  const sections = new Map([...form.querySelectorAll("[data-position]")].map((each) => [+each.dataset.position, each]));

  // The server's clock decides. Each response sets ours again.
  let offset = +form.dataset.now - Date.now();
  let deadline = +form.dataset.deadline;
  let lastGiven = 0;
  const serverNow = () => Date.now() + offset;

  const unsent = new Map();
  const unsentFlags = new Map();
  let changes = 0;
  let sending = null;
  let nextSend = 0;
  let leaving = false;

  // Storage can be full or switched off; the answer is then held in memory alone.
  function stored(action) {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  }
  const kept = (position) => stored((storage) => JSON.parse(storage.getItem(url + position)));

  const fieldsIn = (section) => [...section.querySelectorAll("[name^=answer-]")];
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const savedIn = (section) => section.querySelector("[name^=saved-]");

  function valueIn(section) {
    const fields = fieldsIn(section);
    const ticked = fields.filter((field) => field.checked).map((field) => +field.value);
    return {
      one: () => ticked[0] ?? null,
      many: () => ticked,
      picks: () => fields.map((field) => (field.value === "" ? null : +field.value)),
      text: () => fields[0].value,
      texts: () => fields.map((field) => field.value),
    }[section.dataset.field]();
  }

  function show(section, value) {
    const values = [value].flat();
    fieldsIn(section).forEach((field, index) => {
      if (field.matches("[type=radio], [type=checkbox]")) field.checked = values.includes(+field.value);
      else field.value = values[index] ?? "";
    });
  }

  const isEmpty = (value) => [value].flat().every((each) => String(each ?? "").trim() === "");
  const isBlank = (section) => isEmpty(valueIn(section));

  function showState(name) {
    state.textContent = state.dataset[name];
    state.classList.toggle("urgent", name === "offline" || name === "signedOut");
    showProgress();
  }

  const flagIn = (section) => section.querySelector(".flag");
  const isFlagged = (section) => flagIn(section).ariaPressed === "true";

  // navigator.js draws it.
  function showProgress() {
    for (const section of sections.values()) {
      section.toggleAttribute("data-answered", !isBlank(section));
      section.toggleAttribute("data-flagged", isFlagged(section));
    }
    form.dispatchEvent(new Event("progress"));
  }

  function setClock(reply) {
    offset = reply.now - Date.now();
    const moreTime = document.getElementById("more-time");
    if (deadline && (reply.deadline ?? Infinity) > deadline) moreTime.textContent = moreTime.dataset.text;
    deadline = reply.deadline;
  }

  function give(section, pause) {
    const position = +section.dataset.position;
    const value = valueIn(section);
    changes += 1;
    lastGiven = Math.max(serverNow(), lastGiven + 1);
    const answer = { position, value, at: lastGiven };
    unsent.set(position, answer);
    stored((storage) => storage.setItem(url + position, JSON.stringify(answer)));
    showState(state.classList.contains("urgent") ? "offline" : "saving");
    sendIn(pause);
  }

  function sendIn(pause) {
    clearTimeout(nextSend);
    nextSend = setTimeout(sendAll, pause);
  }

  // Resolves to whether every answer is on the server.
  function sendAll() {
    sending ??= sendEach().finally(() => (sending = null));
    return sending;
  }

  async function sendEach() {
    while (unsent.size) {
      const [position, answer] = unsent.entries().next().value;
      const failure = await send(answer).catch(() => "offline");
      if (failure === "ended") {
        // The next page hands in what is left, as evidence.
        leave(() => location.reload());
        return false;
      }
      if (failure) {
        // To the back, so that one answer which keeps failing holds up no other.
        const latest = unsent.get(position);
        unsent.delete(position);
        unsent.set(position, latest);
        showState(failure);
        sendIn(RETRY_PAUSE);
        return false;
      }
      if (!unsent.size) showState("saved");
    }
    problem.hidden = true;
    sendFlags();
    return true;
  }

  function sendFlags() {
    for (const [position, flagged] of unsentFlags) {
      request(`flags/${position}/`, { method: flagged ? "PUT" : "DELETE" }).then(
        (response) => response.ok && unsentFlags.get(position) === flagged && unsentFlags.delete(position),
        () => {},
      );
    }
  }

  // Learns of added time and, on coming back to this tab, of what was done in another.
  async function catchUp(withAnswers) {
    const changesBefore = changes;
    const response = await request(withAnswers ? "state/?answers" : "state/").catch(() => null);
    const reply = response?.ok && (await response.json().catch(() => null));
    if (!reply || leaving) return false;
    if (!reply.is_open) return leave(() => location.reload());
    setClock(reply);
    for (const saved of changes === changesBefore ? reply.answers : []) {
      const section = sections.get(saved.position);
      if (!unsentFlags.has(saved.position)) flagIn(section).ariaPressed = saved.flagged;
      if (!unsent.has(saved.position)) showSaved(section, saved);
    }
    showProgress();
    return true;
  }

  // Signing in again in another tab changes the token, so it is read each time.
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? form.csrfmiddlewaretoken.value;

  const request = (path, options) =>
    fetch(url + path, {
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      redirect: "manual",
      signal: AbortSignal.timeout(REQUEST_LIMIT),
      ...options,
    });

  async function send(answer) {
    const body = JSON.stringify({ value: answer.value, at: answer.at });
    // Browsers refuse `keepalive` for a long body.
    const response = await request(`answers/${answer.position}/`, { method: "PUT", body, keepalive: body.length < 10000 });
    if (response.status === 409) return "ended";
    if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) return "signedOut";
    if (!response.ok) return "offline";
    acknowledge(answer, await response.json());
  }

  function acknowledge(answer, saved) {
    const section = sections.get(answer.position);
    changes += 1;
    setClock(saved);
    if (kept(answer.position)?.at === answer.at) stored((storage) => storage.removeItem(url + answer.position));
    if (unsent.get(answer.position) !== answer) return;
    unsent.delete(answer.position);
    showSaved(section, saved);
  }

  function showSaved(section, saved) {
    savedIn(section).value = JSON.stringify(saved.value);
    // It differs when another tab or device gave a later answer.
    if (!same(saved.value, valueIn(section))) show(section, saved.value);
    if (!section.querySelector(".reading")) return;
    const reading = saved.valid ? `${form.dataset.readAs} ${saved.read_as}` : "";
    section.querySelector(".reading").textContent = [reading, saved.message].filter(Boolean).join(". ");
    fieldsIn(section)[0].setAttribute("aria-invalid", !saved.valid && saved.message !== "");
    const choices = section.querySelector(".choices");
    choices.replaceChildren(
      ...saved.choices.map((value) => {
        const textContent = choices.dataset.label.replace("{}", value);
        return Object.assign(document.createElement("button"), { type: "button", className: "small", value, textContent });
      }),
    );
  }

  function leave(how) {
    leaving = true;
    how();
  }

  // Every answer is on the server by now, so none goes with it.
  function post(action) {
    const bare = Object.assign(document.createElement("form"), { method: "post", action: form.getAttribute("action") });
    for (const [name, value] of Object.entries({ action, csrfmiddlewaretoken: csrfToken() })) {
      bare.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.body.append(bare);
    leave(() => bare.submit());
  }

  function list(id, test) {
    const positions = [...sections].filter(([, section]) => test(section)).map(([position]) => position);
    const line = document.getElementById(id);
    line.hidden = positions.length === 0;
    line.querySelector("strong").textContent = positions.join(", ");
    return positions;
  }

  form.addEventListener("input", ({ target }) => {
    give(target.closest("[data-position]"), target.matches("[type=text], textarea") ? TYPING_PAUSE : 0);
  });
  form.addEventListener("click", ({ target }) => {
    const section = target.closest("[data-position]");
    if (target.matches(".flag")) {
      target.ariaPressed = !isFlagged(section);
      unsentFlags.set(+section.dataset.position, isFlagged(section));
      changes += 1;
      showProgress();
      sendFlags();
    }
    if (!target.matches(".choices button")) return;
    show(section, target.value);
    give(section, 0);
    fieldsIn(section)[0].focus();
  });
  form.addEventListener("focusout", sendAll);
  addEventListener("online", sendAll);
  document.addEventListener("visibilitychange", async () => (await sendAll()) && !document.hidden && catchUp(true));
  addEventListener("focus", () => catchUp(true));
  if (timer) setInterval(catchUp, CLOCK_PAUSE, false);
  addEventListener("beforeunload", (event) => {
    if (unsent.size && !leaving) event.preventDefault();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const allSent = await sendAll();
    if (event.submitter?.value !== "submit" || leaving) return;
    if (!allSent) {
      problem.textContent = problem.dataset.unsent;
      problem.hidden = false;
      return;
    }
    if ([...sections.values()].some(isBlank)) await catchUp(true);
    if (leaving) return;
    const open = [
      ...list("blank", isBlank),
      ...list("flagged", isFlagged),
      ...list("unreadable", (each) => each.querySelector("[aria-invalid=true]")),
      ...list("doubtful", (each) => each.querySelector(".choices button")),
    ];
    if (!open.length) return post("submit");
    dialog.returnValue = "";
    dialog.onclose = () => {
      if (dialog.returnValue === "submit") post("submit");
      else form.dispatchEvent(new CustomEvent("turn", { detail: Math.min(...open) }));
    };
    dialog.showModal();
  });

  async function tick() {
    timer.hidden = !deadline;
    if (!deadline) return;
    const left = Math.max(0, Math.ceil((deadline - serverNow()) / 1000));
    const parts = [Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, "0"));
    timer.textContent = timer.dataset.left.replace("{}", (left < 3600 ? parts : [Math.floor(left / 3600), ...parts]).join(":"));
    timer.classList.toggle("urgent", left <= 60);
    const isReached = left === 0 && (await sendAll()) && (await catchUp(false));
    if (isReached && deadline && deadline <= serverNow()) post("time-up");
    else setTimeout(tick, left === 0 && !isReached ? RETRY_PAUSE : 250);
  }

  for (const [position, section] of sections) {
    const answer = kept(position);
    if (!answer) continue;
    unsent.set(position, answer);
    show(section, answer.value);
  }
  // An answer can be given before this script has loaded.
  for (const section of sections.values()) {
    const saved = JSON.parse(savedIn(section).value);
    const changed = !same(valueIn(section), saved) && !(isBlank(section) && isEmpty(saved));
    if (changed && !unsent.has(+section.dataset.position)) give(section, 0);
  }
  for (const section of sections.values()) flagIn(section).hidden = false;
  showProgress();
  sendAll();
  if (timer) tick();
})();
