// What the page and its worker agree on.

/** Cells along each side of a chunk. Each level has twice the step of the one below. */
export const cells = 96;
export const finestStep = 0.5;
/** The script's heights are in metres, and its positions in units of this many. */
export const metresPerUnit = 20;

export interface Place {
  level: number;
  x: number;
  z: number;
}

export interface Chunk {
  /** Of `cells + 1` corners a side, with one more sample all round. */
  heights: Float32Array;
  /** The colours of the corners. */
  rgba: Uint8ClampedArray;
}

export function widthAt(level: number): number {
  return cells * finestStep * 2 ** level;
}
