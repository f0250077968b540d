// The page at an address such as http://192.168.1.9, where a browser withholds many of its features.
import { CHROMIUM_FLAGS, findChromium } from "../support/chromium.js";
import { playMove } from "../support/play.js";
import { finishRound } from "../support/screens.js";
import { sitWithBots } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const HOST = "paizhuo.test";

test.use({
  launchOptions: {
    executablePath: findChromium(),
    args: [...CHROMIUM_FLAGS, `--host-resolver-rules=MAP ${HOST} 127.0.0.1`, "--no-proxy-server"],
  },
});

test("a round is played and verified where the context is not secure", async ({ newPlayer, server }) => {
  const page = await newPlayer({ reducedMotion: "reduce", baseURL: `http://${HOST}:${server.port}/` });
  await sitWithBots(page, server);
  expect(await page.evaluate(() => [isSecureContext, Boolean(crypto.subtle)])).toEqual([false, false]);
  await playMove(page);
  await finishRound(page);
  await page.getByRole("button", { name: "Deal verified" }).click();
  await expect(page.getByRole("dialog")).toContainText("the deal was not changed afterwards");
});
