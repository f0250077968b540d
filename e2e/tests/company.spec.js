// People at one table: inviting, the waiting room, chat, pauses, absence, newcomers, spectators and rematches.
import { MOVE, nextTurn } from "../support/play.js";
import { STILL, banner, button, chooseFromMenu, dialog, finishRound, openTable, plate, playOut, rename, start, takeSeat, toast } from "../support/screens.js";
import { seatFriends } from "../support/seat.js";
import { expect, test } from "../support/server.js";

/** Ada's table, with Bo seated at it. */
async function twoFriends(newPlayer, server, settings) {
  const [ada, bo] = [await newPlayer(STILL), await newPlayer(STILL)];
  return { ada, bo, link: await seatFriends(server, { Ada: ada, Bo: bo }, settings) };
}

test("the invite link can be copied, with or without the clipboard API", async ({ newPlayer }) => {
  const page = await newPlayer(STILL);
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  const link = await openTable(page);
  await button(page, "Invite").click();
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  await button(page, "Copy link").click();
  await expect(toast(page)).toHaveText("Link copied");
  await page.keyboard.press("Escape");
  await button(page, "Chat").click();
  await page.getByPlaceholder("Say something").press("ControlOrMeta+v");
  await expect(page.getByPlaceholder("Say something")).toHaveValue(link);
});

test("the host fills and empties seats, and the deal waits for everyone", async ({ newPlayer, server }) => {
  const { ada, bo } = await twoFriends(newPlayer, server);
  const seats = (page) => page.locator(".seats li");
  await ada.getByLabel("Easy").check();
  await button(ada, "Add a bot").last().click();
  await expect(seats(bo)).toHaveText([/Ada.*Host.*Not ready/, /Bo.*You/, /Empty seat/, /Bot Clover.*Easy/]);
  await expect(bo.getByRole("button", { name: /Remove|Add a bot|Settings/ })).toHaveCount(0);

  await button(ada, "Remove Bo").click();
  await expect(toast(bo)).toContainText("The host has removed you");
  await expect(bo.locator(".door")).toBeVisible();
  await expect(seats(ada).nth(1)).toContainText("Empty seat");

  const cy = await newPlayer(STILL);
  await takeSeat(cy, ada.url(), "Cy");
  await button(ada, "Fill with bots").click();
  await button(cy, "I am ready").click();
  await expect(seats(ada).nth(1)).toHaveText(/Cy.*Ready/);
  await button(cy, "Not ready yet").click();
  await expect(seats(ada).nth(1)).toHaveText(/Cy.*Not ready/);
  await button(ada, "I am ready").click();
  await expect(seats(cy).first()).toHaveText(/Ada.*Ready/);
  await button(cy, "I am ready").click();
  await expect(plate(ada, "Cy")).toBeVisible();
  await expect(bo.locator(".door")).toContainText("Ada, Cy, 2 bots");
});

test("chat translates quick phrases, keeps to its limit and can be muted", async ({ newPlayer, server }) => {
  const { ada, bo } = await twoFriends(newPlayer, server);
  const lines = (page) => page.locator(".drawer .said");
  const say = async (page, line) => {
    await page.getByPlaceholder("Say something").fill(line);
    await button(page, "Send").click();
    await expect(lines(page).last()).toHaveText(line.slice(0, 200));
  };
  await button(bo, "中文").click();
  await button(ada, "Chat").click();
  await button(ada, "Well played").click();
  await expect(toast(bo)).toHaveText("Ada：打得好");
  await button(bo, "聊天，有新消息").click();
  await expect(lines(bo)).toHaveText(["打得好"]);
  await button(bo, "English").click();

  await say(ada, "x".repeat(250));
  await expect(lines(bo)).toHaveText(["Well played", "x".repeat(200)]);

  await bo.getByText("Mute", { exact: true }).click();
  await bo.getByLabel("Mute Ada").check();
  await say(ada, "Can you hear me?");
  await say(bo, "Quiet at last");
  await bo.reload();
  await button(bo, "Chat").click();
  await expect(lines(bo)).toHaveText(["Quiet at last"]);
  await expect(lines(ada)).toHaveCount(4);
});

test.describe("with a short grace period", () => {
  test.use({ serve: { flags: ["--grace-seconds", "1"] } });

  test("everyone sees a pause, autoplay and a stand-in", async ({ newPlayer, server }) => {
    const { ada, bo, link } = await twoFriends(newPlayer, server);
    await start(ada, bo);

    await chooseFromMenu(bo, "Pause");
    await expect(banner(ada)).toContainText("Bo has paused the game.");
    await button(banner(ada), "Resume").click();
    await expect(banner(bo)).toBeHidden();

    await chooseFromMenu(bo, "Autoplay");
    await expect(banner(bo)).toContainText("A bot is playing for you.");
    await expect(plate(ada, "Autoplay")).toContainText("Bo");
    await button(banner(bo), "Play myself").click();
    await expect(plate(ada, "Autoplay")).toBeHidden();

    await bo.goto("about:blank");
    await expect(plate(ada, "Stand-in")).toContainText("Bo");
    await bo.goto(link);
    await expect(plate(ada, "Stand-in")).toBeHidden();
    await expect(bo.locator(".stage")).toBeVisible();
    await expect(banner(bo)).toBeHidden();
  });

  test("a table that waits for an absent player says so, and a player can call a stand-in", async ({ newPlayer, server }) => {
    const { ada, bo } = await twoFriends(newPlayer, server, { absence: "wait" });
    await start(ada, bo);
    await bo.close();
    await expect(banner(ada)).toContainText("Waiting for Bo");
    await button(ada, "Let a bot stand in").click();
    await expect(plate(ada, "Stand-in")).toContainText("Bo");
  });
});

