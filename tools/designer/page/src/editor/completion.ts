import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  clearSnippet,
  closeCompletion,
  nextSnippetField,
  prevSnippetField,
  selectedCompletion,
  snippetCompletion,
  snippetKeymap,
} from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Completions } from "../protocol";
import { ask } from "../server";
import { mountedHelp } from "./help";

function completionOf({
  name,
  kind,
  detail,
  rank,
  help,
  blanks,
}: Completions["choices"][number]): Completion {
  const plain = { label: name, type: kind, detail, boost: -rank, info: () => mountedHelp(help) };
  if (kind === "label") return { ...plain, displayLabel: `${name}:`, apply: `${name}: ` };
  if (!blanks) return plain;
  return snippetCompletion(
    `${name}(${blanks.map((blank) => `#{${blank}}`).join(", ") || "#{}"})`,
    plain,
  );
}

// The answer is for the text that was asked about. The editor moves it past what is typed meanwhile.
async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const isInWord = context.matchBefore(/\w/) !== null;
  if (!isInWord && !context.explicit && !context.matchBefore(/\.|: ?/)) return null;
  const request = { text: context.state.doc.toString(), cursor: context.pos };
  const found = await ask<Completions>("complete", request).catch(() => undefined);
  // After a late null, the editor would forget what was asked for in the meantime.
  if (!found?.choices.length || !(isInWord || context.explicit || found.areFew))
    return { from: context.pos, options: [] };
  return { from: found.from, options: found.choices.map(completionOf), validFor: /^\w*$/ };
}

/** Accepting a name that is already typed would do nothing, so Enter goes on to make its line. */
function closeIfTyped(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const chosen = selectedCompletion(view.state);
  const typed = /\w*$/.exec(view.state.sliceDoc(view.state.doc.lineAt(head).from, head))?.[0];
  if (chosen && !chosen.apply && chosen.label === typed) closeCompletion(view);
  return false;
}

/** `)` steps over one that is there, as after a completed call, unless the text lacks one. */
const steppingOver = EditorView.inputHandler.of((view, from, to, typed) => {
  if (typed !== ")" || from !== to || view.state.sliceDoc(to, to + 1) !== ")") return false;
  const code = view.state.doc.toString().replace(/#.*/g, "");
  if (code.split("(").length > code.split(")").length) return false;
  view.dispatch({ selection: { anchor: to + 1 }, userEvent: "select" });
  return true;
});

export const completing = [
  Prec.highest(keymap.of([{ key: "Enter", run: closeIfTyped }])),
  Prec.high(steppingOver),
  autocompletion({
    override: [complete],
    icons: false,
    activateOnCompletion: ({ type }) => type === "label",
    optionClass: ({ type }) => `token-${type}`,
  }),
  snippetKeymap.of([
    {
      key: "Tab",
      run: (view) => acceptCompletion(view) || nextSnippetField(view),
      shift: prevSnippetField,
    },
    { key: "Escape", run: (view) => closeCompletion(view) || clearSnippet(view) },
  ]),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
];
