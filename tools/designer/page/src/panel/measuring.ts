// The values that fields take around the view, by which controls choose their scales.

import { useEffect, useState } from "preact/hooks";
import type { Pair } from "../protocol";
import { isNumeric, type Node, type Outline } from "../script/outline";
import { canPreview, previewOf } from "../script/preview";
import { glimpseOf, place, smallFrame } from "./Thumbnail";

/** Undefined for a constant, or for what cannot be drawn. */
export async function rangeOf(
  script: Outline,
  node: Node,
  isWanted?: () => boolean,
): Promise<Pair | undefined> {
  const seen = canPreview(node)
    ? await smallFrame(glimpseOf(previewOf(script, node), 32), isWanted)
    : undefined;
  return seen && seen.min !== null && seen.max !== null && seen.min < seen.max
    ? [seen.min, seen.max]
    : undefined;
}

/** The greatest size of a field's values. It is 0 until that is known, and follows edits slowly. */
export function useSize(script: Outline, node: Node | undefined): number {
  const [size, setSize] = useState<number | undefined>(undefined);
  const wanted = node && canPreview(node) ? place.value + previewOf(script, node).text : "";
  useEffect(() => {
    if (!node || !wanted) return;
    let isWanted = true;
    const measure = async (): Promise<void> => {
      const range = await rangeOf(script, node, () => isWanted);
      if (isWanted) setSize(range ? Math.max(-range[0], range[1]) : 0);
    };
    const timer = setTimeout(measure, size === undefined ? 0 : 500);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [wanted]);
  return wanted ? (size ?? 0) : 0;
}

/** The field whose units a value is in: that which it is added to, compared with or chosen beside. */
export function yardstickOf(script: Outline, value: Node): Node | undefined {
  const { parent } = value;
  if (parent?.kind === "layer") return parent.parent;
  if (parent?.kind === "argument") {
    const call = parent.parent;
    if (call?.kind === "layer") return parent.name === "offset" ? call.parent : undefined;
    const isInItsUnits =
      /^(min|max|clamp|smoothstep|smooth_min|smooth_max|lerp)$/.test(call?.builtin?.name ?? "") &&
      parent.name !== "t";
    const field = call?.children.find(
      ({ name, children: [own] }) => name !== "t" && own !== value && own?.kind !== "number",
    );
    return isInItsUnits ? field?.children[0] : undefined;
  }
  if (parent?.kind !== "operation") return undefined;
  const operators = [
    value.from > parent.from && script.tokenBefore(value.from)?.text,
    value.to < parent.to && script.tokenAfter(value.to)?.text,
  ].join(" ");
  if (/[*/%&|[]|<<|>>/.test(operators)) return undefined;
  if (isNumeric(parent)) return parent;
  // The other side of a comparison, which may be several operands long.
  const index = parent.children.indexOf(value);
  const [first, before] = [parent.children[0], parent.children[index - 1]];
  return first && before ? { ...parent, from: first.from, to: before.to } : parent.children[1];
}
