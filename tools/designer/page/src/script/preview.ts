import { freshName } from "./edits";
import { argumentOf, declarationOf, isField, type Node, type Outline } from "./outline";

/** A script and one of its fields. */
export interface Subject {
  text: string;
  field: string;
}

function endingIn(script: Outline, node: Node, expression: string, imports = ""): Subject {
  const field = freshName(script, "preview");
  const earlier = script.text.slice(0, declarationOf(node).from);
  return { text: `${earlier}${imports}output ${field} = ${expression}\n`, field };
}

function heldBy(node: Node): Node {
  return (isField(node) || node.kind === "layer" ? node.children[0] : node) ?? node;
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
  const value = heldBy(node);
  const amplitude = node.kind === "layer" && argumentOf(node, "amplitude")?.children[0];
  const expression = amplitude
    ? `(${script.textOf(value)}) * (${script.textOf(amplitude)})`
    : script.textOf(value);
  return endingIn(script, node, expression);
}

/** The 3D field that a node is a map of, or else its own value. */
function solidOf(node: Node): Node {
  const value = heldBy(node);
  const isMap = value.builtin?.name === "flat" || /\.(equirectangular|cube_face)$/.test(value.name);
  const inner = isMap ? argumentOf(value, "f")?.children[0] : undefined;
  return inner ? solidOf(inner) : value;
}

/** The radius that a script gives its planet, if that is a plain number. */
export function radiusOf(script: Outline, node: Node): number | undefined {
  const given =
    argumentOf(heldBy(node), "radius")?.children[0] ?? script.find("radius")?.children[0];
  const number = given?.declaration?.children[0] ?? given;
  return number?.kind === "number" && number.number > 0 ? number.number : undefined;
}

/** A script whose output is a field on a sphere, as a map of latitude and longitude. */
export function globeOf(script: Outline, node: Node, radius: number, width: number): Subject {
  const planet = freshName(script, "globe");
  const expression = `${planet}.equirectangular(${script.textOf(solidOf(node))}, ${radius}, ${width})`;
  return endingIn(script, node, expression, `import planet as ${planet}\n`);
}
