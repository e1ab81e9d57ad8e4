// A share link is #v1. and then the state as JSON, deflated, in base64url. Every later release must open it.
import { fromBase64, through, toBase64Url } from "./bytes";
import { type State, stateOf } from "./state";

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
