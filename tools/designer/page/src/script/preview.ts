import { freshName } from "./edits";
import { argumentOf, declarationOf, isField, type Node, type Outline } from "./outline";

/** A script and one of its fields. */
export interface Subject {
  text: string;
  field: string;
}

/** What is in a function has no value until it is called. */
export function canPreview(node: Node): boolean {
  return isField(declarationOf(node));
}

/**
 * A script whose output is one field, layer or value of this one. It stops where that is declared,
 * so its names mean the same, and later edits leave it alone.
 */
export function previewOf(script: Outline, node: Node): Subject {
  const value = (isField(node) || node.kind === "layer" ? node.children[0] : node) ?? node;
  const amplitude = node.kind === "layer" && argumentOf(node, "amplitude")?.children[0];
  const expression = amplitude
    ? `(${script.textOf(value)}) * (${script.textOf(amplitude)})`
    : script.textOf(value);
  const field = freshName(script, "preview");
  const earlier = script.text.slice(0, declarationOf(node).from);
  return { text: `${earlier}output ${field} = ${expression}\n`, field };
}
