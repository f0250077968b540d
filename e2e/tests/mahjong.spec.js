// Sichuan mahjong: a whole round, the table in arranged positions, and the pages that teach it.
import { createHash } from "node:crypto";
import { SCREENS, faults, sent, viewArranger } from "../support/arrange.js";
import { click, nextTurn, playRound } from "../support/play.js";
import { test } from "../support/proxy.js";
import { button, toast } from "../support/screens.js";
import { PLAIN, become, quickPlayer } from "../support/seat.js";
import { expect } from "../support/server.js";

const RULE = "sichuan-mahjong";
/** With the hints followed, two seats win on one tile and the wall runs out. A change to the bots may need another number. */
const DEAL = 1219;

const control = (page, key) => page.locator(`.stage [data-key="${key}"]`);
const tiles = (text) => [...text.matchAll(/(\d+)([mps])/g)].flatMap(([, ranks, suit]) => [...ranks].map((rank) => rank + suit));
const meld = (kind, card) => ({ kind, card });
const player = (suit, discards, melds = []) => ({ concealed: 13 - 3 * melds.length, void: suit, melds, discards: tiles(discards), has_played: true, out: false });
const TURN = { turn: { seat: 0, after: "draw" } };

function position(hand, more) {
  const own = { hand: tiles(hand).toSorted((a, b) => (a[1] + a[0]).localeCompare(b[1] + b[0])), drawn: tiles(hand).length % 3 === 2 ? tiles(hand).at(-1) : null };
  const players = [player("s", "19s"), player("m", "19m3s"), player("p", "28p6m"), player("s", "47s")];
  const rest = { received: [], answer: null, passed_fan: null, passed_pengs: [], dealer: 0, stock: 31, discarder: 3, wins: [], ledger: [], showdown: null };
  return { ...own, ...rest, players, phase: TURN, ...more };
}

async function followHints(page) {
  while (await nextTurn(page)) {
    const hinted = page.locator(".stage-button[data-hinted]");
    if (!(await hinted.count())) await page.locator("[data-hint]").click();
    await hinted.click();
  }
}

test("two seats win on one tile, and the others settle at the empty wall", async ({ newPlayer }, testInfo) => {
  const page = await quickPlayer(newPlayer, PLAIN);
  const secret = createHash("sha256").update(Buffer.from(DEAL.toString(16).padStart(16, "0"), "hex")).digest("hex");
  await page.addInitScript((deal) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (ask) {
      post.call(this, ask.replace('"deal":null', `"deal":${JSON.stringify(deal)}`));
    };
  }, { secret, bot_seed: DEAL });
  await page.goto(`local/${RULE}`);
  await followHints(page);

  const ledger = page.locator(".mahjong-ledger tbody");
  await expect(ledger.last()).toContainText("Total");
  const causes = await ledger.locator("th").allTextContents();
  const wonOn = causes.flatMap((cause) => cause.match(/won on (the .+ from .+):/)?.[1] ?? []);
  expect(wonOn).toEqual([wonOn[0], wonOn[0]]);
  expect(causes.join("\n")).toMatch(/Empty wall: those not ready paid/);
  const rows = await ledger.evaluateAll((all) => all.map((row) => [...row.querySelectorAll("td")].map((cell) => Number(cell.textContent.replace("−", "-")))));
  const totals = rows.pop();
  expect(totals.map((_, seat) => rows.reduce((sum, row) => sum + row[seat], 0))).toEqual(totals);
  expect(totals.reduce((sum, total) => sum + total)).toBe(0);
  await page.screenshot({ path: testInfo.outputPath("result.png") });
});

test("a discard takes two taps or a flick, and tells of the waits that it leaves", async ({ newPlayer, server, network: proxy }) => {
  const page = await newPlayer(PLAIN);
  const arrange = await viewArranger(page, server, proxy, RULE);
  await arrange(position("33345m12345699p1s"));
  // Playwright will not click what is marked as disabled, but a finger does.
  await control(page, "9p-0").click({ force: true });
  await expect(toast(page).last()).toHaveText("Discard your void suit first");
  await click(page, "1s-0");
  await expect(control(page, "1s-0")).toContainText("3 of characters (1 fan, 1 unseen), 6 of characters (0 fan, 3 unseen)");
  expect(sent(proxy)).toEqual([]);
  await click(page, "1s-0");
  await expect.poll(() => sent(proxy)).toEqual([{ play_cards: { cards: ["1s"] } }]);

  await arrange(position("33345m12345699p8m"));
  const { x, y, width, height } = await control(page, "9p-0").boundingBox();
  for (const [rise, discards] of [[20, []], [220, [{ play_cards: { cards: ["9p"] } }]]]) {
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + height / 2 - rise, { steps: 6 });
    await page.mouse.up();
    await expect.poll(() => sent(proxy)).toEqual(discards);
  }
});

