// A share link is #v1. and then the state as JSON, deflated, in base64url. Every later release must open it.
import { fromBase64, through, toBase64Url } from "./bytes";
import { settingNames, settingsWith, type State } from "./state";

const largestState = 64 << 20;

export async function toFragment(state: State): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(state));
  return "#v1." + toBase64Url(await through(json, new CompressionStream("deflate-raw")));
}

/** Returns null for a fragment that is not a share link, and throws for one that cannot be opened. */
export async function fromFragment(fragment: string): Promise<State | null> {
  const [, version, payload = ""] = /^#v(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (version === undefined) return null;
  if (version !== "1") throw new Error("This link was made by a newer rollcast; open it in a newer copy of this page.");
  try {
    const json = await through(fromBase64(payload), new DecompressionStream("deflate-raw"), largestState);
    return stateOf(JSON.parse(new TextDecoder().decode(json)));
  } catch (cause) {
    throw new Error("This link is damaged, or was cut short when it was copied.", { cause });
  }
}

function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}

function textAt(value: unknown, name: string): string {
  const found = field(value, name);
  return typeof found === "string" ? found : "";
}

function listAt(value: unknown, name: string): unknown[] {
  const found = field(value, name);
  return Array.isArray(found) ? found : [];
}

function stateOf(value: unknown): State {
  const files = listAt(value, "files").map((file) => ({ name: textAt(file, "name"), text: textAt(file, "text") }));
  if (files.length === 0) throw new Error("it has no file");
  const stored = field(value, "settings");
  const events = listAt(stored, "events").map((e) => ({ at: textAt(e, "at"), verb: textAt(e, "verb"), value: textAt(e, "value") }));
  return { files, settings: settingsWith({ ...Object.fromEntries(settingNames.map((name) => [name, textAt(stored, name)])), events }) };
}
