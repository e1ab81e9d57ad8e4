import { byId, messageOf } from "./dom";
import type { Engine, Finding } from "./engine";
import type { SourceFile, State } from "./state";

/** The Apply buttons and the tune table. */
export class Edits {
  private readonly table = byId("tune-table", HTMLDivElement);
  private readonly applyPick = byId("apply-pick", HTMLButtonElement);
  /** Counts changes to the input, so that an answer about an older one is never applied. */
  private version = 0;

  constructor(
    private readonly engine: Engine,
    private readonly state: State,
    /** The last forecast's findings, which the Apply buttons name by index. */
    private readonly findings: () => Finding[],
    private readonly apply: (files: SourceFile[]) => void,
    private readonly complain: (message: string) => void,
  ) {
    const results = byId("results", HTMLDivElement);
    results.addEventListener("click", ({ target }) => {
      const index = (target as Element).closest<HTMLElement>("[data-fix]")?.dataset.fix;
      if (index !== undefined && results.ariaBusy !== "true") void this.fix(this.findings()[Number(index)]);
    });
    byId("tune-form", HTMLFormElement).onsubmit = (event): void => {
      event.preventDefault();
      void this.tune();
    };
  }

  forget(): void {
    this.version++;
    this.table.replaceChildren();
    this.applyPick.hidden = true;
  }

  private async fix(finding: Finding | undefined): Promise<void> {
    const version = this.version;
    try {
      const { files } = await this.engine.edits("fix", { ...this.state, finding });
      if (version === this.version) this.apply(files ?? []);
    } catch (error) {
      this.complain(messageOf(error));
    }
  }

  private async tune(): Promise<void> {
    this.forget();
    const version = this.version;
    const value = (id: string): string => byId(id, HTMLInputElement).value.trim();
    const extra = value("max-extra-pods");
    const limits = { keepAvailable: value("keep-available"), within: value("within"), maxExtraPods: extra === "" ? null : Number(extra) };
    this.table.textContent = "Searching…";
    try {
      const { files, html } = await this.engine.edits("tune", { ...this.state, limits });
      if (version !== this.version) return;
      this.table.innerHTML = html; // the engine escapes all text
      this.applyPick.hidden = !files;
      this.applyPick.onclick = (): void => { this.apply(files ?? []); };
    } catch (error) {
      if (version === this.version) this.table.textContent = messageOf(error);
    }
  }
}
