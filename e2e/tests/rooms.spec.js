// Rooms: an evening, the score sheet, keepers, and being called.
import { readFileSync } from "node:fs";
import { audit } from "../support/audit.js";
import { createRoom, identity, joinRoom, playAnEvening, sheetRows } from "../support/evening.js";
import { banner, button, chooseFromMenu, dialog, finishRound, toast } from "../support/screens.js";
import { PLAIN, become } from "../support/seat.js";
import { expect, test } from "../support/server.js";

test.use({ expectedErrors: /WebSocket|ERR_CONNECTION|status of 404.*api\/rooms/ });

/** A room that `page` keeps, with these other members, who have no browser. */
async function roomWith(server, page, names) {
  const keeper = await server.guest("妈妈");
  const room = await keeper.post("/api/rooms", { name: "陈家" });
  const members = await Promise.all(names.map((name) => server.guest(name)));
  for (const member of members) await member.post("/api/rooms/join", { code: room.code });
  await become(page, keeper);
  await page.goto(`r/${room.id}`);
  return { room, keeper, members };
}

test("seven people join by one link, play at two tables, and find the right sheet after a restart", async ({ newPlayer, server }) => {
  await playAnEvening(newPlayer, server, () => server.stop().then(() => server.start()));
});

test("a keeper enters and strikes rounds, and the sheet is shared as a picture and as a file", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  await roomWith(server, page, ["奶奶", "=1+1"]);
  await audit(page, "a room");
  await page.getByRole("link", { name: "Scores" }).click();
  await page.getByLabel("All", { exact: true }).check();
  await expect(page.locator(".empty")).toBeVisible();
  for (const points of [["１２", "−5", "-7"], ["-3", "3", ""], ["50", "-50", ""]]) {
    await button(page, "Enter a round").click();
    for (const [place, name] of ["妈妈", "奶奶", "=1+1"].entries()) await dialog(page).getByLabel(name).fill(points[place]);
    if (points[0] === "50") await audit(page, "entering a round");
    await button(page, "Add to the sheet").click();
    await expect(dialog(page)).toBeHidden();
  }
  await button(page.locator(".room-rounds li", { hasText: "50" }), "Strike").click();
  await expect(page.locator(".room-rounds li", { hasText: "50" })).toContainText("Entered by 妈妈 · Struck by 妈妈");
  await expect.poll(() => sheetRows(page)).toEqual({ 妈妈: [2, 1, 9], 奶奶: [2, 1, -2], "=1+1": [1, 0, -7] });
  await expect(page.locator(".settle-up dl > div")).toHaveText(["=1+1 → 妈妈7", "奶奶 → 妈妈2"]);
  await expect(page.locator(".chart g")).toHaveCount(3);
  await audit(page, "a score sheet");

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export for Excel").click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^\ufeffuser_id,.*,妈妈,2,1,9\r\n.*,'=1\+1,1,0,-7\r\n$/s);
  await button(page, "Share as a picture").click();
  await expect(page.locator(".keepsake")).toHaveJSProperty("naturalWidth", 900);
});

test("a keeper replaces the link, which members can still use, and removes a member, whose page closes", async ({ newPlayer }) => {
  const [keeper, member, late] = [await newPlayer(PLAIN), await newPlayer(PLAIN), await newPlayer(PLAIN)];
  const link = await createRoom(keeper, "陈家", "妈妈");
  await late.goto(link);
  await expect(button(late, "Come in")).toBeVisible();
  await audit(late, "a room's door");
  await joinRoom(member, link, "Lan");
  await button(keeper, "Room settings").click();
  await button(keeper, "Replace the link").click();
  await button(dialog(keeper), "Replace the link").click();
  await expect(toast(keeper)).toContainText("is replaced");
  await expect(keeper).not.toHaveURL(link);
  await late.reload();
  await expect(late.locator("h1")).toHaveText("This room is not open to you");
  await member.goto(link);
  await expect(member.locator("h1")).toHaveText("陈家");

  await keeper.locator(".person", { hasText: "Lan" }).click();
  await button(keeper, "Remove from the room").click();
  await button(dialog(keeper), "Remove from the room").click();
  await expect(member.locator("h1")).toHaveText("This room is not open to you");
  await expect(keeper.locator(".room-count")).toHaveText("1 of 1 here now");
});

