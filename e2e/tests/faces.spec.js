// People at a table: their names and faces, their seats, their emotes, and the picture of their result.
import { audit } from "../support/audit.js";
import { button, chooseFromMenu, dialog, finishRound, plate, start, toast } from "../support/screens.js";
import { PLAIN, become, seatFriends, sitWithBots } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const chair = (page, seat) => page.getByRole("button", { name: `Seat ${seat}:` });
const seats = (page) => page.locator(".seats .entry");

test("a host is asked for a name once, when company comes, and seats are picked and swapped", async ({ newPlayer, server }) => {
  const [host, friend, guest] = [await newPlayer(PLAIN), await newPlayer(PLAIN), await server.guest()];
  const { id } = await guest.post("/api/collections/tables/records", { rule_id: "four-color" });
  await become(host, guest);
  await host.goto(`t/${id}`);
  await expect(seats(host).first()).toContainText(guest.user.nickname);
  await expect(dialog(host)).toBeHidden();

  await friend.goto(`t/${id}`);
  await friend.getByLabel("Your nickname").fill("Bo");
  await expect(chair(friend, 1)).toBeDisabled();
  await chair(friend, 3).click();
  await expect(dialog(host)).toContainText("What shall we call you?");
  await audit(host, "name and face");
  await host.setViewportSize({ width: 390, height: 844 });
  await host.getByLabel("Nickname", { exact: true }).fill("Ada");
  await host.getByLabel("Grandmother in glasses").check();
  await button(host, "Save").click();
  await expect(seats(friend)).toHaveText([/Ada/, /Empty/, /Bo/, /Empty/]);
  await expect(seats(friend).first().locator(".face")).toHaveAttribute("style", /--column: ?2; ?--row: ?1/);

  await host.reload();
  await chair(friend, 2).click();
  await expect(seats(host)).toHaveText([/Ada/, /Bo/, /Empty/, /Empty/]);
  await chair(host, 2).click();
  await chair(host, 1).click();
  await expect(seats(friend)).toHaveText([/Bo/, /Ada/, /Empty/, /Empty/]);
  for (const page of [host, friend]) await expect(dialog(page)).toBeHidden();
});

test("after a swap between rounds everybody sees the new seats, and not another's last hand", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const { id, guest } = await sitWithBots(page, server, "doudizhu");
  await finishRound(page);
  await guest.post(`/api/tables/${id}/autoplay`, { on: false });
  await chooseFromMenu(page, "Change seats");
  for (const seat of [1, 2]) await chair(dialog(page), seat).click();
  await page.keyboard.press("Escape");
  await expect(seats(page)).toHaveText([/Bot/, /Mei/, /Bot/]);
  await button(page, "I am ready").click();
  await expect(page.locator('.plate[data-seat="1"]')).toContainText("Mei");
});

test("an emote shows at the seat that it is for, unless its sender is muted", async ({ newPlayer, server }) => {
  const [ada, bo, cy] = [await newPlayer(PLAIN), await newPlayer(PLAIN), await newPlayer(PLAIN)];
  await seatFriends(server, { Ada: ada, Bo: bo, Cy: cy });
  await start(ada, bo, cy);
  await expect(plate(ada, "Clover")).toContainText("Bot·Normal");
  const talk = (page) => page.locator(".bubble.talk");

  await plate(ada, "Bo").first().locator(".plate-face").click();
  await expect(dialog(ada).getByLabel("Bo", { exact: true })).toBeChecked();
  await button(ada, "Tea").click();
  await expect(talk(bo)).toHaveText("From AdaTea → Bo");
  await expect(talk(bo).locator(".emote")).toBeVisible();

  await button(bo, "Chat").click();
  await bo.getByText("Mute", { exact: true }).click();
  await bo.getByLabel("Mute Ada").check();
  await bo.keyboard.press("Escape");
  await expect(talk(bo)).toHaveCount(0);
  for (const [page, emote] of [[ada, "Laugh"], [cy, "Wow"]]) {
    await button(page, "Chat").click();
    await button(page, "Emotes").click();
    await button(page, emote).click();
    await expect(talk(cy).filter({ hasText: emote })).toBeVisible();
  }
  // Lines come in order, so Ada's has been and gone by.
  await expect(talk(bo).last()).toHaveText("CyWow");
  expect(await talk(bo).count()).toBe(1);
  await expect(toast(bo)).toHaveCount(0);
});

test("the cloth is kept, and a result is shared as a picture", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  await page.addInitScript(() => Object.assign(navigator, { canShare: () => true, share: async (parcel) => void (window.shared = parcel) }));
  await sitWithBots(page, server, "doudizhu");
  await chooseFromMenu(page, "Display and sound");
  await page.getByLabel("Blue").check();
  await page.reload();
  await expect(page.locator(".stage")).toHaveCSS("background-color", "rgb(53, 90, 126)");

  await finishRound(page);
  await expect(page.locator(".payout")).toHaveCount(0);
  await button(page, "Share as a picture").click();
  await button(page, "Share…").click();
  const picture = await page.evaluate(async () => {
    const image = await createImageBitmap(window.shared.files[0]);
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const colours = (...box) => new Set(new Uint32Array(context.getImageData(...box).data.buffer)).size;
    return { cloth: [...context.getImageData(2, 200, 1, 1).data], cards: colours(0, 200, 900, 300), face: colours(60, image.height - 105, 56, 50) };
  });
  expect(picture.cloth).toEqual([53, 90, 126, 255]);
  expect(Math.min(picture.cards, picture.face), "colours in the table and in a face").toBeGreaterThan(50);
});
