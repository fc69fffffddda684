import { isolateHistory } from "@codemirror/commands";
import { ChangeSet, Text, Transaction } from "@codemirror/state";
import { signal } from "@preact/signals";
import { editor } from "../editor/editor";
import { historyOf } from "../editor/gestures";
import { wording } from "../editor/marks";
import { notify } from "../notices";
import { Lane, messageOf } from "../server";
import { differences } from "./differences";
import { type Change, needsBrackets } from "./edits";
import type { Node } from "./outline";
import { analyze, currentScript, foresee, type Script, text } from "./state";

/** It gets the node as it is when the edit's turn comes. To refuse, it throws. */
export type Edit = (script: Script, node: Node) => Change[] | Promise<Change[]>;

interface Waiting {
  key: string;
  make: Edit;
  done: (isMade: boolean) => void;
}

const waiting = new Map<string | symbol, Waiting>();
const trials = new Lane();

export const isEditing = signal(false);

/** The script as the edit would leave it. Throws if that has an error which this one has not. */
async function tried(before: Script, changes: Change[]): Promise<Script> {
  const edited = ChangeSet.of(changes, before.text.length).apply(Text.of(before.text.split("\n")));
  const after = await analyze(edited.toString(), trials, before.text);
  if (after.isParsed && after.errors.length <= before.errors.length) return after;
  const error =
    after.errors.find(({ message }) => before.errors.every((old) => old.message !== message)) ??
    after.errors[0];
  throw new Error(error && wording(error));
}

// Spans are good only for the text that they came from, so an edit starts again if that moves on.
async function apply({ key, make }: Waiting, gesture: string | symbol): Promise<void> {
  for (;;) {
    const before = await currentScript();
    const node = before.find(key);
    if (!node || node.kind === "broken") throw new Error("that is no longer in the script");
    const changes = await make(before, node);
    if (changes.length === 0) return;
    const after = await tried(before, changes);
    if (text.value !== before.text) continue;
    foresee(after);
    if (after.text !== before.text)
      editor.dispatch({
        changes: differences(before.text, after.text),
        annotations: historyOf(gesture),
      });
    return;
  }
}

async function applyWaiting(): Promise<void> {
  isEditing.value = true;
  for (const gesture of waiting.keys()) {
    await currentScript();
    const next = waiting.get(gesture);
    waiting.delete(gesture);
    try {
      if (next) await apply(next, gesture);
      next?.done(true);
    } catch (error) {
      notify(`Not changed: ${messageOf(error)}`);
      next?.done(false);
    }
  }
  isEditing.value = false;
}

/**
 * Resolves to whether the edit was made. Of the edits of one `gesture`, such as a drag, only the
 * latest counts, and they undo as one.
 */
export function edit({ key }: Node, make: Edit, gesture?: string): Promise<boolean> {
  const id = gesture === undefined ? Symbol() : `${key} ${gesture}`;
  return new Promise((done) => {
    waiting.get(id)?.done(false);
    waiting.set(id, { key, make, done });
    if (!isEditing.value) void applyWaiting();
  });
}

/** What was typed into a box, as it must be written in place of `old`. Throws unless it is one value. */
export async function typedValue(typed: string, old: Node | undefined): Promise<string> {
  if (/^[-+]?\d+,\d+$/.test(typed))
    throw new Error(`a number has a point, as in ${typed.replace(",", ".")}`);
  const trial = await analyze(`[${typed}\n]`, trials);
  if (trial.tokens.some(({ kind }) => kind === "comment"))
    throw new Error("a box takes no comment; write that in the script");
  const value = trial.declarations[0]?.children[0]?.children[0];
  if (!trial.isParsed || !value || trial.textOf(value) !== typed)
    throw new Error(`expected one value, but found '${typed}'`);
  return needsBrackets(trial, value, old) ? `(${typed})` : typed;
}

/** In one step that can be undone. */
export function replaceText(wanted: string): void {
  editor.dispatch({
    changes: differences(text.value, wanted),
    annotations: isolateHistory.of("full"),
  });
}

/** For a change that is not the user's. Undo passes over it. */
export function takeInText(wanted: string): void {
  editor.dispatch({
    changes: differences(text.value, wanted),
    annotations: Transaction.addToHistory.of(false),
  });
}
