// The host's own site.
import { signInAsAdmin } from "../support/admin.js";
import { button } from "../support/screens.js";
import { PLAIN, become } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const NAME = "陈家 <棋牌>";
const LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20" fill="teal"/></svg>';

test("the host names the site, gives it a logo and a notice, picks its games and hides the rewards", async ({ newPlayer, server }) => {
  const [admin, page] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
  await signInAsAdmin(admin, server);
  await admin.goto("admin/appearance");
  await admin.getByLabel("Choose a picture").setInputFiles({ name: "logo.svg", mimeType: "image/svg+xml", buffer: Buffer.from(LOGO) });
  await expect(button(admin, "Use Paizhuo's own")).toBeVisible();
  await admin.getByLabel("The site's name").fill(NAME);
  await admin.getByLabel("A notice").fill("周五晚上八点");
  await button(admin, "Move Dou Dizhu up").click();
  await admin.getByRole("switch", { name: "Tactics" }).uncheck();
  await admin.getByLabel("Hide rewards").check();
  await button(admin, "Save").click();
  await expect(admin.locator(".brand")).toHaveText(NAME);

  await become(page, await server.guest("Lan"));
  await page.goto("./");
  await expect(page).toHaveTitle(NAME);
  await expect(page.locator(".host-notice")).toHaveText("周五晚上八点");
  await expect(page.locator("[data-play]").first()).toHaveAttribute("data-play", "doudizhu");
  await expect(page.locator('[data-play="tactics"]')).toHaveCount(0);
  await expect(page.locator('meta[property="og:site_name"]')).toHaveAttribute("content", NAME);
  await expect(page.locator(".seal")).toHaveCSS("background-image", /logo\.png/);
  const manifest = await page.evaluate(() => fetch(document.querySelector("link[rel=manifest]").href).then((answer) => answer.json()));
  expect(manifest).toMatchObject({ name: NAME, short_name: NAME, icons: [{ sizes: "384x384" }] });
  expect((await fetch(`${server.url}/${manifest.icons[0].src}`)).headers.get("content-type")).toBe("image/png");

  for (const [path, there] of [["me", "Account"], ["games/backpack", "Play"]]) {
    await page.goto(path);
    await expect(page.getByText(there, { exact: true })).toBeVisible();
    await expect(page.locator('a[href^="rewards"], a[href^="leaderboards"]')).toHaveCount(0);
  }
  await page.goto("rewards/shop");
  await expect(page.locator("h1")).toHaveText("There is no such page");
});
