// The steps through the page's ordinary screens that many tests take.
import { expect } from "@playwright/test";
import { playRound } from "./play.js";

/** A browser in which nothing is animated, for tests that are not about pacing. */
export const STILL = { reducedMotion: "reduce" };

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const dialog = (page) => page.getByRole("dialog");

export const banner = (page) => page.locator(".banner");

export const toast = (page) => page.locator(".toast");

export const plate = (page, name) => page.locator(".plate", { hasText: name });

export const tableId = (page) => page.url().split("/t/")[1];

export async function chooseFromMenu(page, item) {
  await button(page, "Menu").click();
  await button(dialog(page), item).click();
}

export async function rename(page, nickname) {
  await page.goto("me");
  await button(page, "Change").click();
  await page.getByLabel("Nickname", { exact: true }).fill(nickname);
  await button(page, "Save").click();
  await expect(dialog(page)).toBeHidden();
}

/** Opens a table and returns its link. Its bots do not pause, and its host keeps the name that they have. */
export async function openTable(page, { listed = false, rule, name, password, rounds, more } = {}) {
  await page.goto(listed ? "lobby" : "./");
  await expect(page.locator("[data-play], .lobby option:nth-child(2)").first()).toBeAttached();
  await button(page, listed ? "New table" : "With friends").first().click();
  const form = dialog(page);
  await form.getByRole("combobox").selectOption(rule ?? "four-color");
  if (password) {
    await form.getByLabel("Ask for a password").check();
    await form.getByLabel("Table password").fill(password);
  }
  if (rounds) await form.getByRole("group", { name: "Rounds" }).getByLabel(String(rounds), { exact: true }).check();
  await form.getByText("More settings").click();
  await form.getByLabel("Fast").check();
  if (name) await form.getByLabel("Table name").fill(name);
  if (more && (await form.getByText("House rules").isVisible())) await form.getByText("House rules").click();
  await more?.(form);
  await button(form, "Open the table").click();
  await expect(button(page, "I am ready")).toBeVisible();
  await page.evaluate(async () => {
    const key = Object.keys(localStorage).find((key) => key.endsWith(".identity"));
    const { token, user } = JSON.parse(localStorage[key]);
    const answer = await fetch("api/users/me", { method: "PATCH", headers: { "x-token": token }, body: JSON.stringify({ nickname: user.nickname }) });
    localStorage[key] = JSON.stringify({ token, user: await answer.json() });
    dispatchEvent(new StorageEvent("storage", { key }));
  });
  return page.url();
}

/** Follows an invite link and sits down. */
export async function takeSeat(page, link, nickname) {
  await page.goto(link);
  await page.getByLabel("Your nickname").fill(nickname);
  await button(page, "Take a seat").click();
  await expect(page.locator(".door")).toBeHidden();
}

/** From the waiting room to the deal, with bots in the empty seats. The first page is the host's. */
export async function start(...pages) {
  await button(pages[0], "Fill with bots").click();
  for (const page of pages) await button(page, "I am ready").click();
  for (const page of pages) await expect(page.locator(".stage")).toBeVisible();
}

/** Plays every page's seat until the result is up. */
export async function playOut(...pages) {
  await Promise.all(pages.map((page) => playRound(page)));
  for (const page of pages) await expect(page.locator(".result")).toBeVisible();
}

/** Leaves the rest of the round to autoplay, which stays on, for a test that is not about the round's moves. */
export async function finishRound(page) {
  await button(page, "Menu").click();
  // A bot may have ended the round already.
  await expect(async () => {
    if (await page.locator(".result").isVisible()) await page.keyboard.press("Escape");
    else await button(dialog(page), "Autoplay").click({ timeout: 1000 });
  }).toPass();
  await expect(page.locator(".result")).toBeVisible({ timeout: 120_000 });
}
