// A club's site: it signs members in, pairs two of them, and keeps a ladder from the webhook.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { home, ladder } from "./pages.js";
import { openTable, readResult, sign } from "./paizhuo.js";

/**
 * @typedef {{ id: string, name: string, table?: string }} Member
 * @typedef {object} Club
 * @property {Member[]} members
 * @property {Record<string, import("./paizhuo.js").Result>} results By round, since one may come twice.
 * @typedef {[status: number, body?: string, headers?: Record<string, string>]} Answer
 * @typedef {{ body: string, headers: import("node:http").IncomingHttpHeaders, me?: Member }} Call
 */

const RULE = "generals";
const HOUR = 3_600_000;
const LONGEST_BODY = 65_536;

/** @param {import("./paizhuo.js").Paizhuo} paizhuo @param {string} file @returns {import("node:http").Server} */
export function serveClub(paizhuo, file) {
  /** @type {Club} */
  const club = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { members: [], results: {} };
  /** @type {Map<string | undefined, Member>} */
  const sessions = new Map();
  /** @returns {void} */
  const save = () => {
    writeFileSync(`${file}.new`, JSON.stringify(club), { flush: true });
    renameSync(`${file}.new`, file);
  };

  /** @type {Record<string, (call: Call) => Answer | Promise<Answer>>} */
  const routes = {
    "GET /": ({ me }) => [200, home(club, me, paizhuo.url, RULE)],
    "GET /ladder": ({ me }) => [200, ladder(club, me)],
    "GET /refresh.js": () => [200, readFileSync(new URL("refresh.js", import.meta.url), "utf8"), { "content-type": "text/javascript" }],
    "GET /token": ({ me }) => (me ? [200, sign(paizhuo, { sub: me.id, name: me.name }), { "content-type": "text/plain" }] : [401]),

    // It takes anybody's word for who they are. A real site has its own log-in.
    "POST /login"({ body }) {
      const name = new URLSearchParams(body).get("name")?.trim().slice(0, 24);
      if (!name) return [400, "请填名字 · Enter a name"];
      const member = club.members.find((each) => each.name === name) ?? { id: randomUUID(), name };
      if (!club.members.includes(member)) club.members.push(member);
      save();
      const session = randomUUID();
      sessions.set(session, member);
      return [303, "", { location: "/", "set-cookie": `club=${session}; HttpOnly; SameSite=Lax` }];
    },

    async "POST /challenge"({ body, me }) {
      const other = club.members.find(({ id }) => id === new URLSearchParams(body).get("member"));
      if (me && other && other !== me && !me.table && !other.table) {
        const seats = [me, other].map(({ id, name }) => ({ sub: id, name }));
        me.table = other.table = await openTable(paizhuo, { rule_id: RULE, seats, rated: true, forfeit_at: Date.now() + HOUR });
        save();
      }
      return [303, "", { location: "/" }];
    },

    "POST /results"({ body, headers }) {
      const result = readResult(paizhuo, body, headers);
      // At any other table, the players chose the terms.
      if (result.locked) club.results[result.round_id] = result;
      for (const member of club.members) if (member.table === result.table_id) delete member.table;
      // Before the answer, after which it is not sent again.
      save();
      return [204];
    },
  };

  /** @param {import("node:http").IncomingMessage} request @returns {Promise<Answer>} */
  async function answer(request) {
    let body = "";
    for await (const text of request.setEncoding("utf8")) if ((body += text).length > LONGEST_BODY) return [413];
    const { headers, method, url } = request;
    const me = sessions.get(/\bclub=([\w-]+)/.exec(headers.cookie ?? "")?.[1]);
    return routes[`${method} ${url}`]?.({ body, headers, me }) ?? [404];
  }

  return createServer(async (request, response) => {
    /** @type {Answer} */
    const [status, body, headers] = await answer(request).catch((error) => [400, error.message, { "content-type": "text/plain" }]);
    response.writeHead(status, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store", ...headers }).end(body);
  });
}
