import { button, byId, make, options } from "./dom";
import type { State, TimedEvent } from "./state";

const verbs = ["restart", "pause", "apply", "scale", "resume", "undo", "create"];
const argoVerbs = ["promote", "promote-full", "abort"];

/** The list of timed events. It edits the state's in place. */
export class Events {
  private readonly list = byId("events", HTMLOListElement);
  private readonly adder = byId("add-event", HTMLButtonElement);
  private hasRollout = false;

  /** change runs an edit of the settings. copyAs opens a copy of the manifest, and returns its name. */
  constructor(private readonly state: State, private readonly change: (edit: () => void) => void, private readonly copyAs: (name: string) => string) {
    this.adder.onclick = (): void => {
      const { events } = state.settings;
      change(() => events.push({ at: `${String(events.length * 30)}s`, verb: events.length === 0 ? "restart" : "pause", value: "" }));
      this.draw();
      this.list.querySelector<HTMLElement>("li:last-child input")?.focus();
    };
  }

  draw(): void {
    this.list.replaceChildren(...this.state.settings.events.map((event, index) => this.row(event, index)));
  }

  /** Offers Argo's verbs only for a Rollout. The rows stay, as one may have the focus. */
  offerArgo(hasRollout: boolean): void {
    if (hasRollout === this.hasRollout) return;
    this.hasRollout = hasRollout;
    for (const select of this.list.querySelectorAll<HTMLSelectElement>(".verb")) this.listVerbs(select, select.value);
  }

  private listVerbs(select: HTMLSelectElement, chosen: string): void {
    options(select, Array.from(new Set([...verbs, ...(this.hasRollout ? argoVerbs : []), chosen]), (name) => [name, name]), chosen);
  }

  private row(event: TimedEvent, index: number): HTMLLIElement {
    const label = (what: string): string => `${what} of event ${String(index + 1)}`;
    const at = make("input", { value: event.at, ariaLabel: label("Time") });
    at.oninput = (): void => { this.change(() => (event.at = at.value.trim())); };
    const verb = make("select", { ariaLabel: label("Kind"), className: "verb" });
    this.listVerbs(verb, event.verb);
    const row = make("li", {}, at, verb);
    row.dataset.control = `event-${String(index)}`;
    const remove = button("×", () => {
      this.change(() => this.state.settings.events.splice(index, 1));
      this.draw();
      this.adder.focus();
    }, `Remove event ${String(index + 1)}`);
    const drawValue = (): void => {
      while (verb.nextSibling) verb.nextSibling.remove();
      row.append(...this.valueControl(event, label("Value")), remove);
    };
    verb.oninput = (): void => {
      this.change(() => {
        event.verb = verb.value;
        event.value = event.verb === "apply" ? this.copyAs("after.yaml") : event.verb === "scale" ? "5" : "";
      });
      drawValue();
    };
    drawValue();
    return row;
  }

  private valueControl(event: TimedEvent, ariaLabel: string): HTMLElement[] {
    if (event.verb !== "apply" && event.verb !== "scale") return [];
    const control = event.verb === "scale" ? make("input", { ariaLabel, inputMode: "numeric" }) : make("select", { ariaLabel });
    if (control instanceof HTMLSelectElement) {
      const listFiles = (): void => { options(control, this.state.files.map(({ name }) => [name, name]), event.value); };
      control.onfocus = listFiles;
      listFiles();
    }
    control.value = event.value;
    control.oninput = (): void => { this.change(() => (event.value = control.value.trim())); };
    return [control];
  }
}
