// The Four Colour table in arranged positions: what it offers, what it sends, and that all of it fits.
import { SCREENS, faults, sent } from "../support/arrange.js";
import { arranger, offer, player } from "../support/four-color.js";
import { click } from "../support/play.js";
import { test } from "../support/proxy.js";
import { button, toast } from "../support/screens.js";
import { PLAIN } from "../support/seat.js";
import { expect } from "../support/server.js";

const TO_DISCARD = { discard: { seat: 0 } };
const onOffer = (...details) => ({ window: { offer: offer(...details) } });
const control = (page, key) => page.locator(`.stage [data-key="${key}"]`);

test("a discard is selected and then confirmed, by a tap or after a slide", async ({ newPlayer, server, network: proxy }) => {
  const page = await newPlayer(PLAIN);
  const arrange = await arranger(page, server, proxy);
  const players = [player(), player({ discards: "rC" }), player(), player()];
  await arrange({ hand: "yA yA yA rK rR rH wC", phase: TO_DISCARD, players });

  // Playwright will not click what is marked as disabled, but a finger does.
  await control(page, "yA-0").click({ force: true });
  await expect(toast(page).last()).toHaveText("A kan cannot be split");
  await control(page, "rK-0").click({ force: true });
  await expect(toast(page).last()).toHaveText("Generals and gold bars are never discarded");

  await control(page, "rR-0").hover();
  await page.mouse.down();
  const end = await control(page, "wC-0").boundingBox();
  await page.mouse.move(end.x + end.width / 2, end.y + end.height / 2, { steps: 12 });
  await page.mouse.up();
  await expect(page.locator('[aria-pressed="true"].stage-twin')).toHaveText("white cannon, leaves a ready hand");
  await expect(control(page, "rR-0")).toHaveText("red chariot");
  await page.locator("[data-aside]").click();
  await expect(page.locator(".stage-sheet li")).toHaveText([/炮.*◆3 unseen/]);
  expect(sent(proxy)).toEqual([]);

  await click(page, "wC-0");
  await expect(page.locator(".stage-twin[data-pending]")).toHaveText("white cannon, being sent");
  await expect.poll(() => sent(proxy)).toEqual([{ play_cards: { cards: ["wC"] } }]);
});

test("the page answers only where there is no choice, and several chi are shown by their cards", async ({ newPlayer, server, network: proxy }) => {
  const page = await newPlayer(PLAIN);
  const arrange = await arranger(page, server, proxy);
  for (const [phase, answer] of [
    [onOffer("gC", 3), { draw: {} }],
    [onOffer("gC", 0, true), { pass: {} }],
    [onOffer("gK", 0, true), { chi: { cards: [] } }],
  ]) {
    await arrange({ hand: "yA rR wC", phase });
    await expect.poll(() => sent(proxy)).toEqual([answer]);
  }

  await arrange({ hand: "yP rP gP wP wP rA", phase: onOffer("wP", 3) });
  await expect(page.locator(".stage-button")).toHaveText(["Peng", "Chi…", "Flip"]);
  await click(page, "chi");
  await expect(page.locator(".stage-choices button")).toHaveCount(4);
  await expect(page.locator(".stage-choices button:focus")).toHaveCount(1);
  expect(sent(proxy)).toEqual([]);
  await button(page, "Chi red soldier green soldier white soldier").click();
  await expect.poll(() => sent(proxy)).toEqual([{ chi: { cards: ["rP", "gP"] } }]);
  await expect(page.locator(".stage-prompt")).toHaveText("Chi: sending…");
});

for (const prefs of [{ language: "zh" }, { language: "en", large_print: true, colour_names: true, theme: "dark" }]) {
  test(`a full table fits every screen with ${Object.values(prefs).length > 1 ? "large" : "usual"} print`, async ({ newPlayer, server, network: proxy }, testInfo) => {
    const page = await newPlayer({ ...PLAIN, deviceScaleFactor: 2 });
    const arrange = await arranger(page, server, proxy);
    await page.evaluate((value) => localStorage.setItem("paizhuo.prefs", value), JSON.stringify(prefs));
    const melds = ["yu gR gR gR gR", "run rK rA rE", "soldiers yP rP gP wP", "peng wH wH wH", "single G1", "kai yC yC yC yC"];
    const other = player({ concealed: 2, melds, discards: "yR gH wA rC gE wR yH rH gA" });
    const positions = {
      discard: { hand: "yA yA yA yR yH rK rA rR rH rC gK gE gC gC wA wE wR yP rP wP G2", phase: TO_DISCARD },
      claims: { hand: "yA yA yA yK rK rA rE rR rH rC gK gC gC wE wE yP rP gP wP wP", phase: onOffer("wP", 3) },
    };
    for (const [name, position] of Object.entries(positions)) {
      await arrange({ ...position, players: [player({ concealed: 21, kans: 1 }), other, other, other] });
      for (const [width, height] of SCREENS) {
        await page.setViewportSize({ width, height });
        await expect.poll(() => page.evaluate(faults), `${name} at ${width}×${height}`).toEqual([]);
        await page.screenshot({ path: testInfo.outputPath(`${name}-${width}.png`) });
      }
    }
  });
}
