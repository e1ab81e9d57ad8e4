/** Which answers are open, so that a new forecast can be shown as the last one was. */
export class OpenAnswers {
  private readonly keys: Set<string | undefined>;
  private readonly workloads: string[];

  constructor(body: HTMLElement) {
    this.keys = new Set(Array.from(body.querySelectorAll<HTMLElement>("details[open]"), (details) => details.dataset.key));
    this.workloads = workloadsIn(body);
  }

  /** A workload that has taken the place of one that is gone has been renamed. */
  restore(body: HTMLElement): void {
    const workloads = workloadsIn(body);
    const formerName = new Map<string, string>();
    workloads.forEach((name, index) => {
      const former = this.workloads[index];
      if (former !== undefined && !workloads.includes(former)) formerName.set(name, former);
    });
    for (const details of body.querySelectorAll("details")) {
      const name = details.closest<HTMLElement>("[data-workload]")?.dataset.workload ?? "";
      const key = details.dataset.key ?? "";
      details.open = this.keys.has((formerName.get(name) ?? name) + key.slice(name.length));
    }
  }
}

function workloadsIn(body: HTMLElement): string[] {
  return Array.from(body.querySelectorAll<HTMLElement>("[data-workload]"), (card) => card.dataset.workload ?? "");
}
