// The page in Safari's engine: a round of each game, where a page opens, and the example club.
import { withClub } from "../support/club.js";
import { frameIn } from "../support/other-site.js";
import { MOVE, OVER, choose, playMove } from "../support/play.js";
import { button, chooseFromMenu, dialog } from "../support/screens.js";
import { expect } from "../support/server.js";
import { test } from "../support/webkit.js";

/** After these the seat is on autoplay, which keeps a round short. */
const MOVES_BY_HAND = 4;

// Safari allows one session at a time.
test.describe.configure({ mode: "default" });

const isScript = (rule) => rule.startsWith("script-");

const shows = (webkit, selector) => webkit.until((wanted) => Boolean(document.querySelector(wanted)), selector);

/** Taps a move together. False if the round ended first. */
async function tapMove(webkit) {
  for (;;) {
    await shows(webkit, `${MOVE}, ${OVER}`);
    if (await webkit.evaluate((over) => Boolean(document.querySelector(over)), OVER)) return false;
    const control = await choose(webkit);
    if (!control) continue;
    await webkit.tap(`.stage [data-key="${control.key}"]`);
    if (control.plays) return true;
  }
}

function coloursOnCanvas() {
  const canvas = document.querySelector(".stage canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

async function playRound(webkit, server, guest, rule) {
  const { id } = await guest.post("/api/collections/tables/records", { rule_id: rule, pace: "instant", rounds: 0, turn_seconds: 0 });
  await guest.post(`/api/tables/${id}/bots`, { level: "easy" });
  await webkit.goto(`${server.url}/t/${id}`);
  await webkit.evaluate(() => {
    window.errors = [];
    addEventListener("error", (event) => window.errors.push(event.message));
    addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
  });
  await webkit.tap(".table-card .button.primary.big");
  // A bot may win before the first turn comes round.
  while (!(await tapMove(webkit))) {
    await webkit.tap(".result .button.primary");
    await shows(webkit, ".stage:not([data-over])");
  }
  await expect.poll(() => webkit.evaluate(coloursOnCanvas)).toBeGreaterThan(20);
  for (let moves = 1; moves < MOVES_BY_HAND && (await tapMove(webkit)); ) moves += 1;
  await shows(webkit, ".stage:not([data-pending])");
  await guest.post(`/api/tables/${id}/autoplay`, { on: true });
  await shows(webkit, '.result [data-verdict="fair"]');

  const { round_id } = await guest.get(`/api/game/state/${id}`);
  const { actions } = await guest.get(`/api/rounds/${round_id}/record`);
  expect(actions.filter((action) => action.action_id && action.action_type !== "loaded")).not.toEqual([]);
  expect(await webkit.evaluate(() => window.errors)).toEqual([]);
}

test("a round of each game is played in WebKit, and verified there", async ({ webkit, server }) => {
  test.slow();
  const guest = await server.guest("Mei");
  const stored = { "paizhuo.identity": { token: guest.token, user: guest.user }, "paizhuo.prefs": { reduced_motion: true, sound: false } };
  await webkit.evaluate((all) => Object.entries(all).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value))), stored);
  const { items } = await server.api("GET", "/api/collections/rules/records");
  // One logic file stands for all, as the same code shows them.
  const played = items.filter((rule) => !isScript(rule.id) || rule.id === "script-crazy-eights");
  const rules = new Map(played.toReversed().map((rule) => [isScript(rule.id) || rule.game, rule.id]));
  expect(rules.size).toBeGreaterThan(5);
  for (const rule of rules.values()) await test.step(rule, () => playRound(webkit, server, guest, rule));
});

test("a page opens at its header in WebKit, with the focus on its content", async ({ webkit, server }) => {
  const scrolled = async () => {
    await webkit.until(() => document.activeElement.matches("main") && document.documentElement.scrollHeight > innerHeight);
    // WebKit scrolls to the focus a moment after it has moved.
    return webkit.evaluate(() => new Promise((resolve) => setTimeout(() => resolve(scrollY), 500)));
  };
  for (const path of ["learn/four-color", "rewards"]) {
    await webkit.goto(`${server.url}/${path}`);
    expect(await scrolled(), path).toBe(0);
  }
  await webkit.goto(`${server.url}/games/doudizhu`);
  await webkit.tap('a[href="learn/doudizhu"]');
  await shows(webkit, ".guide");
  expect(await scrolled()).toBe(0);
});

test.describe("the example club", () => {
  test.use({ expectedErrors: /ERR_(CONNECTION|EMPTY)|WebSocket connection/ });

  test("pairs a member in Chromium with one in WebKit over HTTPS, and its ladder follows the webhook", ({ webkit, newPlayer }) =>
    withClub(async (url) => {
      await webkit.goto(url);
      await webkit.evaluate(() => (document.querySelector("input").value = "Bo"));
      await webkit.click("button");
      await shows(webkit, "paizhuo-table");
      const ada = await newPlayer({ ignoreHTTPSErrors: true, reducedMotion: "reduce" });
      await ada.goto(url);
      await ada.getByLabel("Name").fill("<Ada>");
      await button(ada, "登录 Sign in").click();
      await button(ada, "挑战 Challenge").click();
      await expect(ada.locator("paizhuo-table[table]")).toBeAttached();
      const frame = await frameIn(ada);
      await expect(frame.locator(".seats li")).toHaveText([/<Ada>/, /Bo/]);
      await expect(frame.locator(".waiting").getByRole("button")).toHaveText([/Deck/, "I am ready"]);
      await button(frame, "I am ready").click();

      await shows(webkit, "paizhuo-table[table]");
      await webkit.enterTable();
      await webkit.click(".waiting-foot .button.primary");
      const moveInWebKit = async () => {
        for (let control; !control?.plays; ) {
          await shows(webkit, MOVE);
          if ((control = await choose(webkit))) await webkit.click(`.stage [data-key="${control.key}"]`);
        }
      };
      await Promise.all([playMove(frame), moveInWebKit()]);
      await expect(button(frame, "Hint")).toHaveCount(0);
      await button(frame, "Menu").click();
      await expect(dialog(frame).getByRole("button", { name: /Invite|Pause|Autoplay|settings/ })).toHaveCount(0);
      await button(dialog(frame), "Close").click();
      await chooseFromMenu(frame, "Surrender");
      await button(dialog(frame), "Surrender").click();
      await expect(frame.locator(".result")).toContainText("This game is over.");
      await shows(webkit, ".result .rating");

      await expect(ada.locator("#ladder tbody tr")).toHaveText([/^Bo10/, /^<Ada>01/]);
      await ada.reload();
      await expect((await frameIn(ada)).locator(".ladder tbody tr")).toHaveText([/^1Bo11[6-9]\d\d/, /^2<Ada>11[0-4]\d\d/]);
      await webkit.goto(url);
      await webkit.enterTable();
      expect(await webkit.until(() => document.querySelector(".ladder .mine")?.textContent)).toMatch(/^1Bo/);
    }));
});
