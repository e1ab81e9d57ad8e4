import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };
export const address = pathToFileURL(resolve("../dist/index.html")).href;
export const example = (path: string) => readFileSync(resolve("../examples", path), "utf8");
export const rollcast = (args: string[], cwd = "..") => spawnSync(resolve("../bin/rollcast"), args, { cwd, encoding: "utf8" }).stdout;
export const shell = (command: string, cwd: string) =>
  execFileSync("sh", ["-c", `${command}; true`], { cwd, encoding: "utf8", env: { PATH: `${resolve("../bin")}:${process.env.PATH}` } });

/** Every test also shows that the page asks for nothing but itself, and raises no error. */
export const test = base.extend({
  page: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const settled = (page: Page) => expect(page.locator("#results")).toHaveAttribute("aria-busy", "false");

export async function open(page: Page, url = address) {
  await page.goto(url);
  await settled(page);
}

export async function choose(page: Page, title: string) {
  await page.getByLabel("Example").selectOption(title);
  await settled(page);
}

export async function paste(page: Page, text: string) {
  await page.getByLabel("Manifest", { exact: true }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.getByLabel("Manifest", { exact: true }).evaluate((editor, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await settled(page);
}

export async function drop(page: Page, files: Record<string, string | Buffer>) {
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const));
  await editor(page).dispatchEvent("drop", { dataTransfer });
}

/** Types at the end of the first line that has some text. */
export async function typeAfter(page: Page, line: string, text: string) {
  await page.locator(".cm-line", { hasText: line }).first().click();
  await page.keyboard.press("End");
  await page.keyboard.type(text);
  await settled(page);
}

export const editor = (page: Page) => page.getByLabel("Manifest", { exact: true });
export const control = (page: Page, name: string) => page.locator(`form [name=${name}]`);
export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
export const tabs = (page: Page) => page.locator("#tabs button:first-child");
export const answer = (page: Page, topic: string) => page.locator(`.answer[data-topic=${topic}]`).first();

export async function expectAccessible(page: Page) {
  await page.locator("details").evaluateAll((all) => all.forEach((details) => details.setAttribute("open", "")));
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map((v) => `${v.id}: ${v.nodes[0]?.html}`)).toEqual([]);
}
