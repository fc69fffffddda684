import { styles } from "../protocol";
import { settingLimits } from "./limits";
import type { Settings } from "./settings";

type Check = (value: unknown) => boolean;

const within =
  (least: number, most: number): Check =>
  (value) =>
    typeof value === "number" && value >= least && value <= most;
const among =
  (all: readonly unknown[]): Check =>
  (value) =>
    all.includes(value);
const orNull =
  (check: Check): Check =>
  (value) =>
    value === null || check(value);
const isNumber: Check = within(-1e300, 1e300);
const numbers =
  (count: number): Check =>
  (value) =>
    Array.isArray(value) && value.length === count && value.every(isNumber);
const isName: Check = (value) => typeof value === "string" && value.length <= 256;
const isFlag = among([true, false]);

/** What a stranger's link may set: no more than the page's own controls offer. */
export function believable(
  view: unknown,
  choices: Record<"view" | "terrainSize" | "voxelSize", readonly unknown[]>,
): Partial<Settings> {
  const checks: Record<keyof Settings, Check> = {
    view: among(choices.view),
    mapField: isName,
    voxelField: isName,
    component: among([0, 1, 2]),
    solo: isName,
    centre: numbers(3),
    spacing: isNumber,
    style: among(styles),
    range: orNull(numbers(2)),
    seaLevel: orNull(within(...settingLimits.seaLevel)),
    relief: within(...settingLimits.relief),
    erosion: (value) => Number.isInteger(value) && within(...settingLimits.erosion)(value),
    terrainSize: among(choices.terrainSize),
    voxelSize: among(choices.voxelSize),
    threshold: isNumber,
    cut: within(...settingLimits.cut),
    radius: orNull(within(...settingLimits.radius)),
    hiddenScatters: (value) => Array.isArray(value) && value.length <= 256 && value.every(isName),
    hasLod: isFlag,
    nyquist: within(...settingLimits.nyquist),
    fade: isFlag,
    cullLayers: isFlag,
    seed: (value) => typeof value === "string" && /^\d{1,20}$/.test(value),
  };
  const given = Object(view);
  return Object.fromEntries(
    Object.entries(checks).flatMap(([name, check]) =>
      check(given[name]) ? [[name, given[name]]] : [],
    ),
  );
}
