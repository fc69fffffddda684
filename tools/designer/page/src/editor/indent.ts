import { Decoration, EditorView } from "@codemirror/view";

/** The rest of a wrapped line hangs a little inside its own indent. */
export const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const indented = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const indent = Math.min(text.search(/[^ ]/), 16);
    if (indent > 0) {
      indented.push(
        Decoration.line({ attributes: { style: `--hang: ${indent + 2}ch` } }).range(from),
      );
    }
  }
  return Decoration.set(indented);
});
