import { effect } from "@preact/signals";

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Resolves when the browser has painted, or soon in a hidden tab, which never does. */
export function painted(): Promise<void> {
  return Promise.race([new Promise(requestAnimationFrame).then(() => sleep(0)), sleep(50)]);
}

/** Resolves once `condition`, which reads signals, has held. */
export async function until(condition: () => boolean): Promise<void> {
  let stop = (): void => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => {
      if (condition()) resolve();
    });
  });
  stop();
}
