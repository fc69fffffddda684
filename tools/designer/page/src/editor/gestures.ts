import { isolateHistory } from "@codemirror/commands";
import { type Annotation, Transaction } from "@codemirror/state";

let latest: { gesture: string | symbol; time: number } | undefined;

for (const start of ["pointerdown", "keydown"]) {
  addEventListener(
    start,
    (event) => {
      if (!(event as KeyboardEvent).repeat) latest = undefined;
    },
    true,
  );
}

/** The history joins changes that have one time, however long the hand paused between them. */
export function historyOf(gesture: string | symbol): Annotation<unknown>[] {
  if (latest?.gesture === gesture) return [Transaction.time.of(latest.time)];
  latest = { gesture, time: Date.now() };
  return [Transaction.time.of(latest.time), isolateHistory.of("before")];
}
