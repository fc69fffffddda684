import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { Builtin, TokenKind } from "../protocol";
import { builtins, words } from "../script/language";
import { argumentsOf, lineage, type Node, type Outline, type Token } from "../script/outline";
import { currentScript, type Script } from "../script/state";
import { formalHelp, functionHelp, textHelp } from "./help";
import { moduleOf, signatureOf, signatureOfFunction } from "./names";

const naming = new Set(["let", "output", "param", "fn", "var", "layer", "as", "for"]);

function wordsOf(...kinds: TokenKind[]): Completion[] {
  return words
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ kind, name, summary }) => ({ label: name, type: kind, info: () => textHelp(summary) }));
}

function callOf(signature: Builtin, type: TokenKind, hasBracket: boolean): Completion {
  const { name, group } = signature;
  const plain = { label: name, type, detail: group, info: () => functionHelp(signature) };
  const required = signature.arguments.filter(({ isRequired }) => isRequired);
  const blanks = required.map((formal) => `#{${formal.name}}`).join(", ") || "#{}";
  return hasBracket ? plain : snippetCompletion(`${name}(${blanks})`, plain);
}

function declared(script: Outline, nodes: Node[], hasBracket: boolean): Completion[] {
  return nodes.map((node) => {
    if (node.kind === "function") {
      return { ...callOf(signatureOfFunction(script, node), "function", hasBracket), boost: 1 };
    }
    const type = script.tokensIn(node.nameSpan)[0]?.kind;
    const note = script.noteOn(node);
    return { label: node.name, type, boost: 1, info: note ? () => textHelp(note) : undefined };
  });
}

function inScope(script: Script, inner: Node | undefined, offset: number): Node[] {
  const around = lineage(inner);
  const earlier = [script.declarations, ...around.map(({ children }) => children)]
    .flat()
    .filter((node) => node.to < offset && !around.includes(node));
  const binds = /^(import|parameter|let|output|function|broken|formal|var)$/;
  return [
    ...earlier.filter(({ kind, name }) => name && binds.test(kind)),
    ...around.filter(({ kind }) => kind === "loop"),
  ];
}

/** The labels that a call or a layer has yet to use. */
function labelsOf(script: Script, owner: Node, offset: number): Completion[] {
  const given = argumentsOf(owner).filter(({ from, to }) => to < offset || from > offset);
  return (signatureOf(script, owner)?.arguments ?? [])
    .filter(({ name, kind }) => kind !== "field" && given.every((each) => each.name !== name))
    .map((formal) => ({
      label: formal.name,
      displayLabel: `${formal.name}:`,
      apply: `${formal.name}: `,
      type: "label",
      boost: 2,
      info: () => formalHelp(formal),
    }));
}

function optionsOf(script: Script, argument: Node): Completion[] {
  const signature = argument.parent && signatureOf(script, argument.parent);
  const formal = signature?.arguments.find(({ name }) => name === argument.name);
  return (formal?.options ?? []).map((label, index) => ({
    label,
    type: "option",
    boost: -index,
    info: () => textHelp(formal?.summary ?? ""),
  }));
}

/** Those that can follow the colon of a `param` or an `output`. */
function typesOf(script: Script, declaration: Node): Completion[] {
  const isOutput = script.tokenAfter(declaration.from)?.text === "output";
  return wordsOf("type").filter(({ label }) => /^[uif]\d+$/.test(label) === isOutput);
}

function choicesAfter(script: Script, previous: Token | undefined, offset: number): Completion[] {
  const hasBracket = /^\w*\(/.test(script.text.slice(offset));
  const inner = previous && script.nodeAround(previous);
  const before = previous?.text ?? "";
  if (naming.has(before)) return [];
  if (before === "import") return wordsOf("module");
  if (previous && before === ".") {
    const module = moduleOf(script, script.find(script.tokenBefore(previous.from)?.text ?? ""));
    const members = module?.declarations.filter(({ name }) => /^[^_]/.test(name)) ?? [];
    return module ? declared(module, members, hasBracket) : [];
  }
  if (inner && before === ":") {
    const choices = inner.parent ? optionsOf(script, inner) : typesOf(script, inner);
    if (choices.length > 0) return choices;
  }
  const labels = inner && /^(\(|,|with)$/.test(before) ? labelsOf(script, inner, offset) : [];
  if (inner?.kind === "layer" && labels.length > 0) return labels;
  return [
    ...labels,
    ...declared(script, inScope(script, inner, offset), hasBracket),
    ...builtins.map((builtin) => callOf(builtin, "builtin", hasBracket)),
    ...wordsOf("constant", "keyword"),
  ];
}

export async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const script = await currentScript();
  // The editor asks again if the text has moved on.
  if (script.text !== context.state.doc.toString()) return null;
  const here = script.tokens[script.tokenIndex(context.pos - 1)];
  if (here && here.from < context.pos && /comment|string|number|invalid/.test(here.kind))
    return null;

  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const previous = script.tokenBefore(from);
  const options = choicesAfter(script, previous, from);
  const isInvited = previous?.text === "." || options[0]?.type === "option";
  const isWanted = from < context.pos || context.explicit || isInvited;
  return isWanted ? { from, options, validFor: /^\w*$/ } : null;
}
