import { Controls } from "./controls";
import { button, byId, make, messageOf, options } from "./dom";
import { Editor } from "./editor";
import { Edits } from "./edits";
import { Engine, type Forecast } from "./engine";
import { examples } from "./examples";
import { acceptFiles, drawTabs } from "./files";
import { fromFragment } from "./link";
import { showMistakes } from "./mistakes";
import "./page.css";
import { Results } from "./results";
import { loadSession, saveSession } from "./session";
import { share } from "./share";
import { isAside, type SettingName, settingsWith, type SourceFile, unusedName } from "./state";
import { Undo } from "./undo";
import { blank, exampleOf, fromExample, isOwn, pastedOverExample, replacingExample, withFiles, withoutFile, type Work } from "./work";

/** How long typing must pause before a forecast is made. */
const pause = 120;

const work: Work = { files: [], settings: settingsWith(), example: "" };
const menu = byId("examples", HTMLSelectElement);
const engine = new Engine(byId("engine", HTMLScriptElement).text);
const editor = new Editor(byId("editor", HTMLDivElement), edited);
const controls = new Controls(work, changeSettings, copyAs);
const undo = new Undo((restored) => {
  const replaced = isOwn(saved()) ? structuredClone(work) : undefined;
  open(restored, restored.files[0]?.name === work.files[0]?.name);
  return replaced;
});
const results = new Results((at, takeFocus) => {
  const file = work.files.find(({ name }) => name === at.file);
  if (!file) return;
  choose(file);
  editor.reveal(at, takeFocus);
});
const edits = new Edits(engine, work, results, { findings: () => marks.findings, apply: applyEdits, undo: () => { undo.undo(); } });

/** Files that the user has opened. Unlike a copy, each stays when no event or release needs it. */
const opened = new WeakSet<SourceFile>();
let marks: Pick<Forecast, "findings" | "unread"> = { findings: [], unread: [] };
let timer: ReturnType<typeof setTimeout> | undefined;

function saved(): Work {
  editor.save();
  return work;
}

function keepSession(): boolean {
  return saveSession({ work: saved(), before: undo.latest, fragment: location.hash });
}

function schedule(): void {
  edits.forget();
  results.working();
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    byId("unsaved", HTMLParagraphElement).hidden = keepSession() || !isOwn(work);
    void update();
  }, pause);
}

async function update(): Promise<void> {
  try {
    const forecast = await engine.forecast(work);
    if (!forecast || timer !== undefined) return;
    const chosen = work.settings.workload;
    if (chosen !== "" && forecast.html !== "" && forecast.unread.length === 0 && !forecast.workloads.includes(chosen)) {
      work.settings.workload = "";
      undo.say(`${chosen} is no longer there, so all workloads are shown.`);
    }
    if (forecast.workloads.length > 0 || forecast.unread.length + forecast.mistakes.length === 0) controls.offer(forecast);
    const unplaced = showMistakes(controls.form, forecast.mistakes);
    if (work.files.every(({ text }) => text.trim() === "")) {
      results.empty();
      return;
    }
    results.show(forecast, unplaced);
    editor.mark((marks = forecast));
  } catch (error) {
    results.fail(`The engine stopped: ${messageOf(error)}. If the input is very large, use the command line.`);
  }
}

function draw(): void {
  const example = exampleOf(work);
  const story = byId("story", HTMLParagraphElement);
  menu.value = example?.title ?? "";
  story.hidden = !example;
  if (example) story.replaceChildren(make("strong", {}, example.title), example.story);
  const shown = work.files.find(({ name }) => name === editor.current?.name) ?? work.files[0];
  if (shown) choose(shown);
  controls.draw();
  schedule();
}

function choose(file: SourceFile): void {
  editor.show(file);
  editor.mark(marks);
  drawTabs(work.files, file, { choose, close: (closed) => { replaceWork(`Closed ${closed.name}.`, withoutFile(saved(), closed), true); } });
}

/** Shows other work. If it is related, the same answers stay open. */
function open(next: Work, isRelated = false): void {
  Object.assign(work, next);
  marks = { findings: [], unread: [] };
  results.startOver(isRelated ? undefined : (exampleOf(work)?.topic ?? "rollout"));
  draw();
}

/** Opens other work, and offers Undo if anything of the user's has gone. */
function replaceWork(message: string, next: Work, isRelated = false, ...more: HTMLButtonElement[]): void {
  if (isOwn(saved()) || isRelated) undo.keep(work);
  open(next, isRelated);
  if (undo.latest) undo.offer(message, ...more);
}

