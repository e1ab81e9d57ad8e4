import { button, byId, make, options } from "./dom";
import { settingNames, type State, type TimedEvent, verbs } from "./state";

/** The what-if form. It edits the state's settings in place. */
export class Controls {
  private readonly form = byId("controls", HTMLFormElement);
  private readonly list = byId("events", HTMLOListElement);

  /** fileToApply finds or makes a file for a new apply event. */
  constructor(private readonly state: State, private readonly changed: () => void, private readonly fileToApply: () => string) {
    this.form.onsubmit = (event): void => { event.preventDefault(); };
    this.form.oninput = (): void => {
      for (const name of settingNames) state.settings[name] = this.control(name).value.trim();
      changed();
    };
    byId("add-event", HTMLButtonElement).onclick = (): void => {
      const { events } = state.settings;
      events.push({ at: `${String(events.length * 30)}s`, verb: events.length === 0 ? "restart" : "pause", value: "" });
      this.drawEvents();
      this.list.querySelector<HTMLElement>("li:last-child input")?.focus();
      changed();
    };
  }

  /** Shows the state, after something else has changed it. */
  draw(): void {
    this.offerWorkloads([]);
    for (const name of settingNames) this.control(name).value = this.state.settings[name];
    this.drawEvents();
  }

  offerWorkloads(names: string[]): void {
    const select = this.control("workload") as HTMLSelectElement;
    const chosen = this.state.settings.workload;
    // A forecast of one workload does not know the others, so they are kept.
    const known = chosen === "" ? names : [...Array.from(select.options, (option) => option.value), chosen];
    options(select, Array.from(new Set(["", ...known]), (name) => [name, name || "All"]), chosen);
  }

  private control(name: string): HTMLInputElement | HTMLSelectElement {
    return this.form.elements.namedItem(name) as HTMLInputElement | HTMLSelectElement;
  }

  private drawEvents(): void {
    this.list.replaceChildren(...this.state.settings.events.map((event, index) => this.row(event, index)));
  }

  private row(event: TimedEvent, index: number): HTMLLIElement {
    const label = (what: string): string => `${what} of event ${String(index + 1)}`;
    const at = make("input", { value: event.at, ariaLabel: label("Time"), oninput: () => (event.at = at.value.trim()) });
    const verb = make("select", { ariaLabel: label("Kind") });
    options(verb, verbs.map((name) => [name, name]), event.verb);
    const slot = make("li", {}, at, verb);
    const remove = button("×", () => {
      this.state.settings.events.splice(index, 1);
      this.drawEvents();
      byId("add-event", HTMLButtonElement).focus();
      this.changed();
    }, `Remove event ${String(index + 1)}`);
    const drawValue = (): void => {
      while (verb.nextSibling) verb.nextSibling.remove();
      slot.append(...this.valueControl(event, label("Value")), remove);
    };
    verb.oninput = (): void => {
      event.verb = verb.value;
      event.value = event.verb === "apply" ? this.fileToApply() : event.verb === "scale" ? "5" : "";
      drawValue();
    };
    drawValue();
    return slot;
  }

  private valueControl(event: TimedEvent, ariaLabel: string): HTMLElement[] {
    if (event.verb !== "apply" && event.verb !== "scale") return [];
    const control = event.verb === "scale" ? make("input", { ariaLabel, inputMode: "numeric" }) : make("select", { ariaLabel });
    if (control instanceof HTMLSelectElement) options(control, this.state.files.map(({ name }) => [name, name]), event.value);
    control.value = event.value;
    control.oninput = (): void => { event.value = control.value.trim(); };
    return [control];
  }
}
