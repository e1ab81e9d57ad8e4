// What the user has entered. It is also what the engine is sent, and what a link and the session hold.

export interface SourceFile {
  name: string;
  text: string;
}

export interface TimedEvent {
  at: string;
  verb: string;
  value: string;
}

export const settingNames = [
  "workload", "startup", "shutdown", "accepting", "rate", "kubeVersion", "replicas", "maxSurge", "maxUnavailable",
  "maintenance", "nodeCount", "nodeSurge", "nodeStartup", "provider", "release", "tool", "timeout", "runtime",
] as const;

export type SettingName = (typeof settingNames)[number];

export type Settings = Record<SettingName, string> & { events: TimedEvent[] };

export interface State {
  files: SourceFile[];
  settings: Settings;
}

/** Fills in the settings that are left out. */
export function settingsWith(given: Partial<Settings> = {}): Settings {
  const empty = Object.fromEntries(settingNames.map((name) => [name, ""]));
  return { ...empty, events: [], ...structuredClone(given) } as Settings;
}

/** The release setting that starts from a file. */
export function releaseFrom(name: string): string {
  return `from=${name}`;
}

/** Whether a file is another version of the input: one that an event applies, or the old side of a release. */
export function isAside({ events, release }: Settings, { name }: SourceFile): boolean {
  return release === releaseFrom(name) || events.some(({ verb, value }) => verb === "apply" && value === name);
}

export function unusedName(files: SourceFile[], wanted: string): string {
  let name = wanted;
  for (let n = 2; files.some((file) => file.name === name); n++) {
    name = wanted.replace(/(\.[^.]*)?$/, `-${String(n)}$1`);
  }
  return name;
}

export function field(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}

export function textAt(value: unknown, name: string): string {
  const found = field(value, name);
  return typeof found === "string" ? found : "";
}

function listAt(value: unknown, name: string): unknown[] {
  const found = field(value, name);
  return Array.isArray(found) ? found : [];
}

/** Reads a stored state. What an older release did not store is left empty. */
export function stateOf(value: unknown): State {
  const files = listAt(value, "files").map((file) => ({ name: textAt(file, "name"), text: textAt(file, "text") }));
  if (files.length === 0) throw new Error("it has no file");
  const stored = field(value, "settings");
  const events = listAt(stored, "events").map((e) => ({ at: textAt(e, "at"), verb: textAt(e, "verb"), value: textAt(e, "value") }));
  return { files, settings: settingsWith({ ...Object.fromEntries(settingNames.map((name) => [name, textAt(stored, name)])), events }) };
}
