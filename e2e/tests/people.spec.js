// Results belong to people, and the page says what has happened to them.
import { makeAdmin } from "../support/admin.js";
import { banner, button, chooseFromMenu, dialog, tableId, toast } from "../support/screens.js";
import { PLAIN, become, seatFriends } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const rows = (page) => page.locator(".scores tbody tr");
const token = (page) => page.evaluate(() => JSON.parse(localStorage["paizhuo.identity"]).token);

test("a sitting ends in a settle-up, with everybody who played in it, and is found again", async ({ newPlayer, server }) => {
  const [ada, lan] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
  await seatFriends(server, { Ada: ada, Lan: lan }, { rule_id: "doudizhu", rounds: 2 });
  const path = `/api/tables/${tableId(ada)}`;
  const ask = async (page, what, body = {}) => server.api("POST", `${path}/${what}`, body, await token(page));
  // What tells of a change loads once there is company.
  await lan.waitForFunction(() => window.paizhuo.hasPart("extras"));
  await lan.evaluate(() => new Promise((done) => setTimeout(done)));
  await server.api("PATCH", `/api/collections/tables/records/${tableId(ada)}`, { house_rules: { card_counter: false } }, await token(ada));
  await expect(toast(lan)).toHaveText("The host has changed the terms. Show the card counter: off.");
  await ask(ada, "bots", { level: "easy" });
  for (const page of [ada, lan]) await ask(page, "autoplay", { on: true });
  for (const page of [ada, lan]) await ask(page, "ready");
  await button(ada, "Next round").click();
  const { sheet } = await server.api("GET", `/api/collections/tables/records/${tableId(ada)}`);
  const owed = String(sheet.lines[1].total).replace("-", "−");

  await button(ada, "Remove Lan").click();
  await button(ada.getByRole("dialog", { name: "Remove" }), "Remove").click();
  await expect(toast(ada)).toHaveText("Lan has left, and a bot has their seat.");
  await expect(ada.locator(".result h2")).toHaveText(/overall|first place/);
  await expect(rows(ada).nth(1)).toHaveText(new RegExp(`^LanLeft–\\+?${owed}$`));
  await expect(ada.locator(".settle-up")).toContainText(/To settle all 2 rounds.*Lan/);
  const totals = await rows(ada).locator("td:last-child").allTextContents();
  await expect(ask(lan, "join")).rejects.toThrow("removed");

  await button(ada, "Rematch").click();
  await expect(ada.locator(".seats .vacant")).toHaveCount(1);
  await ada.reload();
  await chooseFromMenu(ada, "Totals");
  await expect(rows(ada).locator("td")).toHaveText(totals);
  await ada.keyboard.press("Escape");
  await chooseFromMenu(ada, "Let removed players back");
  await button(lan, "Take a seat").click();
  await expect(rows(ada).nth(1)).not.toContainText("Left");

  const admin = await makeAdmin(server);
  await server.api("DELETE", "/api/collections/rules/records/doudizhu", undefined, admin.token);
  await ada.goto("me");
  await expect(ada.locator(".history .entry b")).toHaveText(["Dou Dizhu", "Dou Dizhu"]);
  await button(ada, "Totals of this sitting").click();
  await expect(rows(ada).locator("td")).toHaveText(totals);
});

