// Changes to the layers of a stack.

import {
  type Change,
  checkName,
  endsLine,
  extentOf,
  indentAt,
  insertion,
  isBracketed,
  removal,
  removeArguments,
  replacement,
  setArgument,
  wrap,
} from "./edits";
import { argumentOf, type Node, type Outline } from "./outline";

export function moveLayer(script: Outline, layer: Node, place: number): Change[] {
  const layers = layer.parent?.children ?? [];
  if (place < 0 || place >= layers.length) return [];
  const moved = layers.filter((other) => other !== layer);
  moved.splice(place, 0, layer);
  return layers.flatMap((old, index) => {
    const next = moved[index];
    if (!next || next === old) return [];
    const [{ from, to }, content] = [extentOf(script, old), extentOf(script, next)];
    const wouldHideCode = content.endsInComment && !endsLine(script, to);
    const lineEnd = wouldHideCode ? `\n${indentAt(script, from)}` : "";
    // A comment above the layer must not end up beside what is before it.
    const needsLine = content.from < next.from && script.lineBefore(from).trim() !== "";
    const lineStart = needsLine ? `\n${indentAt(script, from)}` : "";
    return { from, to, insert: lineStart + script.textOf(content) + lineEnd };
  });
}

export function removeLayer(script: Outline, layer: Node): Change[] {
  return [removal(script, layer)];
}

export function renameLayer(layer: Node, name: string): Change[] {
  checkName(name, layer.parent?.children.map((each) => each.name) ?? []);
  return [{ ...layer.nameSpan, insert: name }];
}

export function addLayer(script: Outline, stack: Node, layer: string): Change[] {
  const last = stack.children.at(-1);
  if (!last) return [insertion(script.tokenBefore(stack.to)?.from ?? stack.to, ` ${layer} `)];
  const { to, endsInComment } = extentOf(script, last);
  const needsLine = endsInComment || !script.lineBefore(last.from).trim();
  return [insertion(to, (needsLine ? `\n${indentAt(script, last.from)}` : " ") + layer)];
}

/** Makes a value the first layer of a new stack. */
export function startStack(script: Outline, value: Node, secondLayer: string): Change[] {
  const indent = indentAt(script, value.from);
  const newLine = `\n${indent}    `;
  return wrap(value, `stack {${newLine}layer base = `, `${newLine}${secondLayer}\n${indent}}`);
}

/** A muted layer that had a condition of its own has `enabled: false and CONDITION`. */
function hiddenCondition(script: Outline, enabled: Node): Node | undefined {
  const [first, condition, more] = enabled.kind === "operation" ? enabled.children : [];
  const isMuted = first?.name === "false" && script.tokenAfter(first.to)?.text === "and";
  return isMuted && !more ? condition : undefined;
}

export function isMuted(script: Outline, layer: Node): boolean {
  const enabled = argumentOf(layer, "enabled")?.children[0];
  return !!enabled && (enabled.name === "false" || !!hiddenCondition(script, enabled));
}

export function toggleMute(script: Outline, layer: Node): Change[] {
  const setting = argumentOf(layer, "enabled");
  const enabled = setting?.children[0];
  if (!enabled || enabled.name === "true") return setArgument(script, layer, "enabled", "false");
  if (enabled.name === "false") return removeArguments(script, layer, [setting]);
  const condition = hiddenCondition(script, enabled);
  if (!condition) {
    return enabled.kind === "operation"
      ? wrap(enabled, "false and (", ")")
      : [insertion(enabled.from, "false and ")];
  }
  const bracket = isBracketed(script, condition) ? 1 : 0;
  return [
    replacement(script, { from: enabled.from, to: condition.from + bracket }, ""),
    replacement(script, { from: condition.to - bracket, to: enabled.to }, ""),
  ];
}
