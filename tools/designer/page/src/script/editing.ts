import { isolateHistory } from "@codemirror/commands";
import { ChangeSet, Text } from "@codemirror/state";
import { signal } from "@preact/signals";
import { editor } from "../editor/editor";
import { historyOf } from "../editor/gestures";
import { notify } from "../notices";
import { Lane, messageOf } from "../server";
import type { Change } from "./edits";
import type { Node } from "./outline";
import { analyze, currentScript, isAnalyzed, type Script, script } from "./state";

/** It gets the node as it is when the edit's turn comes. */
export type Edit = (script: Script, node: Node) => Change[];

const waiting = new Map<string | symbol, { key: string; make: Edit }>();

export const isEditing = signal(false);

// Spans are good only for the text that they came from, so each edit waits for a fresh outline.
async function applyWaiting(): Promise<void> {
  isEditing.value = true;
  for (const gesture of waiting.keys()) {
    while (!isAnalyzed.value) await currentScript();
    const next = waiting.get(gesture);
    waiting.delete(gesture);
    const node = next && script.value.find(next.key);
    if (!next || !node || node.kind === "broken") continue;
    const changes = next.make(script.value, node);
    if (changes.length > 0) editor.dispatch({ changes, annotations: historyOf(gesture) });
  }
  isEditing.value = false;
}

/** Of the edits of one `gesture`, such as a drag, only the latest counts, and they undo as one. */
export function edit({ key }: Node, make: Edit, gesture?: string): void {
  waiting.set(gesture === undefined ? Symbol() : `${key} ${gesture}`, { key, make });
  if (!isEditing.value) void applyWaiting();
}

const trials = new Lane();

/** For typed text. A syntax error would take away the very control that could mend it. */
export async function editIfItParses(node: Node, make: Edit): Promise<boolean> {
  try {
    const now = await currentScript();
    const changes = ChangeSet.of(make(now, now.find(node.key) ?? node), now.text.length);
    const trial = await analyze(changes.apply(Text.of(now.text.split("\n"))).toString(), trials);
    if (trial.isParsed) edit(node, make);
    else notify(trial.diagnostics.find(({ severity }) => severity === "error")?.message ?? "");
    return trial.isParsed;
  } catch (error) {
    notify(messageOf(error));
    return false;
  }
}

/** Replaces only what differs, so that the cursor stays, in one step that can be undone. */
export function replaceText(wanted: string): void {
  const old = editor.state.doc.toString();
  const shorter = Math.min(old.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === wanted[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  editor.dispatch({
    changes: {
      from: head,
      to: old.length - tail,
      insert: wanted.slice(head, wanted.length - tail),
    },
    annotations: isolateHistory.of("full"),
  });
}
