// Which field the view shows, and the grid that it asks for.

import { computed, effect } from "@preact/signals";
import type { FrameRequest, Triple } from "../protocol";
import { isField } from "../script/outline";
import { previewOf, type Subject } from "../script/preview";
import { lastGood, textToDraw } from "../script/state";
import { session } from "../server";
import { change, type Settings, settings, solo, stageSize, view } from "./settings";

export const fields = computed(() => lastGood.value.declarations.filter(isField));

const chosen = computed(() => settings.value[view.value === "voxels" ? "voxelField" : "mapField"]);

function likeliestField(): string {
  const all = lastGood.value.program?.outputs ?? [];
  const outputs = all.filter(({ type }) => type !== "scatter");
  const names = fields.value.map(({ name }) => name);
  const suited =
    view.value === "voxels"
      ? outputs.filter(({ name, has2d }) => name === "density" || !has2d)
      : outputs.filter(({ has2d }) => has2d);
  const blocks = view.value === "voxels" ? outputs.filter(({ type }) => type === "u8") : [];
  const output = [...blocks.filter(({ has2d }) => !has2d), ...suited, ...outputs, ...all].find(
    ({ name }) => names.includes(name),
  );
  return output?.name ?? names.at(-1) ?? "";
}

export const field = computed(() =>
  fields.value.some(({ name }) => name === chosen.value) ? chosen.value : likeliestField(),
);

export function showField(name: string): void {
  const choice = view.value === "voxels" ? { voxelField: name } : { mapField: name };
  change({ ...choice, solo: "", range: null });
}

export const soloNode = computed(() => lastGood.value.find(solo.value));

effect(() => {
  if (solo.value && !soloNode.value) change({ solo: "" });
});

const subject = computed((): Subject => {
  const node = soloNode.value;
  return node ? previewOf(lastGood.value, node) : { text: textToDraw.value, field: field.value };
});

/** Samples lie at whole multiples of the step, so that a pan does not make them shimmer. */
export function startOf(centre: Triple, step: number, size: Triple): Triple {
  const along = (axis: 0 | 1 | 2): number => Math.round(centre[axis] / step) - (size[axis] >> 1);
  return [along(0), along(1), along(2)];
}

export const mapSize = computed((): Triple => {
  const [width = 1, height = 1] = stageSize.value.map((side) => Math.min(side, session.maxSide));
  const shrink = Math.min(1, Math.sqrt(session.maxSamples / (width * height)));
  return [Math.floor(width * shrink), 1, Math.floor(height * shrink)];
});

function sizeOf({ view, terrainSize, voxelSize }: Settings): Triple {
  if (view === "map") return mapSize.value;
  return view === "terrain" ? [terrainSize, 1, terrainSize] : [voxelSize, voxelSize, voxelSize];
}

export const request = computed((): FrameRequest => {
  const now = settings.value;
  const { spacing, nyquist, fade, cullLayers, style, range, seaLevel, erosion } = now;
  const size = sizeOf(now);
  const grid = {
    ...subject.value,
    component: now.component,
    seed: now.seed,
    size,
    start: startOf(now.centre, spacing, size),
    step: spacing,
    lod: now.hasLod ? { spacing, nyquist, fade, cullLayers } : null,
  };
  if (now.view === "voxels") return { ...grid, isVolume: true };
  // The terrain has a light of its own, but `slope` has no colour without relief.
  const relief = now.view === "map" ? now.relief : style === "slope" ? 1 : 0;
  // Values would double the size of a map. The one under the pointer can be asked for, unless eroded.
  const omitsValues = now.view === "map" && erosion === 0;
  return { ...grid, omitsValues, map: { style, range, seaLevel, relief, erosion } };
});

/** Where a frame lies on the stage. An old one slides and scales until its successor comes. */
export function placeOf(request: FrameRequest): { left: number; top: number; scale: number } {
  const { centre, spacing } = settings.value;
  const [width, height] = stageSize.value;
  const [x, , z] = startOf(centre, spacing, [width, 1, height]);
  const scale = request.step / spacing;
  const edge = (first: number, corner: number): number => first * scale - corner + (1 - scale) / 2;
  return { left: edge(request.start[0], x), top: edge(request.start[2], z), scale };
}
