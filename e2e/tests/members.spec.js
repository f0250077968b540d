// Embedded tables whose site signs its own users in.
import { execFileSync } from "node:child_process";
import { sign } from "../../examples/club/paizhuo.js";
import { signInAsAdmin } from "../support/admin.js";
import { audit } from "../support/audit.js";
import { frameIn, test } from "../support/other-site.js";
import { banner, button, chooseFromMenu, dialog, plate } from "../support/screens.js";
import { PLAIN } from "../support/seat.js";
import { BINARY, expect } from "../support/server.js";

const VISITOR = { reducedMotion: "reduce" };

test.use({ expectedErrors: /status of (404.*users\/site|500.*token)/ });

const operate = (server, ...words) => execFileSync(BINARY, [...words, "--data", server.data], { encoding: "utf8" }).trim();

/** A site whose visitor is always Mei. `open` has its server open a table. */
function club(server, site) {
  const keys = { name: "club", secret: operate(server, "site", "issue", "club") };
  const token = () => sign(keys, { sub: "mei", name: "Mei" });
  site.serve("/token", token);
  return {
    token,
    page: (...targets) => site.page(site.loader + targets.map((target) => `<paizhuo-table ${target} token-url="/token"></paizhuo-table>`).join("")),
    call: (path, body) => server.api(body ? "POST" : "GET", `/api/site/${path}`, body, sign(keys, { scope: "site" })),
  };
}

test("a member finds their round on a second device, and a second frame of a page does not take it", async ({ newPlayer, server, site }) => {
  const url = club(server, site).page('rule="doudizhu"', 'rule="doudizhu"');
  const [phone, tablet] = [await newPlayer(VISITOR), await newPlayer(VISITOR)];
  const nth = async (page, index) => {
    await page.locator("paizhuo-table").nth(index).scrollIntoViewIfNeeded();
    return frameIn(page.locator("paizhuo-table").nth(index));
  };
  await phone.goto(url);
  const frame = await nth(phone, 0);
  await expect(button(frame, "Play")).toBeVisible();
  expect(operate(server, "site", "list")).toContain("users: 0");
  await button(frame, "Play").click();
  await expect(plate(frame, "Mei")).toBeVisible();
  await phone.reload();
  await expect(plate(await nth(phone, 0), "Mei")).toBeVisible();
  await expect(button(await nth(phone, 1), "Play")).toBeVisible();

  await tablet.goto(site.page(`${site.loader}<paizhuo-table rule="doudizhu" token-url="/token"></paizhuo-table>`));
  await expect(plate(await frameIn(tablet), "Mei")).toBeVisible();
  await expect(banner(await nth(phone, 0))).toContainText("another window");
});

test("a member has their seat at a full table, a guest is refused, and an admin sees the result", async ({ newPlayer, server, site }) => {
  const { page, call } = club(server, site);
  const { id } = await call("tables", { rule_id: "generals", seats: [{ sub: "mei" }, { sub: 7, name: "Bo" }] });
  const [member, guest, admin] = [await newPlayer(VISITOR), await newPlayer(VISITOR), await newPlayer(PLAIN)];
  await guest.goto(site.page(`${site.loader}<paizhuo-table table="${id}"></paizhuo-table>`));
  await expect((await frameIn(guest)).locator(".notice")).toContainText("for members");
  await guest.goto(`t/${id}`);
  await expect(guest.locator(".notice")).toContainText("for members");

  await member.goto(page(`table="${id}"`));
  const frame = await frameIn(member);
  await expect(button(frame, "I am ready")).toBeVisible();
  await chooseFromMenu(frame, "Leave the table");
  await expect(dialog(frame)).toContainText("You forfeit");
  await button(dialog(frame), "Leave the table").click();
  await expect.poll(async () => (await call("results")).items[0]?.players[0].absent).toBe("left");

  await signInAsAdmin(admin, server);
  await admin.goto("admin/sites");
  await expect(admin.getByText("Not sent: there was no hook")).toBeVisible();
  await audit(admin, "deliveries");
  operate(server, "site", "hook", "club", site.serve("/results", () => ""));
  await button(admin, "Resend").click();
  await expect(admin.getByText(/Delivered \d/)).toBeVisible();
  await admin.goto("admin/users");
  await admin.getByRole("searchbox").fill("club 7");
  await expect(admin.locator(".console-entry")).toHaveText([/Bo.*User 7 of club/]);
});

test("when the site fails to give a token or never answers, the visitor is told, and can try again or be a guest", async ({ newPlayer, server, site }) => {
  const { page, token } = club(server, site);
  const visitor = await newPlayer(VISITOR);
  const failing = (response) => void (response.statusCode = 500);
  site.serve("/token", () => new Promise(() => {}));
  await visitor.goto(page('rule="doudizhu"'));
  const frame = await frameIn(visitor);
  await expect(frame.getByText("This site did not say who you are.")).toBeVisible();
  site.serve("/token", token);
  await button(frame, "Try again").click();
  await expect(button(frame, "Play")).toBeVisible();
  site.serve("/token", failing);
  await button(frame, "Play").click();
  await expect(frame.getByRole("alert")).toHaveText("This site did not say who you are.");

  await visitor.reload();
  const again = await frameIn(visitor);
  await button(again, "Go on as a guest").click();
  await button(again, "Play").click();
  await expect(again.locator(".stage")).toBeVisible();
  expect(operate(server, "site", "list")).toContain("users: 0");
});

test("an embed of a retired rule says so before any tap", async ({ newPlayer, server, site }) => {
  operate(server, "rules", "retire", "tactics");
  await expect.poll(() => server.api("GET", "/api/collections/rules/records/tactics")).toMatchObject({ retired: true });
  const page = await newPlayer(VISITOR);
  await page.goto(site.page(`${site.loader}<paizhuo-table rule="tactics"></paizhuo-table>`));
  const frame = await frameIn(page);
  await expect(frame.getByRole("heading")).toHaveText("This game is no longer offered");
  await expect(button(frame, "Play")).toHaveCount(0);
});

test.describe("in invite mode", () => {
  test.use({ serve: { flags: ["--access", "invite"] } });

  test("the menu's code works, and warns of its invite", async ({ newPlayer, server, site }) => {
    const invite = operate(server, "invite", "create", "Family").split("invite=")[1];
    const [host, visitor] = [await newPlayer(PLAIN), await newPlayer(VISITOR)];
    await host.goto(`./?invite=${invite}`);
    await host.locator('[data-play="doudizhu"]').click();
    await chooseFromMenu(host, "Embed");
    await expect(dialog(host)).toContainText("The code holds an invite");
    await visitor.goto(site.page(await host.getByLabel("Code for a page").inputValue()));
    const frame = await frameIn(visitor);
    await button(frame, "Play").click();
    await expect(frame.locator(".stage")).toBeVisible();
  });
});

test("the element's types are served", async ({ server }) => {
  expect(await (await fetch(`${server.url}/embed.d.ts`)).text()).toContain('"paizhuo-table": PaizhuoTableElement');
});
