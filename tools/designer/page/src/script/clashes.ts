// Merges the editor's text with the file's, line by line, from the text that both started as.

import { diffIndices } from "node-diff3";
import type { Span } from "./outline";

export interface Clash {
  mine: string[];
  base: string[];
  theirs: string[];
  /** Where its lines start in the file. */
  line: number;
}

export type Side = "mine" | "theirs";

/** Lines on which both agree, or that only one has changed, or else a clash. */
type Piece = string[] | Clash;

export function isClash(piece: Piece): piece is Clash {
  return !Array.isArray(piece);
}

/** The lines that one side has in place of some of the base's. */
interface Hunk extends Span {
  side: Side;
  lines: string[];
}

function hunksOf(side: Side, base: string[], edited: string[]): Hunk[] {
  return diffIndices(base, edited).flatMap(({ buffer1: [from, count], buffer2Content: lines }) =>
    count === lines.length
      ? lines.map((line, i) => ({ side, from: from + i, to: from + i + 1, lines: [line] }))
      : { side, from, to: from + count, lines },
  );
}

function growthOf({ from, to, lines }: Hunk): number {
  return lines.length - (to - from);
}

/** Changes to neighbouring lines meet only if both add or remove lines, which may be the same ones. */
function meet(a: Hunk, b: Hunk): boolean {
  const touch = a.from <= b.to && b.from <= a.to;
  return (a.from < b.to && b.from < a.to) || (touch && growthOf(a) !== 0 && growthOf(b) !== 0);
}

function groupsOf(hunks: Hunk[]): Hunk[][] {
  const groups: Hunk[][] = [];
  for (const hunk of hunks.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    const last = groups.at(-1);
    if (last?.some((other) => meet(hunk, other))) last.push(hunk);
    else groups.push([hunk]);
  }
  return groups;
}

function applied(base: string[], { from, to }: Span, hunks: Hunk[]): string[] {
  const lines = base.slice(from, to);
  for (const hunk of hunks.toReversed())
    lines.splice(hunk.from - from, hunk.to - hunk.from, ...hunk.lines);
  return lines;
}

export function piecesOf(mineText: string, baseText: string, theirsText: string): Piece[] {
  const base = baseText.split("\n");
  const hunks = [
    ...hunksOf("mine", base, mineText.split("\n")),
    ...hunksOf("theirs", base, theirsText.split("\n")),
  ];
  const pieces: Piece[] = [];
  let [done, addedInFile] = [0, 0];
  for (const group of groupsOf(hunks)) {
    const span = { from: group[0]?.from ?? 0, to: Math.max(...group.map(({ to }) => to)) };
    const linesOf = (wanted: Side): string[] =>
      applied(
        base,
        span,
        group.filter(({ side }) => side === wanted),
      );
    const clash = {
      mine: linesOf("mine"),
      base: base.slice(span.from, span.to),
      theirs: linesOf("theirs"),
      line: span.from + addedInFile,
    };
    const side = group[0]?.side ?? "mine";
    const isAgreed =
      group.every((each) => each.side === side) ||
      JSON.stringify(clash.mine) === JSON.stringify(clash.theirs);
    pieces.push(base.slice(done, span.from), isAgreed ? clash[side] : clash);
    done = span.to;
    addedInFile += clash.theirs.length - clash.base.length;
  }
  return [...pieces, base.slice(done)];
}

/** The new text, and the file less the clashes for which `winnerOf` gives nothing. */
export function merged(
  pieces: Piece[],
  theirs: string,
  winnerOf: (clash: Clash) => Side | undefined,
): { text: string; base: string } {
  const base = theirs.split("\n");
  for (const clash of pieces.filter(isClash).reverse()) {
    if (!winnerOf(clash)) base.splice(clash.line, clash.theirs.length, ...clash.base);
  }
  const lines = pieces.flatMap((piece) =>
    isClash(piece) ? piece[winnerOf(piece) ?? "mine"] : piece,
  );
  return { text: lines.join("\n"), base: base.join("\n") };
}
