import { compile, ScriptError } from "noisec";

export interface Hostile {
  name: string;
  /** Part of the message that refuses it; empty if it compiles. */
  refusal: string;
  text: string;
  module: string;
  imports: string[];
}

/** The scripts that are not refused or run as in a native noisec. */
export async function hostileFaults(scripts: Hostile[]): Promise<string[]> {
  const faults: string[] = [];
  for (const { name, refusal, text, module, imports } of scripts) {
    try {
      const program = await compile(text, {
        imports: Object.fromEntries(imports.map((path) => [path, module])),
      });
      if (refusal) faults.push(`${name} compiles`);
      const kind = { dims: program.outputs[0]?.has2d ? 2 : 3 } as const;
      const grid = { size: Array(kind.dims).fill(2) };
      if (!program.outputs[0]?.isScatter) {
        const interpreted = program.fill(grid);
        program.prepare(kind);
        if (`${program.fill(grid)}` !== `${interpreted}`)
          faults.push(`${name} has other values in the JIT`);
      }
      program.dispose();
    } catch (error) {
      if (!(refusal && error instanceof ScriptError && error.message.includes(refusal)))
        faults.push(`${name}: ${`${error}`.slice(0, 200)}`);
    }
  }
  return faults;
}
