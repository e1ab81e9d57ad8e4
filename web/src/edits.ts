import { button, byId, make, messageOf } from "./dom";
import type { EditedFile, Engine, Finding } from "./engine";
import { showMistakes } from "./mistakes";
import type { Results } from "./results";
import type { SettingName, State } from "./state";

export interface EditActions {
  /** The last forecast's findings, which the Apply buttons name by index. */
  findings: () => Finding[];
  /** apply puts files in the editor, and empties some what-ifs. */
  apply: (files: EditedFile[], cleared: SettingName[]) => void;
  undo: () => void;
}

/** What-ifs that stand for a field of the manifest, and so would hide an edit to it. */
const strategy: SettingName[] = ["maxSurge", "maxUnavailable"];
const overrides: SettingName[] = [...strategy, "replicas"];

/** The Apply buttons and the tune table. */
export class Edits {
  private readonly form = byId("tune-form", HTMLFormElement);
  private readonly table = byId("tune-table", HTMLDivElement);
  private readonly applyPick = byId("apply-pick", HTMLButtonElement);
  private applied: HTMLElement | undefined;
  /** Counts changes to the input, so that an answer about an older one is never applied. */
  private version = 0;

  constructor(private readonly engine: Engine, private readonly state: State, private readonly results: Results, private readonly actions: EditActions) {
    const body = byId("results", HTMLDivElement);
    body.addEventListener("click", ({ target }) => {
      const pressed = (target as Element).closest<HTMLElement>("[data-fix]");
      if (pressed && body.ariaBusy !== "true") void this.fix(pressed);
    });
    this.form.oninput = (): void => { this.withdrawPick(); };
    this.form.onsubmit = (event): void => {
      event.preventDefault();
      void this.tune();
    };
  }

  /** Takes away all that was about the input as it was. */
  forget(): void {
    this.withdrawPick();
    this.applied?.remove();
    this.results.pin(undefined);
  }

  private withdrawPick(): void {
    this.version++;
    this.table.replaceChildren();
    this.applyPick.hidden = true;
    showMistakes(this.form, []);
  }

  private async fix(pressed: HTMLElement): Promise<void> {
    const version = this.version;
    const index = Number(pressed.dataset.fix);
    const complain = (message: string): void => {
      pressed.parentElement?.querySelector(".mistake")?.remove();
      pressed.parentElement?.append(make("span", { className: "mistake", role: "status" }, message));
    };
    try {
      const { files, mistakes } = await this.engine.edits("fix", { ...this.state, finding: this.actions.findings()[index] });
      if (version !== this.version) return;
      if (mistakes[0]) complain(mistakes[0].message);
      else this.results.pin({ element: this.apply(files, []), finding: index });
    } catch (error) {
      complain(messageOf(error));
    }
  }

  private async tune(): Promise<void> {
    this.withdrawPick();
    const version = this.version;
    const limits = Object.fromEntries(Array.from(this.form.querySelectorAll("input"), ({ name, value }) => [name, value.trim()]));
    this.table.textContent = "Searching…";
    try {
      const { files, html, mistakes } = await this.engine.edits("tune", { ...this.state, limits });
      if (version !== this.version) return;
      this.table.innerHTML = html; // the engine escapes all text
      this.table.append(...showMistakes(this.form, mistakes).map(({ message }) => make("p", { className: "mistake" }, message)));
      if (html !== "" && this.state.settings.events.length > 0) this.table.append(make("p", { className: "quiet" }, "These times are for a plain restart, without your events."));
      this.applyPick.hidden = files.length === 0;
      this.applyPick.onclick = (): void => {
        const report = this.apply(files, strategy);
        this.applyPick.after(report);
        report.querySelector("button")?.focus({ preventScroll: true });
      };
    } catch (error) {
      if (version === this.version) this.table.textContent = messageOf(error);
    }
  }

  /** Applies some edits, and returns an account of them. The what-ifs that they would hide behind are cleared. */
  private apply(files: EditedFile[], alwaysCleared: SettingName[]): HTMLElement {
    const lines = files.flatMap(({ diff }) => diff.trimEnd().split("\n")).filter((line) => !/^(--- a\/|\+\+\+ b\/)/.test(line));
    const isEdited = (name: string): boolean => lines.some((line) => line.startsWith("+") && line.includes(`${name}:`));
    const cleared = overrides.filter((name) => this.state.settings[name] !== "" && (alwaysCleared.includes(name) || isEdited(name)));
    this.actions.apply(files, cleared);
    const notice = cleared.length > 0 ? ` Your what-if for ${cleared.join(" and ")} is cleared, so that the forecast shows it.` : "";
    const diff = lines.map((line) => make(line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span", {}, line.startsWith("@@") ? "…" : line));
    this.applied = make("div", { className: "applied", role: "status" },
      make("p", {}, button("Undo", this.actions.undo), ` Applied to ${files.map(({ name }) => name).join(", ")}.${notice}`),
      make("pre", { tabIndex: 0 }, ...diff));
    return this.applied;
  }
}
