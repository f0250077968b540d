// The page at a cluster.
import { PORT, test } from "../support/cluster.js";
import { playAnEvening } from "../support/evening.js";
import { playMove, playRound } from "../support/play.js";
import { button, takeSeat } from "../support/screens.js";
import { PLAIN, sitWithBots, untilMyTurn } from "../support/seat.js";
import { expect } from "../support/server.js";

test.use({ expectedErrors: /WebSocket|status of 50[23]|ERR_CONNECTION/ });

test("a page finishes its round while two of the three nodes stop", async ({ newPlayer, server, cluster }) => {
  const page = await newPlayer(PLAIN);
  const nodes = [];
  page.on("websocket", (socket) => nodes.push(Number(new URL(socket.url()).port) - PORT));
  const table = await sitWithBots(page, server);
  for (let stopped = 0; stopped < 2; stopped++) {
    await untilMyTurn(page);
    await expect(page.locator(".banner")).toHaveCount(0);
    const before = nodes.at(-1);
    cluster("stop", `node${before}`);
    await expect.poll(() => nodes.at(-1)).not.toBe(before);
  }
  await playRound(page);
  expect((await table.state()).outcome).not.toBeNull();
});

test("while PostgreSQL is away a late move and a late time-out are both explained, and then play goes on", async ({ newPlayer, server, cluster }) => {
  const [mover, waiter] = [await newPlayer(PLAIN), await newPlayer(PLAIN)];
  const table = await sitWithBots(mover, server, "tactics");
  await untilMyTurn(mover);
  const { step } = await table.state();

  const friend = await server.guest("Lan");
  const { id } = await friend.post("/api/collections/tables/records", { rule_id: "tactics", turn_seconds: 8 });
  await takeSeat(waiter, `t/${id}`, "Bo");
  await friend.post(`/api/tables/${id}/ready`, { ready: true });
  await button(waiter, "I am ready").click();
  await expect(waiter.locator(".plate-clock").first()).toBeVisible();

  cluster("stop", "postgres");
  await playMove(mover);
  const notices = [mover, waiter].map((page) => page.getByText("The server is not answering"));
  for (const notice of notices) await expect(notice).toBeVisible({ timeout: 40_000 });
  cluster("start");
  for (const notice of notices) await expect(notice).toBeHidden({ timeout: 40_000 });
  await expect.poll(() => table.state().then((state) => state.step, () => step)).toBeGreaterThan(step);
});

test("seven people have their evening in a room across three nodes", async ({ newPlayer, server, cluster }) => {
  await playAnEvening(newPlayer, server, () => {
    cluster("stop");
    cluster("start", "--rate-limits", "off");
  });
});
