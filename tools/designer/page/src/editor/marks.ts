import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField, Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Diagnostic } from "../protocol";
import type { Span } from "../script/outline";
import type { Script } from "../script/state";
import { session } from "../server";

const recolour = StateEffect.define<Script>();
export const spotlight = StateEffect.define<Span | undefined>();

/** Decorations that an effect sets, and that move with the text until the next one does. */
function decorations(read: (effect: StateEffect<unknown>) => DecorationSet | undefined) {
  return StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, changes }) => effects.map(read).find(Boolean) ?? old.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
}

/** A browser takes minutes to replace a selection of thousands of colours in one line. */
const longestColouredLine = 1000;

function coloured({ tokens, text }: Script): DecorationSet {
  const doc = Text.of(text.split("\n"));
  return Decoration.set(
    tokens
      .filter(({ from }) => doc.lineAt(from).length <= longestColouredLine)
      .map(({ kind, from, to }) =>
        // A word stays in its colour while it grows.
        Decoration.mark({ class: `token-${kind}`, inclusiveEnd: kind !== "symbol" }).range(
          from,
          to,
        ),
      ),
  );
}

function lit(span: Span | undefined): DecorationSet {
  return Decoration.set(
    span ? Decoration.mark({ class: "spotlight" }).range(span.from, span.to) : [],
  );
}

export const marks = [
  decorations((effect) => (effect.is(recolour) ? coloured(effect.value) : undefined)),
  decorations((effect) => (effect.is(spotlight) ? lit(effect.value) : undefined)),
];

/** Undefined for one that is in another file, or has no place. */
export function placeOf(diagnostic: Diagnostic, doc: Text): Span | undefined {
  const { file, line, column, length } = diagnostic;
  if (file !== session.name || line < 1 || line > doc.lines) return undefined;
  const { from, text } = doc.line(line);
  const offset = (characters: number): number =>
    from + [...text].slice(0, characters).join("").length;
  return { from: offset(column - 1), to: offset(column - 1 + length) };
}

export function wording({ message, hint }: Diagnostic): string {
  return hint ? `${message}; ${hint}` : message;
}

/** Shows what the server said of the editor's present text. */
export function annotate(view: EditorView, script: Script): void {
  const placed = script.diagnostics.slice(0, 100).flatMap((diagnostic) => {
    const place = placeOf(diagnostic, view.state.doc);
    return place ? { ...place, severity: diagnostic.severity, message: wording(diagnostic) } : [];
  });
  view.dispatch(setDiagnostics(view.state, placed), { effects: recolour.of(script) });
}
