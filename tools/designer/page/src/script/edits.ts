// Changes to a script's text. Each touches as little as it can, and a comment goes only with
// the layer or the parameter that it speaks of.

import type { Signature } from "../protocol";
import { builtinNamed, words } from "./language";
import type { Node, Outline, Span } from "./outline";
import { argumentOf, argumentsOf, declarationOf, descendants, hasLabel } from "./outline";

export interface Change extends Span {
  insert: string;
}

export function insertion(at: number, insert: string): Change {
  return { from: at, to: at, insert };
}

export function indentAt(script: Outline, offset: number): string {
  return /^[ \t]*/.exec(script.lineBefore(offset))?.[0] ?? "";
}

export function endsLine(script: Outline, offset: number): boolean {
  return /^[ \t]*(\n|$)/.test(script.text.slice(offset));
}

/** Comments in the span move ahead of the new text. */
export function replacement(script: Outline, { from, to }: Span, text: string): Change {
  const comments = script.tokensIn({ from, to }).filter((token) => token.kind === "comment");
  if (comments.length === 0) return { from, to, insert: text };
  const lines = comments.map((comment) => comment.text);
  if (text || !endsLine(script, to)) lines.push(text);
  const gap = /\S$/.test(script.lineBefore(from)) ? "  " : "";
  return { from, to, insert: gap + lines.join(`\n${indentAt(script, to)}`) };
}

/** Gives a call an argument, or a layer a setting, whether or not it has it already. */
export function setArgument(script: Outline, owner: Node, name: string, text: string): Change[] {
  const value = argumentOf(owner, name)?.children[0];
  if (value) return [replacement(script, value, text)];
  const last = argumentsOf(owner).at(-1);
  if (last) return [insertion(last.to, `, ${name}: ${text}`)];
  if (owner.kind === "layer") return [insertion(owner.to, ` with ${name}: ${text}`)];
  return [insertion(script.tokenAfter(owner.nameSpan.to)?.to ?? owner.to, `${name}: ${text}`)];
}

/** Those after it get labels, so that they keep their meaning. */
export function removeArgument(script: Outline, owner: Node, unwanted: Node): Change[] {
  const later = argumentsOf(owner).filter((each) => each.from > unwanted.from && !hasLabel(each));
  return [
    ...removeArguments(script, owner, [unwanted]),
    ...later.map(({ from, name }) => insertion(from, `${name}: `)),
  ];
}

export function removeArguments(script: Outline, owner: Node, unwanted: Node[]): Change[] {
  const all = argumentsOf(owner);
  const firstKept = all.find((argument) => !unwanted.includes(argument));
  const changes: Change[] = [];
  all.forEach((argument, index) => {
    const previous = all[index - 1];
    if (previous && firstKept && argument.from > firstKept.from && unwanted.includes(argument)) {
      changes.push(replacement(script, { from: previous.to, to: argument.to }, ""));
    }
  });
  const [first, last] = [all[0], all.at(-1)];
  if (!first || !last || first === firstKept) return changes;
  if (firstKept) {
    return [replacement(script, { from: first.from, to: firstKept.from }, ""), ...changes];
  }
  const comma = script.tokenAfter(last.to);
  const whole =
    owner.kind === "layer"
      ? { from: owner.children[0]?.to ?? first.from, to: last.to }
      : { from: first.from, to: comma?.text === "," ? comma.to : last.to };
  return [replacement(script, whole, "")];
}

/** Calls another built-in, with those of the arguments that it takes. */
export function changeCallee(script: Outline, call: Node, callee: Signature): Change[] {
  const takes = (given: Node): boolean => callee.arguments.some(({ name }) => name === given.name);
  const unwanted = argumentsOf(call).filter((given) => !takes(given));
  return [{ ...call.nameSpan, insert: callee.name }, ...removeArguments(script, call, unwanted)];
}

