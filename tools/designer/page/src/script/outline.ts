import type {
  Definition,
  Formal,
  NodeKind,
  OutlineRows,
  Pair,
  Signature,
  TokenKind,
} from "../protocol";
import { builtinNamed, layerSettings } from "./language";

export interface Span {
  from: number;
  to: number;
}

export interface Token extends Span {
  kind: TokenKind;
  text: string;
}

export interface Node extends Span {
  kind: NodeKind;
  name: string;
  nameSpan: Span;
  /** Its path in the tree, by which it is found again once the text has changed. */
  key: string;
  parent: Node | undefined;
  children: Node[];
  declaration: Node | undefined;
  /** For a call of a built-in, or a layer. */
  builtin: Signature | undefined;
  number: number;
  /** As "f32" or "vec2 of f64"; empty if it is not known. */
  type: string;
  /** What its uses ask of it. */
  accepts: Formal["kind"];
  range: Pair | null;
  /** If it is a function, or names one, or names something that is imported. */
  definition: Definition | undefined;
}

/** The server's outline of one text, as a tree. */
/** With more, making the controls would stall the page. */
export const mostNodes = 5000;

export class Outline {
  readonly text: string;
  readonly tokens: Token[];
  readonly nodes: Node[] = [];
  readonly declarations: Node[] = [];
  private readonly byKey = new Map<string, Node>();
  private spellings: Set<string> | undefined;

  constructor({ text, tokens, nodes, definitions }: OutlineRows) {
    this.text = text;
    this.tokens = tokens.map(([kind, from, to]) => ({
      kind,
      from,
      to,
      text: text.slice(from, to),
    }));
    for (const row of nodes) {
      const [kind, from, to, name, nameFrom, nameTo, above, declared, isBuiltin, number, ...facts] =
        row;
      const [type, accepts, range, defined] = facts;
      const parent = this.nodes[above ?? -1];
      const siblings = parent?.children ?? this.declarations;
      const isNamed = name && (!parent || kind === "layer" || kind === "argument");
      const path = parent ? `${parent.key}/` : "";
      const key = path + (isNamed && !this.byKey.has(path + name) ? name : siblings.length);
      const node: Node = {
        kind,
        from,
        to,
        name,
        key,
        parent,
        number,
        nameSpan: { from: nameFrom, to: nameTo },
        type,
        accepts,
        range,
        definition: definitions[defined ?? -1],
        children: [],
        declaration: this.nodes[declared ?? -1],
        builtin: kind === "layer" ? layerSettings : isBuiltin ? builtinNamed(name) : undefined,
      };
      siblings.push(node);
      this.nodes.push(node);
      // What is broken or too large has no controls, and may be too deep for paths.
      const hasControls = parent?.kind !== "broken" && parent?.key && nodes.length <= mostNodes;
      if (!parent || hasControls) this.byKey.set(key, node);
      else node.key = "";
    }
  }

  get isParsed(): boolean {
    return this.declarations.every((node) => node.kind !== "broken");
  }

  find(key: string): Node | undefined {
    return this.byKey.get(key);
  }

  /** Whether any token is this text. */
  spells(word: string): boolean {
    this.spellings ??= new Set(this.tokens.map(({ text }) => text));
    return this.spellings.has(word);
  }

  textOf({ from, to }: Span): string {
    return this.text.slice(from, to);
  }

  /** Without its comments, its line ends, and the commas that end lists. */
  oneLine(span: Span): string {
    const code = this.tokensIn(span)
      .filter((token) => token.kind !== "comment")
      .filter(({ text }, i, all) => text !== "," || !/^[)\]]$/.test(all[i + 1]?.text ?? ""));
    const isApart = (token: Token, before: Token | undefined): boolean =>
      !!before &&
      before.to !== token.from &&
      !/^[([]$/.test(before.text) &&
      !/^[)\]]$/.test(token.text);
    return code.map((token, i) => (isApart(token, code[i - 1]) ? " " : "") + token.text).join("");
  }

  /** The index of the first token that ends after `offset`. */
  tokenIndex(offset: number): number {
    let [low, high] = [0, this.tokens.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.tokens[middle]?.to ?? 0) > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  tokensIn({ from, to }: Span): Token[] {
    return this.tokens.slice(this.tokenIndex(from), this.tokenIndex(to));
  }

  /** These two pass over comments. */
  tokenBefore(offset: number): Token | undefined {
    let index = this.tokenIndex(offset) - 1;
    while (this.tokens[index]?.kind === "comment") index--;
    return this.tokens[index];
  }

  tokenAfter(offset: number): Token | undefined {
    let index = this.tokenIndex(offset);
    while (this.tokens[index]?.kind === "comment") index++;
    return this.tokens[index];
  }

  /** The innermost node that holds all of a span. */
  nodeAround({ from, to }: Span): Node | undefined {
    return this.nodes.findLast((node) => node.from <= from && to <= node.to);
  }

  /** What precedes `offset` on its line. */
  lineBefore(offset: number): string {
    return this.text.slice(offset && this.text.lastIndexOf("\n", offset - 1) + 1, offset);
  }

  /** The comments that have the lines right above a node to themselves. */
  commentsAbove(node: Span): Token[] {
    const found: Token[] = [];
    for (let index = this.tokenIndex(node.from) - 1; ; index--) {
      const token = this.tokens[index];
      if (token?.kind !== "comment" || this.lineBefore(token.from).trim()) break;
      if (!/^\n[ \t]*$/.test(this.text.slice(token.to, (found.at(-1) ?? node).from))) break;
      found.push(token);
    }
    return found.reverse();
  }

  /** The comment that follows `offset` on its line. */
  commentAfter(offset: number): Token | undefined {
    const next = this.tokens[this.tokenIndex(offset)];
    const isBeside = next?.kind === "comment" && !this.text.slice(offset, next.from).includes("\n");
    return isBeside ? next : undefined;
  }

  /** What the script's comments say of a node. */
  noteOn(node: Span): string {
    const beside = this.commentAfter(node.to);
    const comments = beside ? [beside] : this.commentsAbove(node);
    return comments.map((comment) => comment.text.replace(/^#+\s*/, "")).join(" ");
  }
}

/** The node, its parent, and so on. */
export function lineage(node: Node | undefined): Node[] {
  const all: Node[] = [];
  for (let at = node; at; at = at.parent) all.push(at);
  return all;
}

export function declarationOf(node: Node): Node {
  return lineage(node).at(-1) ?? node;
}

export function descendants(node: Node): Node[] {
  return node.children.flatMap((child) => [child, ...descendants(child)]);
}

export function isField(node: Node): boolean {
  return node.kind === "let" || node.kind === "output";
}

/** Whether its value is one number, or is not known. */
export function isNumeric({ type }: Node): boolean {
  return !/bool|vec|array|scatter|image|volume/.test(type);
}

/** What a call or a layer takes. */
export function signatureOf(owner: Node): Signature | undefined {
  return owner.builtin ?? ((owner.kind === "call" && owner.definition?.signature) || undefined);
}

/** Those of a call, or the settings of a layer. */
export function argumentsOf(owner: Node): Node[] {
  return owner.children.filter((child) => child.kind === "argument");
}

export function argumentOf(owner: Node, name: string): Node | undefined {
  return argumentsOf(owner).find((argument) => argument.name === name);
}

export function hasLabel(argument: Node): boolean {
  return argument.nameSpan.to > argument.nameSpan.from;
}
