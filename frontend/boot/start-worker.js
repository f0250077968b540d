// Runs inside the Web Worker, and starts its wasm.
"use strict";

// A worker that was started from a blob has been told where this file is.
const here = Reflect.get(self, "starter") ?? location.href;

importScripts(new URL("../assets/worker.js", here).href);
wasm_bindgen({ module_or_path: new URL("../assets/worker_bg.wasm", here).href }).catch((error) => {
  // Thrown from a timer, it reaches the page as the worker's `error` event. A rejection would not.
  setTimeout(() => {
    throw error;
  });
});
