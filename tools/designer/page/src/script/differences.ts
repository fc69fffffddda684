import { diffIndices } from "node-diff3";
import type { Change } from "./edits";

/** More than this many take too long to compare one by one. */
const mostPieces = 4000;

/** Each splits a text into pieces that make it up again: lines, and then words. */
const cuts = [/(?<=\n)/, /\b|(?<=\W)(?=\W)/u];

function trimmed(old: string, wanted: string, offset: number): Change {
  const shorter = Math.min(old.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === wanted[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  return {
    from: offset + head,
    to: offset + old.length - tail,
    insert: wanted.slice(head, wanted.length - tail),
  };
}

function differencesFrom(old: string, wanted: string, offset: number, depth: number): Change[] {
  const cut = cuts[depth];
  const [before, after] = cut ? [old.split(cut), wanted.split(cut)] : [[], []];
  if (!cut || before.length + after.length > mostPieces) return [trimmed(old, wanted, offset)];
  const starts = [offset];
  for (const piece of before) starts.push((starts.at(-1) ?? 0) + piece.length);
  return diffIndices(before, after).flatMap(
    ({ buffer1: [first], buffer1Content, buffer2Content }) =>
      differencesFrom(
        buffer1Content.join(""),
        buffer2Content.join(""),
        starts[first] ?? 0,
        depth + 1,
      ),
  );
}

/** Small changes that make one text of another, so that a cursor between them stays in its place. */
export function differences(old: string, wanted: string): Change[] {
  return differencesFrom(old, wanted, 0, 0);
}
