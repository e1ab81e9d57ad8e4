import { button, byId, copy, make } from "./dom";
import type { Forecast, Position, Run } from "./engine";
import { attachScrubber } from "./scrubber";

/** The forecast's side of the page. */
export class Results {
  private readonly body = byId("results", HTMLDivElement);
  private readonly problems = byId("problems", HTMLDivElement);
  private readonly status = byId("status", HTMLParagraphElement);
  private slow: ReturnType<typeof setTimeout> | undefined;
  /** topic is the answer of the first workload to open next; the others keep the state that the user gave them. */
  topic: string | undefined;

  constructor(private readonly reveal: (at: Position, takeFocus: boolean) => void) {
    this.body.onclick = (event): void => {
      const place = (event.target as Element).closest<HTMLElement>("[data-file]");
      const { file, line, column } = place?.dataset ?? {};
      // A headline figure also opens its answer, which must stay in view.
      if (file !== undefined) reveal({ file, line: Number(line), column: Number(column) }, place instanceof HTMLButtonElement);
    };
  }

  working(): void {
    this.body.ariaBusy = "true";
    this.slow ??= setTimeout(() => (this.status.textContent = "Working…"), 600);
  }

  /** With keepLast, broken input leaves the last good result in place, dimmed. */
  show(forecast: Forecast, keepLast: boolean): void {
    const errors = forecast.runs.filter((run) => run.error !== "").map((run) => make("p", { className: "unread" }, run.error));
    const unread = forecast.unread.map((u) => {
      const place = Object.assign(button(`${u.file}:${String(u.line)}`, () => { this.reveal(u, true); }), { className: "place" });
      return make("p", { className: "unread" }, place, ` ${u.reason}; ${u.remedy}.`);
    });
    const nothingNew = forecast.html === "" || (unread.length > 0 && (keepLast || forecast.workloads.length === 0));
    if (!nothingNew) this.replace(forecast);
    this.settle([...unread, ...errors], nothingNew);
  }

  fail(message: string): void {
    this.settle([make("p", { className: "unread" }, message)], true);
  }

  /** Shows a problem that leaves the forecast as good as it was. */
  complain(message: string): void {
    this.settle([make("p", { className: "unread" }, message)], false);
    this.problems.scrollIntoView({ block: "nearest" });
  }

  empty(): void {
    this.replace({ html: "", runs: [] });
    this.settle([], false);
    this.status.textContent = "Paste manifests, drop files, or pick an example.";
  }

  private settle(problems: HTMLElement[], stale: boolean): void {
    clearTimeout(this.slow);
    this.slow = undefined;
    this.problems.replaceChildren(...problems);
    this.body.classList.toggle("stale", stale);
    this.body.inert = stale;
    this.body.ariaBusy = "false";
    this.status.textContent = stale && this.body.hasChildNodes() ? "Showing the last good result." : "";
  }

  private replace({ html, runs }: Pick<Forecast, "html" | "runs">): void {
    const open = new Set(Array.from(this.body.querySelectorAll<HTMLElement>("details[open]"), (details) => details.dataset.key));
    this.body.innerHTML = html; // the engine escapes all text, and the policy lets no other script run
    for (const details of this.body.querySelectorAll("details")) details.open = this.topic === undefined && open.has(details.dataset.key);
    if (this.topic !== undefined) this.body.querySelector(`.answer[data-topic="${this.topic}"]`)?.setAttribute("open", "");
    this.topic = undefined;
    this.body.querySelectorAll<HTMLElement>(".scrubber").forEach(attachScrubber);
    byId("commands", HTMLElement).hidden = runs.length === 0;
    byId("runs", HTMLUListElement).replaceChildren(...runs.filter((run) => run.error === "").map(commandRow));
  }
}

function commandRow(run: Run): HTMLLIElement {
  const name = run.args[0] ?? "";
  const copier = button("Copy", () => void copy(run.command, copier), `Copy the ${name} command`);
  const download = (): void => {
    const href = URL.createObjectURL(new Blob([JSON.stringify(run.result, null, 2)], { type: "application/json" }));
    make("a", { href, download: `${name}.json` }).click();
    setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
  };
  return make("li", {}, make("code", {}, run.command), copier, button("JSON", download, `Save the JSON of ${name}`));
}
