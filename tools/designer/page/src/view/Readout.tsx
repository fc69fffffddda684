import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { float32Text, significant } from "../numbers";
import type { Frame, Pair, Triple } from "../protocol";
import { Lane } from "../server";
import { frames } from "./frames";
import { placeOf } from "./subject";

/** From the stage's top left corner. */
export const pointer = signal<Pair | undefined>(undefined);

const lane = new Lane();
const reading = signal<{ value: number; place: number[] } | undefined>(undefined);

async function read(shown: Frame, [across, down]: Pair): Promise<typeof reading.value> {
  const { size, start, step } = shown.request;
  const { left, top, scale } = placeOf(shown.request);
  const [column, row] = [Math.floor((across - left) / scale), Math.floor((down - top) / scale)];
  if (column < 0 || column >= size[0] || row < 0 || row >= size[2]) return undefined;
  const index: Triple = [start[0] + column, start[1], start[2] + row];
  const value =
    shown.values[row * size[0] + column] ??
    (await lane.frame({ ...shown.request, size: [1, 1, 1], start: index, omitsValues: false }))
      .values[0];
  const axes = index.filter((_, axis) => shown.dims === 3 || axis !== 1);
  return { value: value ?? Number.NaN, place: axes.map((each) => significant(each * step, 12)) };
}

const target = computed(
  () => pointer.value && frames.value.map && ([frames.value.map, pointer.value] as const),
);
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
