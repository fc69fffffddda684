import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  indentWithTab,
} from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { batch, effect, signal } from "@preact/signals";
import { firstDraft } from "../script/draft";
import type { Span } from "../script/outline";
import { isAnalyzed, script, text } from "../script/state";
import { completing } from "./completion";
import { helpOnHover } from "./help";
import { hangingIndent } from "./indent";
import { annotate, marks, spotlight } from "./marks";
import { scrubbing } from "./scrub";

export const cursor = signal(0);
/** Where the user last clicked in the text. */
export const clicked = signal<{ offset: number } | undefined>(undefined);

const extensions = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  drawSelection(),
  // The changes of one gesture need not be neighbours, as typed ones must.
  history({
    joinToEvent: (change, isAdjacent) => isAdjacent || !change.annotation(Transaction.userEvent),
  }),
  bracketMatching(),
  closeBrackets(),
  completing,
  helpOnHover,
  marks,
  scrubbing,
  indentUnit.of("    "),
  EditorView.lineWrapping,
  hangingIndent,
  EditorView.darkTheme.of(true),
  EditorView.contentAttributes.of({ "aria-label": "Script" }),
  EditorState.languageData.of(() => [
    { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
  ]),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,

    indentWithTab,
  ]),
  EditorView.updateListener.of(({ state, docChanged, transactions }) => {
    batch(() => {
      if (docChanged) text.value = state.doc.toString();
      cursor.value = state.selection.main.head;
      if (transactions.some((each) => each.isUserEvent("select.pointer"))) {
        clicked.value = { offset: cursor.value };
      }
    });
  }),
];

function firstState(): EditorState {
  try {
    return EditorState.fromJSON(firstDraft?.editor, { extensions }, { history: historyField });
  } catch {
    // There is no history to go on from.
    return EditorState.create({ doc: text.value, extensions });
  }
}

export const editor = new EditorView({ state: firstState() });

effect(() => {
  const analyzed = isAnalyzed.value && script.value.isChecked && script.value;
  // This may be in the midst of an update, when the editor takes no other.
  queueMicrotask(() => {
    if (analyzed && analyzed.text === text.value) annotate(editor, analyzed);
  });
});

/** Lights up the text of a node, or of none. */
export function pointAt(key: string | undefined): void {
  const node = key !== undefined && isAnalyzed.value ? script.value.find(key) : undefined;
  editor.dispatch({ effects: spotlight.of(node) });
}

export function reveal({ from, to }: Span): void {
  const end = editor.state.doc.length;
  editor.dispatch({
    selection: { anchor: Math.min(from, end), head: Math.min(to, end) },
    effects: EditorView.scrollIntoView(Math.min(from, end), { y: "center" }),
  });
  editor.focus();
}
