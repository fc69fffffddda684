// What the names in a script stand for.

import type { Builtin, Formal } from "../protocol";
import { words } from "../script/language";
import { type Node, Outline } from "../script/outline";
import type { Script } from "../script/state";
import { session } from "../server";

/** The outline of the module that an `import` loads. */
export function moduleOf(script: Script, declaration: Node | undefined): Outline | undefined {
  if (declaration?.kind !== "import") return undefined;
  const target = script.tokensIn(declaration).filter(({ kind }) => kind !== "comment")[1];
  const file = script.imports.find(
    ({ path, importer }) => importer === session.name && `"${path}"` === target?.text,
  );
  const rows = file?.outline ?? words.find(({ name }) => name === target?.text)?.outline;
  return rows ? new Outline(rows) : undefined;
}

/** The declaration behind a call or a reference, with the text that it is in. */
export function definitionOf(script: Script, use: Node): [Outline, Node] | undefined {
  const member = use.name.split(".")[1];
  if (member === undefined) return use.declaration && [script, use.declaration];
  const module = moduleOf(script, use.declaration);
  const declaration = module?.find(member);
  return module && declaration && [module, declaration];
}

/** A `fn`, described as the built-ins are. */
export function signatureOfFunction(script: Outline, declaration: Node): Builtin {
  const describe = ({ name, children: [fallback] }: Node): Formal => ({
    name,
    kind: "value",
    summary: "",
    isRequired: !fallback,
    isNamedOnly: false,
    fallback: fallback?.kind === "number" ? fallback.number : null,
    range: null,
    options: [],
  });
  return {
    name: declaration.name,
    group: "Functions",
    summary: script.noteOn(declaration),
    arguments: declaration.children.filter(({ kind }) => kind === "formal").map(describe),
  };
}

/** What a call or a layer takes. */
export function signatureOf(script: Script, owner: Node): Builtin | undefined {
  if (owner.builtin) return owner.builtin;
  const definition = owner.kind === "call" ? definitionOf(script, owner) : undefined;
  return definition?.[1].kind === "function" ? signatureOfFunction(...definition) : undefined;
}
