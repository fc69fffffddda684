// Which field the view shows, and the grid that it asks for.

import { computed, effect } from "@preact/signals";
import { significant } from "../numbers";
import type { FrameRequest, Triple } from "../protocol";
import { isField } from "../script/outline";
import { globeOf, previewOf, radiusOf, type Subject } from "../script/preview";
import { lastGood, textToDraw } from "../script/state";
import { session } from "../server";
import { change, type Settings, settings, showsVolume, solo, stageSize, view } from "./settings";

export const fields = computed(() => lastGood.value.declarations.filter(isField));

const chosen = computed(() => settings.value[showsVolume.value ? "voxelField" : "mapField"]);

function likeliestField(): string {
  const all = lastGood.value.program?.outputs ?? [];
  const outputs = all.filter(({ type }) => type !== "scatter");
  const names = fields.value.map(({ name }) => name);
  const suited = showsVolume.value
    ? outputs.filter(({ name, has2d }) => name === "density" || !has2d)
    : outputs.filter(({ has2d }) => has2d);
  const blocks = showsVolume.value ? outputs.filter(({ type }) => type === "u8") : [];
  const output = [...blocks.filter(({ has2d }) => !has2d), ...suited, ...outputs, ...all].find(
    ({ name }) => names.includes(name),
  );
  return output?.name ?? names.at(-1) ?? "";
}

export const field = computed(() =>
  fields.value.some(({ name }) => name === chosen.value) ? chosen.value : likeliestField(),
);

export function showField(name: string): void {
  const choice = showsVolume.value ? { voxelField: name } : { mapField: name };
  change({ ...choice, solo: "", range: null });
}

export const soloNode = computed(() => lastGood.value.find(solo.value));

effect(() => {
  if (solo.value && !soloNode.value) change({ solo: "" });
});

const shownNode = computed(() => soloNode.value ?? lastGood.value.find(field.value));

/** The samples around the globe's equator. */
export const globeWidth = 1024;

/** Unless the user or the script gives one, features are as large as on the map. */
export const radius = computed(() => {
  const own = shownNode.value && radiusOf(lastGood.value, shownNode.value);
  return (
    settings.value.radius ??
    own ??
    significant((settings.value.spacing * globeWidth) / (2 * Math.PI), 2)
  );
});

const subject = computed((): Subject => {
  if (view.value === "globe" && shownNode.value)
    return globeOf(lastGood.value, shownNode.value, radius.value, globeWidth);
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
  const [width, , height] = mapSize.value;
  if (view === "map") return mapSize.value;
  if (view === "slice") return [width, height, 1];
  if (view === "globe") return [globeWidth, 1, globeWidth / 2 + 1];
  return view === "terrain" ? [terrainSize, 1, terrainSize] : [voxelSize, voxelSize, voxelSize];
}

export const request = computed((): FrameRequest => {
  const now = settings.value;
  const { nyquist, fade, cullLayers, style, range, seaLevel } = now;
  const isGlobe = now.view === "globe";
  const [spacing, erosion] = isGlobe ? [1, 0] : [now.spacing, now.erosion];
  const size = sizeOf(now);
  const grid = {
    ...subject.value,
    component: now.component,
    seed: now.seed,
    size,
    start: isGlobe ? ([0, 0, 0] as Triple) : startOf(now.centre, spacing, size),
    step: spacing,
    lod: now.hasLod ? { spacing, nyquist, fade, cullLayers } : null,
  };
  if (showsVolume.value) return { ...grid, isVolume: true };
  // The terrain has a light of its own, but `slope` has no colour without relief.
  const relief = now.view !== "terrain" ? now.relief : style === "slope" ? 1 : 0;
  // Values would double the size of a map. The one under the pointer can be asked for, unless eroded.
  const omitsValues = now.view === "map" && erosion === 0;
  return { ...grid, omitsValues, map: { style, range, seaLevel, relief, erosion } };
});

export function isSlice({ isVolume, size }: Pick<FrameRequest, "isVolume" | "size">): boolean {
  return !!isVolume && size[2] === 1;
}

/** A map or a slice as a picture. Rows count downwards, which in a slice is against y. */
export function sheetOf(grid: Pick<FrameRequest, "isVolume" | "size" | "start">): {
  column: number;
  row: number;
  width: number;
  height: number;
} {
  const { size, start } = grid;
  const [row, height] = isSlice(grid) ? [1 - start[1] - size[1], size[1]] : [start[2], size[2]];
  return { column: start[0], row, width: size[0], height };
}

/** Where a frame lies on the stage. An old one slides and scales until its successor comes. */
export function placeOf(request: FrameRequest): { left: number; top: number; scale: number } {
  const { centre, spacing } = settings.value;
  const [width, height] = stageSize.value;
  const size: Triple = isSlice(request) ? [width, height, 1] : [width, 1, height];
  const stage = sheetOf({
    isVolume: request.isVolume,
    size,
    start: startOf(centre, spacing, size),
  });
  const own = sheetOf(request);
  const scale = request.step / spacing;
  const edge = (first: number, corner: number): number => first * scale - corner + (1 - scale) / 2;
  return { left: edge(own.column, stage.column), top: edge(own.row, stage.row), scale };
}
