// Runs inside the Web Worker, and starts its wasm.
"use strict";

importScripts(new URL("../assets/worker.js", location.href).href);
wasm_bindgen({ module_or_path: new URL("../assets/worker_bg.wasm", location.href).href }).catch((error) => {
  // Thrown from a timer, it reaches the page as the worker's `error` event. A rejection would not.
  setTimeout(() => {
    throw error;
  });
});
