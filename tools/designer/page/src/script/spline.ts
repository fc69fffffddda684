// Changes to the knots of a call of `spline`.

import { type Change, insertion, replacement, setArgument } from "./edits";
import { argumentOf, type Node, type Outline } from "./outline";

export interface Knot {
  knots: number;
  values: number;
  slopes: number;
}

const columns = ["knots", "values", "slopes"] as const;

function itemsOf(call: Node, column: keyof Knot): Node[] | undefined {
  const array = argumentOf(call, column)?.children[0];
  if (!array) return undefined;
  return array.kind === "array" ? array.children : [];
}

/** Undefined unless all of them are plain numbers. */
export function knotsOf(call: Node): Knot[] | undefined {
  const [knots = [], values = [], slopes] = columns.map((column) => itemsOf(call, column));
  const isPlain = (items: Node[]): boolean =>
    items.length === knots.length && items.every(({ kind }) => kind === "number");
  if (knots.length < 2 || ![knots, values, slopes ?? knots].every(isPlain)) return undefined;
  return knots.map(({ number }, index) => ({
    knots: number,
    values: values[index]?.number ?? 0,
    slopes: slopes?.[index]?.number ?? 0,
  }));
}

export function setKnot(script: Outline, call: Node, index: number, knot: Knot): Change[] {
  return columns.flatMap((column) => {
    const item = itemsOf(call, column)?.[index];
    if (knot[column] === (item?.number ?? 0)) return [];
    if (item) return replacement(script, item, `${knot[column]}`);
    const slopes = itemsOf(call, "knots")?.map((_, at) => (at === index ? knot.slopes : 0));
    return setArgument(script, call, column, `[${slopes?.join(", ")}]`);
  });
}

export function addKnot(call: Node, knot: Knot): Change[] {
  const earlier = knotsOf(call)?.filter(({ knots }) => knots <= knot.knots);
  if (!earlier || earlier.at(-1)?.knots === knot.knots) return [];
  return columns.flatMap((column) => {
    const items = itemsOf(call, column) ?? [];
    const [previous, first] = [items[earlier.length - 1], items[0]];
    if (previous) return insertion(previous.to, `, ${knot[column]}`);
    return first ? insertion(first.from, `${knot[column]}, `) : [];
  });
}

export function removeKnot(script: Outline, call: Node, index: number): Change[] {
  return columns.flatMap((column) => {
    const items = itemsOf(call, column) ?? [];
    const [previous, item, next] = [items[index - 1], items[index], items[index + 1]];
    if (!item || items.length <= 2) return [];
    const span = previous
      ? { from: previous.to, to: item.to }
      : { from: item.from, to: next?.from ?? item.to };
    return replacement(script, span, "");
  });
}
