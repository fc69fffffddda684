// How the field is looked at. None of this is part of the script.

import { computed, signal } from "@preact/signals";
import { recall, remember } from "../memory";
import { clamp } from "../numbers";
import type { Pair, Style, Triple } from "../protocol";
import { session, site } from "../server";
import { believable } from "./linked";

export const views = ["map", "terrain", "voxels", "slice", "globe"] as const;
export type View = (typeof views)[number];

export const sizes = { terrainSize: [128, 256, 512, 768], voxelSize: [32, 64, 96, 128] };
export const spacings: Pair = [1e-6, 1e6];
/** In samples. Beyond it, neighbouring indices would round to one number. */
const farthest = 2 ** 52;

export const defaults = {
  view: "map" as View,
  /** The field for maps, terrain and globes, and that for voxels and slices; empty for the likeliest. */
  mapField: "",
  voxelField: "",
  /** The one to show, if the field is a vector. */
  component: 0,
  /** The key of a node that is shown alone, in place of the field. */
  solo: "",
  /** y is up, so a map has x across and z down. */
  centre: [0, 0, 0] as Triple,
  spacing: 1,

  style: "biomes" as Style,
  range: null as Pair | null,
  seaLevel: null as number | null,
  relief: 1,
  erosion: 0,
  terrainSize: 512,

  voxelSize: 96,
  threshold: 0,
  /** The share of the volume's height that is left off its top. */
  cut: 0,

  /** Of the globe; null for the script's own. */
  radius: null as number | null,
  /** The scatters that are not drawn on the map and the terrain. */
  hiddenScatters: [] as string[],
  hasLod: false,
  nyquist: 2,
  fade: true,
  cullLayers: false,
};

export type Settings = typeof defaults & { seed: string };

// The path holds the token, so each run of the designer starts from its own options.
const key = `view of ${location.pathname} ${session.folder}/${session.name}`;

const recalled = recall<Settings>("sessionStorage", key);
export const settings = signal(
  recalled ?? {
    ...defaults,
    seed: session.seed,
    mapField: session.field,
    voxelField: session.field,
  },
);
if (!recalled) change(believable(site?.linkedView, { view: views, ...sizes }));
addEventListener("pagehide", () => remember("sessionStorage", key, settings.value));

export function change(some: Partial<Settings>): void {
  const next = { ...settings.peek(), ...some };
  next.spacing = clamp(next.spacing, ...spacings);
  const reach = farthest * next.spacing;
  next.centre = next.centre.map((each) => clamp(each, -reach, reach)) as Triple;
  settings.value = next;
}

/** Moves the centre by some samples. */
export function pan(across: number, down: number): void {
  const {
    centre: [x, y, z],
    spacing,
    view,
  } = settings.peek();
  const [right, lower] = [across * spacing, down * spacing];
  if (view !== "globe")
    change({ centre: view === "slice" ? [x + right, y - lower, z] : [x + right, y, z + lower] });
}

/** Reading one of these does not subscribe to the rest. */
export const view = computed(() => settings.value.view);
export const showsVolume = computed(() => view.value === "voxels" || view.value === "slice");
export const solo = computed(() => settings.value.solo);
export const seed = computed(() => settings.value.seed);

export const isAnimating = signal(false);
/** In CSS pixels; the map has a sample for each. */
export const stageSize = signal<Pair>([0, 0]);
