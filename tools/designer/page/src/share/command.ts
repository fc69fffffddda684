import type { Frame } from "../protocol";
import { saved } from "../script/state";
import { session } from "../server";
import { settings } from "../view/settings";
import type { Recipe } from "./recipe";

function word(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function lookOf({ request: { map } }: Frame): string[] {
  const { relief, threshold } = settings.peek();
  if (!map) return threshold === 0 ? [] : [`--threshold=${threshold}`];
  return [
    `--style ${map.style}`,
    map.range && `--range=${map.range}`,
    typeof map.seaLevel === "number" && `--sea-level ${map.seaLevel}`,
    map.style !== "gray" && relief !== 1 && `--relief ${relief}`,
  ].filter((option) => typeof option === "string");
}

/** A command for a POSIX shell that draws the frame. */
export function commandLine(recipe: Recipe, frame: Frame): string {
  const { text, lod, erosion, start, step } = recipe;
  const isSlice = frame.dims === 3 && !frame.request.isVolume;
  const options = [
    `--field ${recipe.field} --seed ${recipe.seed}`,
    `--size ${recipe.size.join("x")} --start=${start} --step ${step}`,
    isSlice && `--slice y=${(start[1] ?? 0) * step}`,
    lod &&
      `--lod --nyquist ${lod.nyquist}${lod.fade ? "" : " --no-fade"}${lod.cullLayers ? " --cull-layers" : ""}`,
    erosion && `--erode ${erosion[2]}`,
    lookOf(frame).join(" "),
    `-o ${word(`${recipe.name}.png`.replace(/^-/, "./-"))}`,
  ]
    .filter(Boolean)
    .join(" \\\n    ");
  if (text === saved.peek()) {
    return `noisec render ${word(`${session.folder}/${session.name}`)} \\\n    ${options}\n`;
  }
  // The text is not that of the file, so it comes along. Its imports are found from the folder.
  let end = "END";
  while (text.includes(end)) end += "_";
  const move = recipe.imports.length > 0 ? `cd ${word(session.folder)} &&\n` : "";
  return `${move}noisec render - \\\n    ${options} <<'${end}'\n${text.trimEnd()}\n${end}\n`;
}
