// Nobody is locked out: "that's me", a personal key, and an admin's link.
import { signInAsAdmin } from "../support/admin.js";
import { audit } from "../support/audit.js";
import { createRoom, identity, joinRoom } from "../support/evening.js";
import { MOVE, playMove } from "../support/play.js";
import { banner, button, dialog, plate, start, toast } from "../support/screens.js";
import { PLAIN, become, seatFriends } from "../support/seat.js";
import { expect, test } from "../support/server.js";

test.use({ expectedErrors: /status of 404.*api\/rooms/ });

const myPlate = (page) => page.locator(".table-title small");

test("at a private table somebody in another browser gets their seat back in mid-round", async ({ newPlayer, server }) => {
  const [host, before, after] = [await newPlayer(PLAIN), await newPlayer(PLAIN), await newPlayer(PLAIN)];
  const link = await seatFriends(server, { Ada: host, 奶奶: before }, { rule_id: "doudizhu" });
  await start(host, before);
  await before.goto("about:blank");
  await after.goto(link);
  await expect(after.locator(".thats-me")).toBeVisible();
  await audit(after, "that's me");
  await button(after, "奶奶").click();
  await expect(banner(after)).toContainText("to confirm that you are 奶奶");
  await button(host, "It is them").click();
  await expect(toast(host)).toHaveText("奶奶 is on another device now.");
  await expect(myPlate(after)).toHaveText("Round 1");
  await expect(plate(host, "奶奶")).not.toContainText("Offline");

  await before.goto(link);
  await button(before, "Take it back").click();
  await expect(myPlate(before)).toHaveText("Round 1");
  await expect(after.locator(".door")).toBeVisible();
});

test("at a room's door they tap their name, and a keeper who is at a table confirms", async ({ newPlayer }) => {
  const [keeper, before, after] = [await newPlayer(PLAIN), await newPlayer(PLAIN), await newPlayer(PLAIN)];
  const link = await createRoom(keeper, "陈家", "妈妈");
  await joinRoom(before, link, "奶奶");
  await keeper.locator('[data-open="doudizhu"]').click();
  await button(before, "Sit").click();
  await start(keeper, before);
  const table = before.url();
  await before.goto("about:blank");
  await expect(plate(keeper, "奶奶")).toContainText("Offline");

  await after.goto(link);
  await after.getByText("Been here before?").click();
  await button(after, "奶奶").click();
  await button(keeper, "It is them").click();
  await expect(after.getByRole("log")).toContainText("confirmed that 奶奶 is on another device now.");
  await expect(after.locator(".room-count")).toHaveText("2 of 2 here now");
  await after.getByRole("link", { name: "Return" }).click();
  await expect(myPlate(after)).toHaveText("Round 1");
  // The seat is to be taken away while its buttons are live.
  await expect(async () => {
    if (await keeper.locator(MOVE).count()) await playMove(keeper);
    await expect(after.locator(MOVE).first()).toBeAttached({ timeout: 1000 });
  }).toPass();

  await before.goto(table);
  await expect(before.locator("h1")).toHaveText("Your place has moved to another device");
  await before.goto(link);
  await button(before, "Take it back").click();
  await expect(before.getByRole("link", { name: "Return" })).toBeVisible();
  await expect(after.locator("h1")).toHaveText("This table is not open");
});

test("a personal key signs its owner in on another phone, and sets a forgotten password", async ({ newPlayer, server }) => {
  const [phone, next] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
  const account = await server.api("POST", "/api/users/register", { username: "ada", password: "correct horse" });
  await become(phone, account);
  await phone.goto("me");
  await button(phone, "My personal key").click();
  await dialog(phone).getByLabel("Password").fill("correct horse");
  await button(phone, "Make my key").click();
  await expect(phone.locator(".keepsake")).toHaveJSProperty("naturalWidth", 900);
  const link = await dialog(phone).getByRole("textbox", { name: "Link" }).inputValue();
  await phone.close();

  await next.goto("me");
  await button(next, "Log in").click();
  await next.getByText("Forgot it?").click();
  await expect(dialog(next).getByText("Open the personal key")).toBeVisible();
  await next.goto(link);
  await next.getByText("Forgot your password?").click();
  await next.getByLabel("New password").fill("battery staple");
  await button(next, "Sign in").click();
  await expect(toast(next)).toHaveText("Welcome, ada!");
  await server.api("POST", "/api/users/login", { username: "ada", password: "battery staple" });
});

test("an admin's link signs a guest in", async ({ newPlayer, server }) => {
  const [admin, phone, guest] = [await newPlayer(PLAIN), await newPlayer(PLAIN), await server.guest("奶奶")];
  await signInAsAdmin(admin, server);
  await admin.goto("admin/users");
  await button(admin, "Sign-in link").click();
  await phone.goto(await dialog(admin).getByRole("textbox").inputValue());
  await button(phone, "Continue here").click();
  await expect(toast(phone)).toHaveText("Welcome, 奶奶!");
  expect((await identity(phone)).user.id).toBe(guest.user.id);
});

test("a room's door takes no member's name, and somebody whose claim is turned down is at the door again", async ({ newPlayer }) => {
  const [keeper, member, other] = [await newPlayer(PLAIN), await newPlayer(PLAIN), await newPlayer(PLAIN)];
  const link = await createRoom(keeper, "陈家", "妈妈");
  await joinRoom(member, link, "Bo");
  await expect(keeper.locator(".person", { hasText: "Bo" })).toBeVisible();
  await member.goto("about:blank");
  await expect(keeper.locator(".person.away")).toHaveCount(1);
  await other.goto(link);
  await other.getByLabel("Nickname").fill("bo");
  await button(other, "Come in").click();
  await expect(other.getByRole("alert")).toContainText("A member has that name");
  await button(other, "Bo").click();
  await button(keeper, "It is not").click();
  await expect(toast(other)).toHaveText("That was not confirmed.");
  await expect(button(other, "Come in")).toBeVisible();
  await expect(keeper.locator(".person", { hasText: "Bo" })).toHaveCount(1);
});
