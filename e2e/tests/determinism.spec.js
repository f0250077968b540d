// The rules compiled to wasm must play exactly as they do natively, where the same file pins them.
import { readFileSync } from "node:fs";
import { expect, test } from "../support/server.js";

const PINNED = new URL("../../shared/src/games/fingerprints.txt", import.meta.url);

test("seeded rounds of every rule end in the same hashes in wasm as natively", async ({ page }) => {
  await page.goto("");
  const answer = await page.evaluate(async () => {
    const worker = window.paizhuo.startWorker();
    const nextMessage = () => new Promise((resolve) => (worker.onmessage = (event) => resolve(event.data)));
    await nextMessage();
    worker.postMessage(JSON.stringify("fingerprints"));
    return JSON.parse(await nextMessage());
  });
  expect(answer.Ok.trim().split("\n")).toEqual(readFileSync(PINNED, "utf8").trim().split(/\r?\n/));
});
