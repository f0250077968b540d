// What is shipped stays within what Chrome 86 and Safari 15 can run.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "acorn";
import { expect, test } from "../../support/server.js";

const WASM_FEATURES = ["bulk-memory", "bulk-memory-opt", "multivalue", "mutable-globals", "nontrapping-float-to-int", "sign-ext"];

/** Every script and wasm file that the HTML leads to, by its URL. */
async function shipped(server) {
  const files = new Map();
  const queue = ["", "sw.js"];
  for (const url of queue) {
    const answer = await fetch(`${server.url}/${url}`);
    expect(answer.status, url).toBe(200);
    files.set(url, Buffer.from(await answer.arrayBuffer()));
    const named = url.endsWith(".wasm") ? [] : String(files.get(url)).match(/assets\/[\w-]+\.(js|wasm)/g);
    for (const next of named ?? []) if (!queue.includes(next)) queue.push(next);
  }
  return (ending) => [...files].filter(([url]) => url.endsWith(ending));
}

test("the wasm uses no newer feature", async ({ server }) => {
  const modules = (await shipped(server))(".wasm");
  expect(modules.filter(([url]) => !url.includes("/part-"))).toHaveLength(3);
  expect(modules.length).toBeGreaterThan(3);
  for (const [url, bytes] of modules) {
    const file = join(server.folder, "module.wasm");
    writeFileSync(file, bytes);
    // wasm-opt validates the code against the features that it prints.
    const printed = execFileSync("wasm-opt", [file, "--mvp-features", "--print-features", "-o", `${file}.out`], { encoding: "utf8" });
    expect(WASM_FEATURES, url).toEqual(expect.arrayContaining(printed.match(/(?<=--enable-)\S+/g)));
  }
});

test("the scripts use no newer syntax", async ({ server }) => {
  const scripts = (await shipped(server))(".js");
  expect(scripts.length).toBeGreaterThan(5);
  for (const [url, bytes] of scripts) {
    expect(() => parse(String(bytes), { ecmaVersion: url.includes("/boot-") ? 5 : 2021 }), url).not.toThrow();
  }
});
