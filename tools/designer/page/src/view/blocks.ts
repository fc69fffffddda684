import type { Frame, Triple } from "../protocol";
import { session } from "../server";

const known = new WeakMap<Frame, boolean>();

/** Whether the values of a volume are block ids, as those of an untyped field can be too. */
export function hasBlockIds(frame: Frame): boolean {
  const { type, points, values, min, max } = frame;
  if (points !== null) return false;
  if (!type.startsWith("f")) return true;
  if (!known.has(frame))
    known.set(
      frame,
      (min ?? -1) >= 0 && (max ?? 0) > 1 && (max ?? 0) < 256 && values.every(Number.isInteger),
    );
  return known.get(frame) ?? false;
}

export function colourOfBlock(id: number): Triple | undefined {
  return session.palette[id];
}