test("a friend takes a bot's seat at the next deal, while a spectator looks on", async ({ newPlayer, server }) => {
  const [ada, bo, onlooker] = [await newPlayer(STILL), await newPlayer(STILL), await newPlayer(STILL)];
  const link = await seatFriends(server, { Ada: ada });
  await start(ada);
  await nextTurn(ada);

  await takeSeat(bo, link, "Bo");
  await expect(banner(bo)).toContainText("You take a seat at the next deal.");
  await onlooker.goto(link);
  await button(onlooker, "Just watch").click();
  await onlooker.reload();
  await expect(onlooker.getByRole("heading", { name: /Watching · Round 1/ })).toBeVisible();
  await expect(onlooker.locator(".plate")).toHaveCount(4);
  await expect(onlooker.locator(MOVE)).toHaveCount(0);

  await finishRound(ada);
  const points = (page) => page.locator(".scores td").allTextContents();
  await expect.poll(() => points(onlooker)).toEqual(await points(ada));
  await button(ada, "Moves").click();
  await expect(ada.locator(".drawer li").first()).toBeVisible();
  await button(ada, "Close").click();

  await button(ada, "Next round").click();
  await button(bo, "Next round").click();
  await expect(bo.getByRole("heading", { name: /Round 2/ })).not.toContainText("Watching");
  await expect(banner(bo)).toBeHidden();
  await expect(plate(onlooker, /^(?!.*Bot).*Bo/)).toBeVisible();
});

test("the result adds up and can be put aside, and a rematch takes one tap each", async ({ newPlayer, server }) => {
  const { ada, bo } = await twoFriends(newPlayer, server, { rounds: 1 });
  await start(ada, bo);
  await playOut(ada, bo);

  const column = async (place) => (await ada.locator(`.scores td:nth-child(${place})`).allTextContents()).map((text) => Number(text.replace("−", "-")));
  const scores = await column(2);
  expect(scores).toHaveLength(4);
  expect(scores.reduce((sum, score) => sum + score)).toBe(0);
  expect(await column(3)).toEqual(scores);
  await expect(ada.locator('.result [data-verdict="fair"]')).toBeVisible();

  await button(ada, "See the table").click();
  await expect(ada.locator(".result")).toBeHidden();
  await button(ada, "Show the result").click();

  await button(ada, "Rematch").click();
  await expect(ada.getByText("Waiting for the others")).toBeVisible();
  await expect(bo.getByRole("row", { name: /Ada/ })).toContainText("Ready");
  expect(await column(3)).toEqual(scores);
  await button(bo, "Rematch").click();
  for (const page of [ada, bo]) await expect(page.locator(".stage:not([data-over])")).toBeVisible();
  await expect(ada.locator(".result")).toBeHidden();

  await chooseFromMenu(bo, "Leave the table");
  await button(dialog(bo), "Leave the table").click();
  await bo.locator(".site-head .me").click();
  await bo.locator(".history li a").first().click();
  await expect(bo).toHaveURL(/\/replay\/.+/);
});

test("markup in a nickname, a table's name and a chat line shows as text", async ({ newPlayer }) => {
  const [nickname, name, line] = ["<i id=x>Ada</i>", '"></title><i id=x>T</i>&amp;', "<i id=x>hi</i><script>x</script>"];
  const [ada, bo] = [await newPlayer(STILL), await newPlayer(STILL)];
  const shows = async (page, where, text) => {
    await expect(page.locator(where).filter({ hasText: text }).first()).toBeVisible();
    await expect(page.locator("#x")).toHaveCount(0);
  };
  await rename(ada, nickname);
  await shows(ada, ".panel", nickname);
  const link = await openTable(ada, { listed: true, name });

  await bo.goto("lobby");
  await shows(bo, ".lobby li", name);
  await shows(bo, ".lobby li", nickname);
  await takeSeat(bo, link, "Bo");
  await shows(bo, ".seats li", nickname);
  await expect(bo).toHaveTitle(`${name} · Paizhuo`);
  expect(await bo.locator('meta[property="og:title"]').getAttribute("content")).toContain(name);

  await start(ada, bo);
  await shows(bo, ".plate", nickname);
  await button(ada, "Chat").click();
  await ada.getByPlaceholder("Say something").fill(line);
  await ada.keyboard.press("Enter");
  await shows(bo, ".bubble", line);
  await shows(ada, ".drawer li", line);
});
