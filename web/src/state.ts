// What the user has entered. It is also what the engine is sent, and what a link holds.

export interface SourceFile {
  name: string;
  text: string;
}

export const verbs = ["restart", "pause", "apply", "scale", "resume", "undo", "create", "promote", "promote-full", "abort"] as const;

export interface TimedEvent {
  at: string;
  verb: string;
  value: string;
}

export const settingNames = [
  "workload", "startup", "shutdown", "replicas", "maxSurge", "maxUnavailable", "maintenance", "nodeCount", "nodeSurge", "provider",
] as const;

export type Settings = Record<(typeof settingNames)[number], string> & { events: TimedEvent[] };

export interface State {
  files: SourceFile[];
  settings: Settings;
}

/** Fills in the settings that are left out. */
export function settingsWith(given: Partial<Settings> = {}): Settings {
  const empty = Object.fromEntries(settingNames.map((name) => [name, ""]));
  return { ...empty, events: [], ...structuredClone(given) } as Settings;
}

export function unusedName(files: SourceFile[], wanted: string): string {
  let name = wanted;
  for (let n = 2; files.some((file) => file.name === name); n++) {
    name = wanted.replace(/(\.[^.]*)?$/, `-${String(n)}$1`);
  }
  return name;
}
