import type { Page } from "@playwright/test";
import { answer, choose, control, drop, editor, example, expect, open, paste, press, settled, tabs, test, typeAfter } from "./page";

const web = example("shop/web.yaml");

const discards: Record<string, (page: Page) => Promise<unknown>> = {
  "two examples in a row": async (page) => {
    await choose(page, "The restart loop");
    await choose(page, "Dropped requests");
  },
  "an example and a reload": async (page) => {
    await choose(page, "The restart loop");
    await page.reload();
  },
  "Clear": (page) => press(page, "Clear"),
  "closing a tab": (page) => press(page, "Close before.yaml"),
  "a drop": (page) => drop(page, { "web.yaml": web }),
  "a paste": (page) => paste(page, web),
};

test("whatever discards an edited example can be undone", async ({ page }) => {
  await open(page);
  await choose(page, "The paused Deployment that scales");
  await typeAfter(page, "kind: Deployment", " # mine");
  for (const [name, discard] of Object.entries(discards)) {
    await test.step(name, async () => {
      await discard(page);
      await expect(editor(page)).not.toContainText("# mine");
      await press(page, "Undo");
      await press(page, "before.yaml");
      await expect(editor(page)).toContainText("# mine");
      await expect(tabs(page)).toHaveText(["before.yaml", "after.yaml"]);
      await expect(page.locator("#events li")).toHaveCount(3);
    });
  }
});

test("what Undo replaces can be had back", async ({ page }) => {
  await open(page);
  await paste(page, web);
  await press(page, "Clear");
  await paste(page, example("shop/checkout.yaml"));
  await press(page, "Undo");
  await expect(editor(page)).toContainText("A storefront");
  await press(page, "Redo");
  await expect(editor(page)).toContainText("looks harmless alone");
});

test("a reload keeps the files and the what-ifs, and a typed start time survives a paste", async ({ page }) => {
  await open(page);
  await control(page, "startup").fill("45 s");
  await paste(page, web);
  await page.reload();
  await expect(editor(page)).toContainText("A storefront");
  await expect(page.locator("#runs")).toContainText("rollcast check manifest.yaml --startup 45s");
});

test("a session of version 1 opens", async ({ page }) => {
  const stored = { work: { files: [{ name: "kept.yaml", text: web }], settings: { replicas: "9", events: [] }, example: "" }, fragment: "" };
  await page.addInitScript((value) => sessionStorage.setItem("rollcast.work.v1", value), JSON.stringify(stored));
  await open(page);
  await expect(page.locator("#runs")).toContainText("rollcast check kept.yaml --replicas 9");
});

test("a newer copy of a file replaces it, unless both are wanted", async ({ page }) => {
  await open(page);
  await drop(page, { "web.yaml": web });
  await expect(tabs(page)).toHaveText(["web.yaml"]);
  await drop(page, { "web.yaml": example("slow-rollout/search.yaml") });
  await expect(page.locator(".card header h2")).toHaveText(["search"]);
  await press(page, "Keep both");
  await expect(page.locator(".card header h2")).toHaveText(["shop/web", "search"]);
});

test("the copy of an apply goes with its event", async ({ page }) => {
  await open(page);
  await press(page, "Add an event");
  await page.getByLabel("Kind of event 1").selectOption("apply");
  await expect(tabs(page)).toHaveCount(2);
  await press(page, "Remove event 1");
  await expect(tabs(page)).toHaveText(["search.yaml"]);
  await press(page, "Undo");
  await expect(page.locator("#runs")).toContainText("--at 0s:apply=after.yaml");
});

test("every tab of many can be reached", async ({ page }) => {
  await open(page);
  await drop(page, Object.fromEntries(Array.from({ length: 8 }, (_, i) => [`file-${i}.yaml`, `# file ${i}`])));
  await expect(tabs(page)).toHaveCount(8);
  for (const tab of await tabs(page).all()) await expect(tab).toBeInViewport();
});

test("an open card stays open and in place while its workload is renamed", async ({ page }) => {
  await open(page);
  await paste(page, example("slow-rollout/search.yaml") + "---\n" + example("restart-loop/catalog.yaml"));
  await answer(page, "drain").locator(".topic").click();
  await editor(page).press("ControlOrMeta+Home");
  await typeAfter(page, "name: search", "-z");
  await settled(page);
  await expect(page.locator(".card header h2")).toHaveText(["search-z", "catalog"]);
  await expect(answer(page, "drain")).toHaveAttribute("open");
});
