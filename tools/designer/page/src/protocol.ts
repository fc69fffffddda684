// What the server takes and gives. Offsets count UTF-16 units, as strings do.

export type Pair = [number, number];
export type Triple = [number, number, number];

export type TokenKind =
  | "comment"
  | "keyword"
  | "number"
  | "string"
  | "symbol"
  | "invalid"
  | "name"
  | "field"
  | "parameter"
  | "function"
  | "module"
  | "builtin"
  | "constant"
  | "option"
  | "type"
  | "label";

export type NodeKind =
  | "edition"
  | "import"
  | "parameter"
  | "let"
  | "output"
  | "function"
  | "broken"
  | "formal"
  | "var"
  | "assignment"
  | "loop"
  | "layer"
  | "argument"
  | "call"
  | "stack"
  | "number"
  | "reference"
  | "array"
  | "operation";

export interface OutlineRows {
  text: string;
  tokens: [kind: TokenKind, from: number, to: number][];
  nodes: [
    kind: NodeKind,
    from: number,
    to: number,
    name: string,
    nameFrom: number,
    nameTo: number,
    parent: number | null,
    declaration: number | null,
    isBuiltin: boolean,
    number: number,
    type: string,
    accepts: Formal["kind"],
    range: Pair | null,
    definition: number | null,
  ][];
  definitions: Definition[];
}

export interface Help {
  /** One line of the language, or empty. */
  code: string;
  /** Backticks mark code. */
  paragraphs: string[];
}

/** A function, or anything that is imported. */
export interface Definition {
  help: Help;
  signature: Signature | null;
}

export interface Completions {
  from: number;
  /** Whether to show them before a letter is typed. */
  areFew: boolean;
  choices: {
    name: string;
    kind: TokenKind;
    detail: string;
    /** Those with a lower rank are likelier. */
    rank: number;
    help: Help;
    /** For a function that still needs its brackets, its required arguments. */
    blanks: string[] | null;
  }[];
}

export interface Formal {
  name: string;
  kind: "field" | "value" | "number" | "integer" | "option";
  summary: string;
  isRequired: boolean;

  fallback: number | null;
  defaultText: string;
  range: Pair | null;
  options: string[];
}

export interface Signature {
  name: string;
  group: string;
  summary: string;
  arguments: Formal[];
}

export interface Word {
  kind: TokenKind;
  name: string;
  summary: string;
}

export interface Session {
  name: string;
  folder: string;
  field: string;
  seed: string;
  /** What `--set` gave, by the names of the parameters. */
  numbers: Record<string, number>;
  /** What an earlier run has kept of unsaved edits. */
  draft: string | null;
  /** The red, green and blue of each block id. */
  palette: Triple[];
  maxSamples: number;
  maxSide: number;
  language: { builtins: Signature[]; layerSettings: Signature; words: Word[] };
}

export interface Disk {
  /** Null if there is no such file. */
  text: string | null;
  /** It changes when an imported file does, or one of those below. */
  imports: string;
  /** The paths of the files for images and volumes: those of `--set`, and those that were dropped. */
  files: Record<string, string>;
  dropped: Record<string, string>;
}

export interface Diagnostic {
  severity: "error" | "warning";
  file: string;
  line: number;
  column: number;
  length: number;
  message: string;
  hint: string;
}

export interface Parameter {
  name: string;
  kind: "number" | "integer" | "boolean" | "image" | "volume";
  value: number;
  min: number | null;
  max: number | null;
}

export type ValueType = "f32" | "f64" | "u8" | "u16" | "i32" | "u32";

export interface Program {
  parameters: Parameter[];
  outputs: { name: string; has2d: boolean; has3d: boolean; type: ValueType | "scatter" }[];
}

export interface Import {
  path: string;
  importer: string;
  name: string;
  text: string;
}

export interface Analysis {
  outline: OutlineRows;
  diagnostics: Diagnostic[];
  imports: Import[];
  /** Null if the script has errors. */
  program: Program | null;
}

export const styles = ["biomes", "height", "slope", "gray"] as const;
export type Style = (typeof styles)[number];

/** y is up. A map is one sample high, and its rows run along z, which is y to a 2D field. */
export interface FrameRequest {
  text: string;
  field: string;
  seed: string;
  size: Triple;
  start: Triple;
  step: number;
  /** The one to show of a vector, or else its last. */
  component?: number;
  isVolume?: boolean;
  omitsValues?: boolean;
  /** Wanted only once, so that the server should keep nothing of it. */
  isPassing?: boolean;
  lod: { spacing: number; nyquist: number; fade: boolean; cullLayers: boolean } | null;
  map?: {
    style: Style;
    range?: Pair | null;
    normalizes?: boolean;
    seaLevel?: number | null;
    relief?: number;
    erosion?: number;
  };
}

export interface Detail {
  kind: "fractal" | "warp" | "layer" | "interpolate" | "over_cells" | "surface" | "detail";
  name: string;
  owner: string;
  total: number;
  active: number;
  /** Why the level of detail cannot act on it as it might, and what to write; or empty. */
  note: string;
}

export interface FrameSummary {
  field: string;
  type: ValueType;
  /** For a vector. In this text, the field is only the component that is shown. */
  vector: { components: number; component: number; text: string } | null;
  /** For a scatter, how many are in view. Each value is then a count of points. */
  points: number | null;
  /** Each `--set` that bears on it, as NAME=VALUE. */
  given: string[];
  /** Equal for frames that can share the JIT's code. */
  kernel: string;
  dims: 2 | 3;
  range: Pair;
  seaLevel: number;
  rise: number;
  /** Null if no value is finite. */
  min: number | null;
  max: number | null;
  /** Counts of the values in equal parts from `min` to `max`; empty if those are equal. */
  histogram: number[];
  water: number;
  land: number;
  mountain: number;
  notNumbers: number;
  details: Detail[];
  backend: string;
  filledSamples: number;
  fillSeconds: number;
  erosionSeconds: number;
}

export interface Frame extends FrameSummary {
  request: FrameRequest;
  count: number;
  /** Empty if the request omits them. */
  values: Float32Array;
  /** Empty for a volume. */
  rgba: Uint8ClampedArray<ArrayBuffer>;
}
