import { defineConfig } from "@playwright/test";
import { findProgram } from "./programs";

const chromium = findProgram("chromium", "chromium-browser", "google-chrome");

export default defineConfig({
  testDir: "tests",
  outputDir: "../.cache/playwright",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1400, height: 900 },
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
});
