// The steps that the panel can add around a field.

import { rounded, significant } from "../numbers";
import type { Pair } from "../protocol";
import { innermost, repeats, wrapWithinDomain } from "./domains";
import { type Change, declaredBefore, freshName, hiderOf } from "./edits";
import { builtinNamed, fractals } from "./language";
import { isNumeric, type Node, type Outline } from "./outline";

/** What a new step is sized by, so that it shows. */
export interface Sizes {
  /** Of the field's values. */
  range: Pair;
  spacing: number;
}

type Arguments = Record<string, number | string>;

const onValues: Record<string, (sizes: Sizes) => Arguments> = {
  ...Object.fromEntries(fractals.map(({ name }) => [name, () => ({ octaves: 4 })])),
  terrace: ({ range: [low, high] }) => ({
    steps: significant(8 / (high - low), 1),
    smoothness: 0.3,
  }),
  spline: ({ range }) => {
    const [low, high] = rounded(range, 2);
    const knots = `[${low}, ${significant((low + high) / 2, 10)}, ${high}]`;
    return { knots, values: knots, slopes: "[1, 1, 1]" };
  },
  abs: () => ({}),
};

const onPlaces: Record<string, (sizes: Sizes) => Arguments> = {
  warp: ({ spacing }) => ({
    amplitude: significant(30 * spacing, 2),
    frequency: significant(0.01 / spacing, 2),
  }),
  scale: () => ({ by: 2 }),
  rotate: () => ({ angle: 0.5 }),
  translate: () => ({}),
  reseed: () => ({ seed: 1 }),
};

/** What a step of a field, a function or a layer goes around. */
export function targetOf(owner: Node): Node | undefined {
  const value = owner.children.at(owner.kind === "function" ? -1 : 0);
  return value && innermost(value);
}

export function stepsFor(script: Outline, value: Node): string[] {
  if (/scatter|image|volume/.test(value.type)) return [];
  const all = Object.keys(isNumeric(value) ? { ...onValues, ...onPlaces } : onPlaces);
  return all.filter((name) => name !== "rotate" || !repeats(script, value));
}

export function addStep(script: Outline, value: Node, step: string, sizes: Sizes): Change[] {
  const given = Object.entries((onValues[step] ?? onPlaces[step])?.(sizes) ?? {});
  const call = (callee: string): string =>
    `${callee}(${["§", ...given.map((each) => each.join(": "))].join(", ")})`;
  const hider = hiderOf(script, step, value);
  if (!hider) return wrapWithinDomain(script, value, call(step));

  // A name hides a built-in only from what follows it, so a function before it can still call that.
  const [first, ...rest] = [builtinNamed(step)?.arguments[0]?.name, ...given.map(([name]) => name)];
  const body = `(${[first, ...rest].join(", ")}) = ${step}(${[first, ...rest.map((name) => `${name}: ${name}`)].join(", ")})`;
  const known = script.declarations.find(
    (node) => node.to <= hider.from && script.oneLine(node) === `fn ${node.name}${body}`,
  );
  const name = known?.name ?? freshName(script, `${step}_step`);
  const wrapped = wrapWithinDomain(script, value, call(name));
  return known ? wrapped : [declaredBefore(script, hider, `fn ${name}${body}`), ...wrapped];
}
