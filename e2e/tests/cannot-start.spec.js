// A page that cannot start says so in both languages, without any wasm.
import { expect, test } from "../support/server.js";

test.use({ expectedErrors: /ERR_FAILED/ });

const TOO_OLD = /浏览器太旧[^]*too old/;
const shown = (page) => expect(page.locator("#splash .splash-note:visible"));

test("without WebAssembly", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("./");
  await shown(page).toHaveText(TOO_OLD);
});

test("with wasm that the browser cannot compile", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ contentType: "application/wasm", body: "\0asm from the future" }));
  await page.goto("./");
  await shown(page).toHaveText(TOO_OLD);
});

test("when the download fails", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("./");
  await shown(page).toHaveText(/没能加载[^]*did not load/);
});

test("without JavaScript", async ({ newPlayer }) => {
  const page = await newPlayer({ javaScriptEnabled: false });
  await page.goto("./");
  await expect(page.locator("noscript p")).toBeVisible();
  expect(await page.locator("noscript p").innerText()).toMatch(/需要开启[^]*needs JavaScript/);
});
