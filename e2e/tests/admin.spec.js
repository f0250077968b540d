// The admin console: changing a rule, the form made from a schema, and dealing with users and tables.
import { readFileSync } from "node:fs";
import { ROOT, makeAdmin, signInAsAdmin } from "../support/admin.js";
import { audit } from "../support/audit.js";
import { button, dialog, toast } from "../support/screens.js";
import { PLAIN } from "../support/seat.js";
import { expect, test } from "../support/server.js";

test.use({ expectedErrors: /status of 400/ });

const field = (page, path) => page.locator(`[id="config.${path}"]`);
const row = (page, words) => page.getByRole("listitem").filter({ hasText: words });
const tab = (page, name) => page.getByRole("navigation").getByRole("link", { name, exact: true });

/** Four guests at a table that deals whenever `deal` is called. `finish` plays the round out and gives its record. */
async function fourPlayers(server) {
  const guests = await Promise.all(["Mei", "Ada", "Lin", "Bo"].map((name) => server.guest(name)));
  const [host] = guests;
  const settings = { rule_id: "four-color", name: "Teahouse", pace: "instant", rounds: 0, turn_seconds: 0 };
  const { id } = await host.post("/api/collections/tables/records", settings);
  for (const guest of guests) await guest.post(`/api/tables/${id}/join`);
  const all = (what, body) => Promise.all(guests.map((guest) => guest.post(`/api/tables/${id}/${what}`, body)));
  const state = () => host.get(`/api/game/state/${id}`);
  return {
    id,
    host,
    deal: () => all("ready", { ready: true }),
    async finish() {
      await all("autoplay", { on: true });
      await expect.poll(async () => (await state()).outcome, { timeout: 120_000, intervals: [100] }).not.toBeNull();
      await all("autoplay", { on: false });
      const { round_id, view } = await state();
      return { round_id, view, ...(await host.get(`/api/rounds/${round_id}/record`)) };
    },
  };
}

/** What each plain kan of a finished round was worth. Gold bars have a multiplier. */
function kanPoints({ view }) {
  const kans = view.phase.over.settlement.sets.flat().filter(({ group }) => group.kind === "kan" && !group.cards[0].startsWith("G"));
  return kans.map(({ points }) => points);
}

test("the points for a kan, changed in the console, hold from the next round on", async ({ newPlayer, server }) => {
  await makeAdmin(server);
  const table = await fourPlayers(server);
  await table.deal();
  const page = await newPlayer(PLAIN);
  await page.goto("admin");
  await page.getByLabel("Username").fill(ROOT.username);
  await page.getByLabel("Password").fill(ROOT.password);
  await button(page, "Log in").click();
  await tab(page, "Rules").click();
  await row(page, "four-color ·").getByRole("link", { name: "Edit" }).click();
  await field(page, "custom_data").click();
  await field(page, "custom_data.meld_definitions").click();
  const points = page.getByRole("group", { name: "kan", exact: true }).getByLabel("points");
  await points.fill("20000");

  // The draft outlasts a reload, and the refusal opens the form at the key.
  await page.reload();
  await button(page, "Publish").click();
  await expect(page.getByRole("alert")).toContainText("kan.points: must be from 0 to 10000, not 20000");
  await expect(points).toBeFocused();
  await points.fill("５０");
  await page.getByRole("group", { name: "Rounds" }).getByLabel("50", { exact: true }).check();
  await button(page, "Let bots play it").click();
  await expect(page.getByText("Moves a round")).toBeVisible();
  await audit(page, "rule editor");
  await button(page, "Publish").click();
  await expect(toast(page)).toContainText("Revision 2 is published");

  const begun = await table.finish();
  expect(begun.rule.revision).toBe(1);
  expect(kanPoints(begun).filter((worth) => worth !== 3)).toEqual([]);
  // Nearly every deal has a kan.
  let kans = [];
  while (kans.length === 0) {
    await table.deal();
    const next = await table.finish();
    expect(next.rule.revision).toBe(2);
    kans = kanPoints(next);
  }
  expect(new Set(kans)).toEqual(new Set([50]));
  const { rule } = await table.host.get(`/api/rounds/${begun.round_id}/record`);
  expect([rule.revision, rule.config_json.custom_data.meld_definitions.kan.points]).toEqual([1, 3]);

  await tab(page, "Audit log").click();
  await expect(row(page, "Changed a rule")).toContainText("meld_definitions.kan.points");
});

test("the form names its keys and choices in Chinese", async ({ newPlayer, server }) => {
  const page = await newPlayer({ ...PLAIN, locale: "zh-CN" });
  await signInAsAdmin(page, server);
  await page.goto("admin/rules/doudizhu/copy");
  await page.getByLabel("定地主（bidding）").first().selectOption({ label: "不叫分（none）" });
  await expect(page.getByLabel("底分（base points）")).toBeVisible();
  await button(page, "English").click();
  await expect(page.getByLabel("bidding", { exact: true }).first().locator(":checked")).toHaveText("none");
});

