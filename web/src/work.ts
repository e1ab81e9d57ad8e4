// A piece of work is a state with the example that it began as. These functions make the next one, and change none.
import { type Example, examples } from "./examples";
import { isAside, type SettingName, settingsWith, type SourceFile, type State, unusedName } from "./state";

export interface Work extends State {
  /** The title of an example, or empty. */
  example: string;
}

/** These describe the user's application and not a scenario, so they outlive the example that they were typed over. */
const facts: SettingName[] = ["startup", "shutdown", "accepting", "rate", "kubeVersion"];

export function exampleOf(work: Work): Example | undefined {
  return examples.find(({ title }) => title === work.example);
}

export function fromExample(example: Example): Work {
  const files = Object.entries(example.files).map(([name, text]) => ({ name, text }));
  return { files, settings: settingsWith(example.settings), example: example.title };
}

export function blank(): Work {
  return { files: [{ name: "manifest.yaml", text: "" }], settings: settingsWith(), example: "" };
}

/** Whether anything of the user's would be lost with it. */
export function isOwn(work: Work): boolean {
  const example = exampleOf(work);
  const start = example ? fromExample(example) : blank();
  return work.files.length > 0 && JSON.stringify([work.files, work.settings]) !== JSON.stringify([start.files, start.settings]);
}

/** Other files in place of an example's. Of its settings, only the facts that the user typed are kept. */
export function replacingExample(work: Work, files: SourceFile[]): Work {
  const given = settingsWith(exampleOf(work)?.settings);
  const typed = facts.filter((name) => work.settings[name] !== given[name]);
  return { files, settings: settingsWith(Object.fromEntries(typed.map((name) => [name, work.settings[name]]))), example: "" };
}

/** After a paste over an example's first file. Another version that the user has pasted before stays in its role. */
export function pastedOverExample(work: Work, pasted: SourceFile): Work {
  const given = exampleOf(work)?.files ?? {};
  const others = work.files.slice(1).filter(({ name, text }) => text !== given[name]);
  const next = replacingExample(work, [pasted, ...others]);
  if (others.some((file) => isAside(work.settings, file))) {
    next.settings.events = work.settings.events;
    next.settings.release = work.settings.release;
  }
  return next;
}

/** Dropped files replace an example. They join the user's own work, where each takes the place of its namesake. */
export function withFiles(work: Work, dropped: SourceFile[], keepBoth = false): Work {
  if (work.example !== "") return replacingExample(work, dropped);
  const files = work.files.filter(({ text }) => text.trim() !== "");
  for (const file of dropped) {
    const namesake = files.findIndex(({ name }) => name === file.name);
    if (namesake >= 0 && !keepBoth) files[namesake] = file;
    else files.push(Object.assign(file, { name: unusedName(files, file.name) }));
  }
  return { ...work, files };
}

export function withoutFile(work: Work, file: SourceFile): Work {
  const settings = structuredClone(work.settings);
  settings.events = settings.events.filter(({ verb, value }) => verb !== "apply" || value !== file.name);
  if (isAside(settings, file)) settings.release = "";
  return { ...work, files: work.files.filter((other) => other !== file), settings };
}