test("the loser makes way for a watcher in line, and another member runs the table while its owner is away", async ({ newPlayer, server }) => {
  const [owner, watcher] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
  const { room, keeper, members } = await roomWith(server, owner, ["Bo", "Mei", "Lan"]);
  const { id } = await keeper.post("/api/collections/tables/records", { rule_id: "doudizhu", room_id: room.id, rounds: 0, pace: "instant" });
  const ask = (who, what, body) => who.post(`/api/tables/${id}/${what}`, body);
  await owner.getByRole("link", { name: "Return" }).click();
  await chooseFromMenu(owner, "Table settings");
  await dialog(owner).getByLabel("Loser makes way").check();
  await button(owner, "Save").click();
  for (const what of ["join", "ready"]) for (const member of members.slice(0, 2)) await ask(member, what);
  await become(watcher, members[2]);
  await watcher.goto(`r/${room.id}`);
  await button(watcher, "Watch").click();
  await button(watcher, "Join the line").click();
  await expect(banner(watcher)).toContainText("You are next to play.");

  await expect(button(watcher, "Change game")).toHaveCount(0);
  await owner.getByRole("link", { name: "Back to the room" }).click();
  await expect(button(watcher, "Change game")).toBeVisible();
  await owner.getByRole("link", { name: "Return" }).click();
  await button(owner, "I am ready").click();
  for (const member of members.slice(0, 2)) await ask(member, "autoplay", { on: true });
  await expect(owner.locator(".stage")).toBeVisible();
  await finishRound(owner);
  await expect(button(watcher, "Next round")).toBeVisible();
  const { queue, sheet } = await keeper.get(`/api/collections/tables/records/${id}`);
  expect(sheet.lines.find((line) => line.user_id === queue[0]).total).toBeLessThan(0);
});

test("a member opts in to notices, and the service worker shows one", async ({ newPlayer, server }) => {
  const page = await newPlayer({ permissions: ["notifications"] });
  // A browser's own subscription would need its maker's service, to which nothing is sent here.
  await page.addInitScript(() => {
    let subscription = null;
    const keys = { p256dh: "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4", auth: "BTBZMqHH6r4Tts7J_aSIgg" };
    PushManager.prototype.getSubscription = async () => subscription;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
      window.serverKey = applicationServerKey;
      return (subscription = { endpoint: "https://fcm.googleapis.com/x", keys, unsubscribe: () => (subscription = null) });
    };
  });
  const { room, members } = await roomWith(server, page, ["Lan"]);
  const devices = async () => (await server.api("GET", "/api/users/me/export", undefined, (await identity(page)).token)).data.push_devices.length;
  const wish = page.getByLabel("Notify me when the page is closed");
  await expect(wish).not.toBeChecked();
  await wish.check();
  await expect.poll(devices).toBe(1);
  expect(await page.evaluate(() => window.serverKey)).toBe((await server.api("GET", "/api/push")).public_key);

  const tools = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) => tools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations }) => registrations[0] && resolve(registrations[0])));
  await tools.send("ServiceWorker.enable");
  const data = JSON.stringify({ title: "陈家", body: "Lan is waiting for you.", path: `r/${room.id}` });
  await tools.send("ServiceWorker.deliverPushMessage", { origin: server.url, registrationId: (await registered).registrationId, data });
  const shown = () => page.evaluate(async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((it) => [it.title, it.body, it.data]));
  await expect.poll(shown).toEqual([["陈家", "Lan is waiting for you.", `${server.url}/r/${room.id}`]]);
  await wish.uncheck();
  await expect.poll(devices).toBe(0);

  await members[0].post(`/api/rooms/${room.id}/call`);
  await expect(toast(page)).toHaveText("Lan is calling everyone to play.");
});
