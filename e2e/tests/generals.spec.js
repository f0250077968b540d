// Generals: building a deck, aiming, reading cards, and a card that a host adds.
import { signInAsAdmin } from "../support/admin.js";
import { SCREENS, faults, sent, viewArranger } from "../support/arrange.js";
import { audit } from "../support/audit.js";
import { click, nextTurn, type } from "../support/play.js";
import { test } from "../support/proxy.js";
import { STILL, button, dialog, toast } from "../support/screens.js";
import { PLAIN, become, quickPlayer } from "../support/seat.js";
import { expect } from "../support/server.js";

const twin = (page, key) => page.locator(`.stage [data-key="${key}"]`);
const note = (page) => page.getByRole("note");
const TOUCH = { ...PLAIN, hasTouch: true };

/** Makes one move: the first card that can be played, else an attack, else the end of the turn. False once the round is over. */
async function move(page) {
  if (!(await nextTurn(page))) return false;
  const first = async (selector) => (await page.locator(selector).evaluateAll((all) => all.map((it) => it.dataset.key)))[0];
  const source = (await first('[data-key^="card-"][data-draggable]')) ?? (await first("[data-draggable]"));
  if (!source) {
    await click(page, "end-turn");
    return true;
  }
  await click(page, source);
  await expect(twin(page, source)).toHaveAttribute("aria-pressed", "true");
  await page.locator('[data-move="act"]:not([data-key="end-turn"])').first().click();
  return true;
}

async function openLog(page) {
  await button(page, "Moves").click();
  return page.locator(".drawer-lines li");
}

async function waitForBattle(page, server, rule, level) {
  const guest = await server.guest("Mei");
  const { id } = await guest.post("/api/collections/tables/records", { rule_id: rule, pace: "instant", rounds: 0 });
  await guest.post(`/api/tables/${id}/bots`, { level });
  await become(page, guest);
  await page.goto(`t/${id}`);
  return { id, guest, state: () => guest.get(`/api/game/state/${id}`) };
}

test("a deck is built, kept with the profile, and plays a whole game on a phone", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const table = await waitForBattle(page, server, "generals", "easy");
  await page.locator("[data-loadout]").click();
  await button(page, "New deck").click();
  await page.getByLabel("Name of the deck").fill(" <Wei> riders ");
  await dialog(page).getByLabel("Wei", { exact: true }).check();
  for (const name of ["Cao Ren", "Cao Ren", "Guo Jia", "Zhang Liao", "Zhang Liao", "Dian Wei"]) await button(page, `Add ${name}`).click();
  await expect(button(page, "Add Cao Ren")).toBeDisabled();
  await button(page, "Take out Dian Wei").click();
  await expect(dialog(page).getByRole("status")).toContainText("5 of 24 cardsAdd 19 more");
  await button(page, "Fill the rest").click();
  await expect(dialog(page).getByRole("status")).toContainText("24 of 24 cardsSaved");
  await audit(page, "deck builder");
  await button(page, "All decks").click();
  await expect(page.locator('.deck-option[aria-pressed="true"]')).toContainText("<Wei> riders");
  await audit(page, "decks");
  await page.setViewportSize({ width: 390, height: 844 });
  await button(page, "Done").click();

  await expect.poll(async () => JSON.stringify(await table.guest.post("/api/profile/sync"))).toMatch(/riders.*"own":0/);
  const other = await newPlayer(PLAIN);
  await become(other, table.guest);
  await other.goto("games/generals");
  await expect(other.locator('[data-loadout="generals"]')).toContainText("<Wei> riders");
  await other.close();

  const short = table.guest.post(`/api/tables/${table.id}/ready`, { loadout: { cards: ["cao_ren"] } });
  await expect(short).rejects.toThrow("deck_wrong_size");
  await button(page, "I am ready").click();
  await nextTurn(page);
  const { view } = await table.state();
  const copies = (id) => [...view.hand, ...view.undrawn].filter((card) => card === id).length;
  expect(["cao_ren", "guo_jia", "zhang_liao", "dian_wei"].map(copies)).toEqual([2, 1, 2, 0]);

  while (await move(page));
  const { outcome } = await table.state();
  await expect(page.locator(".result h2")).toHaveText(outcome.winners[0] === 0 ? "You win!" : "Bot Bruno wins");
  await expect(page.locator(".breakdown section").nth(2 - outcome.winners[0])).toContainText("Troops 0,");
});

