// Changes that add, rename and remove parameters.

import {
  type Change,
  checkName,
  declaredBefore,
  extentOf,
  freshName,
  insertion,
  needsBrackets,
  removal,
  replacement,
} from "./edits";
import { declarationOf, lineage, type Node, type Outline } from "./outline";

export function usesOf(script: Outline, declaration: Node): Node[] {
  return script.nodes.filter((node) => node.declaration === declaration);
}

/** Declares a `param` in time for `user`. `rest` follows its name, which ends in `purpose`. */
export function declareParameter(
  script: Outline,
  user: Node,
  purpose: string,
  rest: string,
): { name: string; declared: Change } {
  const own = declarationOf(user);
  const owner = lineage(user).find(({ kind }) => kind === "layer") ?? own;
  const name = freshName(script, `${owner.name.replace(/^_+/, "")}_${purpose}`);
  const previous = script.declarations.findLast(
    ({ kind, to }) => kind === "parameter" && to <= own.from,
  );
  const line = `param ${name}${rest}`;
  const declared = previous
    ? insertion(extentOf(script, previous).to, `\n${line}`)
    : declaredBefore(script, own, line);
  return { name, declared };
}

export function renameParameter(script: Outline, parameter: Node, name: string): Change[] {
  // Even a built-in that the script calls counts, since the parameter would hide it.
  const names = script.nodes
    .filter(({ kind }) => kind !== "argument" && kind !== "layer")
    .map((node) => node.name);
  checkName(name, names);
  return [parameter, ...usesOf(script, parameter)].map(({ nameSpan }) => ({
    ...nameSpan,
    insert: name,
  }));
}

/** Its default, as a value that behaves as the parameter did. */
function defaultOf(script: Outline, parameter: Node, value: Node, uses: Node[]): string {
  const text = script.oneLine(value);
  const type = script
    .tokensIn({ from: parameter.nameSpan.to, to: value.from })
    .find(({ kind }) => kind === "type")?.text;
  if (type === "bool" || parameter.type === "bool") return text;
  const isSetting = ({ parent }: Node): boolean => {
    const formal = parent?.parent?.builtin?.arguments.find(({ name }) => name === parent.name);
    return formal?.kind === "number" || formal?.kind === "integer";
  };
  if (type) return type === "i32" && uses.every(isSetting) ? text : `${type}(${text})`;
  // Beside an integer, a whole number would become one too, which a parameter does not.
  const meetsIntegers =
    script.nodes.some(({ type }) => /[iu]32/.test(type)) && !uses.every(isSetting);
  return meetsIntegers && /^-?\d+$/.test(text) ? `${text}.0` : text;
}

/** Its default takes the place of its only use. With several uses, it becomes a `let`. */
export function removeParameter(script: Outline, parameter: Node): Change[] {
  const [value] = parameter.children;
  const uses = usesOf(script, parameter);
  const [use, more] = uses;
  if (!value || !use) return [removal(script, parameter)];
  const text = defaultOf(script, parameter, value, uses);
  if (more) return [replacement(script, parameter, `let ${parameter.name} = ${text}`)];
  const isLoose = text === script.oneLine(value) && needsBrackets(script, value, use);
  return [removal(script, parameter), { ...use.nameSpan, insert: isLoose ? `(${text})` : text }];
}
