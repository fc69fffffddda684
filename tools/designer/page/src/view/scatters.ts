// The points of a script's scatters, to be drawn on the map and the terrain of another field.

import { computed, signal } from "@preact/signals";
import type { FrameRequest } from "../protocol";
import { lastGood, surroundings } from "../script/state";
import { Lane, messageOf } from "../server";
import { until } from "../waiting";
import { isSettled } from "./frames";
import { isAnimating, settings, view } from "./settings";
import { field, request } from "./subject";

export interface Dots {
  name: string;
  colour: string;
  /** The samples of the grid that have a point. */
  samples: number[];
  count: number;
  /** Why there are none, or empty. */
  trouble: string;
}

const colours = ["#ff5fa2", "#ffd84d", "#62e6ff", "#ff9448", "#c9a2ff"];

// More would stall the page.
const mostScatters = 8;
const mostDots = 400_000;

export const scatters = computed(() => {
  const outputs =
    view.value === "map" || view.value === "terrain" ? (lastGood.value.program?.outputs ?? []) : [];
  const all = outputs.filter(({ type }) => type === "scatter");
  if (all.some(({ name }) => name === field.value)) return [];
  return all
    .filter(({ has2d }) => has2d)
    .slice(0, mostScatters)
    .map(({ name }, index) => ({ name, colour: colours[index % colours.length] ?? "" }));
});

export const dots = signal<{ grid: FrameRequest; sets: Dots[] } | undefined>(undefined);

const visible = computed(() =>
  scatters.value.filter(({ name }) => !settings.value.hiddenScatters.includes(name)),
);

const grid = computed((): FrameRequest => {
  const { seed, size, start, step } = request.value;
  return {
    text: lastGood.value.text,
    field: "",
    seed,
    size,
    start,
    step,
    lod: null,
    isPassing: true,
  };
});

const wanted = computed(() =>
  visible.value.length > 0 ? JSON.stringify([visible.value, grid.value, surroundings.value]) : "",
);
const finished = signal("");
export const areDotsDue = computed(() => finished.value !== wanted.value);

const lane = new Lane();

async function dotsOf(within: FrameRequest, name: string, colour: string): Promise<Dots> {
  try {
    const { values, points } = await lane.frame({ ...within, field: name });
    const samples: number[] = [];
    values.forEach((count, index) => {
      if (count > 0) samples.push(index);
    });
    const stride = Math.ceil((samples.length * visible.value.length) / mostDots);
    const drawn = samples.filter((_, index) => index % stride === 0);
    return { name, colour, samples: drawn, count: points ?? 0, trouble: "" };
  } catch (error) {
    return { name, colour, samples: [], count: 0, trouble: messageOf(error) };
  }
}

export async function keepScattering(): Promise<never> {
  for (;;) {
    await until(() => areDotsDue.value && (isSettled.value || isAnimating.value || !wanted.value));
    const [key, within] = [wanted.value, grid.value];
    const sets: Dots[] = [];
    for (const { name, colour } of visible.value) {
      if (wanted.value === key || isAnimating.value) sets.push(await dotsOf(within, name, colour));
    }
    if (sets.length < visible.value.length) continue;
    dots.value = sets.length > 0 ? { grid: within, sets } : undefined;
    finished.value = key;
  }
}
