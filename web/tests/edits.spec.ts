import { answer, choose, expect, expectAccessible, open, settled, test } from "./page";

test("Apply makes one fix, which can be undone", async ({ page }) => {
  await open(page);
  await choose(page, "The restart loop");
  const editor = page.getByLabel("Manifest", { exact: true });
  const errors = page.locator(".finding.error");
  await errors.getByRole("button", { name: /^Apply: / }).first().click();
  await expect(editor).toContainText("startupProbe");
  await expect(errors).toHaveCount(0);
  await editor.press("ControlOrMeta+z");
  await expect(errors).not.toHaveCount(0);
});

test("the tune table's pick gives its time once applied", async ({ page }) => {
  await open(page);
  await page.getByLabel("Within").fill("soon");
  await page.getByRole("button", { name: "Search", exact: true }).click();
  await expect(page.locator("#tune-table")).toContainText("--within");
  await page.getByLabel("Within").fill("");
  await page.getByLabel("Most extra pods").fill("3");
  await page.getByRole("button", { name: "Search", exact: true }).click();
  const promised = await page.locator("#tune-table tr", { hasText: "pick" }).locator("td").nth(1).innerText();
  expect(promised).not.toBe("6m7s");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Apply the pick" }).click();
  await settled(page);
  await expect(answer(page, "rollout").locator(".figure")).toHaveText(promised);
  await expect(page.locator("#tune-table")).toBeEmpty();
});
