import { firefox } from "@playwright/test";
import { findProgram } from "../programs";
import { address, answer, control, expect, settled, test } from "./page";

test("the main path runs in Firefox", async () => {
  const executablePath = findProgram("firefox-esr", "firefox");
  test.skip(executablePath === undefined && !process.env.CI, "it needs Firefox on PATH");
  expect(executablePath).toBeDefined();
  // Every request of the browser's own, such as for updates, goes to a port on loopback where nothing listens.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath, proxy: { server: "http://127.0.0.1:9" } });
  try {
    const page = await browser.newPage({ colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null }); // ESR cannot emulate these
    await page.goto(address);
    await settled(page);
    await expect(answer(page, "rollout").locator(".figure")).toHaveText("6m7s");
    await page.locator("#picker").setInputFiles("../examples/restart-loop/catalog.yaml");
    await page.locator(".finding.error").getByRole("button", { name: /^Apply: / }).click();
    await expect(page.locator(".applied")).toContainText("startupProbe");
    await control(page, "replicas").fill("8");
    await page.reload();
    await expect(answer(page, "rollout")).toContainText("at least 6 serving");
    await page.getByRole("button", { name: "Share" }).click();
    await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#v1\./);
  } finally {
    await browser.close();
  }
});
