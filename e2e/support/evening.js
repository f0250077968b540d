// A family's evening in a room, from its link to its score sheet.
import { expect } from "@playwright/test";
import { button, chooseFromMenu, dialog, finishRound, tableId } from "./screens.js";
import { PLAIN } from "./seat.js";

export const identity = (page) => page.evaluate(() => JSON.parse(localStorage["paizhuo.identity"]));

/** Returns the room's link. */
export async function createRoom(page, name, keeper) {
  await page.goto("./");
  await page.getByRole("link", { name: "Rooms" }).click();
  await page.getByLabel("The room's name").fill(name);
  await page.getByLabel("Your name").fill(keeper);
  await button(page, "Create the room").click();
  await button(page, "Invite").click();
  const link = await dialog(page).getByRole("textbox", { name: "Link" }).inputValue();
  await button(dialog(page), "Close").click();
  return link;
}

export async function joinRoom(page, link, name) {
  await page.goto(link);
  await page.getByLabel("Nickname").fill(name);
  await page.getByLabel("Cook").check();
  await button(page, "Come in").click();
  await expect(page.locator(".room-chat")).toBeVisible();
}

/** Each row of the sheet as `[rounds, wins, points]`, by name. */
export function sheetRows(page) {
  return page.locator(".score-sheet .scores tbody tr:has(button)").evaluateAll((rows) => {
    const figures = (row) => [...row.querySelectorAll("td")].map((cell) => Number(cell.textContent.replace("−", "-")));
    return Object.fromEntries(rows.map((row) => [row.querySelector("bdi").textContent, figures(row)]));
  });
}

/** Seven people play three games at two tables. `restart` stops the server and starts it again. */
export async function playAnEvening(newPlayer, server, restart) {
  const names = ["妈妈", "爸爸", "奶奶", "Lan", "Bo", "=1+1", "Mei"];
  const pages = await Promise.all(names.map(() => newPlayer(PLAIN)));
  const [mum, dad, gran, lan, bo, sum, mei] = pages;
  const link = await createRoom(mum, "陈家", names[0]);
  await Promise.all(pages.slice(1).map((page, place) => joinRoom(page, link, names[place + 1])));
  await expect(mum.locator(".room-count")).toHaveText("7 of 7 here now");

  const { token } = await identity(mum);
  const expected = {};
  const card = (page, game) => page.locator(".room-table", { hasText: game });
  async function open(owner, rule, game, others) {
    await owner.locator(`[data-open="${rule}"]`).click();
    await button(owner, "Settings").click();
    await dialog(owner).getByText("More settings").click();
    await dialog(owner).getByLabel("Fast").check();
    await button(dialog(owner), "Save").click();
    for (const page of others) await button(card(page, game), "Sit").click();
  }
  /** Plays a round, and adds what its record says to `expected`. */
  async function play(players) {
    const table = tableId(players[0]);
    for (const page of players) await page.getByRole("button", { name: /^(I am ready|Next round)$/ }).click();
    for (const page of players) await expect(page.locator(".stage:not([data-over])")).toBeVisible();
    await Promise.all(players.map(finishRound));
    for (const page of players) await server.api("POST", `/api/tables/${table}/autoplay`, { on: false }, (await identity(page)).token);
    const { round_id: round } = await server.api("GET", `/api/game/state/${table}`, undefined, token);
    const { players: seated, outcome } = await server.api("GET", `/api/rounds/${round}/record`, undefined, token);
    expect(seated.toSorted()).toEqual(players.map((page) => names[pages.indexOf(page)]).toSorted());
    seated.forEach((name, seat) => {
      const [rounds, wins, points] = expected[name] ?? [0, 0, 0];
      expected[name] = [rounds + 1, wins + outcome.winners.includes(seat), points + outcome.scores[seat]];
    });
  }

  await open(mum, "four-color", "Four Colour", [dad, gran, lan]);
  await open(bo, "doudizhu", "Dou Dizhu", [sum]);
  await expect(card(mei, "Dou Dizhu").locator(".vacant")).toHaveCount(1);
  await expect(button(card(mei, "Four Colour"), "Sit")).toHaveCount(0);
  await button(card(mei, "Dou Dizhu"), "Sit").click();
  await Promise.all([play([mum, dad, gran, lan]), play([bo, sum, mei])]);

  // Mum's table changes its game, and one of them has to watch.
  await button(mum, "Change game").click();
  await dialog(mum).locator('[data-rule="doudizhu"]').click();
  const table = await server.api("GET", `/api/collections/tables/records/${tableId(mum)}`, undefined, token);
  await expect(mum.locator(".seats .entry")).toHaveCount(3);
  const seats = await mum.locator(".seats .entry b").allTextContents();
  const [keeps, gives, watches] = [...seats.slice(1), ...names.slice(1, 4).filter((name) => !seats.includes(name))].map((name) => pages[names.indexOf(name)]);
  expect(table.room_id).toBe(link.split("/").at(-2));
  await expect(watches.locator(".seats")).toBeVisible();
  await chooseFromMenu(gives, "Give my seat");
  await button(dialog(gives), names[pages.indexOf(watches)]).click();
  await play([mum, keeps, watches]);

  await button(bo, "Chat").click();
  await bo.getByLabel("Say something").fill("晚安");
  await button(bo, "Send").click();
  await expect(bo.locator(".drawer-lines li")).toHaveText(["Bo晚安"]);
  await mum.getByRole("button", { name: /^Chat/ }).click();
  await expect(mum.locator(".drawer-lines li")).toHaveText(["Bo晚安"]);
  await Promise.all(pages.filter((page) => page !== gran).map((page) => page.close()));

  await restart();
  await gran.goto("./");
  await gran.getByRole("link", { name: /陈家/ }).click();
  await expect(gran.getByRole("log")).toContainText("晚安");
  await gran.getByRole("link", { name: "Scores" }).click();
  // Tonight's would do, but for a run that passes 5:00.
  await gran.getByLabel("All", { exact: true }).check();
  await expect.poll(() => sheetRows(gran)).toEqual(expected);
  expect(Object.keys(expected)).toHaveLength(7);
  await button(gran, "妈妈").click();
  await expect(dialog(gran).locator("tbody th")).toHaveText(["Dou Dizhu", "Four Colour Cards"]);
  await dialog(gran).getByRole("link", { name: "Replay" }).last().click();
  await expect(gran.locator(".replay .plate")).toHaveCount(4);
}
