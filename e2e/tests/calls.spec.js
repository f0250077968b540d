// Plays are called aloud: by the host's clips, or else by the device's speech.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { viewArranger } from "../support/arrange.js";
import { test } from "../support/proxy.js";
import { chooseFromMenu, tableId } from "../support/screens.js";
import { PLAIN } from "../support/seat.js";
import { expect } from "../support/server.js";

const CLIP_SECONDS = 1.25;

function silence(seconds) {
  const file = Buffer.alloc(44 + 16_000 * seconds);
  file.write("RIFF....WAVEfmt ............" + "........data");
  for (const [at, value] of [[4, file.length - 8], [16, 16], [20, 0x10001], [24, 8000], [28, 16_000], [32, 0x100002], [40, file.length - 44]]) file.writeUInt32LE(value, at);
  return file;
}

/** Headless Chromium has no voices, so these stand in for the device's. Clips go through the real decoder. */
function listen(clipSeconds) {
  window.heard = [];
  window.voices = [["Online", "zh-CN", false], ["Ting", "zh-CN", true], ["Li", "zh_CN", true], ["Sam", "en-US", true]];
  window.SpeechSynthesisUtterance = function (text) {
    this.text = text;
  };
  Object.assign(speechSynthesis, {
    getVoices: () => window.voices.map(([name, lang, localService]) => ({ name, lang, localService })),
    speak: ({ text, voice, pitch }) => text && window.heard.push(`${text} ${voice.name} ${pitch}`),
  });
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    if (Math.abs(this.buffer.duration - clipSeconds) < 0.01) window.heard.push("clip");
    start.call(this, when);
  };
}

test.use({ expectedErrors: /404.*\/api\/calls\// });

test("a clip is played in place of speech, and a broken or missing one falls back", async ({ newPlayer, server, network }) => {
  const folder = join(server.folder, "calls");
  mkdirSync(folder);
  for (const name of ["对三.wav", "对五.wav"]) writeFileSync(join(folder, name), silence(CLIP_SECONDS));
  writeFileSync(join(folder, "对四.mp3"), "not a sound");
  const page = await newPlayer(PLAIN);
  await page.addInitScript(listen, CLIP_SECONDS);
  const arrange = await viewArranger(page, server, network, "doudizhu");
  const seats = [1, 17, 20].map((held) => ({ held, played: [], plays: 0, last: null }));
  await arrange({ deals: 1, turn: 1, bid: 3, passes: 0, landlord: 2, kitty: [], bombs: 0, rocket: false, settlement: null, to_beat: null, seats, hand: ["R"] });
  await page.locator(".language").click();

  network.rewrite.toPage = (message) => message;
  let step = 100;
  const play = async (seat, rank) => {
    const played = { seat, cards: [`${rank}S`, `${rank}H`], pattern: { kind: "pair", length: 2, rank } };
    network.push({ type: "update", table_id: tableId(page), step: step++, events: [{ played }] });
    await expect(page.getByRole("log")).toContainText(`${rank} ${rank}`);
  };
  const expected = [];
  const hears = async (words) => {
    expected.push(words);
    await expect.poll(() => page.evaluate(() => window.heard)).toEqual(expected);
  };
  await play(1, "3");
  await hears("clip");
  await play(2, "4");
  await hears("对四 Ting 0.72");
  rmSync(join(folder, "对五.wav"));
  await play(1, "5");
  await hears("对五 Li 1");

  await page.locator(".language").click();
  await chooseFromMenu(page, "Display and sound");
  await page.getByLabel("Call plays aloud").uncheck();
  await play(2, "6");
  await page.getByLabel("Call plays aloud").check();
  await page.getByRole("switch", { name: "Sound" }).uncheck();
  await play(1, "7");
  await hears("pair of sevens Sam 0.72");
  await page.evaluate(() => (window.voices = []));
  await play(2, "8");
  await play(1, "3");
  await hears("clip");
});
