// The globals that the scripts in boot/ share with the wasm.

/** Defined by the script that wasm-bindgen writes for each binary. */
declare const wasm_bindgen: (source: { module_or_path: string | Promise<Response> }) => Promise<unknown>;

interface Window {
  paizhuo: { startWorker(): Worker };
}
