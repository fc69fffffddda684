// What Undo can bring back, also after a reload: the text, and the view from before an example.

import { historyField } from "@codemirror/commands";
import { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, effect } from "@preact/signals";
import { editor } from "../editor/editor";
import { change, type Settings, settings } from "../view/settings";
import { firstDraft, keepDraft, type Swap } from "./draft";
import { replaceText } from "./editing";
import { base, starter, text } from "./state";

let swaps: Swap[] = firstDraft?.swaps ?? [];

export function swapInExample(example: string, look: Partial<Settings>): void {
  const before = { text: text.value, view: settings.value };
  batch(() => {
    change(look);
    swaps = [...swaps.slice(-3), { before, after: { text: example, view: settings.value } }];
    replaceText(example);
  });
}

const restoringViews = EditorView.updateListener.of(({ startState, state, transactions }) => {
  const isUndo = transactions.some((each) => each.isUserEvent("undo"));
  if (!isUndo && !transactions.some((each) => each.isUserEvent("redo"))) return;
  const [left, reached] = isUndo ? (["after", "before"] as const) : (["before", "after"] as const);
  const swap = swaps.findLast(
    (each) => each[left].text === `${startState.doc}` && each[reached].text === `${state.doc}`,
  );
  if (swap) change(swap[reached].view);
});

export function keepHistory(): void {
  editor.dispatch({ effects: StateEffect.appendConfig.of(restoringViews) });
  effect(() => {
    // The text of a new script is no edit of the user's.
    const from = base.value ?? (text.value === starter ? starter : null);
    const state = editor.state.toJSON({ history: historyField });
    keepDraft({ text: text.value, base: from, time: Date.now(), editor: state, swaps });
  });
}
