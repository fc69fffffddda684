import { EditorView } from "@codemirror/view";
import { isAnalyzed, script } from "../script/state";
import { historyOf } from "./gestures";

const pixelsPerStep = 4;

/** Alt+drag slides a number by its last digit. */
export const scrubbing = EditorView.domEventHandlers({
  mousedown(press, view) {
    const offset = press.altKey && isAnalyzed.value ? view.posAtCoords(press) : null;
    const node = script.value.nodes.find(
      ({ kind, from, to }) =>
        kind === "number" && offset !== null && from <= offset && offset <= to,
    );
    const written = node && /^-?\d*\.?(\d*)$/.exec(script.value.textOf(node));
    if (!node || !written) return false;

    const decimals = Math.min(written[1]?.length ?? 0, 20);
    let shown = written[0];
    const slide = ({ clientX }: MouseEvent): void => {
      const steps = Math.round((clientX - press.clientX) / pixelsPerStep);
      const insert = (node.number + steps / 10 ** decimals).toFixed(decimals);
      const [from, to] = [node.from, node.from + shown.length];
      // The file may have changed under the drag.
      if (insert === shown || view.state.sliceDoc(from, to) !== shown) return;
      view.dispatch({ changes: { from, to, insert }, annotations: historyOf("scrub") });
      shown = insert;
    };
    addEventListener("mousemove", slide);
    addEventListener("mouseup", () => removeEventListener("mousemove", slide), { once: true });
    return true;
  },
});
