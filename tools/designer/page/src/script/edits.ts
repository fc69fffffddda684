// Changes to a script's text. Each touches as little as it can, and none deletes a comment.

import type { Builtin } from "../protocol";
import { builtinNamed, words } from "./language";
import type { Node, Outline, Span } from "./outline";
import { argumentOf, argumentsOf, declarationOf, hasLabel } from "./outline";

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

/** Whether the arguments after it would keep their meaning. */
export function isRemovable(argument: Node): boolean {
  const siblings = argumentsOf(argument.parent ?? argument);
  return siblings.slice(siblings.indexOf(argument) + 1).every(hasLabel);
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
export function changeCallee(script: Outline, call: Node, callee: Builtin): Change[] {
  const takes = (given: Node): boolean => callee.arguments.some(({ name }) => name === given.name);
  const unwanted = argumentsOf(call).filter((given) => !takes(given));
  return [{ ...call.nameSpan, insert: callee.name }, ...removeArguments(script, call, unwanted)];
}

export function wrap(value: Span, before: string, after: string): Change[] {
  return [insertion(value.from, before), insertion(value.to, after)];
}

/** Puts a call's first argument in its place. */
export function unwrap(script: Outline, call: Node): Change[] {
  const inner = call.children[0]?.children[0];
  if (!inner) return [];
  const isLoose = inner.kind === "operation" && call.parent?.kind === "operation";
  return [
    replacement(script, { from: call.from, to: inner.from }, isLoose ? "(" : ""),
    replacement(script, { from: inner.to, to: call.to }, isLoose ? ")" : ""),
  ];
}

/** `wanted`, with a number after it if the name is in use. */
export function freshName(script: Outline, wanted: string, isLabel = false): string {
  const taken = new Set([
    ...script.tokens.map(({ text }) => text),
    ...words.map(({ name }) => name),
  ]);
  // A layer's label hides no built-in, so it may be named after one.
  const isFree = (name: string): boolean => !taken.has(name) && (isLabel || !builtinNamed(name));
  let name = wanted;
  for (let count = 2; !isFree(name); count++) name = `${wanted}${count}`;
  return name;
}

/** Moves an argument's value into a new `param`. `rest` follows the name in its declaration. */
export function makeParameter(
  script: Outline,
  owner: Node,
  formal: string,
  rest: string,
): Change[] {
  const user = declarationOf(owner);
  const name = freshName(script, `${owner.kind === "layer" ? owner.name : user.name}_${formal}`);
  const previous = script.declarations.findLast(
    (node) => node.kind === "parameter" && node.to <= user.from,
  );
  const line = `param ${name}${rest}`;
  const declared = previous
    ? insertion((script.commentAfter(previous.to) ?? previous).to, `\n${line}`)
    : insertion((script.commentsAbove(user)[0] ?? user).from, `${line}\n\n`);
  return [declared, ...setArgument(script, owner, formal, name)];
}
