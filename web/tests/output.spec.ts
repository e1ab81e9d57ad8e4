import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { answer, choose, control, example, expect, expectAccessible, open, paste, rollcast, shell, test } from "./page";

const folders = {
  "One pod at a time": "slow-rollout",
  "The restart loop": "restart-loop",
  "The paused Deployment that scales": "paused",
  "The drain that never ends": "endless-drain",
  "The 100% surge upgrade": "surge-upgrade",
  "Dropped requests": "dropped-requests",
  "A release against its timeout": "release",
  "A canary that is promoted": "canary",
  "A blue-green that is aborted": "blue-green",
  "Every blocker of an upgrade": "blocked-upgrade",
  "A stuck rollout": "stuck-rollout",
  "A probe from a forum": "pasted",
  "The output of kubectl describe": "pasted",
};

test("every example's figures equal the JSON of the command that it shows", async ({ page }) => {
  await open(page);
  await expect(page.locator("#examples option:enabled")).toHaveText(Object.keys(folders));
  for (const [title, folder] of Object.entries(folders)) {
    await choose(page, title);
    await expect(page.getByRole("alert")).toBeEmpty();
    const runs = await page.locator("#runs li").all();
    expect(runs.length).toBeGreaterThan(1);
    for (const run of runs) {
      const [download] = await Promise.all([page.waitForEvent("download"), run.getByRole("button", { name: "JSON" }).click()]);
      const printed = JSON.parse(shell(`${await run.locator("code").textContent()} -v -o json`, `../examples/${folder}`));
      expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(printed);
      for (const rollout of printed.rollouts?.slice(0, 1) ?? []) {
        await expect(answer(page, "rollout").locator("summary").first()).toContainText(`at least ${rollout.minServing} serving; peak ${rollout.peakPods} pods`);
      }
    }
  }
});

const markup = `"'><img src=x onerror=alert(1)><script>alert(2)</script></svg>`;
const hostile = example("endless-drain/gateway.yaml").replaceAll("name: gateway", `name: ${JSON.stringify(markup)}`);

test("markup in names stays text in the page", async ({ page }) => {
  await open(page);
  await paste(page, hostile);
  await control(page, "nodeCount").fill("2");
  await expect(answer(page, "maintenance")).toContainText(markup);
  await expect(page.locator(".card header h2")).toHaveText(markup);
  await expect(page.locator("main img, main script")).toHaveCount(0);
});

for (const [command, pictures] of [["check", 3], ["rollout", 1], ["drain", 1], ["upgrade", 1]] as const) {
  test(`${command} -o html is a whole report, in which markup stays text`, async ({ page }, info) => {
    writeFileSync(info.outputPath("in.yaml"), hostile);
    writeFileSync(info.outputPath("report.html"), rollcast([command, info.outputPath("in.yaml"), "--node-count", "2", "-o", "html"]));
    await page.goto(pathToFileURL(info.outputPath("report.html")).href);
    await expect(page.locator(".picture")).toHaveCount(pictures);
    await expect(page.locator("main")).toContainText(markup);
    await expect(page.locator("img, script")).toHaveCount(0);
    await expectAccessible(page);
  });
}

test("a report's picture is the page's", async ({ page }, info) => {
  await open(page);
  const shapes = () => answer(page, "rollout").locator(".picture :is(rect, path)").evaluateAll((all) => all.map((shape) => shape.outerHTML));
  const inPage = await shapes();
  writeFileSync(info.outputPath("report.html"), rollcast(["rollout", "examples/slow-rollout", "-o", "html"]));
  await page.goto(pathToFileURL(info.outputPath("report.html")).href);
  expect(inPage.length).toBeGreaterThan(12);
  expect(await shapes()).toEqual(inPage);
});

for (const [colorScheme, width] of [["light", 1400], ["dark", 1400], ["light", 375], ["dark", 375]] as const) {
  test(`passes axe and does not overflow, ${colorScheme} at ${width} pixels`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await open(page);
    for (const title of ["The paused Deployment that scales", "Every blocker of an upgrade"]) {
      await choose(page, title);
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}

test("a status and a release have the same pictures in a report", async ({ page }, info) => {
  for (const [title, topic, args] of [
    ["A stuck rollout", "status", ["status", "examples/stuck-rollout"]],
    ["A release against its timeout", "release", ["release", "examples/release/new.yaml", "--from", "examples/release/old.yaml", "--with", "helm"]],
  ] as const) {
    const picture = () => answer(page, topic).locator(".picture").innerHTML();
    await open(page);
    await choose(page, title);
    const inPage = await picture();
    writeFileSync(info.outputPath("report.html"), rollcast([...args, "-o", "html"]));
    await page.goto(pathToFileURL(info.outputPath("report.html")).href);
    expect(await picture()).toEqual(inPage);
  }
});

test("on a phone, no word is broken and no table or label is cut", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await open(page);
  for (const title of ["One pod at a time", "The 100% surge upgrade", "A release against its timeout", "Dropped requests"]) {
    await choose(page, title);
    await page.locator("details").evaluateAll((all) => all.forEach((details) => details.setAttribute("open", "")));
    const faults = await page.evaluate(() => [
      ...Array.from(document.querySelectorAll(".topic")).filter((topic) => topic.scrollWidth > topic.clientWidth || topic.clientHeight > 24),
      ...Array.from(document.querySelectorAll(".scroll")).filter((table) => table.scrollWidth > table.clientWidth),
      ...Array.from(document.querySelectorAll(".picture text")).filter((label) => {
        const [own, card] = [label.getBoundingClientRect(), label.closest(".card")?.getBoundingClientRect()];
        return card && own.width > 0 && (own.left < card.left || own.right > card.right);
      }),
    ].map((element) => element.textContent));
    expect(faults).toEqual([]);
  }
});

test("the theme can be switched", async ({ page }) => {
  await open(page);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 17, 22)");
});
