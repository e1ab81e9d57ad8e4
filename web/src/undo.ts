import { button, byId, make } from "./dom";
import type { Work } from "./work";

/** The work that the page has put aside, and the notice that offers it back. */
export class Undo {
  private readonly notice = byId("notice", HTMLDivElement);
  private readonly past: Work[] = [];

  /** swap shows some work, and returns what it replaced if that is worth keeping. */
  constructor(private readonly swap: (work: Work) => Work | undefined) {}

  get latest(): Work | undefined {
    return this.past.at(-1);
  }

  /** Keeps a copy of some work. The last notice goes, as its Undo would now bring back something else. */
  keep(work: Work): void {
    const mostKept = 30;
    this.notice.replaceChildren();
    this.past.push(structuredClone(work));
    if (this.past.length > mostKept) this.past.shift();
  }

  /** Says what has happened, with Undo if there is anything to go back to. */
  offer(message: string, ...more: HTMLButtonElement[]): void {
    this.say(message, ...(this.latest ? [button("Undo", () => { this.undo(); })] : []), ...more);
  }

  say(message: string, ...actions: HTMLButtonElement[]): void {
    this.notice.replaceChildren(make("span", {}, message), ...actions,
      button("×", () => { this.notice.replaceChildren(); }, "Dismiss"));
  }

  undo(): void {
    const work = this.past.pop();
    if (!work) return;
    const replaced = this.swap(work);
    const redo = (): void => {
      const undone = replaced && this.swap(replaced);
      if (undone) this.keep(undone);
      this.offer("Redone.");
    };
    this.offer("Undone.", ...(replaced ? [button("Redo", redo)] : []));
  }
}
