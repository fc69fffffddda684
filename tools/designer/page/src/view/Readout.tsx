import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { float32Text, significant } from "../numbers";
import type { Frame, Pair, Triple } from "../protocol";
import { Lane } from "../server";
import { frames } from "./frames";
import { view } from "./settings";
import { isSlice, placeOf, sheetOf } from "./subject";

/** From the stage's top left corner. */
export const pointer = signal<Pair | undefined>(undefined);

const lane = new Lane();
const reading = signal<{ value: number; place: number[] } | undefined>(undefined);

async function read(shown: Frame, [across, down]: Pair): Promise<typeof reading.value> {
  const { start, step } = shown.request;
  const { width, height } = sheetOf(shown.request);
  const { left, top, scale } = placeOf(shown.request);
  const [column, row] = [Math.floor((across - left) / scale), Math.floor((down - top) / scale)];
  if (column < 0 || column >= width || row < 0 || row >= height) return undefined;
  const [up, back] = isSlice(shown.request) ? [height - 1 - row, 0] : [0, row];
  const index: Triple = [start[0] + column, start[1] + up, start[2] + back];
  const value =
    shown.values[(up + back) * width + column] ??
    (await lane.frame({ ...shown.request, size: [1, 1, 1], start: index, omitsValues: false }))
      .values[0];
  const axes = index.filter((_, axis) => shown.dims === 3 || axis !== 1);
  return { value: value ?? Number.NaN, place: axes.map((each) => significant(each * step, 12)) };
}

const target = computed(() => {
  const shown = frames.value[view.value === "slice" ? "slice" : "map"];
  return pointer.value && shown && ([shown, pointer.value] as const);
});
const answered = signal<unknown>(undefined);
let isReading = false;

effect(() => {
  const asked = target.value;
  if (answered.value === asked || !asked || isReading) return;
  isReading = true;
  void read(...asked)
    .catch(() => undefined)
    .then((answer) => {
      isReading = false;
      reading.value = answer;
      answered.value = asked;
    });
});

export function Readout(): JSX.Element | null {
  if (!pointer.value || !reading.value) return null;
  return (
    <output class="chip readout" aria-label="Value under the pointer" aria-live="off">
      <b>{float32Text(reading.value.value)}</b> at {reading.value.place.join(", ")}
    </output>
  );
}
