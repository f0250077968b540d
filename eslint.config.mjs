import { createRequire } from "node:module";

// The project's Node packages are installed under e2e/.
const require = createRequire(new URL("e2e/", import.meta.url));
const js = require("@eslint/js");
const globals = require("globals");

const shipped = { sourceType: "script", globals: { ...globals.browser, ...globals.serviceworker, wasm_bindgen: "readonly" } };

export default [
  { ignores: ["dist", "target", "e2e/results"] },
  js.configs.recommended,
  // Chrome 86 and Safari 15 read ES2021.
  { files: ["frontend/**/*.js", "xtask/**/*.js"], languageOptions: { ...shipped, ecmaVersion: 2021 } },
  { files: ["frontend/boot/boot.js"], languageOptions: { ecmaVersion: 5 } },
  { files: ["game_logics/*.js"], languageOptions: { globals: { console: "readonly" } } },
  { files: ["e2e/**/*.js", "examples/club/*.js", "*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
