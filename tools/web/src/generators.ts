import * as C from "./c.g.js";
import type { Call } from "./call.js";
import { choice } from "./checks.js";
import { c } from "./library.js";
import type { Backend } from "./options.js";

/** A host that never pauses gets the JIT's code with its first call after this long. */
const patienceMilliseconds = 20;

let engine = 0;

function sharedEngine(call: Call): number {
  engine ||= call.word((place) => {
    const jit = call.handle((to) => c._noisec_jit_create(C.SIMD_BEST, to), c._noisec_jit_destroy);
    const options = call.struct("engine_options", { no_background_compile: true });
    return c._noisec_engine_create(jit, options, place);
  });
  return engine;
}

/** Computes some outputs. With no thread to compile on, `auto` compiles when the host pauses. */
export class Generator {
  /** For each kind of call that was made: since when its code is wanted, until it is made. */
  private readonly wanted = new Map<
    string,
    { since: number; timer: ReturnType<typeof setTimeout> } | null
  >();

  constructor(
    readonly handle: number,
    private readonly isAutomatic: boolean,
  ) {}

  /** To be called before each such call. */
  expect(dims: number, layout: number): void {
    const key = `${dims} ${layout}`;
    const known = this.wanted.get(key);
    if (!this.isAutomatic || known === null) return;
    const compile = (): void => {
      clearTimeout(this.wanted.get(key)?.timer);
      this.wanted.set(key, null);
      // If this fails, the interpreter goes on.
      c._noisec_generator_prepare(this.handle, dims, layout);
    };
    if (!known) {
      const timer = setTimeout(compile);
      // Node.js would wait for it before it exits.
      Object(timer).unref?.();
      this.wanted.set(key, { since: performance.now(), timer });
    } else if (performance.now() - known.since > patienceMilliseconds) compile();
  }

  destroy(): void {
    for (const wish of this.wanted.values()) clearTimeout(wish?.timer);
    c._noisec_generator_destroy(this.handle);
  }
}

/** A program's generators, each made when it is first needed. */
export class Generators {
  private readonly made = new Map<string, Generator>();

  constructor(private readonly program: number) {}

  of(call: Call, outputs: string[], backend: Backend = "auto"): Generator {
    const key = `${backend}\0${outputs.join("\0")}`;
    const known = this.made.get(key);
    if (known) return known;
    const options = call.struct("load_options", {
      backend: choice(backend, C.BACKEND_NAMES.slice(0, C.BACKEND_GPU), "the back end"),
      outputs: call.names(outputs),
      output_count: outputs.length,
    });
    const handle = call.word((to) =>
      c._noisec_engine_load(sharedEngine(call), this.program, options, to),
    );
    const generator = new Generator(handle, backend === "auto");
    this.made.set(key, generator);
    return generator;
  }

  destroy(): void {
    for (const generator of this.made.values()) generator.destroy();
  }
}