test("three play with an exchange and two suits", async ({ newPlayer, server }) => {
  const [page, guest] = [await newPlayer(PLAIN), await server.guest("Mei")];
  const { id } = await guest.post("/api/collections/tables/records", { rule_id: RULE, pace: "instant", house_rules: { seats: 3, exchange: true } });
  await guest.post(`/api/tables/${id}/bots`, { level: "easy" });
  await become(page, guest);
  await page.goto(`t/${id}`);
  await button(page, "I am ready").click();
  await expect(page.locator(".plate")).toHaveCount(3);
  await expect(page.locator(".stage-prompt")).toHaveText("Choose three of one suit (0/3)");
  await page.locator("[data-hint]").click();
  await click(page, "exchange");
  await playRound(page);
  await expect(page.locator(".breakdown h3")).toHaveCount(3);
});

for (const prefs of [{ language: "zh" }, { language: "en", large_print: true, theme: "dark" }]) {
  test(`a full table fits every screen with ${prefs.large_print ? "large" : "usual"} print`, async ({ newPlayer, server, network: proxy }, testInfo) => {
    const page = await newPlayer({ ...PLAIN, deviceScaleFactor: 2 });
    const arrange = await viewArranger(page, server, proxy, RULE);
    await page.evaluate((value) => localStorage.setItem("paizhuo.prefs", value), JSON.stringify(prefs));
    const others = [
      { ...player("m", "1279m358s19p", [meld("peng", "7s"), meld("concealed_kong", "2s")]), out: true },
      player("p", "12678p689m1469s", [meld("peng", "1m")]),
      player("s", "134568s27m58p7p"),
    ];
    const how = { self_draw: false, after_kong: false, robbing: false, last_tile: false, first_turn: false };
    const wins = [{ seat: 1, card: "6p", source: 2, how, fan: 1, shared: false }];
    const offer = { card: "7p", source: 3, kind: "discard", after_kong: false };
    const positions = {
      void: position("1358m24479p1468s", { phase: "void", players: [0, 1, 2, 3].map(() => player(null, "")), discarder: null, stock: 55 }),
      discard: position("34568m23499p7m", { wins, players: [player("s", "13489s29m18p", [meld("peng", "5m")]), ...others] }),
      claims: position("234m34577789p99m", { wins, phase: { window: { offer } }, players: [player("s", "13489s2m18p"), ...others] }),
    };
    for (const [name, view] of Object.entries(positions)) {
      await arrange(view);
      if (name === "discard") await click(page, "8m-0");
      for (const [width, height] of SCREENS) {
        await page.setViewportSize({ width, height });
        await expect.poll(() => page.evaluate(faults), `${name} at ${width}×${height}`).toEqual([]);
        await page.screenshot({ path: testInfo.outputPath(`${name}-${width}.png`) });
      }
    }
  });
}

test("the rules are illustrated, and the calculator scores a real hand", async ({ newPlayer }, testInfo) => {
  const page = await newPlayer(PLAIN);
  await page.goto(`learn/${RULE}`);
  await expect(page.locator(".guide")).toContainText("0 fan is 1, 1 fan is 2, 2 fan is 4, 3 fan is 8");
  await expect(page.locator(".guide-examples li", { hasText: "Seven pairs" }).getByRole("img")).toHaveCount(14);
  await page.screenshot({ path: testInfo.outputPath("rules.png"), fullPage: true });

  await page.goto(`learn/${RULE}/calculator`);
  const key = (code) => button(page.locator(".mahjong-pad"), `${code[0]} of ${{ m: "characters", p: "dots" }[code[1]]}`).click();
  for (const [kind, code] of [["Peng", "9m"], ["Kong", "2p"]]) {
    await page.getByRole("radio", { name: kind, exact: true }).check();
    await key(code);
  }
  for (const code of tiles("1113m456p")) await key(code);
  const result = page.locator(".calculator-result");
  await expect(result.getByRole("img")).toHaveCount(2);
  await key("2m");
  await page.getByRole("switch", { name: "Self-draw" }).check();
  await expect(result).toContainText("Each player still in pays 3");
  await expect(result).toContainText("Root 1 = 1 fan");
  await page.screenshot({ path: testInfo.outputPath("calculator.png"), fullPage: true });
});

test("the coach leads from the void to a win", async ({ newPlayer }) => {
  const page = await quickPlayer(newPlayer, PLAIN);
  await page.goto(`learn/${RULE}/first-round`);
  await button(page, "Begin").click();
  await expect(page.locator(".coach p")).toContainText("You must give up one suit");
  while (await nextTurn(page)) await page.locator(".stage-button[data-hinted]").click();
  await expect(page.locator(".breakdown h3").first()).toContainText("winner number 1");
});
