// In the browser: keeps the ladder current, and shows a table at which the member has been paired.
const ladder = /** @type {HTMLElement} */ (document.getElementById("ladder"));
let shown = "";

/** @returns {Promise<void>} */
async function refresh() {
  const html = await (await fetch("/ladder")).text();
  if (html !== shown) ladder.innerHTML = shown = html;
  const table = ladder.querySelector("table")?.dataset.table;
  if (table) document.querySelector("paizhuo-table")?.setAttribute("table", table);
}

// A visitor could forge this event, so it is only a reason to ask the server.
document.addEventListener("paizhuo-round-end", ({ detail }) => detail.outcome.ending !== "void" && refresh());
setInterval(refresh, 3000);
