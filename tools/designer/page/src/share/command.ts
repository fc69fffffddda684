import type { Frame } from "../protocol";
import { saved } from "../script/state";
import { scriptPath, session, site } from "../server";
import { settings } from "../view/settings";
import { isSlice } from "../view/subject";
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
  const isUpright = isSlice(frame.request);
  const slice = isUpright
    ? `z=${(start[2] ?? 0) * step}`
    : !frame.request.isVolume && `y=${(start[1] ?? 0) * step}`;
  const isSaved = text === saved.peek();
  // The imports of a text that comes along are found from the folder, so the command must go there.
  const moves = !site && !isSaved && recipe.imports.length > 0;
  const [command, extension] = isScatter ? ["scatter", "csv"] : ["render", "png"];
  const options = [
    `--field ${recipe.field} --seed ${recipe.seed}`,
    ...frame.given.map(
      (setting) => `--set ${word(site ? setting.replace(/=.*\//, "=") : setting)}`,
    ),
    `--size ${recipe.size.join("x")} --start=${start} --step ${step}`,
    frame.dims === 3 && !isScatter && slice && `--slice ${slice}`,
    lod &&
      `--lod --nyquist ${lod.nyquist}${lod.fade ? "" : " --no-fade"}${lod.cullLayers ? " --cull-layers" : ""}`,
    !isScatter && erosion && `--erode ${erosion[2]}`,
    !isScatter && !isUpright && lookOf(frame).join(" "),
    `-o ${moves ? '"$OLDPWD"/' : ""}${word(`${recipe.name}.${extension}`.replace(/^-/, "./-"))}`,
  ]
    .filter(Boolean)
    .join(" \\\n    ");
  if (isSaved) {
    return `noisec ${command} ${word(scriptPath)} \\\n    ${options}\n`;
  }

  let end = "END";
  while (text.includes(end)) end += "_";
  const run = `noisec ${command} - \\\n    ${options} <<'${end}'\n${text.trimEnd()}\n${end}\n`;
  // In brackets, so that the user's shell stays where it is.
  return moves ? `(cd ${word(session.folder)} &&\n${run})\n` : run;
}
