// Each example does what its story says.
import { answer, choose, control, drop, example, expect, open, paste, press, test } from "./page";

test("lost requests follow the rate, and the hint mends them", async ({ page }) => {
  await open(page);
  await choose(page, "Dropped requests");
  await expect(answer(page, "rollout")).toContainText(/about 5\d failed requests/);
  await control(page, "rate").fill("1000");
  await expect(answer(page, "rollout")).toContainText(/about 5\d\d failed requests/);
  await page.locator(".cm-line", { hasText: "#lifecycle" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Home");
  await page.keyboard.press("Delete");
  await expect(answer(page, "rollout")).toContainText("none lost");
  await expect(page.locator(".verdict")).toHaveText("1 workload: no findings");
});

test("a release times out, until its timeout is raised", async ({ page }) => {
  await open(page);
  await choose(page, "A release against its timeout");
  await expect(answer(page, "release")).toContainText("on the critical path");
  await control(page, "startup").fill("50s");
  await expect(answer(page, "release").locator("h2")).toContainText("times out");
  await control(page, "timeout").fill("10 min");
  await expect(answer(page, "release").locator("h2")).toContainText("of its 10m timeout");
  await control(page, "tool").selectOption("argocd");
  await expect(answer(page, "release").locator("h2")).toContainText("Argo CD");
});

test("an old version makes a release of the user's own manifest", async ({ page }) => {
  await open(page);
  await press(page, "Add an old version");
  await paste(page, example("slow-rollout/search.yaml").replace(/image: .*/, "image: example/search:old"));
  await expect(answer(page, "release").locator("h2")).toContainText("search restarts");
});

test("a canary can be aborted, and a blue-green promoted", async ({ page }) => {
  await open(page);
  await choose(page, "A canary that is promoted");
  await page.getByLabel("Kind of event 2").selectOption("abort");
  await expect(answer(page, "rollout").locator(".figure")).toHaveText("aborted");
  await choose(page, "A blue-green that is aborted");
  await page.getByLabel("Kind of event 2").selectOption("promote");
  await expect(answer(page, "rollout").locator(".figure")).toHaveText(/^\d/);
  await expect(answer(page, "rollout").locator("figcaption")).toContainText("kubectl argo rollouts promote");
});

test("an upgrade has every blocker and doubt, a dump its status, and a fragment its coverage", async ({ page }) => {
  await open(page);
  await choose(page, "Every blocker of an upgrade");
  await expect(answer(page, "maintenance").locator(".badge")).toHaveText(["operator-manages-budget", "budget-allows-none", "budget-allows-none", "budget-overlap"]);
  await choose(page, "A stuck rollout");
  await expect(answer(page, "status").locator("h2")).toContainText("is stuck: pod mail-7c9d-x2k4f runs out of memory");
  await choose(page, "A probe from a forum");
  await expect(page.locator(".coverage")).toContainText("1 from a part of its manifest");
  await control(page, "startup").fill("20");
  await expect(page.locator(".finding.error")).toHaveCount(0);
});

test("a chart or a kustomization gets the command that renders it", async ({ page }) => {
  await open(page);
  await paste(page, "resources:\n  - deployment.yaml\n");
  await expect(page.locator(".render code")).toHaveText("kubectl kustomize .");
  await press(page, "Clear");
  await drop(page, { "Chart.yaml": "apiVersion: v2\nname: web\n", "values.yaml": "image: web\n" });
  await expect(page.locator(".render code")).toHaveText(/^helm template/);
  await expect(page.locator(".unread")).toHaveCount(0);
});
