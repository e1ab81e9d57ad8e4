import { OpenAnswers } from "./cards";
import { button, byId, copy, make } from "./dom";
import type { Forecast, Mistake, Position, Render, Run } from "./engine";
import { attachScrubber } from "./scrubber";

/** Something to show in the place of a finding. */
export interface Pinned {
  element: HTMLElement;
  finding: number;
}

/** The forecast's side of the page. */
export class Results {
  private readonly body = byId("results", HTMLDivElement);
  private readonly problems = byId("problems", HTMLDivElement);
  private readonly status = byId("status", HTMLParagraphElement);
  private slow: ReturnType<typeof setTimeout> | undefined;
  private pinned: Pinned | undefined;
  /** Whether the result on show is about these manifests, and so is worth keeping while they are broken. */
  private isRelated = false;
  /** The answer to open next. Without one, all keep the state that the user gave them. */
  private topic: string | undefined;

  constructor(private readonly reveal: (at: Position, takeFocus: boolean) => void) {
    this.body.onclick = (event): void => {
      const place = (event.target as Element).closest<HTMLElement>("[data-file]");
      const { file, line, column } = place?.dataset ?? {};
      // A headline figure also opens its answer, which must stay in view.
      if (file !== undefined) reveal({ file, line: Number(line), column: Number(column) }, place instanceof HTMLButtonElement);
    };
  }

  /** Says that other manifests have taken the place of those on show. */
  startOver(topic?: string): void {
    this.isRelated = false;
    this.topic = topic;
  }

  pin(pinned: Pinned | undefined): void {
    this.pinned = pinned;
  }

  working(): void {
    this.body.ariaBusy = "true";
    this.slow ??= setTimeout(() => (this.status.textContent = "Working…"), 600);
  }

  /** Broken input leaves its last good result in place, dimmed. Unplaced are the mistakes that no field shows. */
  show(forecast: Forecast, unplaced: Mistake[]): void {
    const rendered = forecast.renders.flatMap(({ files }) => files);
    const unread = forecast.unread.filter(({ file }) => !rendered.includes(file)).map((u) => {
      const place = Object.assign(button(`${u.file}:${String(u.line)}`, () => { this.reveal(u, true); }), { className: "place" });
      return make("p", { className: "unread" }, place, ` ${u.reason}; ${u.remedy}.`);
    });
    const hasMistake = forecast.mistakes.length > 0;
    const isBroken = hasMistake || forecast.unread.length > 0;
    const keepsLast = isBroken && this.isRelated;
    const hasNothing = forecast.workloads.length === 0 && (isBroken || rendered.length > 0);
    if (!keepsLast) this.replace(hasNothing ? { html: "", runs: [] } : forecast);
    this.isRelated ||= !isBroken;
    const errors = unplaced.map(({ message }) => make("p", { className: "unread" }, message));
    this.settle([...forecast.renders.map(renderNotice), ...unread, ...errors], keepsLast || hasMistake);
    this.status.textContent = keepsLast && this.body.hasChildNodes() ? "Showing the last good result." : "";
  }

  fail(message: string): void {
    if (!this.isRelated) this.replace({ html: "", runs: [] });
    this.settle([make("p", { className: "unread" }, message)], true);
  }

  empty(): void {
    this.isRelated = false;
    this.replace({ html: "", runs: [] });
    this.settle([], false);
    this.status.textContent = "Paste manifests, drop files, or pick an example.";
  }

  private settle(problems: HTMLElement[], stale: boolean): void {
    clearTimeout(this.slow);
    this.slow = undefined;
    this.problems.replaceChildren(...problems);
    for (const part of [this.body, byId("tune", HTMLElement), byId("commands", HTMLElement)]) {
      part.classList.toggle("stale", stale);
      part.inert = stale;
    }
    this.body.ariaBusy = "false";
    this.status.textContent = "";
  }

  private replace({ html, runs }: Pick<Forecast, "html" | "runs">): void {
    const open = new OpenAnswers(this.body);
    this.body.innerHTML = html; // the engine escapes all text, and the policy lets no other script run
    if (this.topic === undefined) open.restore(this.body);
    else this.body.querySelector(`.answer[data-topic="${this.topic}"]`)?.setAttribute("open", "");
    if (html !== "") this.topic = undefined;
    this.body.querySelectorAll<HTMLElement>(".scrubber").forEach(attachScrubber);
    this.placePinned();
    byId("tune", HTMLElement).hidden = !runs.some(({ args }) => args[0] === "rollout");
    byId("commands", HTMLElement).hidden = runs.length === 0;
    byId("runs", HTMLUListElement).replaceChildren(...runs.map(commandRow));
  }

  private placePinned(): void {
    if (!this.pinned) return;
    const { element, finding } = this.pinned;
    const next = this.body.querySelector(`[data-finding="${String(finding)}"]`);
    const closed = next?.closest("details:not([open])");
    if (next) (closed ?? next).before(element);
    else this.body.querySelector("#findings")?.parentElement?.append(element);
    element.querySelector("button")?.focus();
  }
}

function commandLine(command: string, label: string): HTMLElement[] {
  const copier = button("Copy", () => void copy(command, copier), label);
  return [make("code", {}, command), copier];
}

function renderNotice({ files, what, command }: Render): HTMLElement {
  return make("div", { className: "render" },
    make("p", {}, `${files.join(", ")}: this is ${what}, which the page cannot render. Run this, and paste its output. The rollcast command takes the folder as it is.`),
    make("p", { className: "command" }, ...commandLine(command, `Copy ${command}`)));
}

function commandRow(run: Run): HTMLLIElement {
  const name = run.args[0] ?? "";
  const download = (): void => {
    const href = URL.createObjectURL(new Blob([JSON.stringify(run.result, null, 2)], { type: "application/json" }));
    make("a", { href, download: `${name}.json` }).click();
    setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
  };
  return make("li", { className: "command" }, ...commandLine(run.command, `Copy the ${name} command`), button("JSON", download, `Save the JSON of ${name}`));
}
