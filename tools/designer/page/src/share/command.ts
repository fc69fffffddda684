import type { Frame } from "../protocol";
import { saved } from "../script/state";
import { session } from "../server";
import { settings } from "../view/settings";
import type { Recipe } from "./recipe";

function word(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function lookOf({ request: { map }, type, range }: Frame): string[] {
  const { relief, threshold } = settings.peek();
  if (!map) return threshold === 0 ? [] : [`--threshold=${threshold}`];
  // In grey, the command would take these two types as they are.
  const ends = map.range ?? (map.style === "gray" && /^u(8|16)$/.test(type) ? range : null);
  return [
    `--style ${map.style}`,
    ends && `--range=${ends}`,
    type === "u16" && "--bits 8",
    typeof map.seaLevel === "number" && `--sea-level ${map.seaLevel}`,
    map.style !== "gray" && relief !== 1 && `--relief ${relief}`,
  ].filter((option) => typeof option === "string");
}

/** A command for a POSIX shell that draws the frame, or lists its points. */
export function commandLine(recipe: Recipe, frame: Frame): string {
  const { text, lod, erosion, start, step } = recipe;
  const isScatter = frame.points !== null;
  const isSlice = frame.dims === 3 && !frame.request.isVolume && !isScatter;
  const [command, extension] = isScatter ? ["scatter", "csv"] : ["render", "png"];
  const options = [
    `--field ${recipe.field} --seed ${recipe.seed}`,
    ...frame.given.map((setting) => `--set ${word(setting)}`),
    `--size ${recipe.size.join("x")} --start=${start} --step ${step}`,
    isSlice && `--slice y=${(start[1] ?? 0) * step}`,
    lod &&
      `--lod --nyquist ${lod.nyquist}${lod.fade ? "" : " --no-fade"}${lod.cullLayers ? " --cull-layers" : ""}`,
    !isScatter && erosion && `--erode ${erosion[2]}`,
    !isScatter && lookOf(frame).join(" "),
    `-o ${word(`${recipe.name}.${extension}`.replace(/^-/, "./-"))}`,
  ]
    .filter(Boolean)
    .join(" \\\n    ");
  if (text === saved.peek()) {
    return `noisec ${command} ${word(`${session.folder}/${session.name}`)} \\\n    ${options}\n`;
  }
  // The text is not that of the file, so it comes along. Its imports are found from the folder.
  let end = "END";
  while (text.includes(end)) end += "_";
  const move = recipe.imports.length > 0 ? `cd ${word(session.folder)} &&\n` : "";
  return `${move}noisec ${command} - \\\n    ${options} <<'${end}'\n${text.trimEnd()}\n${end}\n`;
}