export function wrap(value: Span, before: string, after: string): Change[] {
  return [insertion(value.from, before), insertion(value.to, after)];
}

/** `(a or b)` is, and `(a) < (b)` is not. */
export function isBracketed(script: Outline, value: Node): boolean {
  return script.text[value.from] === "(" && value.children[0]?.from !== value.from;
}

/** Whether a value of `script` would fall apart in the place of `old`. */
export function needsBrackets(script: Outline, value: Node, old: Node | undefined): boolean {
  return (
    value.kind === "operation" && old?.parent?.kind === "operation" && !isBracketed(script, value)
  );
}

/** A declaration or a layer, with its separators and the comments that speak of it. */
export function extentOf(script: Outline, node: Node): Span & { endsInComment: boolean } {
  let end = node.to;
  for (
    let next = script.tokenAfter(end);
    next && /^[,;]$/.test(next.text);
    next = script.tokenAfter(end)
  )
    end = next.to;
  const beside = script.commentAfter(end);
  const from = (script.commentsAbove(node)[0] ?? node).from;
  return { from, to: beside?.to ?? end, endsInComment: beside !== undefined };
}

/** Removes that extent, and its lines if it has them to itself. */
export function removal(script: Outline, node: Node): Change {
  const { from, to } = extentOf(script, node);
  // The comment that opens a file is about all of it.
  if (from === 0 && node.from > 0) return { from: node.from, to, insert: "" };
  const lead = script.lineBefore(from);
  const end = to + (/^[ \t]*/.exec(script.text.slice(to))?.[0].length ?? 0);
  const hasOwnLines = !lead.trim() && endsLine(script, to);
  return hasOwnLines
    ? { from: from - lead.length, to: Math.min(end + 1, script.text.length), insert: "" }
    : { from, to: end, insert: "" };
}

/** Puts a new declaration before another, and before the comments on that. */
export function declaredBefore(script: Outline, node: Node, declaration: string): Change {
  return insertion(extentOf(script, node).from, `${declaration}\n\n`);
}

/** Puts a call's first argument in its place. */
export function unwrap(script: Outline, call: Node): Change[] {
  const inner = call.children[0]?.children[0];
  if (!inner) return [];
  const isLoose = needsBrackets(script, inner, call);
  return [
    replacement(script, { from: call.from, to: inner.from }, isLoose ? "(" : ""),
    replacement(script, { from: inner.to, to: call.to }, isLoose ? ")" : ""),
  ];
}

/** `wanted`, with a number after it if the name is in use. */
export function freshName(script: Outline, wanted: string, isLabel = false): string {
  // A layer's label hides no built-in, so it may be named after one.
  const isFree = (name: string): boolean =>
    !script.spells(name) &&
    !words.some((word) => word.name === name) &&
    (isLabel || !builtinNamed(name));
  let name = wanted;
  for (let count = 2; !isFree(name); count++) name = `${wanted}${count}`;
  return name;
}

/** The declaration that keeps `user` from calling a built-in, if any does. */
export function hiderOf(script: Outline, builtin: string, user: Node): Node | undefined {
  const own = declarationOf(user);
  const isLocal = ({ kind, name }: Node): boolean =>
    name === builtin && /^(formal|let|var|loop)$/.test(kind);
  const earlier = script.declarations.find(({ name, to }) => name === builtin && to <= own.from);
  return earlier ?? (descendants(own).some(isLocal) ? own : undefined);
}

/** Throws unless it can be the name of something new, beside those that are `taken`. */
export function checkName(name: string, taken: string[]): void {
  if (!/^[a-z_]\w*$/i.test(name))
    throw new Error(
      `'${name}' is no name, which has letters, digits and _, and starts with no digit`,
    );
  if (words.some((word) => word.kind === "keyword" && word.name === name))
    throw new Error(`'${name}' is a keyword`);
  if (taken.includes(name)) throw new Error(`the name '${name}' is in use`);
}
