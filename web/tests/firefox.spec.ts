// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.
import { resolve } from "node:path";
import { expect, test } from "@playwright/test";
import puppeteer, { type ElementHandle } from "puppeteer-core";
import { findProgram } from "../programs";
import { address } from "./page";

test("the main path runs in Firefox", async () => {
  const executablePath = findProgram("firefox-esr", "firefox");
  test.skip(executablePath === undefined && !process.env.CI, "it needs Firefox on PATH");
  expect(executablePath).toBeDefined();
  // The browser's own requests, such as for updates, go to a port on loopback where nothing listens.
  const noNetwork = { "network.proxy.type": 1, "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": 9, "network.proxy.failover_direct": false };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox: noNetwork, defaultViewport: { width: 1400, height: 900 } });
  try {
    const page = await browser.newPage();
    const expectText = (selector: string, text: string) =>
      expect.poll(() => page.evaluate((own) => document.querySelector(own)?.textContent ?? "", selector)).toContain(text);
    await page.goto(address);
    await expectText("[data-topic=rollout] .figure", "6m7s");
    await ((await page.$("#picker")) as ElementHandle<HTMLInputElement>).uploadFile(resolve("../examples/restart-loop/catalog.yaml"));
    await expectText(".finding.error", "liveness probe kills it");
    await page.locator(".finding.error [data-fix]").click();
    await expectText(".applied", "startupProbe");
    await page.type("[name=replicas]", "8");
    await page.reload();
    await expectText("[data-topic=rollout]", "at least 6 serving");
    await page.click("#share");
    await expect.poll(() => page.$eval("input#share-link", (field) => field.value)).toContain("#v1.");
  } finally {
    await browser.close();
  }
});
