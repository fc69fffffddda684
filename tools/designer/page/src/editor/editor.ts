import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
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
import type { Span } from "../script/outline";
import { isAnalyzed, script, text } from "../script/state";
import { complete } from "./completion";
import { helpOnHover } from "./help";
import { hangingIndent } from "./indent";
import { annotate, marks, spotlight } from "./marks";
import { scrubbing } from "./scrub";

export const cursor = signal(0);
/** Where the user last clicked in the text. */
export const clicked = signal<{ offset: number } | undefined>(undefined);

export const editor = new EditorView({
  doc: text.value,
  extensions: [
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
    autocompletion({
      override: [complete],
      icons: false,
      activateOnCompletion: ({ type }) => type === "label",
      optionClass: ({ type }) => `token-${type}`,
    }),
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
      { key: "Tab", run: acceptCompletion },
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
  ],
});

effect(() => {
  const analyzed = isAnalyzed.value && script.value;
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
