// Every screen passes axe-core in both themes, fits a small phone and can be hit with a finger.
import { audit } from "../support/audit.js";
import { nextTurn } from "../support/play.js";
import { STILL, button, chooseFromMenu, dialog, finishRound, openTable, start, tableId } from "../support/screens.js";
import { PLAIN, seatFriends } from "../support/seat.js";
import { expect, test } from "../support/server.js";

test.use({ expectedErrors: /Failed to load resource/ });

async function auditDialog(page, screen) {
  await expect(dialog(page)).toBeVisible();
  await audit(page, screen);
  await page.keyboard.press("Escape");
}

test("the site's pages", async ({ newPlayer, server }) => {
  const host = await server.guest("Ada");
  await host.post("/api/collections/tables/records", { rule_id: "four-color", name: "Teahouse", password: "lychee" });
  const page = await newPlayer(STILL);
  await openTable(page);
  await page.goto("./");
  await expect(page.locator(".my-tables")).toBeVisible();
  await audit(page, "front page");
  await page.getByRole("link", { name: "Lobby" }).click();
  await expect(page.locator(".lobby li")).toBeVisible();
  await audit(page, "lobby");
  await button(page, "New table").click();
  await page.getByText("More settings").click();
  await page.getByText("House rules", { exact: true }).click();
  await auditDialog(page, "new table");
  await page.getByRole("link", { name: "Join" }).click();
  await expect(page.getByLabel("Table password")).toBeVisible();
  await audit(page, "locked door");

  await page.goto("me");
  await expect(page.locator(".my-tables")).toBeVisible();
  await audit(page, "account");
  await button(page, "Register").click();
  await auditDialog(page, "register");
  for (const path of ["games/four-color", "move#code", "replay", "learn/four-color", "t/gone", "nowhere"]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await audit(page, path);
  }
});

test("a table from its door to its replay", async ({ newPlayer }) => {
  const [page, visitor] = [await newPlayer(STILL), await newPlayer(STILL)];
  await visitor.goto(await openTable(page));
  await expect(button(visitor, "Take a seat")).toBeVisible();
  await audit(visitor, "door");
  await visitor.close();
  await audit(page, "waiting room");
  await button(page, "Invite").click();
  await auditDialog(page, "invitation");

  await start(page);
  await nextTurn(page);
  await button(page, "Chat").click();
  await button(page, "Hello").click();
  await expect(page.locator(".drawer li")).toBeVisible();
  await audit(page, "play and chat");
  await button(page, "Moves").click();
  await chooseFromMenu(page, "Pause");
  await expect(button(page, "Resume")).toBeVisible();
  await audit(page, "log and banner");
  await page.keyboard.press("Escape");
  await button(page, "Resume").click();
  await button(page, "Menu").click();
  await auditDialog(page, "menu");

  await finishRound(page);
  await expect(page.locator('[data-verdict="fair"]')).toBeVisible();
  await audit(page, "result");
  await page.getByRole("link", { name: /replay/i }).click();
  await expect(page.locator(".table-screen")).toBeHidden();
  await expect(page.locator(".plate").first()).toBeVisible();
  await audit(page, "replay");
});

test("the pages that teach", async ({ newPlayer }) => {
  const page = await newPlayer(STILL);
  await page.goto("learn/four-color/calculator");
  await button(page, "Add").first().click();
  await button(dialog(page), "red general").click();
  await auditDialog(page, "calculator's pad");
  await button(page, "Add").nth(1).click();
  await button(dialog(page), "red soldier").click();
  await auditDialog(page, "calculator's groups");
  await audit(page, "calculator");

  await page.goto("learn/four-color/first-round");
  await auditDialog(page, "lesson's opening");
  await expect(page.locator(".coach")).toContainText("Discard");
  await audit(page, "lesson");
  await chooseFromMenu(page, "Rules");
  await auditDialog(page, "rules at a table");
});

test("a dialog holds the focus and gives it back", async ({ newPlayer }) => {
  const page = await newPlayer(STILL);
  await page.goto("me");
  await button(page, "Log in").press("Enter");
  await expect(dialog(page)).toBeFocused();
  for (const key of ["Tab", "Shift+Tab"]) {
    for (let presses = 0; presses < 6; presses++) {
      await page.keyboard.press(key);
      await expect(dialog(page).locator(":focus")).toHaveCount(1);
    }
  }
  await page.keyboard.press("Escape");
  await expect(dialog(page)).toBeHidden();
  await expect(button(page, "Log in")).toBeFocused();
});

test("the focus stays on the button for being ready, and in a line of chat as the round ends", async ({ newPlayer, server }) => {
  const [ada, lan] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
  await seatFriends(server, { Ada: ada, Lan: lan }, { rule_id: "doudizhu" });
  await button(ada, "I am ready").press("Enter");
  await expect(button(ada, "Not ready yet")).toBeFocused();
  await ada.keyboard.press("Enter");
  await expect(button(ada, "I am ready")).toBeFocused();

  await start(ada, lan);
  await button(ada, "Chat").click();
  const line = ada.locator(".drawer").getByRole("textbox");
  await line.fill("well pl");
  for (const page of [ada, lan]) {
    const token = await page.evaluate(() => JSON.parse(localStorage["paizhuo.identity"]).token);
    await server.api("POST", `/api/tables/${tableId(page)}/autoplay`, { on: true }, token);
  }
  await expect(ada.locator('.result [data-verdict="fair"]')).toBeAttached({ timeout: 60_000 });
  await ada.keyboard.type("ayed");
  await expect(line).toHaveValue("well played");
});
