// All that a site's server says to Paizhuo, and hears from it.
import { createHmac } from "node:crypto";
import { Webhook } from "standardwebhooks";

/**
 * @typedef {object} Paizhuo
 * @property {string} api Where this server reaches it.
 * @property {string} url Where browsers do.
 * @property {string} name From `paizhuo site issue`, as is `secret`.
 * @property {string} secret
 * @property {string} hookSecret From `paizhuo site hook`.
 *
 * @typedef {object} Result
 * @property {string} round_id
 * @property {string} table_id
 * @property {boolean} locked
 * @property {{ winners: number[], ending: string }} outcome
 * @property {{ seat: number, sub: string | null }[]} players
 */

/** @param {Paizhuo} paizhuo @param {object} claims @returns {string} */
export function sign({ name, secret }, claims) {
  const parts = [{ alg: "HS256", typ: "JWT" }, { iss: name, exp: Math.floor(Date.now() / 1000) + 300, ...claims }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

/** Gives the new table's id. @param {Paizhuo} paizhuo @param {object} terms @returns {Promise<string>} */
export async function openTable(paizhuo, terms) {
  const headers = { authorization: `Bearer ${sign(paizhuo, { scope: "site" })}` };
  const answer = await fetch(`${paizhuo.api}/api/site/tables`, { method: "POST", headers, body: JSON.stringify(terms) });
  const { id, error } = await answer.json();
  if (error) throw new Error(error.message);
  return id;
}

/**
 * Throws unless Paizhuo has signed it.
 * @param {Paizhuo} paizhuo @param {string} body @param {import("node:http").IncomingHttpHeaders} headers @returns {Result}
 */
export function readResult({ hookSecret }, body, headers) {
  const message = new Webhook(hookSecret).verify(body, /** @type {Record<string, string>} */ (headers));
  return /** @type {{ data: Result }} */ (message).data;
}
