import type { Signature } from "../protocol";
import { session } from "../server";

export const { builtins, layerSettings, words } = session.language;

const byName = new Map(builtins.map((builtin) => [builtin.name, builtin]));

export function builtinNamed(name: string): Signature | undefined {
  return byName.get(name);
}

function builtinsIn(...groups: string[]): Signature[] {
  return builtins.filter((builtin) => groups.includes(builtin.group));
}

/** Those that give a number from nothing. */
export const sources = builtinsIn("Sources", "Worley").filter(
  ({ name, arguments: formals }) =>
    !["cell_center", "cell_id", "scatter"].includes(name) &&
    !formals.some(({ isRequired }) => isRequired),
);
/** Those that can stand in for each other, which `detail` cannot. */
export const fractals = builtinsIn("Fractals").filter(({ name }) => name !== "detail");