test.describe("in an arranged position", () => {
  const unit = (id, seat, slot, card, attack, troops, more) => {
    const stats = { base: { attack, troops }, aura: { attack: 0, troops: 0 }, wounds: 0, morale: 3 };
    return { id, seat, slot, card, ...stats, statuses: [], fresh: false, attacked: false, turns_left: null, ...more };
  };
  const side = { troops: 30, provisions: 6, turns: 6, hand_size: 8, deck_size: 10, fatigue: 0, spent: [] };
  const position = {
    ...{ turn: 11, first: 0, active: 0, moves: 0, sides: [side, side], next_unit: 6, over: false, winner: null, undrawn: [] },
    hand: ["li_guang", "red_cliffs", "fire_arrows", "xiao_he", "lu_bu", "guan_yu", "ambush", "supplies"],
    units: [
      unit(1, 0, 2, "fan_kuai", 3, 4),
      unit(2, 0, 3, "ma_dai", 2, 3, { fresh: true }),
      unit(3, 1, 1, "chen_tang", 3, 5, { statuses: ["guard"] }),
      unit(4, 1, 2, "xiao_he", 2, 2),
      unit(5, 1, 4, "langjuxu", 0, 0, { turns_left: 2 }),
    ],
  };
  const TWINS = 15;
  const ATTACK = { attack: { attacker: 1, target: { unit: 3 } } };

  async function middle(page, key) {
    const { x, y, width, height } = await twin(page, key).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  test("moves are made by drag, tap and keyboard, and their damage is shown first", async ({ newPlayer, server, network }) => {
    const page = await newPlayer(PLAIN);
    const arrange = await viewArranger(page, server, network, "generals");
    const expectSent = async (action) => {
      await expect.poll(() => sent(network)).toEqual([action]);
      await arrange(position, TWINS);
    };
    const dragTo = async (from, to) => {
      await twin(page, from).hover();
      await page.mouse.down();
      const { x, y } = await middle(page, to);
      await page.mouse.move(x, y, { steps: 3 });
    };
    await arrange(position, TWINS);

    // Chen Tang's second blow is what brings the attacker down.
    await dragTo("unit-1", "unit-3");
    await expect(note(page)).toContainText("Expected: Fan Kuai falls, Chen Tang −3.");
    await page.mouse.up();
    await expectSent(ATTACK);
    await dragTo("card-0-1", "unit-2");
    await expect(note(page)).toContainText("Expected: Chen Tang −3, Xiao He falls.");
    await page.mouse.up();
    await expectSent({ play_card: { card: "red_cliffs" } });
    await dragTo("card-0-3", "unit-5");
    await page.mouse.up();
    await expectSent({ play_card: { card: "xiao_he", slot: 4 } });
    await dragTo("card-0-2", "card-0-3");
    await page.mouse.up();
    await expect(twin(page, "card-0-2")).toHaveAttribute("aria-pressed", "true");
    await click(page, "lord-1");
    await expectSent({ play_card: { card: "fire_arrows", target: { lord: 1 } } });

    await click(page, "card-0-4");
    await expect(page.locator(".stage-prompt")).toHaveText("Too few provisions");
    await click(page, "card-0-0");
    await click(page, "slot-0");
    await expect(twin(page, "unit-4")).toContainText("Expected: Xiao He falls.");
    await click(page, "unit-4");
    await expectSent({ play_card: { card: "li_guang", slot: 0, target: { unit: 4 } } });

    await type(page, "unit-1");
    await type(page, "lord-1");
    await expect(toast(page)).toHaveText("A guard must be attacked first");
    await type(page, "unit-3");
    await expectSent(ATTACK);
    await type(page, "card-0-3");
    await page.keyboard.press("p");
    await expectSent({ play_card: { card: "xiao_he" } });

    await click(page, "card-0-0");
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      await expect.poll(() => page.evaluate(faults), `${width} by ${height}`).toEqual([]);
    }
    await audit(page, "table");
  });

  test("a card is read by hover or long press, on either turn, and reading makes no move", async ({ newPlayer, server, network }) => {
    const page = await newPlayer(TOUCH);
    const arrange = await viewArranger(page, server, network, "generals");
    await arrange({ ...position, active: 1 }, TWINS);
    await twin(page, "unit-5").tap({ force: true });
    await expect(note(page)).toHaveText("Langjuxu Steletombstone, turns left: 2All allies have +1 attack.");
    await twin(page, "card-0-5").hover();
    await expect(note(page)).toContainText("Green Dragon Blade, exclusive skill, cost 2. Deal 3 damage to an enemy.");
    await page.setViewportSize({ width: 320, height: 568 });
    await twin(page, "card-0-5").hover();
    await expect(async () => {
      const boxes = (selector) => page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
      const [[slip], units] = [await boxes(".stage-note > div"), await boxes('[data-key^="unit-"]')];
      expect(units.filter((unit) => unit.top < slip.bottom - 1 && slip.top < unit.bottom - 1)).toEqual([]);
    }).toPass({ timeout: 20_000 });
    await page.setViewportSize({ width: 390, height: 844 });
    await page.mouse.move(0, 0);

    await arrange(position, TWINS);
    await twin(page, "unit-1").tap();
    const finger = await page.context().newCDPSession(page);
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [await middle(page, "unit-3")] });
    await expect(note(page)).toContainText("However Far: After this general is attacked, strike the attacker");
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [await middle(page, "card-0-2")] });
    for (const key of ["unit-1", "unit-4"]) await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [await middle(page, key)] });
    await expect(note(page)).toContainText("Expected: Xiao He falls.");
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => sent(network)).toEqual([{ play_card: { card: "fire_arrows", target: { unit: 4 } } }]);
  });
});

