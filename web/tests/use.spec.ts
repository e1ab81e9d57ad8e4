import { createServer } from "node:http";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { answer, choose, control, drop, example, expect, open, paste, settled, test } from "./page";

test("opens on an example with its results, offline", async ({ page, context }) => {
  await context.setOffline(true);
  await open(page);
  await expect(answer(page, "rollout").locator(".figure")).toHaveText("6m7s");
  await expect(answer(page, "rollout").getByRole("img")).toBeVisible();
});

test("works from a static host, whose policy refuses every request", async ({ page }) => {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url ?? "");
    response.setHeader("Content-Type", "text/html").end(readFileSync("../dist/index.html"));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  await open(page, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await expect(answer(page, "rollout").locator(".figure")).toHaveText("6m7s");
  expect(await page.evaluate(() => fetch("/leak").then(() => "sent", () => "refused"))).toBe("refused");
  server.close();
  expect(asked).toEqual(["/"]);
});

test("a paste replaces the example and its what-ifs, and findings lead to their lines", async ({ page }) => {
  await open(page);
  await choose(page, "The paused Deployment that scales");
  await paste(page, example("shop/checkout.yaml"));
  await expect(page.locator("#story")).toBeHidden();
  await expect(page.locator("#events li")).toHaveCount(0);
  await expect(answer(page, "start").locator(".figure")).toHaveText("20-31s");
  await expect(page.locator(".cm-lintRange-warning")).toHaveText(["spec", "livenessProbe"]);
  await page.locator(".finding h3 button").first().click();
  await expect(page.locator(".cm-activeLine")).toContainText("livenessProbe:");
  await answer(page, "drain").locator(".figure").click();
  await expect(page.locator(".cm-activeLine")).toContainText("maxUnavailable: 1");
  await answer(page, "drain").getByRole("button", { name: "replicas: 3" }).click();
  await expect(page.locator(".cm-activeLine")).toContainText("replicas: 3");
});

test("results follow typing, and broken YAML keeps the last good one", async ({ page }) => {
  await open(page);
  await page.locator(".cm-line", { hasText: "replicas: 3" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("8");
  await expect(answer(page, "rollout")).toContainText("2 waves (surge 2, unavailable 2); at least 6 serving");
  await page.keyboard.type(": oops");
  await expect(page.getByRole("alert")).toContainText("search.yaml:10 not valid YAML");
  await expect(page.locator("#results")).toHaveClass(/stale/);
  await expect(answer(page, "rollout")).toContainText("at least 6 serving");
  await expect(page.locator(".cm-lintRange-error")).not.toHaveCount(0);
  for (let i = 0; i < ": oops".length; i++) await page.keyboard.press("Backspace");
  await expect(page.getByRole("alert")).toBeEmpty();
  await expect(page.locator("#results")).not.toHaveClass(/stale/);
});

test("one broken document in a paste does not hide the others", async ({ page }) => {
  await open(page);
  await paste(page, "kind: Deployment\nmetadata:\n\tname: a\n---\n" + example("shop/web.yaml"));
  await expect(page.getByRole("alert")).toContainText("indented with a tab");
  await expect(page.getByRole("heading", { name: "shop/web" })).toBeVisible();
});

test("dropped files become tabs, in any encoding", async ({ page }) => {
  await open(page);
  await drop(page, { "web.yaml": Buffer.from("\ufeff" + example("shop/web.yaml"), "utf16le"), "checkout.yaml": example("shop/checkout.yaml") });
  await expect(page.locator(".verdict")).toHaveText("2 workloads: 2 warnings");
  await page.locator(".finding h3 button").first().click();
  await expect(page.getByRole("button", { name: "checkout.yaml", exact: true })).toHaveAttribute("aria-current", "true");
});

test("what-ifs change the forecast and the command", async ({ page }) => {
  await open(page);
  await page.getByLabel("maxSurge").fill("100%");
  await control(page, "startup").fill("30");
  await expect(answer(page, "rollout")).toContainText("1 wave (surge 3");
  await page.getByRole("button", { name: "Add an event" }).click();
  await page.getByRole("button", { name: "Add an event" }).click();
  await page.getByLabel("Time of event 2").fill("5s");
  await expect(answer(page, "rollout").locator(".figure")).toHaveText("paused");
  await expect(page.locator("#runs")).toContainText("rollcast rollout search.yaml --startup 30s --try maxSurge=100% --at 0s:restart --at 5s:pause");
  await page.getByLabel("Kind of event 2").selectOption("apply");
  await expect(page.locator("#runs")).toContainText("--at 5s:apply=after.yaml");
  await control(page, "nodeCount").fill("4");
  await control(page, "provider").selectOption("gke");
  await expect(answer(page, "maintenance")).toContainText("gke: surge 1");
});

test("the scrubber gives each step's reason, by pointer and by keyboard", async ({ page }) => {
  await open(page);
  const [slider, now] = [page.getByLabel("Time in the rollout"), page.locator(".now output")];
  await slider.fill("200");
  await expect(now).toContainText("2 old, 2 new, 3 serving");
  await expect(page.locator(".picture .cursor").first()).toHaveAttribute("x1", /^50\./);
  await slider.press("Home");
  await slider.press("ArrowRight");
  await slider.press("ArrowRight");
  await expect(now).toContainText("Surge has room: 3 of 4");
  await answer(page, "rollout").getByRole("img").click({ position: { x: 60, y: 20 } });
  await expect(now).toContainText("Surge is full: 4 of 4");
});

test("hundreds of pods fold into bands", async ({ page }) => {
  await open(page);
  await page.getByLabel("Replicas").fill("400");
  await expect(answer(page, "rollout")).toContainText("at least 300 serving");
  const lanes = answer(page, "rollout").locator("text.lane", { hasText: "×" });
  expect(await lanes.count()).toBeGreaterThan(10);
  expect(await lanes.count()).toBeLessThan(40);
});

test("a paste of 2 MB is answered, and can be edited", async ({ page }) => {
  await open(page);
  const definition = `---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: big}\nspec:\n`;
  const fields = Array.from({ length: 32_000 }, (_, i) => `  field${i}:\n    description: a field that is only here for its size\n`);
  await paste(page, definition + fields.join("") + "---\n" + example("slow-rollout/search.yaml"));
  await expect(answer(page, "rollout").locator(".figure")).toHaveText("6m7s");
  await page.keyboard.type("  minReadySeconds: 60");
  await settled(page);
  await expect(answer(page, "rollout").locator(".figure")).toHaveText(/^9m/);
});
