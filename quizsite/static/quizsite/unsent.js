// Hands in the answers that sitting.js still held when the attempt ended. They are refused, and kept as evidence.
"use strict";

(async () => {
  const url = location.pathname;
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  const held = () => Object.keys(localStorage).filter((key) => key.startsWith(url));
  if (!held().length) return;
  for (const key of held()) {
    const { position, value, at } = JSON.parse(localStorage.getItem(key));
    const response = await fetch(`${url}answers/${position}/`, {
      method: "PUT",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify({ value, at }),
      redirect: "manual",
    }).catch(() => null);
    if (response?.ok || response?.status === 409) localStorage.removeItem(key);
  }
  if (held().length) document.getElementById("unsent").hidden = false;
  else location.reload();
})();