test.describe(() => {
  test.use({ expectedErrors: /status of 400/ });

  test("a card that a host adds in the console is drawn, described, and played by people and bots", async ({ newPlayer, server }) => {
    const admin = await newPlayer(PLAIN);
    await signInAsAdmin(admin, server);
    await admin.goto("admin/rules/generals/copy");
    await admin.getByLabel("Name in English").fill("Oxen");
    const field = (path) => admin.locator(`[id="config.${path}"]`);
    const add = (scope) => scope.locator("> .schema-body > .schema-add").click();
    const section = (path) => admin.locator(".schema-section", { has: field(path) }).last();
    await field("cards").click();
    const card = `cards[${await section("cards").locator(".schema-item").count()}]`;
    await add(section("cards"));
    for (const [key, value] of Object.entries({ id: "Tian_Dan ", "name.zh": "田单", "name.en": "Tian Dan", cost: "1", attack: "2" })) {
      await field(`${card}.${key}`).fill(value);
    }
    await field(`${card}.abilities`).click();
    await add(section(`${card}.abilities`));
    const ability = `${card}.abilities[0]`;
    await field(`${ability}.target`).selectOption("enemy lord");
    await field(`${ability}.effects`).click();
    await add(section(`${ability}.effects`));
    await field(`${ability}.effects[0].damage`).fill("4");
    await button(admin, "Publish").click();
    await expect(admin.getByRole("alert")).toContainText(`${card}.troops: card Tian_Dan (田单, Tian Dan): must be from 1 to 99, not 0`);
    await expect(field(`${card}.troops`)).toBeFocused();
    await field(`${card}.troops`).fill("3");

    // With a starter deck of nothing else, both sides are sure to draw it.
    await admin.getByLabel("Text", { exact: true }).check();
    const text = admin.getByLabel("The config as JSON");
    const config = JSON.parse(await text.inputValue());
    config.numbers.copies = 24;
    config.second_player_cards = [];
    config.decks = [{ name: { zh: "火牛", en: "Oxen" }, cards: Array(24).fill("tian_dan") }];
    await text.fill(JSON.stringify(config));
    await button(admin, "Publish").click();
    await expect(toast(admin)).toContainText("Revision 1 is published");

    const page = await newPlayer(PLAIN);
    await waitForBattle(page, server, "oxen", "hard");
    await page.locator("[data-loadout]").click();
    await button(page, "New deck").click();
    const row = page.locator(".deck-cards li", { hasText: "Tian Dan" });
    await expect(row.locator("svg.general-card text")).toHaveText(["田", "Tian Dan", "1", "2", "3"]);
    await button(page, "Close").click();
    await button(page, "I am ready").click();
    await nextTurn(page);
    await click(page, "card-0-0");
    await expect(note(page)).toContainText("When played, deal 4 damage to the enemy lord.");
    await click(page, "play");
    await click(page, "end-turn");
    await nextTurn(page);
    const log = await openLog(page);
    const lines = await log.evaluateAll((all) => all.map((line) => " ".repeat(line.style.getPropertyValue("--depth")) + line.textContent));
    for (const [player, lord] of [["You", "Bot Bruno's lord"], ["Bot Bruno", "Your lord"]]) {
      const ability = " Tian Dan · When played, deal 4 damage to the enemy lord.";
      expect(lines.join("\n")).toContain([`${player} played Tian Dan`, " Tian Dan entered", ability, `  ${lord} took 4 damage`].join("\n"));
    }
  });
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource|WebSocket/ });

  test("with no network the rules are read, and a battle is played and replayed", async ({ newPlayer }) => {
    const page = await quickPlayer(newPlayer, STILL);
    await page.goto("./");
    await expect(page.locator('[data-play="generals"]')).toBeVisible();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.context().setOffline(true);
    await page.goto("learn/generals");
    await expect(page.locator(".guide-examples li", { hasText: "Hit and Run" })).toContainText("the counter deals 0 damage");
    await page.goto("local/generals");
    await nextTurn(page);
    await page.locator("[data-hint]").click();
    await page.locator(".stage-button[data-hinted]").click();
    while (await nextTurn(page)) await click(page, "end-turn");
    await expect(page.locator('[data-verdict="fair"]')).toBeVisible();
    await page.getByRole("link", { name: "Watch the replay" }).click();
    await expect(page.locator(".replay .plate")).toHaveCount(2);
    await expect(page.locator(".stage-fault")).toHaveCount(0);
  });
});
