import type { Frame, FrameRequest, Import } from "../protocol";
import { nameOf } from "../view/picture";

/** All that it takes to compute a frame's values elsewhere. */
export interface Recipe extends Pick<FrameRequest, "text" | "field" | "seed" | "step" | "lod"> {
  /** Two numbers each for a 2D grid, and three for a 3D one. */
  size: number[];
  start: number[];
  count: number;
  /** Its width, height and passes. */
  erosion: [number, number, number] | undefined;
  imports: Import[];
  /** Of the file to write, without an extension. */
  name: string;
}

export function recipeOf({ request, dims, count, vector }: Frame, imports: Import[]): Recipe {
  const inUse = (all: number[]): number[] => all.filter((_, axis) => dims === 3 || axis !== 1);
  const passes = request.map?.erosion;
  return {
    ...request,
    text: (vector ?? request).text,
    size: inUse(request.size),
    start: inUse(request.start),
    count,
    erosion: passes ? [request.size[0], request.size[2], passes] : undefined,
    imports,
    name: nameOf(request),
  };
}

/** Joins the lines that are there. */
export function lines(...all: (string | false | undefined | null | string[])[]): string {
  return `${all
    .flat()
    .filter((line) => typeof line === "string")
    .join("\n")}\n`;
}

/** A string literal of C, C++ or C#. */
export function quoted(text: string, language: "c" | "c#" = "c"): string {
  const escaped = (character: string): string => {
    const code = character.charCodeAt(0);
    if (character === "\n") return "\\n";
    if (code >= 32 && code < 127) return `\\${character}`;
    return language === "c"
      ? `\\${code.toString(8).padStart(3, "0")}`
      : `\\u${code.toString(16).padStart(4, "0")}`;
  };
  // C would read two question marks as the start of a trigraph.
  return `"${text.replace(language === "c" ? /["\\]|[^ -~\x80-\uffff]|(?<=\?)\?/g : /["\\]|[^ -~]/g, escaped)}"`;
}
