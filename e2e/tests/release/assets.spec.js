// The page comes from inside the binary: compressed beforehand, and cached for good but for its HTML.
import { expect, test } from "../../support/server.js";

test("hashed files come in brotli or gzip and are immutable, and the HTML is not cached", async ({ server }) => {
  const html = await fetch(`${server.url}/`);
  expect(html.headers.get("cache-control")).toBe("no-cache");
  const paths = (await html.text()).match(/assets\/[\w-]+\.(css|js)/g);
  expect(paths.length).toBeGreaterThan(1);
  for (const path of paths) {
    expect(path).toMatch(/-[0-9a-f]{8,}\./);
    const texts = new Set();
    for (const [accepted, coding] of [["gzip, br", "br"], ["gzip", "gzip"], ["identity", null]]) {
      const file = await fetch(`${server.url}/${path}`, { headers: { "accept-encoding": accepted } });
      expect(file.headers.get("content-encoding"), path).toBe(coding);
      expect(file.headers.get("cache-control")).toContain("immutable");
      texts.add(await file.text());
    }
    expect(texts.size).toBe(1);
  }
});

test("the list of rules is compressed for whoever accepts that", async ({ server }) => {
  const texts = new Set();
  for (const [accepted, coding] of [["gzip", "gzip"], ["gzip", "gzip"], ["identity", null]]) {
    const list = await fetch(`${server.url}/api/collections/rules/records`, { headers: { "accept-encoding": accepted } });
    expect(list.headers.get("content-encoding")).toBe(coding);
    texts.add(await list.text());
  }
  expect(texts.size).toBe(1);
});

test("what is preloaded is downloaded once, and the console preloads nothing", async ({ newPlayer }) => {
  const page = await newPlayer({ serviceWorkers: "block" });
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  await page.goto("./");
  await expect(page.locator("[data-play]").first()).toBeVisible();
  const preloaded = await page.locator('link[rel="preload"]').evaluateAll((links) => links.map((link) => link.href));
  expect(preloaded).toHaveLength(3);
  for (const url of preloaded) expect(urls.filter((each) => each === url)).toHaveLength(1);
  await page.goto("admin");
  await expect(page.locator('link[rel="preload"]')).toHaveCount(0);
});
