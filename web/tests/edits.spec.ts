import type { Page } from "@playwright/test";
import { answer, choose, control, editor, example, expect, expectAccessible, open, paste, press, settled, test } from "./page";

const pick = (page: Page, column: number) => page.locator("#tune-table tr", { hasText: "pick" }).locator("td").nth(column);

test("Apply makes one fix, shows it where the finding was, and can be undone there or in the editor", async ({ page }) => {
  await open(page);
  await choose(page, "The restart loop");
  const errors = page.locator(".finding.error");
  for (const undo of [() => page.locator(".applied").getByRole("button", { name: "Undo" }).click(), () => editor(page).press("ControlOrMeta+z")]) {
    await errors.getByRole("button", { name: /^Apply: / }).first().click();
    await expect(page.locator("#results .applied ins").first()).toContainText("startupProbe");
    await expect(page.locator(".applied button")).toBeInViewport();
    await expect(errors).toHaveCount(0);
    await undo();
    await expect(errors).not.toHaveCount(0);
    await expect(page.locator(".applied")).toHaveCount(0);
    await settled(page);
  }
});

test("the pick gives its time once applied, even over a what-if", async ({ page }) => {
  await open(page);
  await control(page, "replicas").fill("20");
  await control(page, "startup").fill("45");
  await control(page, "maxSurge").fill("2");
  await settled(page);
  await control(page, "maxExtraPods").fill("5");
  await press(page, "Search");
  const promised = await pick(page, 1).innerText();
  await expectAccessible(page);
  await press(page, "Apply the pick");
  await expect(page.locator("#tune .applied")).toContainText("Your what-if for maxSurge is cleared");
  await expect(answer(page, "rollout").locator(".figure")).toHaveText(promised);
  await press(page, "Undo");
  await expect(control(page, "maxSurge")).toHaveValue("2");
  await expect(answer(page, "rollout").locator(".figure")).not.toHaveText(promised);
});

test("a changed limit withdraws the pick, and a wrong one is marked", async ({ page }) => {
  await open(page);
  await press(page, "Search");
  await expect(page.locator("#apply-pick")).toBeVisible();
  await control(page, "within").fill("soon");
  await expect(page.locator("#apply-pick")).toBeHidden();
  await expect(page.locator("#tune-table")).toBeEmpty();
  await press(page, "Search");
  await expect(control(page, "within")).toHaveAccessibleDescription(/^Within: "soon" is not a duration/);
});

test("a limit on extra pods holds at the autoscaler's ceiling", async ({ page }) => {
  await open(page);
  await paste(page, example("slow-rollout/search.yaml") + `---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: search},
 spec: {minReplicas: 4, maxReplicas: 20, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: search}}}`);
  await control(page, "maxExtraPods").fill("5");
  await press(page, "Search");
  await expect(pick(page, 6)).toContainText("maxSurge 4, maxUnavailable 0");
});
