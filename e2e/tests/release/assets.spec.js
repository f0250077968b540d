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
