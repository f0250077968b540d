// What is shipped stays within what Chrome 86 and Safari 15 can run.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse, tokenizer } from "acorn";
import { expect, test } from "../../support/server.js";

const WASM_FEATURES = ["bulk-memory", "bulk-memory-opt", "multivalue", "mutable-globals", "nontrapping-float-to-int", "sign-ext"];

const OLDEST = { chrome: 86, safari: 15, safari_ios: 15 };

const HARMLESS = [
  // The scripts' own.
  ...["install", "memory", "path", "run", "storage", "subject", "token"],
  // wasm-bindgen does without these.
  ...["detached", "dispose"],
  // For streams, which Leptos brings along and the page never opens.
  ...["byobRequest", "respond"],
  // Only in the service worker's handlers for notices, which such a browser never calls.
  ...["notification", "showNotification"],
];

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
  expect(modules.filter(([url]) => !url.includes("/part-"))).toHaveLength(4);
  expect(modules.length).toBeGreaterThan(4);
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

/** By MDN's data, the names of classes, methods and properties that an oldest browser has nowhere. */
function newerNames() {
  const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
  const isOld = ({ support }) =>
    Object.entries(OLDEST).every(([browser, oldest]) =>
      [support[browser]].flat().some((it) => it && !it.flags && !it.prefix && parseFloat(String(it.version_added).replace("≤", "")) <= oldest),
    );
  const [old, newer] = [new Set(), new Set()];
  for (const [name, feature] of Object.entries({ ...api, ...javascript.builtins })) {
    for (const [member, { __compat }] of [[name, feature], ...Object.entries(feature)]) {
      if (__compat) (isOld(__compat) ? old : newer).add(member.replace(/_static$/, ""));
    }
  }
  return new Set([...newer].filter((name) => !old.has(name)));
}

// The wasm reaches the browser only through its script, so this covers Rust's calls too.
test("the scripts call nothing newer", async ({ server }) => {
  const newer = newerNames();
  expect(["roundRect", "structuredClone", "findLast", "fillRect"].map((name) => newer.has(name))).toEqual([true, true, true, false]);
  const used = new Set();
  for (const [, bytes] of (await shipped(server))(".js")) {
    const tokens = [...tokenizer(String(bytes), { ecmaVersion: 2021 })];
    for (const [place, { type, value }] of tokens.entries()) {
      if (type.label !== "name" || !newer.has(value)) continue;
      if (/^[A-Z]/.test(value) || tokens[place - 1]?.type.label === "." || tokens[place + 1]?.type.label === "(") used.add(value);
    }
  }
  expect([...used].filter((name) => !HARMLESS.includes(name))).toEqual([]);
});
