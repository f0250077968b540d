// The front page: one-tap play, the live lobby, and opening and joining tables.
import { nextTurn } from "../support/play.js";
import { STILL, banner, button, chooseFromMenu, dialog, openTable, tableId } from "../support/screens.js";
import { expect, test } from "../support/server.js";

const TABLES = "/api/collections/tables/records";

async function stored(server, page) {
  return (await server.guest()).get(`${TABLES}/${tableId(page)}`);
}

test("one tap deals against bots, and the way back leads to the same seat and hand", async ({ page, server }) => {
  await page.goto("./");
  await page.locator('[data-play="four-color"]').click();
  await expect(page).toHaveURL(/\/t\/.+/);
  await nextTurn(page);
  const table = await stored(server, page);
  expect(table).toMatchObject({ status: "playing", is_private: true, rounds: 0, turn_seconds: 0 });
  expect(table.players.map((player) => player.bot)).toEqual([false, true, true, true]);

  const hand = () => page.locator(".stage [data-key]").evaluateAll((all) => all.map((one) => one.dataset.key).sort());
  const [link, held] = [page.url(), await hand()];
  expect(held.length).toBeGreaterThan(1);
  await page.reload();
  await expect.poll(hand).toEqual(held);

  await page.getByRole("link", { name: "Front page" }).click();
  await expect(page.locator('[data-play="four-color"]')).toContainText("Continue");
  await page.locator(".my-tables").getByRole("link").click();
  await expect(page).toHaveURL(link);
  await expect.poll(hand).toEqual(held);

  await chooseFromMenu(page, "Leave the table");
  await button(dialog(page), "Leave the table").click();
  await expect(page.locator('[data-play="four-color"]')).toContainText("Play");
  await expect(page.locator(".my-tables")).toBeHidden();
});

test("the lobby follows tables and the online count, and filters by rule", async ({ newPlayer }) => {
  const [first, second] = [await newPlayer(STILL), await newPlayer(STILL)];
  await first.goto("./");
  await first.getByRole("link", { name: "Lobby" }).click();
  await expect(first.locator(".lobby")).toContainText("No public tables");
  await openTable(first, { name: "Unlisted" });
  await first.goto("lobby");
  await expect(first.locator(".online")).toHaveText("1 online");

  await openTable(second, { listed: true, rule: "four-color-putian", name: "Teahouse" });
  const rows = first.locator(".lobby li");
  await expect(rows).toHaveText([/Teahouse.*Waiting 1\/4/]);
  await expect(first.locator(".online")).toHaveText("2 online");
  await button(second, "Add a bot").first().click();
  await expect(rows).toHaveText([/Waiting 2\/4/]);

  await first.getByLabel("Show tables of").selectOption("four-color");
  await expect(rows).toHaveCount(0);
  await first.getByLabel("Show tables of").selectOption("four-color-putian");
  await button(rows, "Join").click();
  await expect(button(first, "I am ready")).toBeVisible();
  await expect(first).toHaveURL(second.url());
  await expect(button(second, "Add a bot")).toHaveCount(1);
});

test("a table has the settings that were chosen, and its host can change them", async ({ newPlayer, server }) => {
  const page = await newPlayer(STILL);
  await openTable(page, { more: (form) => form.locator("details", { hasText: "House rules" }).locator(".switch input").first().click() });
  const opened = await stored(server, page);
  expect(opened).toMatchObject({ is_private: true, rounds: 0, turn_seconds: 0, pace: "instant", absence: "stand_in" });
  expect(Object.keys(opened.house_rules)).toHaveLength(1);

  await button(page, "Settings").click();
  await page.getByLabel("Private table").uncheck();
  await page.getByLabel("8", { exact: true }).check();
  await page.getByLabel("60 s").check();
  await page.getByText("More settings").click();
  await page.getByLabel("Strict").check();
  await page.getByLabel("Wait for them").check();
  await button(page, "Save").click();
  await expect(page.locator(".terms li")).toContainText(["8 rounds", "60 s a turn", "Strict pace"]);
  const changed = { is_private: false, rounds: 8, turn_seconds: 60, pace: "strict", absence: "wait" };
  expect(await stored(server, page)).toMatchObject({ ...changed, house_rules: opened.house_rules });
});

test.describe("refusals", () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("a password keeps out players and spectators until they give it", async ({ newPlayer }) => {
    const [host, friend, onlooker] = [await newPlayer(STILL), await newPlayer(STILL), await newPlayer(STILL)];
    const link = await openTable(host, { listed: true, name: "Locked", password: "lychee" });

    await friend.goto("lobby");
    await friend.locator(".lobby li", { hasText: "Password" }).getByRole("link", { name: "Join" }).click();
    await friend.getByLabel("Table password").fill("longan");
    await button(friend, "Take a seat").click();
    await expect(friend.getByRole("alert")).toContainText("password");
    await friend.getByLabel("Table password").fill(" ｌｙｃｈｅｅ ");
    await button(friend, "Take a seat").click();
    await expect(button(friend, "I am ready")).toBeVisible();

    await onlooker.goto(link);
    await onlooker.getByLabel("Table password").fill("lychee");
    await button(onlooker, "Just watch").click();
    await expect(onlooker.locator(".seats .entry:not(.vacant)")).toHaveCount(2);
  });

  test("a name that is too long is refused in the reader's language, and nothing typed is lost", async ({ newPlayer }) => {
    const page = await newPlayer({ ...STILL, locale: "zh-CN" });
    await page.goto("./");
    await button(page, "约朋友").first().click();
    await page.getByText("更多设置").click();
    await page.getByLabel("桌名").fill("长".repeat(100));
    await button(page, "开桌").click();
    await expect(page.getByRole("alert")).toHaveText(/^[^a-z]*太长[^a-z]*$/);
    await expect(page.getByLabel("桌名")).toHaveValue("长".repeat(100));
  });

  test("an unknown page and an unknown table each say so and lead home", async ({ page }) => {
    await page.goto("t/no-such-table");
    await expect(page.getByRole("heading", { name: "This table is not open" })).toBeVisible();
    await page.goto("no/such/page");
    await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
    await page.getByRole("link", { name: "Front page" }).click();
    await expect(page.locator("[data-play]").first()).toBeVisible();
    await page.goBack();
    await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
  });
});

test.describe("without the server", () => {
  test.use({ expectedErrors: /Failed to load resource|WebSocket/ });

  test("one tap deals on this device", async ({ newPlayer }) => {
    const page = await newPlayer({ ...STILL, serviceWorkers: "block" });
    await page.goto("./");
    await expect(page.locator('[data-play="four-color"]')).toBeVisible();
    await page.route("**/api/**", (route) => route.abort());
    await page.locator('[data-play="four-color"]').click();
    await expect(page).toHaveURL(/\/local\/four-color$/);
    await nextTurn(page);
    await expect(banner(page)).toBeHidden();
  });
});
