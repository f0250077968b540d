// Another site, whose pages embed tables. It is on `localhost` and the server on 127.0.0.1, which browsers keep apart.
import { once } from "node:events";
import { createServer } from "node:http";
import { CHROMIUM_FLAGS, findChromium } from "./chromium.js";
import { test as base } from "./server.js";

/** Keeps the table's events in `window.heard`. */
const LISTEN = `window.heard = [];
for (const type of ["paizhuo-ready", "paizhuo-turn", "paizhuo-round-end"]) {
  document.addEventListener(type, ({ target, detail }) => heard.push({ type, id: target.id, detail }));
}`;

export const test = base.extend({
  launchOptions: [
    { executablePath: findChromium(), args: [...CHROMIUM_FLAGS, "--test-third-party-cookie-phaseout"] },
    { scope: "worker", option: true },
  ],

  /** `site.page(html)` gives the URL of a page with that body, and `site.serve(path, answer)` serves what `answer(response)` gives. */
  site: async ({ server }, use) => {
    const answers = new Map();
    const listener = createServer(async (request, response) => {
      response.setHeader("content-type", "text/html; charset=utf-8");
      response.end((await answers.get(request.url)?.(response)) ?? "");
    }).listen(0, "127.0.0.1");
    await once(listener, "listening");
    const origin = `http://localhost:${listener.address().port}`;
    const serve = (path, answer) => answers.set(path, answer) && origin + path;
    // With no icon of its own, a browser may ask for one after this site has closed.
    const head = `<!doctype html><link rel="icon" href="data:,"><meta name="viewport" content="width=device-width"><script>${LISTEN}</script>`;
    await use({
      origin,
      serve,
      loader: `<script src="${server.url}/embed.js" async></script>`,
      page: (html) => serve(`/${answers.size}`, () => head + html),
    });
    listener.closeAllConnections();
    listener.close();
  },
});

/** The frame inside `scope`. The helpers for a page work on it. */
export async function frameIn(scope) {
  return (await scope.locator("iframe").elementHandle()).contentFrame();
}

export const heard = (page, type) => page.evaluate((name) => window.heard.filter((event) => event.type === name), `paizhuo-${type}`);

/** Makes the tables that `page` opens play without pauses. */
export async function hurry(page) {
  await page.route("**/api/collections/tables/records", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), pace: "instant" } }),
  );
}
