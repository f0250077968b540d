// A site as a host runs it: behind nginx, under a path, and by invitation.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { startNginx } from "../support/nginx.js";
import { playMove } from "../support/play.js";
import { button, dialog, finishRound, openTable, start, takeSeat, toast } from "../support/screens.js";
import { PLAIN } from "../support/seat.js";
import { BINARY, expect, test as base } from "../support/server.js";

const PATH = "/games/cards";

const test = base.extend({
  nginx: async ({ server }, use) => {
    const nginx = await startNginx(server, PATH);
    await use(nginx);
    await nginx.stop();
  },
});

function invite(server, ...words) {
  return execFileSync(BINARY, ["invite", ...words, "--data", server.data], { encoding: "utf8" }).trim();
}

async function expectInviteLink(page, link) {
  await button(page, "Invite").click();
  await expect(dialog(page).getByRole("textbox", { name: "Link" })).toHaveValue(link);
  await page.keyboard.press("Escape");
}

test.describe("behind nginx", () => {
  test.use({ serve: { flags: ["--base-path", PATH, "--trusted-proxies", "127.0.0.1", "--rate-limits", "on"] } });

  test("a round is played under a sub-path, and nothing goes round the proxy", async ({ nginx, newPlayer }) => {
    const page = await newPlayer({ ...PLAIN, baseURL: `${nginx.url}/` });
    const urls = [];
    page.on("request", (request) => urls.push(request.url()));
    page.on("websocket", (socket) => urls.push(socket.url().replace("ws:", "http:")));
    const link = await openTable(page);
    await expectInviteLink(page, link);
    await start(page);
    await page.reload();
    await playMove(page);
    await finishRound(page);
    await expect(button(page, "Deal verified")).toBeVisible();
    expect(urls).toContain(`${nginx.url}/api/socket`);
    expect(urls.filter((url) => !url.startsWith(`${nginx.url}/`))).toEqual([]);
  });
});

test.describe("by invitation", () => {
  test.use({ serve: { flags: ["--access", "invite"] }, expectedErrors: /status of 403/ });

  test("a stranger is kept out, a table's link lets a friend in, and a revoked one shuts them out", async ({ newPlayer, server }) => {
    const [host, friend] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
    const enter = async (page, typed) => {
      await page.getByLabel("Invite link or code").fill(typed);
      await button(page, "Come in").click();
    };
    const first = invite(server, "create");
    await host.goto("./");
    await expect(host.getByRole("heading", { name: "By invitation only" })).toBeVisible();
    await enter(host, "芝麻开门");
    await expect(host.getByRole("alert")).toContainText("does not work");
    await enter(host, ` ${first} `);
    await expect(host.locator(".shelf")).toBeVisible();

    const link = `${await openTable(host)}?invite=${first.split("=")[1]}`;
    await expectInviteLink(host, link);
    await takeSeat(friend, link, "Lan");
    await expect(host.locator(".seats")).toContainText("Lan");

    invite(server, "revoke", first);
    await expect(friend.getByText("Your invite no longer works")).toBeVisible();
    await enter(friend, invite(server, "create"));
    await expect(friend.locator(".seats li").nth(1)).toHaveText(/Lan.*You/);
    await friend.reload();
    await button(friend, "Invite").click();
    await expect(dialog(friend)).toContainText("also an invite to the whole site");
    expect(await friend.evaluate(() => localStorage["paizhuo.invite"])).not.toContain(first.split("=")[1]);
  });
});

test.describe("a user's own data", () => {
  test.use({ expectedErrors: /status of 403/ });

  test("is downloaded, given a new password and deleted", async ({ newPlayer, server }) => {
    const page = await newPlayer(PLAIN);
    const identity = await server.api("POST", "/api/users/register", { username: "ada", password: "correct horse" });
    await page.addInitScript((value) => (localStorage["paizhuo.identity"] ??= value), JSON.stringify(identity));
    await page.goto("me");
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download my data").click()]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8")).user).toEqual(identity.user);

    await button(page, "Change password").click();
    await page.getByLabel("Current password").fill("correct horse");
    await page.getByLabel("New password").fill("battery staple");
    await button(dialog(page), "Change password").click();
    await expect(toast(page)).toHaveText("Password changed");

    await button(page, "Delete account").click();
    await dialog(page).getByLabel("Password").fill("correct horse");
    await button(page, "Delete for good").click();
    await expect(page.getByRole("alert")).toContainText("not your password");
    await dialog(page).getByLabel("Password").fill("battery staple");
    await button(page, "Delete for good").click();
    await expect(button(page, "Register")).toBeVisible();
    await expect(server.api("GET", "/api/users/me", undefined, identity.token)).rejects.toThrow("401");
  });
});
