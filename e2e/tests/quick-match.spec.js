// Quick match: meeting a stranger, ratings, bots after a wait, and an opponent who goes away.
import { audit } from "../support/audit.js";
import { click, nextTurn } from "../support/play.js";
import { banner, button, plate, tableId, toast } from "../support/screens.js";
import { PLAIN, become } from "../support/seat.js";
import { expect, test } from "../support/server.js";

/** A browser of a new guest's, who has tapped Match on the duel's box. */
async function seeker(newPlayer, server, nickname) {
  const [page, guest] = [await newPlayer(PLAIN), await server.guest(nickname)];
  await become(page, guest);
  await page.goto("games/backpack");
  await page.locator('a[href="match/backpack"]').click();
  return { page, guest };
}

/** The cells that the player's own board says their gear lies on. */
async function hidingPlaces(page) {
  await expect(button(page, "Confirm")).toBeVisible();
  const labels = await page.locator('[data-key^="cell-"]').allTextContents();
  return labels.filter((label) => /: (Dagger|Torch|Boomerang|Spear|Shield)$/.test(label)).map((label) => label.split(":")[0]);
}

/** Fires at `cells` in order, and uses no skill, until the duel is over. */
async function fireAt(page, cells) {
  while (await nextTurn(page)) {
    const canFire = await page.locator('[data-key^="cell-"][data-move="act"]').count();
    if (canFire) await click(page, `cell-${cells.shift()}`);
    else if (await button(page, "End turn").isVisible()) await click(page, "end_turn");
  }
}

test("two players meet through quick match, duel to the end, and see their ratings and the leaderboard change", async ({ newPlayer, server }) => {
  const ada = await seeker(newPlayer, server, "Ada");
  await expect(ada.page.locator(".queue")).toContainText(/Waiting for 1 more player.*Your rating 1500\?/);
  await audit(ada.page, "the queue");
  await button(ada.page, "Cancel").click();
  await ada.page.goto("leaderboards/backpack");
  await expect(ada.page.getByText("Nobody is on this board yet.")).toBeVisible();
  await ada.page.goto("match/backpack");
  const lan = await seeker(newPlayer, server, "Lan");

  const [adas, lans] = [await hidingPlaces(ada.page), await hidingPlaces(lan.page)];
  expect(tableId(ada.page)).toBe(tableId(lan.page));
  const everywhere = [..."ABCDEFGH"].flatMap((column) => [..."12345678"].map((row) => column + row));
  for (const { page } of [ada, lan]) await button(page, "Confirm").click();
  await Promise.all([fireAt(ada.page, lans), fireAt(lan.page, everywhere.filter((cell) => !adas.includes(cell)))]);

  await expect(ada.page.locator(".result h2")).toHaveText("You win!");
  await expect(lan.page.locator(".result h2")).toHaveText("Ada wins");
  await expect(ada.page.locator(".payout")).toContainText(/\+40 gold.*\+30 points/);
  await expect(lan.page.locator(".payout")).toContainText(/\+15 gold.*\+10 points/);
  const { round_id } = await ada.guest.get(`/api/game/state/${tableId(ada.page)}`);
  const [low, high] = (await ada.guest.get(`/api/rounds/${round_id}/ratings`)).items.map(({ after }) => after).sort();
  expect(high).toBeGreaterThan(1500);
  await expect(ada.page.locator(".mine .rating")).toHaveText(`Rating ${high} (+${high - 1500})`);
  await expect(lan.page.locator(".mine .rating")).toContainText(`Rating ${low}`);
  await audit(ada.page, "a rated result");

  await lan.page.goto("games/backpack");
  await lan.page.locator(".purse-badge").click();
  await lan.page.getByRole("link", { name: "Leaderboards" }).click();
  await lan.page.getByRole("combobox").selectOption("backpack");
  await expect(lan.page.locator(".leaderboards li")).toHaveText([`1Ada1 round${high}`, `2Lan1 round${low}`]);
  await expect(lan.page.locator(".own-place")).toHaveText(`You are number 2 of 2, with ${low}.`);
  await lan.page.getByLabel("Vs people").check();
  await expect(lan.page.locator(".leaderboards .figure")).toHaveText(["30", "10"]);
});

test.describe(() => {
  test.use({ serve: { flags: ["--bots-offer-seconds", "1", "--silence-seconds", "7", "--grace-seconds", "5"] } });

  test("an opponent who goes away while packing sends the other back to the queue, where bots are offered", async ({ newPlayer, server }) => {
    const [ada, lan] = [await seeker(newPlayer, server, "Ada"), await seeker(newPlayer, server, "Lan")];
    await expect(button(ada.page, "Confirm")).toBeVisible();
    await lan.page.close();
    await expect(toast(ada.page)).toHaveText("A player dropped out. Looking for another game.");
    await expect(ada.page.locator(".queue")).toContainText("Your rating 1500?");
    await button(ada.page, "Play with bots instead").click();
    await expect(plate(ada.page, "Bot")).toBeVisible();
  });

  test("two friends queue for Guandan by one link, and play as partners", async ({ newPlayer, server }) => {
    const [ada, lan] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
    const guest = await server.guest("Ada");
    await become(ada, guest);
    await become(lan, await server.guest("Lan"));
    await ada.goto("games/guandan");
    await ada.getByRole("link", { name: "Match as a pair" }).click();
    await expect(ada.locator(".queue")).toContainText("Waiting for your partner");
    await audit(ada, "half of a pair");
    await lan.goto(await ada.getByLabel("Link", { exact: true }).inputValue());
    await expect(ada.locator(".queue")).toContainText(/Waiting for 2 more players.*Your partner: Lan/);
    await button(lan, "Play with bots instead").click();
    await expect(plate(ada, "Lan")).toBeVisible();
    const { players } = await guest.get(`/api/collections/tables/records/${tableId(ada)}`);
    const [one, other] = players.filter(({ bot }) => !bot);
    expect(other.seat - one.seat).toBe(2);
  });

  test("an opponent who goes away in battle forfeits after a countdown", async ({ newPlayer, server }) => {
    const [ada, lan] = [await seeker(newPlayer, server, "Ada"), await seeker(newPlayer, server, "Lan")];
    for (const { page } of [ada, lan]) await button(page, "Confirm").click();
    await expect(ada.page.locator(".stage-prompt")).toContainText(/Your turn|is aiming/);
    await lan.page.close();
    await expect(banner(ada.page)).toHaveText(/^Lan is offline, and forfeits in \d+ s\.$/);
    await expect(ada.page.locator(".result h2")).toHaveText("Lan forfeited. You win!");
    await expect(ada.page.locator(".mine .rating")).toContainText("(+");
  });
});
