// Draws each game's picture for chat apps, which take no SVG: `node e2e/support/previews.js`.
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "./chromium.js";

const frontend = fileURLToPath(new URL("../../frontend/", import.meta.url));
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
const page = await browser.newPage({ viewport: { width: 480, height: 480 } });
for (const name of readdirSync(`${frontend}art`).filter((name) => name.startsWith("game-"))) {
  const style = "body{margin:0;background:#3f7560}svg{display:block;width:432px;height:480px;margin:auto}";
  await page.setContent(`<style>${style}</style>${readFileSync(`${frontend}art/${name}`, "utf8")}`);
  await page.screenshot({ path: `${frontend}public/${name.replace("game-", "preview-").replace(".svg", ".png")}` });
}
await browser.close();