test("a rated game is not lost unawares, and its rematch needs both players", async ({ newPlayer, server }) => {
  const [ada, lan] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
  for (const [page, name] of [[ada, "Ada"], [lan, "Lan"]]) {
    await become(page, await server.guest(name));
    await page.goto("match/backpack");
  }
  await expect(button(ada, "Confirm")).toBeVisible();
  await chooseFromMenu(ada, "Leave the table");
  await expect(dialog(ada)).toContainText("no rating changes");
  await button(ada, "Cancel").click();
  for (const page of [ada, lan]) await button(page, "Confirm").click();
  await expect(ada.locator(".stage-prompt")).toContainText(/Your turn|is aiming/);
  await expect(button(ada, "Hint")).toBeHidden();
  await button(ada, "Front page").click();
  await expect(dialog(ada)).toContainText("You forfeit unless you are back");
  await button(ada, "Go to the front page").click();
  await expect(banner(ada)).toContainText(/You forfeit in \d+ s/);
  await ada.goto("learn/doudizhu");
  await expect(banner(ada)).toContainText(/You forfeit in \d+ s/);
  await banner(ada).getByRole("link").click();
  await button(ada, "Menu").click();
  await expect(button(ada, "Surrender")).toBeVisible();
  await expect(button(ada, "Autoplay")).toBeHidden();
  await button(ada, "Surrender").click();
  await button(dialog(ada), "Surrender").click();
  await expect(lan.locator(".payout")).toHaveText("The round was too short to earn anything.");

  await button(lan, "Rematch").click();
  await expect(rows(ada).filter({ hasText: "Lan" })).toContainText("Ready");
  await button(lan, "Cancel").click();
  await expect(rows(ada).filter({ hasText: "Lan" })).not.toContainText("Ready");
  for (const page of [ada, lan]) await button(page, "Rematch").click();
  await expect(ada.locator(".stage-prompt"), "the other has seen the last layout").toHaveText("Drag or tap your gear to hide it");
  for (const page of [ada, lan]) await button(page, "Confirm").click();
  await expect(ada.locator(".stage-prompt")).toContainText(/Your turn|is aiming/);
  await chooseFromMenu(lan, "Leave the table");
  await button(dialog(lan), "Leave the table").click();
  await expect(ada.locator(".result h2")).toHaveText("Lan left. You win!");
  await expect(ada.locator(".result-foot")).toContainText("An opponent has left.");
  await expect(button(ada, "Rematch")).toBeHidden();
  await lan.goto("me");
  await expect(lan.locator(".history .entry").first()).toContainText("Left early");
  await expect(banner(lan)).toBeHidden();
});

test.describe(() => {
  test.use({ expectedErrors: /status of 40[13]/ });

  test("a player who is signed out or banned is told so, and logs in to their seat", async ({ newPlayer, server }) => {
    const [page, admin] = [await newPlayer(PLAIN), await makeAdmin(server)];
    const mei = await server.api("POST", "/api/users/register", { username: "mei", password: "correct horse" });
    const { id } = await server.api("POST", "/api/collections/tables/records", { rule_id: "doudizhu" }, mei.token);
    await page.goto("./");
    await page.evaluate((value) => (localStorage["paizhuo.identity"] = value), JSON.stringify(mei));
    await page.goto(`t/${id}`);
    await expect(button(page, "I am ready")).toBeVisible();
    const { password } = await server.api("POST", `/api/admin/users/${mei.user.id}/password`, {}, admin.token);
    await expect(page.getByText("Your password was changed or reset")).toBeVisible();
    await page.reload();
    await button(page, "Log in").click();
    await expect(page.getByLabel("Username")).toHaveValue("mei");
    await page.getByLabel("Password").fill(password);
    await button(dialog(page), "Log in").click();
    await expect(button(page, "I am ready")).toBeVisible();
    expect((await server.api("GET", "/api/admin/users", undefined, admin.token)).totalItems, "no guest was made").toBe(2);

    await server.api("PATCH", `/api/admin/users/${mei.user.id}`, { banned: true }, admin.token);
    await expect(page.getByText("An admin has banned you.")).toBeVisible();
    await expect(page.getByLabel("Table password")).toBeHidden();
  });
});

test("a file that is no record is refused in the page's language", async ({ newPlayer }) => {
  const page = await newPlayer({ ...PLAIN, locale: "zh-CN" });
  await page.goto("replay");
  await page.locator("input[type=file]").setInputFiles({ name: "list.json", mimeType: "application/json", buffer: Buffer.from("milk, eggs") });
  await expect(page.getByRole("alert")).toHaveText("这不是一份对局记录。");
});
