// Keeps the picture up with the script and the settings. Each change gets a quick frame first:
// uneroded, and coarse if the field is costly. The true one follows when the hand rests.

import { batch, computed, signal } from "@preact/signals";
import { clamp } from "../numbers";
import type { Frame, FrameRequest, FrameSummary } from "../protocol";
import { isPictureDue, surroundings } from "../script/state";
import { Lane, messageOf } from "../server";
import { painted, sleep, until } from "../waiting";
import { stageSize, type View, view } from "./settings";
import { request } from "./subject";

const quickSeconds = 0.03;
const restMilliseconds = 80;
const patienceMilliseconds = 400;
const jitMilliseconds = 200;

/** The last good frame of each view. */
export const frames = signal<Partial<Record<View, Frame>>>({});
const described = signal(frames.value);
/** For figures and controls. It follows once the picture is painted, so as not to delay that. */
export const frame = computed(() => described.value[view.value]);
/** Of the latest fill. */
export const timing = signal<FrameSummary | undefined>(undefined);
/** Why the latest request gave no frame. */
export const frameTrouble = signal("");

const wanted = computed(() => JSON.stringify([view.value, request.value, surroundings.value]));
const finished = signal("");
export const isSettled = computed(() => finished.value === wanted.value);

const lane = new Lane(true);
let secondsPerSample = 0;
/** What was wanted of each frame that is not just a quick one. */
const answers = new WeakMap<Frame, string>();

function samplesOf({ size }: FrameRequest): number {
  return size[0] * size[1] * size[2];
}

function uneroded(full: FrameRequest): FrameRequest {
  return full.map?.erosion ? { ...full, map: { ...full.map, erosion: 0 } } : full;
}

function quick(full: FrameRequest): FrameRequest {
  const excess = Math.sqrt((secondsPerSample * samplesOf(full)) / quickSeconds);
  const factor = clamp(Math.round(excess), 1, 8);
  if (factor === 1 || full.isVolume) return uneroded(full);
  const [[width, , height], [x, y, z]] = [full.size, full.start];
  const fewer = (count: number): number => Math.ceil(count / factor) + 1;
  return {
    ...uneroded(full),
    size: [fewer(width), 1, fewer(height)],
    start: [Math.floor(x / factor), Math.round(y / factor), Math.floor(z / factor)],
    step: full.step * factor,
  };
}

function noteTiming(latest: FrameSummary): void {
  secondsPerSample = latest.fillSeconds / latest.filledSamples;
  timing.value = latest;
}

const jitLane = new Lane(true);
const kernel = computed(() => timing.value?.kernel);

/** Has the JIT compile each field that lasts a moment, and then shows how fast that is. */
export async function keepCompiling(): Promise<never> {
  for (let known: string | undefined; ; ) {
    await until(() => kernel.value !== known);
    known = kernel.value;
    await sleep(jitMilliseconds);
    const shown = frame.value;
    if (!shown || shown.kernel !== known || shown.backend === "jit") continue;
    const { field } = shown.request;
    const { text } = shown.vector ?? shown.request;
    const compile = async (): Promise<void> => {
      const { backend } = await jitLane.ask<{ backend: string }>("prepare", {
        text,
        field,
        dims: shown.dims,
      });
      const before = frame.value;
      if (backend !== "jit" || before?.kernel !== shown.kernel) return;
      const again = await jitLane.frame(uneroded(before.request));
      if (frame.value === before) noteTiming(again);
    };
    // If this fails, the interpreter goes on.
    compile().catch(() => {});
  }
}

async function draw(): Promise<void> {
  const [key, target, full] = [wanted.value, view.value, request.value];
  const changed = until(() => wanted.value !== key);
  const show = (made: Frame): void => {
    if (made.request === full) answers.set(made, key);
    frames.value = { ...frames.value, [target]: made };
    void painted().then(() =>
      batch(() => {
        described.value = frames.value;
        isPictureDue.value = false;
        noteTiming(made);
        if (answers.get(made) === key) finished.value = key;
      }),
    );
    frameTrouble.value = "";
  };
  const kept = frames.value[target];
  if (kept && answers.get(kept) === key) {
    show(kept);
    return changed;
  }
  try {
    // A quick frame is worth showing even if late, or a drag would show none.
    const first = quick(full);
    isPictureDue.value = true;
    const overdue = Promise.all([changed, sleep(patienceMilliseconds)]).then(() => undefined);
    const made = await Promise.race([lane.frame(first), overdue]);
    if (!made) {
      secondsPerSample = Math.max(secondsPerSample, patienceMilliseconds / 1000 / samplesOf(first));
      return;
    }
    show(made);
    if (first !== full) {
      await Promise.race([changed, sleep(restMilliseconds)]);
      const whole = wanted.value === key && (await Promise.race([lane.frame(full), changed]));
      if (whole) show(whole);
    }
  } catch (error) {
    batch(() => {
      if (wanted.value === key) frameTrouble.value = messageOf(error);
      isPictureDue.value = false;
      finished.value = key;
    });
  }
  await changed;
}

export async function keepDrawing(): Promise<never> {
  await until(() => stageSize.value.every((side) => side > 0));
  for (;;) {
    finished.value = "";
    await draw();
  }
}
