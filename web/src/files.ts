import { decodeText } from "./bytes";
import { button, byId, make } from "./dom";
import type { SourceFile } from "./state";
import { unusedName } from "./state";

/** Calls back with the files that are dropped on the page or picked. */
export function acceptFiles(open: (files: SourceFile[]) => void): void {
  const read = async (list: FileList | null | undefined): Promise<void> => {
    const files: SourceFile[] = [];
    for (const file of Array.from(list ?? [])) {
      // A folder has no bytes; it then shows as a file with no object in it.
      const bytes = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
      files.push({ name: unusedName(files, file.name), text: decodeText(new Uint8Array(bytes)) });
    }
    if (files.length > 0) open(files);
  };
  const picker = byId("picker", HTMLInputElement);
  byId("open", HTMLButtonElement).onclick = (): void => { picker.click(); };
  picker.onchange = (): void => void read(picker.files).then(() => (picker.value = ""));
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void read(event.dataTransfer.files);
    });
  }
}

export interface TabActions {
  choose: (file: SourceFile) => void;
  close: (file: SourceFile) => void;
}

export function drawTabs(files: SourceFile[], current: SourceFile | undefined, { choose, close }: TabActions): void {
  const tabs = byId("tabs", HTMLDivElement);
  tabs.replaceChildren(
    ...files.map((file) => {
      const tab = make("span", {}, Object.assign(button(file.name, () => { choose(file); }), { ariaCurrent: String(file === current) }));
      if (files.length > 1) tab.append(button("×", () => { close(file); }, `Close ${file.name}`));
      return tab;
    }),
  );
  const shown = tabs.querySelector<HTMLElement>("[aria-current=true]");
  if (shown) tabs.scrollTop = shown.offsetTop - shown.offsetHeight;
}
