// Makes an admin, as a host does.
import { execFileSync } from "node:child_process";
import { BINARY } from "./server.js";

export const ROOT = { username: "root", password: "correct horse" };

/** Registers `ROOT`, grants it the role, and returns its `{ token, user }`. */
export async function makeAdmin(server) {
  const { token, user } = await server.api("POST", "/api/users/register", ROOT);
  execFileSync(BINARY, ["admin", "grant", ROOT.username, "--data", server.data]);
  return { token, user: { ...user, admin: true } };
}

/** Makes `page`'s browser that admin, from its next load on. */
export async function signInAsAdmin(page, server) {
  const identity = await makeAdmin(server);
  await page.addInitScript((value) => (localStorage["paizhuo.identity"] ??= value), JSON.stringify(identity));
  return identity;
}