test("the form edits lists, maps, tagged enums and references, and agrees with the text", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  await signInAsAdmin(page, server);
  const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
  const whole = { type: "integer", minimum: 1 };
  const config = {
    ...object({ cards: { type: "array", items: { $ref: "#/$defs/Card" } }, prices: { type: "object", additionalProperties: whole } }, []),
    $defs: {
      Card: object({ id: { type: "string" }, effect: { $ref: "#/$defs/Effect" }, then: { anyOf: [{ $ref: "#/$defs/Card" }, { type: "null" }] } }, ["id", "effect"]),
      Effect: { oneOf: [{ enum: ["rout"] }, object({ damage: whole }), object({ type: { const: "draw" }, count: whole })] },
    },
  };
  await page.route("**/schemas", (route) => route.fulfill({ json: { config } }));
  await page.goto("admin/rules/doudizhu/copy");
  const text = page.getByLabel("The config as JSON");
  await page.getByLabel("Text", { exact: true }).check();
  await text.fill("{\n'stray': 1}");
  await page.getByLabel("Form", { exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("line 2: single quotes");
  await text.fill("{“stray”: 1, “cards”: [{“id”: “a”, “effect”: “rout”},],}");
  await page.getByLabel("Form", { exact: true }).check();

  await button(page, "Remove").last().click();
  await field(page, "cards").click();
  await button(page, "Duplicate").click();
  await field(page, "cards[1].id").fill("b");
  await field(page, "cards[1].effect").selectOption("damage");
  await field(page, "cards[1].effect.damage").fill("4");
  await field(page, "cards[1].then").click();
  await field(page, "cards[1].then.effect").selectOption("draw");
  await button(page, "Move up").click();
  await field(page, "prices").click();
  await page.getByLabel("Key of a new entry").fill("b");
  await button(page.getByRole("group", { name: "prices" }), "Add").click();
  await field(page, "prices.b").fill("7");
  await audit(page, "form");
  await page.getByLabel("Text", { exact: true }).check();
  expect(JSON.parse(await text.inputValue())).toEqual({
    cards: [{ id: "b", effect: { damage: 4 }, then: { id: "", effect: { type: "draw", count: 1 } } }, { id: "a", effect: "rout" }],
    prices: { b: 7 },
  });

  await text.fill('{"base_points": 10}');
  await page.getByLabel("Name in English").fill("High stakes");
  await button(page, "Publish").click();
  await button(row(page, "high-stakes"), "Retire").click();
  await button(dialog(page), "Retire the rule").click();
  await expect(row(page, "high-stakes")).toContainText("Retired");
});

test("an admin finds the console from their own page, and deals with a user and a table", async ({ newPlayer, server }) => {
  await fourPlayers(server);
  await server.api("POST", "/api/users/register", { username: "wen", password: "forgotten words", nickname: "<b>Wen</b>" });
  const page = await newPlayer(PLAIN);
  await signInAsAdmin(page, server);
  await page.goto("me");
  await page.getByRole("link", { name: "Admin console" }).click();
  await expect(page.getByText("2 registered")).toBeVisible();

  await tab(page, "Users").click();
  await button(row(page, "Mei"), "Mute").click();
  await expect(row(page, "Mei")).toContainText("Muted");
  await button(row(page, "Bo"), "Ban").click();
  await button(dialog(page), "Ban the user").click();
  await expect(row(page, "Bo")).toContainText("Banned");
  await audit(page, "users");
  await page.getByRole("searchbox").fill("WEN");
  await expect(page.getByRole("listitem")).toHaveText([/<b>Wen<\/b>/]);
  await button(page, "Reset password").click();
  await button(dialog(page), "Reset the password").click();
  const password = await page.getByRole("textbox", { name: "New password" }).inputValue();
  await server.api("POST", "/api/users/login", { username: "wen", password });
  await page.keyboard.press("Escape");

  await tab(page, "Tables").click();
  await expect(row(page, "Teahouse")).toContainText("Mei, Ada, Lin");
  await button(row(page, "Teahouse"), "Close").click();
  await button(dialog(page), "Close the table").click();
  await expect(page.getByText("There is no such table.")).toBeVisible();
  await page.getByRole("button", { name: "中文" }).click();
  await tab(page, "操作记录").click();
  await expect(page.locator(".entry b")).toHaveText([/^关闭牌桌/, /^重置密码/, /^封禁用户/, /^禁言用户/, /^任命管理员/]);
});

test("an admin uploads a game, makes an invite and issues a site's secret", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  await signInAsAdmin(page, server);
  await page.goto("admin/logic-files");
  const upload = (source) => page.getByLabel("Upload a file").setInputFiles({ name: "Bids.js", mimeType: "text/javascript", buffer: Buffer.from(source) });
  await upload("export const meta = {\n  name: ,\n};");
  await expect(page.getByRole("alert")).toContainText("bids.js:2:");
  await upload(readFileSync(new URL("../../game_logics/goofspiel.js", import.meta.url)));
  await expect(row(page, "script-bids")).toContainText("Revision 1");
  await audit(page, "logic files");

  await tab(page, "Invites").click();
  await page.getByLabel("Whom it is for").fill("<b>Family</b>");
  await button(page, "Make an invite").click();
  await expect(dialog(page).getByRole("textbox")).toHaveValue(new RegExp(`^${server.url}/\\?invite=\\w`));
  await page.keyboard.press("Escape");
  await button(row(page, "<b>Family</b>"), "Revoke").click();
  await button(dialog(page), "Revoke the invite").click();
  await expect(row(page, "<b>Family</b>")).toContainText("Revoked");
  await audit(page, "invites");

  await tab(page, "Sites").click();
  await page.getByLabel("The site's name").fill("blog");
  await button(page, "Issue a secret").click();
  await expect(dialog(page).getByRole("textbox")).toHaveValue(/^\S{32,}$/);
  await page.keyboard.press("Escape");
  await button(row(page, "blog"), "Revoke").click();
  await button(dialog(page), "Revoke the secret").click();
  await expect(row(page, "blog")).toContainText("Revoked");
  await audit(page, "sites");
});
