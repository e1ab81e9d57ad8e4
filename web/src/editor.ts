import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Text } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Forecast, Position } from "./engine";
import type { SourceFile } from "./state";

/** A selection made with the mouse often misses a line at either end. */
const nearlyAll = 0.8;

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  "&.cm-focused": { outline: "none", boxShadow: "inset 2px 0 var(--accent)" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "10px 0" },
  ".cm-cursor": { borderLeftColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--quiet)", border: "0" },
  ".cm-placeholder": { color: "var(--quiet)" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--new) 8%, transparent)" },
  "& .cm-selectionLayer .cm-selectionBackground": { background: "color-mix(in srgb, var(--new) 25%, transparent) !important" },
  ".cm-tooltip, .cm-panels": { background: "var(--sunken)", color: "var(--ink)", borderColor: "var(--line)", fontFamily: "var(--sans)" },
  ".cm-tooltip": { maxWidth: "30rem" },
  ".cm-button, .cm-textfield": { background: "var(--surface)" },
});

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.comment, tags.meta, tags.separator, tags.brace, tags.squareBracket], color: "var(--quiet)" },
]);

/** An editor for several files, each with an undo history of its own. */
export class Editor {
  private readonly view: EditorView;
  private readonly states = new WeakMap<SourceFile, EditorState>();
  private file: SourceFile | undefined;

  /** If an edit replaced about the whole text, as a paste over everything does, onEdit is given the text that went. */
  constructor(parent: HTMLElement, private readonly onEdit: (replaced: string | undefined) => void) {
    this.view = new EditorView({ parent });
  }

  get current(): SourceFile | undefined {
    return this.file;
  }

  show(file: SourceFile): void {
    if (file === this.file) return;
    this.save();
    this.file = file;
    this.view.setState(this.states.get(file) ?? this.stateFor(file));
  }

  /** Writes the text back to its file. It is not done on each key, as a large text takes a while to join. */
  save(): void {
    if (!this.file) return;
    this.states.set(this.file, this.view.state);
    this.file.text = this.view.state.doc.toString();
  }

  /** Gives the shown file a new text, as one step to undo that touches only what differs. */
  rewrite(text: string): void {
    const old = this.view.state.doc.toString();
    const shortest = Math.min(old.length, text.length);
    let from = 0;
    let kept = 0;
    while (from < shortest && old[from] === text[from]) from++;
    while (from + kept < shortest && old[old.length - kept - 1] === text[text.length - kept - 1]) kept++;
    this.view.dispatch({ changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) }, selection: { anchor: from } });
  }

  focus(): void {
    this.view.focus();
  }

  /** Moves the cursor to a place. Without the focus, only the editor scrolls, and never the page. */
  reveal(at: Position, takeFocus: boolean): void {
    const anchor = offsetOf(this.view.state.doc, at);
    const scroller = this.view.scrollDOM;
    this.view.dispatch({ selection: { anchor }, effects: takeFocus ? EditorView.scrollIntoView(anchor, { y: "center" }) : [] });
    if (takeFocus) this.view.focus();
    else scroller.scrollTop = this.view.lineBlockAt(anchor).top - scroller.clientHeight / 2;
  }

  mark({ findings, unread }: Pick<Forecast, "findings" | "unread">): void {
    const doc = this.view.state.doc;
    const here = (at: Position): boolean => at.file === this.file?.name;
    const span = (at: Position, width: number): { from: number; to: number } => {
      const from = offsetOf(doc, at);
      return { from, to: Math.min(from + width, doc.lineAt(from).to) };
    };
    const diagnostics: Diagnostic[] = [
      ...unread.filter(here).map((u): Diagnostic => ({ ...span(u, Infinity), severity: "error", message: `${u.reason}; ${u.remedy}` })),
      ...findings.filter(here).map((f): Diagnostic => ({
        ...span(f, f.labels[0]?.width ?? 1),
        severity: f.severity === "note" ? "info" : f.severity,
        source: f.rule,
        message: `${f.message}. Fix: ${f.help}.`,
      })),
    ];
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  private stateFor(file: SourceFile): EditorState {
    return EditorState.create({
      doc: file.text,
      extensions: [
        lintGutter(), lineNumbers(), history(), drawSelection(), highlightActiveLine(), yaml(), syntaxHighlighting(colours), theme,
        placeholder("Paste manifests here, or drop files."),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Manifest", tabindex: "0" }),
        // Dropped files become tabs, and are not inserted.
        EditorView.domEventHandlers({ drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0 }),
        EditorView.updateListener.of((update) => {
          if (!update.docChanged) return;
          const before = update.startState.doc;
          let removed = 0;
          update.changes.iterChangedRanges((from, to) => (removed += to - from));
          const isByUser = update.transactions.some((step) => step.isUserEvent("input") || step.isUserEvent("delete"));
          this.onEdit(isByUser && removed >= nearlyAll * before.length ? before.toString() : undefined);
        }),
      ],
    });
  }
}

/** Columns count characters, and the editor counts UTF-16 units. */
function offsetOf(doc: Text, { line, column = 1 }: Position): number {
  const found = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return found.from + Array.from(found.text.slice(0, 2 * column)).slice(0, column - 1).join("").length;
}
