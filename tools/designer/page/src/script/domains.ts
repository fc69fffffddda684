// `flat` and `tile` are promises about a whole field: that it is the same at every height, and that
// it repeats. What is added to such a field must be put under them too.

import { type Change, wrap } from "./edits";
import { argumentOf, isField, lineage, type Node, type Outline } from "./outline";

/** A call of one of the two, with `§` for its field. */
type Domain = string;

function fieldOf(node: Node): Node | undefined {
  return /^(flat|tile)$/.test(node.builtin?.name ?? "")
    ? argumentOf(node, "f")?.children[0]
    : undefined;
}

function domainOfCall(script: Outline, call: Node): Domain {
  const rest = call.children.filter(({ name }) => name !== "f").map((each) => script.oneLine(each));
  return `${call.name}(${["§", ...rest].join(", ")})`;
}

/** The value within any `flat` and `tile` that are around all of it. */
export function innermost(value: Node): Node {
  const inner = fieldOf(value);
  return inner ? innermost(inner) : value;
}

/** Those that all parts of a value lie under, outermost first. Undefined for what is the same everywhere. */
function domainsOf(
  script: Outline,
  node: Node,
  known: Map<Node, Domain[] | undefined>,
): Domain[] | undefined {
  const inner = fieldOf(node);
  if (inner) return [domainOfCall(script, node), ...(domainsOf(script, inner, known) ?? [])];
  const { declaration, builtin, kind, name } = node;
  if (declaration) return known.has(declaration) ? known.get(declaration) : [];
  if (kind === "reference") return /^([xyzwp]|site|site_id)$/.test(name) ? [] : undefined;
  if (kind === "call" && !/Math|Types|Shaping/.test(builtin?.group ?? "")) return [];
  const [first, ...rest] = node.children
    .map((child) => domainsOf(script, child, known))
    .filter((each) => each !== undefined);
  return first?.filter((domain) => rest.every((other) => other.includes(domain)));
}

/** Those that `value` lies under, but that something beside it would not. */
function ownDomains(script: Outline, value: Node): Domain[] {
  const known = new Map<Node, Domain[] | undefined>();
  for (const node of script.declarations) {
    const result = node.children.at(-1);
    const hasDomain = result && (isField(node) || node.kind === "function");
    if (node.kind !== "import")
      known.set(node, hasDomain ? domainsOf(script, result, known) : undefined);
  }
  const around = lineage(value.parent)
    .filter(fieldOf)
    .map((call) => domainOfCall(script, call));
  return [...new Set(domainsOf(script, value, known))].filter((domain) => !around.includes(domain));
}

export function repeats(script: Outline, value: Node): boolean {
  const isTile = (call: string | undefined): boolean => call?.startsWith("tile") ?? false;
  return (
    ownDomains(script, value).some(isTile) ||
    lineage(value).some(({ builtin }) => isTile(builtin?.name))
  );
}

/** The text of a field that is as flat as `neighbour`, and repeats as that does. */
export function matching(script: Outline, neighbour: Node, field: string): string {
  return ownDomains(script, neighbour).reduceRight(
    (inner, domain) => domain.replace("§", () => inner),
    field,
  );
}

/** Puts a value into a call, which has `§` in its place, and keeps it flat and repeating. */
export function wrapWithinDomain(script: Outline, value: Node, call: string): Change[] {
  const [before = "", after = ""] = matching(script, value, call).split("§");
  return wrap(value, before, after);
}
