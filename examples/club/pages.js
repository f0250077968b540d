// The club's HTML.

/** @typedef {import("./site.js").Club} Club @typedef {import("./site.js").Member} Member */

/** @param {string} text @returns {string} */
const escape = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {Club} club @param {Member | undefined} me @returns {string} */
export function ladder({ members, results }, me) {
  const decided = Object.values(results).filter(({ outcome }) => outcome.winners.length > 0);
  const lines = members.map((member) => {
    const own = decided.flatMap(({ players, outcome }) => players.filter(({ sub }) => sub === member.id).map(({ seat }) => outcome.winners.includes(seat)));
    const wins = own.filter(Boolean).length;
    return { member, wins, losses: own.length - wins };
  });
  lines.sort((one, other) => other.wins - other.losses - (one.wins - one.losses));
  const rows = lines.map(({ member, wins, losses }) => {
    const isFree = me && member !== me && !me.table && !member.table;
    const challenge = isFree ? `<button name="member" value="${member.id}">挑战 Challenge</button>` : "";
    return `<tr><th>${escape(member.name)}</th><td>${wins}</td><td>${losses}</td><td>${challenge}</td></tr>`;
  });
  return `<table data-table="${me?.table ?? ""}"><thead><tr><th>会员 Member</th><td>胜 Won</td><td>负 Lost</td><td></td></tr></thead><tbody>${rows.join("")}</tbody></table>`;
}

/** @param {Club} club @param {Member | undefined} me @param {string} cards @param {string} rule @returns {string} */
export function home(club, me, cards, rule) {
  const shown = me?.table ? `table="${me.table}"` : `ladder="${rule}"`;
  const main = me
    ? `<p>${escape(me.name)}</p><paizhuo-table ${shown} token-url="/token"></paizhuo-table>`
    : `<form method="post" action="/login"><label>名字 Name <input name="name" required maxlength="24"></label> <button>登录 Sign in</button></form>`;
  return `<!doctype html>
<meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,">
<title>棋牌俱乐部 The club</title>
<style>
  body { max-width: 50rem; margin: 0 auto; padding: 0.5rem; font: 1rem/1.5 system-ui, sans-serif; }
  h1 { margin: 0; font-size: 1.4rem; }
  table { width: 100%; margin-top: 1rem; border-collapse: collapse; text-align: left; }
  th, td { padding: 0.4rem; border-bottom: 1px solid #ccc; }
  button, input { font: inherit; }
</style>
<script src="${cards}/embed.js" async></script>
<script src="/refresh.js" type="module"></script>
<h1>棋牌俱乐部 The club</h1>
${main}
<form method="post" action="/challenge" id="ladder">${ladder(club, me)}</form>`;
}
