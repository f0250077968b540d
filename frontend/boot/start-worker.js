// Runs inside a Web Worker, and starts the wasm that the worker's name asks for.
"use strict";

// A worker that was started from a blob has been told where this file is.
const here = Reflect.get(self, "starter") ?? location.href;

const [glue, wasm] = self.name === "scripts" ? ["../assets/scripts.js", "../assets/scripts_bg.wasm"] : ["../assets/worker.js", "../assets/worker_bg.wasm"];

importScripts(new URL(glue, here).href);
wasm_bindgen({ module_or_path: new URL(wasm, here).href }).catch((error) => {
  // Thrown from a timer, it reaches the page as the worker's `error` event. A rejection would not.
  setTimeout(() => {
    throw error;
  });
});
