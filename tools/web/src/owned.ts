/// <reference lib="esnext.disposable" preserve="true" />

import type { Call } from "./call.js";
import { ArgumentError } from "./errors.js";

const forgotten = new FinalizationRegistry<() => void>((release) => release());

/** Something in noisec's own memory, which the garbage collector may leave for a long time. */
export abstract class Owned {
  #release: (() => void) | undefined;
  #isDisposed = false;
  #users = 0;

  /** @internal `release` must not refer to this. */
  protected constructor(release: () => void) {
    this.#release = release;
    forgotten.register(this, release, this);
  }

  /** Gives back its memory at once. It cannot be used after that. */
  dispose(): void {
    this.#isDisposed = true;
    // A callback may dispose of what the running call still needs.
    if (this.#users > 0) return;
    forgotten.unregister(this);
    this.#release?.();
    this.#release = undefined;
  }

  declare [Symbol.dispose]: () => void;

  /** @internal Where an engine lacks the symbol, the tools that compile `using` take this one. */
  [Symbol.dispose ?? Symbol.for("Symbol.dispose")](): void {
    this.dispose();
  }

  /** @internal Keeps it until the call ends. */
  lendTo(call: Call, what: string): void {
    if (this.#isDisposed) throw new ArgumentError(`${what} has been disposed of`);
    this.#users += 1;
    call.atEnd(() => {
      this.#users -= 1;
      if (this.#isDisposed) this.dispose();
    });
  }
}
