// The page never contradicts its input.
import { answer, choose, control, example, expect, open, paste, press, settled, test, typeAfter } from "./page";

test("broken YAML in place of an example leaves no result of the example", async ({ page }) => {
  await open(page);
  await paste(page, "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n\tname: a\n");
  await expect(page.getByRole("alert")).toContainText("tab");
  await expect(page.locator("#results")).toBeEmpty();
  await expect(page.locator("#commands")).toBeHidden();
});

test("a mistake dims the result, and is named beside its field", async ({ page }) => {
  await open(page);
  await press(page, "Add an event");
  await control(page, "nodeCount").fill("3");
  for (const [field, wrong, right, message] of [
    [page.getByLabel("Time of event 1"), "soon", "5", /^"soon" is not a duration/],
    [control(page, "startup"), "slow", "", /^Start time: "slow" is not a duration/],
    [control(page, "replicas"), "many", "", /^Replicas: "many" is not a whole number/],
    [control(page, "maxSurge"), "x", "", /^maxSurge: "x"/],
    [control(page, "nodeSurge"), "x", "", /^Node surge: "x"/],
  ] as const) {
    await field.fill(wrong);
    await expect(field).toHaveAccessibleDescription(message);
    await expect(field).toHaveAttribute("aria-invalid", "true");
    await expect(page.locator("#results")).toHaveClass(/stale/);
    await field.fill(right);
    await expect(page.locator("#results")).not.toHaveClass(/stale/);
  }
});

test("an error in the text is in view while the forecast is scrolled", async ({ page }) => {
  await open(page);
  await page.locator("#commands").scrollIntoViewIfNeeded();
  await typeAfter(page, "replicas: 3", ": oops");
  await expect(page.locator("#problems .unread")).toBeInViewport();
});

test("a broken version follows the what-if", async ({ page }) => {
  await open(page);
  await control(page, "replicas").fill("20");
  await control(page, "maxUnavailable").fill("50 %");
  await expect(answer(page, "rollout").locator(".working > div", { hasText: "A broken version" })).toContainText("10 old pods keep serving");
});

test("a control shows only where it applies", async ({ page }) => {
  await open(page);
  await expect(page.locator("#controls label:visible")).toHaveCount(6);
  await choose(page, "The 100% surge upgrade");
  await expect(control(page, "nodeSurge")).toBeVisible();
  await control(page, "maintenance").selectOption("drain");
  await expect(control(page, "nodeSurge")).toBeHidden();
  await expect(control(page, "provider")).toBeHidden();
});

test("the choice of a workload that is renamed returns to All", async ({ page }) => {
  await open(page);
  await choose(page, "The 100% surge upgrade");
  await control(page, "workload").selectOption("Deployment/admin");
  await expect(page.locator(".card header h2")).toHaveCount(1);
  await typeAfter(page, "name: admin", "2");
  await expect(control(page, "workload")).toHaveValue("");
  await expect(page.locator(".card header h2")).toHaveCount(3);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("an outage is in the headline of an upgrade", async ({ page }) => {
  await open(page);
  await choose(page, "The 100% surge upgrade");
  const headline = answer(page, "maintenance").locator("summary h2");
  await expect(headline.locator(".bad")).toHaveText("orders and payments drop to 0");
  await expect(headline.locator(".good")).toHaveCount(0);
});

test("advice names controls, and not flags", async ({ page }) => {
  await open(page);
  await paste(page, example("release/new.yaml"));
  await settled(page);
  await expect(page.locator(".caveats .control")).toContainText(["Start time", "Shutdown time", "Node count"]);
  await expect(page.locator(".caveats")).not.toContainText("--");
});
