// The user's own page: accounts, moving to another browser, and settings.
import { STILL, button, dialog, openTable, rename } from "../support/screens.js";
import { expect, test } from "../support/server.js";

test.use({ expectedErrors: /Failed to load resource/ });

async function signIn(page, how, username, password) {
  if (await dialog(page).isHidden()) await button(page, how).click();
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill(password);
  await button(dialog(page), how).click();
}

test("a guest registers, keeps their table, and finds it after logging in elsewhere", async ({ newPlayer }) => {
  const [phone, laptop] = [await newPlayer(STILL), await newPlayer(STILL)];
  await rename(phone, "Ada");
  const link = await openTable(phone, { name: "Sunday" });
  await phone.goto("me");
  await signIn(phone, "Register", "ada", "short");
  await expect(phone.getByRole("alert")).toContainText("at least 8 characters");
  await signIn(phone, "Register", "ada", "correct horse");
  await expect(phone.getByText("Username: ada")).toBeVisible();
  await expect(phone.locator(".my-tables")).toContainText("Sunday");
  await button(phone, "Log out").click();
  await expect(button(phone, "Log in")).toBeVisible();
  await expect(phone.locator(".my-tables")).toBeHidden();

  await laptop.goto("me");
  await signIn(laptop, "Register", "ADA", "another horse");
  await expect(laptop.getByRole("alert")).toContainText("taken");
  await button(laptop, "Close").click();
  await signIn(laptop, "Log in", "ada", "wrong horse");
  await expect(laptop.getByRole("alert")).toContainText("wrong");
  await signIn(laptop, "Log in", " Ａda ", "correct horse");
  await laptop.getByRole("link", { name: /Sunday/ }).click();
  await expect(laptop).toHaveURL(link);
  await expect(laptop.locator(".seats li").first()).toHaveText(/Ada.*You/);
});

test("a guest moves to another browser by a link that works once", async ({ newPlayer }) => {
  const [old, fresh, late] = [await newPlayer(STILL), await newPlayer(STILL), await newPlayer(STILL)];
  await rename(old, "Ada");
  await openTable(old, { name: "Sunday" });
  await old.goto("me");
  await button(old, "Move to another phone").click();
  await expect(old.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  const link = await old.getByRole("textbox", { name: "Link" }).inputValue();
  expect(link).toMatch(/\/move#.+/);

  // Opening the link does not use it up: only the tap does.
  await late.goto(link);
  await expect(button(late, "Continue here")).toBeVisible();
  await fresh.goto(link);
  await button(fresh, "Continue here").click();
  await expect(fresh.locator(".my-tables")).toContainText("Sunday");
  await expect(fresh.locator(".site-head .me")).toHaveText("Ada");
  expect(fresh.url()).not.toContain("#");

  await button(late, "Continue here").click();
  await expect(late.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
});

test("the language and the theme follow the browser until they are chosen, and then last", async ({ newPlayer }) => {
  const page = await newPlayer({ locale: "zh-TW", colorScheme: "dark" });
  const root = page.locator("html");
  await page.goto("me");
  await expect(page.getByRole("heading", { name: "设置" })).toBeVisible();
  await expect(root).toHaveAttribute("lang", "zh-Hans");
  await expect(root).toHaveAttribute("data-theme", "dark");
  await page.emulateMedia({ colorScheme: "light" });
  await expect(root).toHaveAttribute("data-theme", "light");

  const printSize = () => page.evaluate(() => parseFloat(getComputedStyle(document.body).fontSize));
  const usual = await printSize();
  await button(page, "English").click();
  await page.getByLabel("Dark").check();
  await page.getByLabel("Large print").check();
  await page.getByLabel("Sound").uncheck();
  await page.reload();
  await expect(page.getByLabel("Sound")).not.toBeChecked();
  await expect(root).toHaveAttribute("lang", "en");
  await expect(root).toHaveAttribute("data-theme", "dark");
  expect(await printSize()).toBeGreaterThan(usual * 1.2);
});

test("pages change through a fade, except under reduced motion", async ({ page }) => {
  await page.goto("./");
  await page.locator(".paper-fade").evaluate((paper) => {
    window.fades = 0;
    new MutationObserver(() => (window.fades += paper.matches(".covering"))).observe(paper, { attributes: true });
  });
  await page.locator(".site-head .me").click();
  await page.getByLabel("Reduced motion").check();
  expect(await page.evaluate(() => window.fades)).toBe(1);
  await page.locator(".brand").click();
  await expect(page.locator(".shelf")).toBeVisible();
  expect(await page.evaluate(() => window.fades)).toBe(1);
});
