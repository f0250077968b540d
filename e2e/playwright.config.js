import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "./support/chromium.js";

export default defineConfig({
  testDir: "tests",
  // These are about what only a release build has. scripts/test names that binary.
  testIgnore: process.env.E2E_BINARY ? [] : ["release/**"],
  outputDir: "results",
  // Generous, since a whole round is played on what may be a small and busy machine.
  timeout: 240_000,
  expect: { timeout: 20_000 },
  fullyParallel: true,
  workers: process.env.CI ? 3 : 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    locale: "en-GB",
    viewport: { width: 390, height: 844 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
  },
});
