import { byId, options } from "./dom";
import type { Forecast } from "./engine";
import { Events } from "./events";
import { releaseFrom, type SettingName, settingNames, type State } from "./state";

/** The what-if form. It edits the state's settings in place. */
export class Controls {
  readonly form = byId("controls", HTMLFormElement);
  private readonly events: Events;
  private workloads: string[] = [];

  /** change runs an edit of the settings. copyAs opens a copy of the manifest, and returns its name. */
  constructor(private readonly state: State, change: (edit: () => void) => void, copyAs: (name: string) => string) {
    this.events = new Events(state, change, copyAs);
    this.form.onsubmit = (event): void => { event.preventDefault(); };
    for (const name of settingNames) {
      const control = this.control(name);
      control.oninput = (): void => { change(() => (state.settings[name] = control.value.trim())); };
    }
    byId("add-old-side", HTMLButtonElement).onclick = (): void => {
      change(() => (state.settings.release = releaseFrom(copyAs("old.yaml"))));
      this.draw();
    };
  }

  /** Shows the state, after something else has changed it. */
  draw(): void {
    this.drawChoices();
    for (const name of settingNames) this.control(name).value = this.state.settings[name];
    this.events.draw();
  }

  /** Shows the controls that the input calls for, and the one that is being typed in. */
  offer({ controls, workloads }: Forecast): void {
    this.workloads = workloads;
    this.drawChoices();
    for (const holder of this.form.querySelectorAll<HTMLElement>(":scope > [data-control]")) {
      const isInUse = holder instanceof HTMLLabelElement && holder.contains(document.activeElement);
      holder.hidden = !controls.includes(holder.dataset.control ?? "") && !isInUse;
    }
    byId("add-event", HTMLButtonElement).hidden = !controls.includes("events");
    byId("add-old-side", HTMLButtonElement).hidden = !controls.includes("events");
    this.events.offerArgo(controls.includes("promote"));
  }

  private drawChoices(): void {
    const { settings, files } = this.state;
    const workloads = new Set(["", ...this.workloads, settings.workload]);
    options(this.control("workload") as HTMLSelectElement, Array.from(workloads, (name) => [name, name || "All"]), settings.workload);
    const oldSides = files.length < 2 ? [] : files.map(({ name }): [string, string] => [releaseFrom(name), name]);
    options(this.control("release") as HTMLSelectElement, [["", "No release"], ...oldSides, ["install", "Nothing"]], settings.release);
  }

  private control(name: SettingName): HTMLInputElement | HTMLSelectElement {
    return this.form.elements.namedItem(name) as HTMLInputElement | HTMLSelectElement;
  }
}
