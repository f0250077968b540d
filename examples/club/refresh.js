// In the browser: keeps the ladder current, and shows a table at which the member has been paired.
const ladder = /** @type {HTMLElement} */ (document.getElementById("ladder"));
let shown = "";

/** @returns {Promise<void>} */
async function refresh() {
  // While the site cannot be reached, the ladder stays as it is.
  const html = await fetch("/ladder").then((answer) => (answer.ok ? answer.text() : shown)).catch(() => shown);
  if (html !== shown) ladder.innerHTML = shown = html;
  const table = ladder.querySelector("table")?.dataset.table;
  if (table) document.querySelector("paizhuo-table")?.setAttribute("table", table);
}

// A visitor could forge this event, so it is only a reason to ask the server.
document.addEventListener("paizhuo-round-end", ({ detail }) => detail.outcome.ending !== "void" && refresh());
setInterval(refresh, 3000);
