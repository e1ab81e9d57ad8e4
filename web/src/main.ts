import { Controls } from "./controls";
import { byId, make, messageOf, options } from "./dom";
import { Editor } from "./editor";
import { Edits } from "./edits";
import { Engine, type Forecast } from "./engine";
import { type Example, examples } from "./examples";
import { acceptFiles, drawTabs } from "./files";
import { fromFragment } from "./link";
import "./page.css";
import { Results } from "./results";
import { share } from "./share";
import { settingsWith, type SourceFile, type State, unusedName } from "./state";

/** How long typing must pause before a forecast is made. */
const pause = 120;

const state: State = { files: [], settings: settingsWith() };
const menu = byId("examples", HTMLSelectElement);
const engine = new Engine(byId("engine", HTMLScriptElement).text);
const editor = new Editor(byId("editor", HTMLDivElement), edited);
const controls = new Controls(state, schedule, fileToApply);
const results = new Results((at, takeFocus) => {
  const file = state.files.find(({ name }) => name === at.file);
  if (!file) return;
  choose(file);
  editor.reveal(at, takeFocus);
});
const edits = new Edits(engine, state, () => marks.findings, applyEdits, (message) => { results.complain(message); });

let marks: Pick<Forecast, "findings" | "unread"> = { findings: [], unread: [] };
let timer: ReturnType<typeof setTimeout> | undefined;
/** Whether the result on show is about these manifests, and so is worth keeping while they are broken. */
let lastIsRelated = false;

function schedule(): void {
  edits.forget();
  results.working();
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    void update();
  }, pause);
}

async function update(): Promise<void> {
  editor.save();
  try {
    const forecast = await engine.forecast(state);
    if (!forecast || timer !== undefined) return;
    if (state.files.every(({ text }) => text.trim() === "")) {
      results.empty();
      return;
    }
    results.show(forecast, lastIsRelated);
    lastIsRelated ||= forecast.unread.length === 0;
    controls.offerWorkloads(forecast.workloads);
    editor.mark((marks = forecast));
  } catch (error) {
    results.fail(`The engine stopped: ${messageOf(error)}. If the input is very large, use the command line.`);
  }
}

function edited(whole: boolean): void {
  // Text pasted over an example has nothing to do with its story or its what-ifs.
  if (whole && menu.value !== "" && editor.current === state.files[0]) {
    state.files.splice(1);
    for (const file of state.files) file.name = "manifest.yaml";
    state.settings = settingsWith();
    tell();
    controls.draw();
    drawFiles();
  }
  if (whole) lastIsRelated = false;
  schedule();
}

function applyEdits(changed: SourceFile[]): void {
  for (const { name, text } of changed) {
    const file = state.files.find((other) => other.name === name);
    if (!file) continue;
    choose(file);
    editor.rewrite(text);
  }
}

function tell(example?: Example): void {
  const story = byId("story", HTMLParagraphElement);
  menu.value = example?.title ?? "";
  story.hidden = !example;
  if (example) story.replaceChildren(make("strong", {}, example.title), example.story);
}

function drawFiles(): void {
  drawTabs(state.files, editor.current, { choose, close });
}

function choose(file: SourceFile): void {
  editor.show(file);
  editor.mark(marks);
  drawFiles();
}

function close(file: SourceFile): void {
  state.files = state.files.filter((other) => other !== file);
  state.settings.events = state.settings.events.filter(({ verb, value }) => verb !== "apply" || value !== file.name);
  choose((editor.current === file ? state.files[0] : editor.current) ?? file);
  controls.draw();
  schedule();
}

/** An apply needs a second version of the manifest, so it starts as a copy. */
function fileToApply(): string {
  editor.save();
  const copy = { name: unusedName(state.files, "after.yaml"), text: state.files[0]?.text ?? "" };
  state.files.push(copy);
  choose(copy);
  return copy.name;
}

function open(next: State, example?: Example): void {
  Object.assign(state, next);
  marks = { findings: [], unread: [] };
  lastIsRelated = false;
  results.topic = example?.topic ?? "rollout";
  tell(example);
  if (state.files[0]) choose(state.files[0]);
  controls.draw();
  schedule();
}

function openExample(example: Example | undefined): void {
  const files = Object.entries(example?.files ?? { "manifest.yaml": "" }).map(([name, text]) => ({ name, text }));
  open({ files, settings: settingsWith(example?.settings) }, example);
}

/** Reports whether the address is a share link. One that cannot be opened gives its error, and no example in its place. */
async function openLink(): Promise<boolean> {
  try {
    const linked = await fromFragment(location.hash);
    if (linked) open(linked);
    return linked !== null;
  } catch (error) {
    if (state.files.length === 0) {
      state.files = [{ name: "manifest.yaml", text: "" }];
      state.files.forEach(choose);
      controls.draw();
    }
    results.fail(messageOf(error));
    return true;
  }
}

options(menu, [["", "Examples"], ...examples.map(({ title }): [string, string] => [title, title])], "");
if (menu.options[0]) menu.options[0].disabled = true;
menu.onchange = (): void => { openExample(examples.find(({ title }) => title === menu.value)); };
byId("clear", HTMLButtonElement).onclick = (): void => {
  openExample(undefined);
  editor.focus();
};
byId("share", HTMLButtonElement).onclick = (): void => {
  editor.save();
  share(engine, state).catch((error: unknown) => { results.fail(`No link could be made: ${messageOf(error)}`); });
};
byId("theme", HTMLButtonElement).onclick = (): void => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
};
// Files replace an example, and are added to the user's own work.
acceptFiles((files) => {
  editor.save();
  const own = menu.value === "" ? state.files.filter(({ text }) => text.trim() !== "") : [];
  for (const file of files) own.push({ ...file, name: unusedName(own, file.name) });
  open({ files: own, settings: menu.value === "" ? state.settings : settingsWith() });
});
byId("what-if", HTMLDetailsElement).open = matchMedia("(min-width: 56rem)").matches;
addEventListener("hashchange", () => void openLink());
void openLink().then((linked) => { if (!linked) openExample(examples[0]); });