function edited(replaced: string | undefined): void {
  const file = editor.current;
  if (replaced !== undefined && file) {
    file.text = replaced;
    if (replaced.trim() !== "" && isOwn(work)) {
      undo.keep(work);
      undo.offer(`Replaced the text of ${file.name}.`);
    }
    results.startOver();
    // Text pasted over an example has nothing to do with its story or its scenario.
    if (work.example !== "" && file === work.files[0]) {
      Object.assign(work, pastedOverExample(work, Object.assign(file, { name: "manifest.yaml" })));
      draw();
    }
  }
  schedule();
}

/** Runs an edit of the settings. A copy that it leaves without a use goes, so that it does not join the input. */
function changeSettings(edit: () => void): void {
  const before = { ...work, files: [...work.files], settings: structuredClone(work.settings) };
  edit();
  const spare = work.files.slice(1).find((file) => isAside(before.settings, file) && !isAside(work.settings, file) && !opened.has(file));
  if (spare) {
    editor.save();
    undo.keep(before);
    undo.offer(`Closed ${spare.name}, which nothing uses now.`);
    work.files = work.files.filter((file) => file !== spare);
    choose((editor.current === spare ? work.files[0] : editor.current) ?? spare);
  }
  schedule();
}

/** An apply or a release needs a second version of the manifests, so it starts as a copy. */
function copyAs(name: string): string {
  const input = saved().files.filter((file) => !isAside(work.settings, file));
  const copy = { name: unusedName(work.files, name), text: input.map(({ text }) => `${text.trimEnd()}\n`).join("---\n") };
  work.files.push(copy);
  choose(copy);
  return copy.name;
}

function applyEdits(changed: SourceFile[], cleared: SettingName[]): void {
  undo.keep(saved());
  for (const name of cleared) work.settings[name] = "";
  controls.draw();
  for (const { name, text } of changed) {
    const file = work.files.find((other) => other.name === name);
    if (!file) continue;
    choose(file);
    editor.rewrite(text);
  }
}

function drop(files: SourceFile[]): void {
  for (const file of files) opened.add(file);
  const before = structuredClone(saved());
  const replaced = files.filter(({ name }) => work.files.some((other) => other.name === name && other.text.trim() !== ""));
  if (work.example !== "") {
    replaceWork("Your files have replaced the example.", withFiles(work, files));
  } else if (replaced.length > 0) {
    const keepBoth = button("Keep both", () => { replaceWork("Kept both.", withFiles(before, structuredClone(files), true), true); });
    replaceWork(`Replaced ${replaced.map(({ name }) => name).join(", ")}.`, withFiles(work, files), true, keepBoth);
  } else {
    open(withFiles(work, files));
  }
}

/** Reports whether the address is a share link. One that cannot be opened gives its error, and no example in its place. */
async function openLink(): Promise<boolean> {
  try {
    const linked = await fromFragment(location.hash);
    if (linked) replaceWork("Opened the link.", { ...linked, example: "" });
    return linked !== null;
  } catch (error) {
    if (work.files.length === 0) open(blank());
    clearTimeout(timer);
    timer = undefined;
    results.fail(messageOf(error));
    return true;
  }
}

async function start(): Promise<void> {
  const session = loadSession();
  if (session) {
    if (session.before) undo.keep(session.before);
    open(session.work);
    if (session.before) undo.offer("Your earlier work is kept.");
    if (session.fragment === location.hash && (isOwn(work) || work.example !== "")) return;
  }
  if (!(await openLink()) && !session && examples[0]) open(fromExample(examples[0]));
}

options(menu, [["", "Examples"], ...examples.map(({ title }): [string, string] => [title, title])], "");
if (menu.options[0]) menu.options[0].disabled = true;
menu.onchange = (): void => {
  const example = examples.find(({ title }) => title === menu.value);
  if (example) replaceWork("An example has replaced your work.", fromExample(example));
};
byId("clear", HTMLButtonElement).onclick = (): void => {
  replaceWork("Cleared.", work.example === "" ? blank() : replacingExample(work, blank().files));
  editor.focus();
};
byId("share", HTMLButtonElement).onclick = (): void => {
  share(engine, saved()).catch((error: unknown) => { undo.say(`No link could be made: ${messageOf(error)}`); });
};
byId("theme", HTMLButtonElement).onclick = (): void => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
};
acceptFiles(drop);
byId("what-if", HTMLDetailsElement).open = matchMedia("(min-width: 56rem)").matches;
addEventListener("hashchange", () => void openLink());
addEventListener("beforeunload", (event) => { if (!keepSession() && isOwn(work)) event.preventDefault(); });
void start();
