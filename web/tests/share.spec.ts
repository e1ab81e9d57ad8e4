import { inflateRawSync } from "node:zlib";
import { address, answer, choose, example, expect, open, paste, test } from "./page";

test("a link is made only on request, restores everything, and leaves Secrets out", async ({ page }) => {
  await open(page);
  await paste(page, "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {key: hunter2}\n---\n# café ✓\n" + example("shop/web.yaml"));
  await page.getByLabel("Replicas").fill("10");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog")).toContainText("manifest.yaml:1: Secret s");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(page.url()).toBe(address);
  const held = inflateRawSync(Buffer.from(link.slice(`${address}#v1.`.length), "base64url")).toString();
  expect(held).toContain("example/web");
  expect(held).not.toContain("hunter2");

  await page.goto("about:blank");
  await open(page, link);
  await expect(page.getByLabel("Replicas")).toHaveValue("10");
  await expect(page.getByLabel("Manifest", { exact: true })).toContainText("# café ✓");
  await expect(answer(page, "rollout")).toContainText("at least 10 serving");
});

test("a Secret that is mistyped or mangled stays out, and is listed", async ({ page }) => {
  const secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\ndata:\n  key: hunter2\n";
  await open(page);
  for (const text of [secret.replaceAll(" ", "\u00a0"), secret.replace("kind", "knid"), secret.replace("\ndata", "\n---\ndata")]) {
    await paste(page, text + "---\n" + example("shop/web.yaml"));
    await page.getByRole("button", { name: "Share" }).click();
    await expect(page.getByRole("dialog").getByRole("listitem").first()).toContainText("manifest.yaml:1: ");
    const link = await page.getByLabel("Link", { exact: true }).inputValue();
    const held = inflateRawSync(Buffer.from(link.slice(`${address}#v1.`.length), "base64url")).toString();
    expect(held).toContain("example/web");
    expect(held).not.toContain("hunter2");
    await page.keyboard.press("Escape");
  }
});

// Made by the first release. It must open, whole, in every later one.
const firstVersion =
  "#v1.1VLLTgMxDPyVyBK3iJYCB3yFIzcEl6oH765po2aTKPFuW0X778h90Io_4DijyTgzdoVv57kALisE6hkQ6P5AvQcLwnsBhErJfXEuLgY0lFKZjQ_WbF3o0Lxx8vHQcx" +
  "BrehbqSAhNVSc0NFlTErdoamHPrcSMpvYk7eadGvYFTSWVTdYI98mTsAquPv6v7GzXxiDkAueCZnmZZo3raX2cu5qmaYLJ_mZq_num5pJpZaGwiAvrAlhhF_PWR-oA4frv" +
  "GYGFIpRlSIDwUhRuBuniLgDCQnHm5F1LBRAewUJP-48hr7WrxQl-BhrJeWq8kvMj6YJwoNAqAxZC7Pg1DkEbfTrji8vz_A4spBxH13HWs9rqWB45yOncSJ_NlRw5N4BQWv" +
  "KskPzAR0vd4FG2uNVRSv5wozsvVxv6AQ";

test("a link of version 1 opens", async ({ page }) => {
  await open(page, address + firstVersion);
  await expect(page.locator("#runs code")).toHaveText([
    /^rollcast check a.yaml --workload Deployment\/a --startup 9s --shutdown 2s --replicas 3 --node-count 4$/,
    / --try maxSurge=2 --try maxUnavailable=0 --at 0s:scale=4 --at 20s:apply=b.yaml$/,
    / --provider aks --max-surge 50%$/,
  ]);
  await expect(answer(page, "rollout")).toContainText("surge 2, unavailable 0");
});

test("a reload keeps the edits to a link", async ({ page }) => {
  await open(page, address + firstVersion);
  await page.getByLabel("Replicas").fill("7");
  await page.reload();
  await expect(page.locator("#runs")).toContainText("--replicas 7");
});

test("a link that cannot be opened says why", async ({ page }) => {
  await open(page, address + firstVersion.slice(0, 60));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await page.goto(`${address}#v2.abc`);
  await expect(page.getByRole("alert")).toContainText("newer rollcast");
  await choose(page, "The restart loop");
  await expect(page.getByRole("alert")).toBeEmpty();
});
