// Saves each answer as it is given. Until the server has acknowledged one, it is also kept in the browser.
"use strict";

(() => {
  const TYPING_PAUSE = 500;
  const RETRY_PAUSE = 2000;
  const REQUEST_LIMIT = 10000;

  const form = document.getElementById("sitting");
  const state = document.getElementById("save-state");
  const problem = document.getElementById("problem");
  const dialog = document.getElementById("unfinished");
  const timer = document.getElementById("timer");
  const url = form.dataset.url;
  const sections = new Map([...form.querySelectorAll("[data-position]")].map((each) => [+each.dataset.position, each]));

  // The server's clock decides. Each response sets ours again.
  let offset = +form.dataset.now - Date.now();
  let lastGiven = 0;
  const serverNow = () => Date.now() + offset;

  const unsent = new Map();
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

  // For a person to read, should the answer never reach the site.
  function inWords(section) {
    const words = (field) => {
      if (field.matches("[type=radio], [type=checkbox]")) return field.checked ? field.parentElement.innerText : "";
      return field.selectedOptions?.[0].text ?? field.value;
    };
    return fieldsIn(section).map(words).filter(Boolean).join(", ");
  }

  const isEmpty = (value) => [value].flat().every((each) => String(each ?? "").trim() === "");
  const isBlank = (section) => isEmpty(valueIn(section));

  function showState(name) {
    state.textContent = state.dataset[name];
    state.classList.toggle("urgent", name === "offline" || name === "signedOut");
    document.getElementById("answered").textContent = [...sections.values()].filter((each) => !isBlank(each)).length;
  }

  function give(section, pause) {
    const position = +section.dataset.position;
    const value = valueIn(section);
    const text = inWords(section);
    lastGiven = Math.max(serverNow(), lastGiven + 1);
    const answer = { position, value, text, at: lastGiven };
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
      const failure = await send(unsent.values().next().value).catch(() => "offline");
      if (failure === "ended") {
        leave(() => location.reload());
        return false;
      }
      if (failure) {
        showState(failure);
        sendIn(RETRY_PAUSE);
        return false;
      }
      if (!unsent.size) showState("saved");
    }
    problem.hidden = true;
    return true;
  }

  // Signing in again in another tab changes the token, so it is read each time.
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? form.csrfmiddlewaretoken.value;

  async function send(answer) {
    const response = await fetch(`${url}answers/${answer.position}/`, {
      method: "PUT",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify({ value: answer.value, at: answer.at }),
      redirect: "manual",
      // Browsers refuse it for a long body.
      keepalive: answer.text.length < 10000,
      signal: AbortSignal.timeout(REQUEST_LIMIT),
    });
    if (response.status === 409) return "ended";
    if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) return "signedOut";
    if (!response.ok) return "offline";
    acknowledge(answer, await response.json());
  }

  function acknowledge(answer, saved) {
    const section = sections.get(answer.position);
    offset = saved.now - Date.now();
    savedIn(section).value = JSON.stringify(saved.value);
    if (kept(answer.position)?.at === answer.at) stored((storage) => storage.removeItem(url + answer.position));
    if (unsent.get(answer.position) !== answer) return;
    unsent.delete(answer.position);
    // It differs when another tab or device gave a later answer.
    if (!same(saved.value, answer.value)) show(section, saved.value);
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

  function post(action) {
    const field = Object.assign(document.createElement("input"), { type: "hidden", name: "action", value: action });
    form.csrfmiddlewaretoken.value = csrfToken();
    form.append(field);
    leave(() => form.submit());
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
    if (!target.matches(".choices button")) return;
    const section = target.closest("[data-position]");
    show(section, target.value);
    give(section, 0);
    fieldsIn(section)[0].focus();
  });
  form.addEventListener("focusout", sendAll);
  addEventListener("online", sendAll);
  document.addEventListener("visibilitychange", sendAll);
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
    const open = [
      ...list("blank", isBlank),
      ...list("unreadable", (each) => each.querySelector("[aria-invalid=true]")),
      ...list("doubtful", (each) => each.querySelector(".choices button")),
    ];
    if (!open.length) return post("submit");
    dialog.returnValue = "";
    dialog.onclose = () => {
      if (dialog.returnValue === "submit") post("submit");
      else fieldsIn(sections.get(Math.min(...open)))[0].focus();
    };
    dialog.showModal();
  });

  async function tick() {
    const left = Math.max(0, Math.ceil((+form.dataset.deadline - serverNow()) / 1000));
    const parts = [Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, "0"));
    timer.textContent = timer.dataset.left.replace("{}", (left < 3600 ? parts : [Math.floor(left / 3600), ...parts]).join(":"));
    timer.classList.toggle("urgent", left <= 60);
    if (left === 0 && (await sendAll()) && navigator.onLine && !leaving) post("time-up");
    else setTimeout(tick, left === 0 ? RETRY_PAUSE : 250);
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
  sendAll();
  if (timer) tick();
})();
