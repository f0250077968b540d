// Claim windows among people: the beat, "wait", and "always wait for me".
import { SCREENS, faults } from "../support/arrange.js";
import { banner, button } from "../support/screens.js";
import { PLAIN, become } from "../support/seat.js";
import { expect, test } from "../support/server.js";

const copies = (hand, card) => hand.filter((held) => held === card).length;
const waitButton = (page) => page.locator("[data-wait]");

async function fourPeople(server, page) {
  const people = await Promise.all(["Mei", "Bo", "Cy", "Di"].map((name) => server.guest(name)));
  await become(page, people[0]);
  return people;
}

/** Deals until one of `dealers` is to discard, with a card that `suits` the page's hand. The page is seat 0. */
async function sit(page, people, dealers, suits, turn_seconds = 0) {
  for (;;) {
    const { id } = await people[0].post("/api/collections/tables/records", { rule_id: "four-color", turn_seconds });
    for (const person of people.slice(1)) await person.post(`/api/tables/${id}/join`);
    for (const person of people) await person.post(`/api/tables/${id}/ready`, { ready: true });
    const state = (seat) => people[seat].get(`/api/game/state/${id}`);
    const act = (seat, action) => people[seat].post("/api/game/action", { ...action, table_id: id });
    const { hand, dealer } = (await state(0)).view;
    const discard = (await state(dealer)).legal.find(({ action_data: { cards } }) => cards && suits(hand, cards[0]));
    if (!dealers.includes(dealer) || !discard) {
      await people[0].post(`/api/tables/${id}/leave`);
      continue;
    }
    await page.goto(`t/${id}`);
    await expect(page.locator(".stage[data-settled]")).toBeVisible();
    return {
      state,
      /** The discard is made, and after `meanwhile` all but the page decline it. */
      async open(meanwhile) {
        await act(dealer, discard);
        await meanwhile?.();
        for (const seat of [1, 2, 3]) {
          const { legal } = await state(seat);
          if (legal.length) await act(seat, legal.at(-1));
        }
      },
    };
  }
}

const hasPair = (hand, card) => copies(hand, card) === 2;

/** An elephant, for a hand with neither another nor the adviser that its run needs. */
const isUseless = (hand, card) => card[1] === "E" && !hand.includes(card) && !hand.includes(`${card[0]}A`);

test("a missed claim brings the offer to wait, and the next one is waited for", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const people = await fourPeople(server, page);
  const first = await sit(page, people, [1, 2], hasPair);
  await expect(waitButton(page)).toHaveAttribute("aria-disabled", "true");
  await first.open();
  await expect(banner(page)).toContainText("Always wait for you?");
  await button(page, "Yes").click();
  await expect(banner(page)).toHaveCount(0);

  const second = await sit(page, people, [1, 2], hasPair);
  await expect.poll(async () => (await second.state(0)).always_wait).toBe(true);
  await second.open();
  await expect(waitButton(page)).toHaveText("Held");
  expect((await second.state(3)).window.held_by).toEqual([0]);
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.evaluate(faults), `at ${width}×${height}`).toEqual([]);
  }
  await page.locator('[data-key="peng"]').click();
  await expect(page.locator(".stage-prompt")).toHaveText("Your turn: choose a card");

  await button(page, "Menu").click();
  await page.getByRole("switch", { name: "Always wait for me" }).click();
  await expect.poll(async () => (await second.state(0)).always_wait).toBe(false);
});

test("the next seat flips by hand even with no choice", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const table = await sit(page, await fourPeople(server, page), [3], isUseless);
  await table.open();
  await expect(page.locator(".stage-prompt")).toHaveText("Your turn to flip");
  const { step } = await table.state(1);
  await page.locator('[data-key="draw"]').click();
  await expect.poll(async () => (await table.state(1)).step).toBe(step + 1);
});

test("a seat with no claim can say wait too", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const people = await fourPeople(server, page);
  const table = await sit(page, people, [1], isUseless);
  await table.open(async () => {
    await waitButton(page).click();
    await expect(page.locator(".stage-call.waits")).toContainText("Wait!");
  });
  const { step } = await table.state(1);
  expect((await table.state(1)).window.held_by).toEqual([0]);
  await expect(waitButton(page)).toHaveText("Go on");
  await page.keyboard.press("w");
  await expect.poll(async () => (await table.state(1)).step).toBe(step + 1);
});

test("a claim out of turn counts down to the beat, and to the clock once it is held", async ({ newPlayer, server }) => {
  const page = await newPlayer(PLAIN);
  const table = await sit(page, await fourPeople(server, page), [1, 2], hasPair, 600);
  const seconds = page.locator('.plate[data-seat="0"] .plate-clock');
  await table.open(async () => {
    await expect(seconds).toHaveText(/^[0-3]$/);
    await waitButton(page).click();
    await expect(seconds).toHaveText(/^([4-9]|10)$/);
  });
});
