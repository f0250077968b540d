// `paizhuo dev`, on the game that `paizhuo rules new` writes.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { STILL, button, dialog } from "../support/screens.js";
import { BINARY } from "../support/server.js";

const test = base.extend({
  dev: async ({ page }, use) => {
    const cwd = mkdtempSync(join(tmpdir(), "paizhuo-e2e-"));
    execFileSync(BINARY, ["rules", "new", "mine"], { cwd });
    const file = join(cwd, "game_logics", "mine.js");
    const source = readFileSync(file, "utf8");
    const process = spawn(BINARY, ["dev", file, "--port", "0"], { cwd });
    const [said] = await once(process.stdout, "data");
    const errors = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (line) => line.type() === "error" && errors.push(`${line.text()} (${line.location().url})`));
    await use({ url: String(said).match(/http:\S+/)[0], source, errors, process, save: (from, to) => writeFileSync(file, source.replace(from, to)) });
    process.kill();
    rmSync(cwd, { recursive: true, force: true });
  },
});

test.use({ viewport: { width: 1280, height: 800 }, contextOptions: STILL });

test("an author plays every seat, rewinds, and sees each save at once", async ({ page, dev }) => {
  await page.goto(dev.url);
  const [black, white, spectator] = ["Seat 0", "Seat 1", "Spectator"].map((name) => page.getByRole("region", { name }));
  const [place, trouble] = [page.locator(".bench-place"), page.getByRole("alert")];
  const side = (title) => page.locator(".bench-side details", { has: page.getByText(title, { exact: true }) });

  await black.locator(".stage-twin", { hasText: /\bc3\b/ }).press("Enter");
  await expect(place).toHaveText("1 / 1");
  await expect(spectator.getByRole("log")).toContainText("Seat 0 played c3");
  await expect(black.getByRole("log")).toContainText("You played c3");
  await button(white, 'place at:"e5"').click();
  await expect(side("State")).toContainText('stones: {"c3":0,"e5":1}');
  await button(page, "Bot’s move").click();
  await expect(side("Moves").getByRole("button").first()).toContainText("Seat 0 (bot): place");

  await button(page, "One move back").click();
  await expect(place).toHaveText("2 / 3");
  await expect(black).toContainText("Legal actions (23)");
  await button(black, 'place at:"a1"').click();
  await expect(side("State")).toContainText('last: "a1"');

  const turn = "state.turn = 1 - seat;";
  const line = dev.source.split("\n").findIndex((text) => text.includes(turn)) + 1;
  dev.save(turn, `${turn} console.log("<b>at</b>", state.last);`);
  await expect(side("Console").getByRole("listitem")).toHaveText([/at<\/b> a1/, /e5/, `move 1, line ${line}<b>at</b> c3`]);
  dev.save("export function legal", "export const evalute = () => 0;\nexport function legal");
  await expect(trouble).toContainText("Did you mean `evaluate`?");
  dev.save(turn, "state.turn = 1 -;");
  await expect(trouble).toContainText(`mine.js:${line}`);
  await expect(trouble.locator("mark")).toContainText("state.turn = 1 -;");
  await expect(place).toHaveText("3 / 3");
  await expect(white.locator(".stage-twin").first()).toBeAttached();
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  dev.save("", "");
  await expect(trouble).toHaveText("");

  await page.getByText("House rules").click();
  await page.getByRole("group", { name: "Board size" }).getByLabel("3").check();
  await expect(trouble).toContainText("Move 2 does not fit");
  await expect(place).toHaveText("1 / 3");
  await button(page, "Rules page").click();
  await expect(dialog(page)).toContainText("3×3 board");
  await page.keyboard.press("Escape");

  await page.getByLabel("Seed").fill("2");
  await page.getByLabel("Seed").press("Enter");
  await expect(place).toHaveText("0 / 0");
  for (const seat of [black, white]) await seat.getByRole("switch").check();
  await expect(button(page, "Next round")).toBeEnabled({ timeout: 60_000 });
  await button(page, "中文").click();
  await expect(page.getByRole("region", { name: "观众" })).toBeVisible();
  expect(dev.errors).toEqual([]);

  dev.process.kill();
  await expect(trouble).toContainText("连不上");
});
