import { byId, copy, make } from "./dom";
import type { Engine } from "./engine";
import { toFragment } from "./link";
import type { State } from "./state";

/** Chat tools and browsers start to cut links at about this length. */
const longLink = 30_000;

/** Makes a link and shows it. The address bar is left alone, so nothing enters the history unasked. */
export async function share(engine: Engine, state: State): Promise<void> {
  const { files, leftOut } = await engine.shareable(state);
  const link = location.href.replace(/#.*/, "") + (await toFragment({ files, settings: state.settings }));
  const notes = ["The link holds the manifests and your what-ifs after its #, which a browser never sends to a server. Anyone who has it can read them."];
  if (link.length > longLink) notes.push("It is long enough that some tools will cut it; share only the objects that matter.");
  byId("share-note", HTMLParagraphElement).textContent = notes.join(" ");
  byId("share-left-out", HTMLDivElement).hidden = leftOut.length === 0;
  byId("share-left-out-list", HTMLUListElement).replaceChildren(...leftOut.map((what) => make("li", {}, what)));
  const field = byId("share-link", HTMLInputElement);
  const copier = byId("share-copy", HTMLButtonElement);
  field.value = link;
  copier.onclick = (): void => void copy(link, copier);
  byId("share-dialog", HTMLDialogElement).showModal();
  field.select();
}
