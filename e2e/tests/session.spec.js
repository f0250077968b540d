// Who a browser is: the cookie that outlasts its storage, and a guest who logs in.
import { CHROMIUM_FLAGS, findChromium } from "../support/chromium.js";
import { frameIn, test } from "../support/other-site.js";
import { button, dialog, openTable, rename, toast } from "../support/screens.js";
import { PLAIN } from "../support/seat.js";
import { expect } from "../support/server.js";

const ADA = { username: "ada", password: "correct horse" };

// Over plain HTTP to such a name, Chromium sends no Sec-Fetch headers, as older browsers never do.
test.use({
  launchOptions: {
    executablePath: findChromium(),
    args: [...CHROMIUM_FLAGS, "--host-resolver-rules=MAP *.paizhuo.test 127.0.0.1", "--no-proxy-server"],
  },
  serve: { flags: ["--base-path", "/cards"] },
});

const root = (server) => `http://play.paizhuo.test:${server.port}/cards`;
const visitor = (newPlayer, server) => newPlayer({ ...PLAIN, baseURL: `${root(server)}/` });
const me = (page) => page.locator(".site-head .me");

async function clearStorage(page, path) {
  await page.evaluate(() => localStorage.clear());
  await page.goto(path);
}

async function logIn(page, choose) {
  await page.goto("me");
  await button(page, "Log in").click();
  await page.getByLabel("Username").fill(ADA.username);
  await page.getByLabel("Password").fill(ADA.password);
  await choose?.(dialog(page));
  await button(dialog(page), "Log in").click();
  await expect(page.getByText("Username: ada")).toBeVisible();
}

test("a guest who had only storage comes back without it, and no other page or embed is them", async ({ newPlayer, server, site }) => {
  const page = await visitor(newPlayer, server);
  const guest = await server.guest("Mei");
  const table = await guest.post("/api/collections/tables/records", { rule_id: "four-color" });
  await page.goto("./");
  await page.evaluate((value) => (localStorage["paizhuo/cards.identity"] = value), JSON.stringify(guest));
  await page.reload();
  await expect.poll(() => page.context().cookies()).toMatchObject([{ httpOnly: true, value: guest.token }]);
  await clearStorage(page, `t/${table.id}`);
  await expect(page.locator(".seats li").first()).toHaveText(/Mei.*You/);

  await page.evaluate(() => localStorage.clear());
  const sibling = site.page(`<iframe src="${root(server)}/embed/table/${table.id}" height="600"></iframe>
    <form method="post" action="${root(server)}/api/users/session"><button>Send</button></form>`);
  await page.goto(sibling.replace("localhost", "blog.paizhuo.test"));
  const frame = await frameIn(page);
  await frame.getByRole("button", { name: /Join|Play|seat/ }).first().click();
  await expect(frame.locator(".seats li").nth(1)).toHaveText(/^[A-Z]\w+ [A-Z]\w+You/);
  const [answer] = await Promise.all([page.waitForResponse("**/users/session"), button(page, "Send").click()]);
  expect((await answer.request().allHeaders()).cookie).toContain(guest.token);
  expect(await answer.json()).toBeNull();

  await page.goto("./");
  await expect(me(page)).toHaveText("Mei");
});

test.describe("with a server that cannot always be reached", () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("no new guest replaces the cookie's, and logging out holds", async ({ newPlayer, server }) => {
    const page = await visitor(newPlayer, server);
    await server.api("POST", "/api/users/register", ADA);
    await logIn(page);
    await page.route("**/users/session", (route) => route.abort());
    await clearStorage(page, "me");
    await button(page, "Change").click();
    await page.getByLabel("Nickname", { exact: true }).fill("Lovelace");
    await button(page, "Save").click();
    await expect(page.getByRole("alert")).toContainText("cannot be reached");
    await page.unrouteAll();
    await button(page, "Save").click();
    await expect(page.getByText("Username: ada")).toBeVisible();

    await page.route("**/users/logout", (route) => route.abort(), { times: 1 });
    await Promise.all([page.waitForEvent("requestfailed"), button(page, "Log out").click()]);
    await page.reload();
    await expect.poll(() => page.context().cookies()).toEqual([]);
    await expect(button(page, "Log in")).toBeVisible();
  });

  test("a guest who logs in brings their table, at the next visit if need be, unless they decline", async ({ newPlayer, server }) => {
    await server.api("POST", "/api/users/register", ADA);
    const page = await visitor(newPlayer, server);
    const asGuest = async (name, choose) => {
      await rename(page, "Mei");
      await openTable(page, { name });
      await logIn(page, choose);
    };
    await asGuest("Friday", (form) => form.getByLabel("Bring along the tables and history of Mei").uncheck());
    await button(page, "Log out").click();
    await asGuest("Saturday");
    await expect(page.locator(".my-tables")).toContainText("Saturday");
    await expect(page.locator(".my-tables")).not.toContainText("Friday");

    await button(page, "Log out").click();
    await page.route("**/users/me/bring", (route) => route.abort(), { times: 1 });
    await asGuest("Sunday");
    await expect(toast(page)).toContainText("next visit");
    await Promise.all([page.waitForResponse("**/users/me/bring"), page.reload()]);
    await page.reload();
    await expect(page.locator(".my-tables")).toContainText("Sunday");
  });
});

test("a link from another phone brings this browser's guest along", async ({ newPlayer, server }) => {
  const page = await visitor(newPlayer, server);
  await openTable(page, { name: "Sunday" });
  const { code } = await (await server.guest("Mei")).post("/api/users/transfer");
  await page.goto(`move#${code}`);
  await button(page, "Continue here").click();
  await expect(me(page)).toHaveText("Mei");
  await expect(page.locator(".my-tables")).toContainText("Sunday");
});
