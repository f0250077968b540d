// Every screen at 320×568 in large print, in both languages. With SHOTS=FOLDER it saves a picture of each.
import { signInAsAdmin } from "../support/admin.js";
import { nextTurn, playMove } from "../support/play.js";
import { misprints, watchCanvas } from "../support/print.js";
import { button, chooseFromMenu, dialog, finishRound, tableId } from "../support/screens.js";
import { PLAIN, become } from "../support/seat.js";
import { expect, test } from "../support/server.js";

async function reader(newPlayer) {
  const page = await newPlayer({ ...PLAIN, viewport: { width: 320, height: 568 }, deviceScaleFactor: process.env.SHOTS ? 2 : 1 });
  await page.addInitScript(watchCanvas);
  await page.addInitScript(() => location.host && (localStorage["paizhuo.prefs"] ??= '{"language":"en","large_print":true,"colour_names":true}'));
  return page;
}

/** Once `sign` shows, and `prepare` has run. It leaves the page in English. */
async function sweep(page, screen, sign, prepare) {
  for (const [language, next] of [["en", "zh"], ["zh", "en"]]) {
    await prepare?.();
    await expect(page.locator(sign).first()).toBeVisible();
    await expect.soft(async () => expect(await page.evaluate(misprints)).toEqual([]), `${screen} in ${language}`).toPass({ timeout: 2000 });
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${screen.replace(/\W+/g, "-")}-${language}.png` });
    const [here, canSwitch] = [page.url(), await page.locator(".language").count()];
    if (!canSwitch) await page.goto("leaderboards");
    await page.locator(".language").dispatchEvent("click");
    if (!canSwitch) await page.goto(here);
    await expect(page.locator("html")).toHaveAttribute("lang", new RegExp(`^${next}`));
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }
}

async function sweepDialog(page, screen, sign = ".dialog-body > *") {
  await sweep(page, screen, sign);
  await page.keyboard.press("Escape");
  await expect(dialog(page)).toBeHidden();
}

const GAMES = ["four-color", "doudizhu", "backpack", "generals", "tactics", "sichuan-mahjong", "guandan", "script-crazy-eights"];

test("the site's pages", async ({ newPlayer, server }) => {
  const [page, host] = [await reader(newPlayer), await server.guest("Grandmother Lin")];
  await host.post("/api/collections/tables/records", { rule_id: "four-color", name: "Teahouse", password: "lychee" });
  await become(page, await server.guest("Auntie Meiling"));
  await page.goto("./");
  await sweep(page, "front", ".game-tile");
  await expect(page.locator(".site-head .me")).toBeInViewport({ ratio: 1 });
  for (const [game, sign] of [["backpack", ".gear-facts"], ["tactics", ".dialog-body svg"], ["generals", ".deck-list"]]) {
    await page.goto(`games/${game}`);
    await page.locator("[data-loadout]").click();
    await sweepDialog(page, `${game} loadout`, sign);
  }
  await page.locator("[data-loadout]").click();
  await button(page, "Copy").first().click();
  await sweepDialog(page, "deck builder", ".deck-cards");
  await page.goto("lobby");
  await sweep(page, "lobby", ".lobby li");
  await button(page, "New table").click();
  await page.getByText("More settings").click();
  await page.getByText("House rules", { exact: true }).click();
  await sweepDialog(page, "new table");
  await page.getByRole("link", { name: "Join" }).click();
  await sweep(page, "locked door", ".door");
  const pages = [
    ...GAMES.slice(0, -1).map((game) => [`learn/${game}`, ".guide section"]),
    ...[["games/four-color", ".game-ways"], ["rewards", ".week"], ["rewards/shop", ".ware"], ["rewards/gear", ".gear-about"], ["rewards/milestones", ".tracks"]],
    ...[["leaderboards", ".leaderboards"], ["match/doudizhu", ".queue-seats"], ["replay", ".file-button"], ["move#code", "main h1"], ["nowhere", "main h1"], ["me", ".history .empty"]],
  ];
  for (const [path, sign] of pages) {
    await page.goto(path);
    await sweep(page, path, sign);
  }
  await button(page, "Register").click();
  await sweepDialog(page, "register");
  await page.goto("learn/four-color/calculator");
  await button(page, "Add").first().click();
  await button(dialog(page), "red general").click();
  await sweepDialog(page, "pad");
  await sweep(page, "calculator", ".calculator-result");
  await page.goto("learn/four-color/first-round");
  await button(page, "Begin").click();
  await sweep(page, "lesson", "[data-hinted]");
});

test("each game's table, result and replay", async ({ newPlayer, server }) => {
  const [page, guest] = [await reader(newPlayer), await server.guest("Meiling")];
  await become(page, guest);
  for (const rule_id of GAMES) {
    const isFirst = rule_id === GAMES[0];
    const { id } = await guest.post("/api/collections/tables/records", { rule_id, pace: "instant", rounds: isFirst ? 2 : 1 });
    await guest.post(`/api/tables/${id}/bots`, { level: "easy" });
    await page.goto(`t/${id}`);
    if (isFirst) await sweep(page, "waiting room", ".waiting");
    await button(page, "I am ready").click();
    for (let moves = 0; moves < 2; moves++) await playMove(page);
    await nextTurn(page);
    await sweep(page, rule_id, ".plate");
    if (isFirst) {
      for (const drawer of ["Moves", "Chat"]) {
        await button(page, drawer).click();
        await sweep(page, drawer, ".drawer");
      }
      await page.keyboard.press("Escape");
      await button(page, "Menu").click();
      await sweepDialog(page, "menu");
      for (const item of ["Invite", "Name and face", "Display and sound"]) {
        await chooseFromMenu(page, item);
        await sweepDialog(page, item);
      }
    }
    await finishRound(page);
    if (isFirst) {
      await button(page, "Next round").click();
      await expect(button(page, "Rematch")).toBeVisible({ timeout: 120_000 });
    }
    await sweep(page, `${rule_id} result`, ".verdict");
    const { round_id } = await guest.get(`/api/game/state/${tableId(page)}`);
    await page.goto(`replay/${round_id}`);
    await sweep(page, `${rule_id} replay`, ".replay-scores", async () => {
      await expect(page.locator(".replay .plate").first()).toBeVisible();
      await page.keyboard.press("End");
    });
  }
  await page.goto("me");
  await sweep(page, "history", ".history .entry");
  await button(page, "Totals of this sitting").click();
  await sweepDialog(page, "totals", ".scores");
});

test("the console", async ({ newPlayer, server }) => {
  const page = await reader(newPlayer);
  await signInAsAdmin(page, server);
  await page.goto("admin");
  await expect(page.locator("nav a").first()).toBeVisible();
  for (const tab of await page.locator("nav a").all()) {
    await tab.click();
    await sweep(page, `console ${await tab.textContent()}`, "nav [aria-current]");
  }
  await page.goto("admin/rules/doudizhu");
  await sweep(page, "console editor", ".schema-field");
});
