// What a program says about itself.

import type { ValueType } from "./arrays.js";
import * as C from "./c.g.js";
import type { Call } from "./call.js";
import type { Diagnostic } from "./errors.js";
import { c } from "./library.js";
import type { Lod } from "./options.js";

/** A script's `param`. As a number, an image or a volume is its value wherever it has no data. */
export interface Parameter {
  name: string;
  kind: (typeof C.PARAMETER_NAMES)[number];
  defaultValue: number;
  /** The ends are allowed, and are infinite if there is no limit. */
  min: number;
  max: number;
  /** Fixed at compile time, to `defaultValue`. */
  isFixed: boolean;
}

export interface Output {
  name: string;
  type: ValueType;
  /** False if it needs `z`, for example. */
  has2d: boolean;
  has3d: boolean;
  /** The values in each sample, which are several for a vector. */
  components2d: number;
  components3d: number;
  /** It is a set of points, for `scatter`, and not a field. */
  isScatter: boolean;
}

/** Bounds that no sample leaves. They are proved, so samples may stay well inside. */
export interface Range {
  min: number;
  max: number;
  mayBeNan: boolean;
}

/** What level of detail leaves of a fractal, a warp or a layer, or how often a field is read. */
export interface Detail {
  kind: (typeof C.DETAIL_NAMES)[number];
  name: string;
  /** The `let` or `output` that holds it. */
  owner: string;
  file: string;
  line: number;
  column: number;
  /** Octaves, or the most reads for one sample. */
  total: number;
  active: number;
  /** For people: why level of detail cannot act on it as it might. */
  note: string;
}

/** The work that one sample takes: octaves of noise, and other arithmetic. */
export interface Explanation {
  sourceEvaluations: number;
  operations: number;
  details: Detail[];
}

/** @internal */
export function named<Name>(names: readonly Name[], index: number): Name {
  return names[index] as Name;
}

/** @internal */
export function readParameters(call: Call, program: number): Parameter[] {
  return call
    .items("parameter", program, c._noisec_program_parameter_count, c._noisec_program_parameter)
    .map(({ name, kind, default_value, min, max, is_fixed }) => ({
      name,
      kind: named(C.PARAMETER_NAMES, kind),
      defaultValue: default_value,
      min,
      max,
      isFixed: is_fixed !== 0,
    }));
}

/** @internal */
export function readOutputs(call: Call, program: number): Output[] {
  return call
    .items("output", program, c._noisec_program_output_count, c._noisec_program_output)
    .map((output) => ({
      name: output.name,
      type: named(C.TYPE_NAMES, output.type),
      has2d: output.has_2d !== 0,
      has3d: output.has_3d !== 0,
      components2d: output.components_2d,
      components3d: output.components_3d,
      isScatter: output.is_scatter !== 0,
    }));
}

/** @internal */
export function readDiagnostics(call: Call, list: number): Diagnostic[] {
  return call
    .items("diagnostic", list, c._noisec_diagnostics_count, c._noisec_diagnostics_get)
    .map(({ struct_size: _, severity, source_line, ...rest }) => ({
      severity: named(C.SEVERITY_NAMES, severity),
      sourceLine: source_line,
      ...rest,
    }));
}

/** @internal */
export function readRange(call: Call, ask: (place: number) => number): Range {
  const { min, max, may_be_nan } = call.answer("range", ask);
  return { min, max, mayBeNan: may_be_nan !== 0 };
}

/** @internal */
export function readFixedLod(call: Call, program: number): Required<Lod> | undefined {
  const lod = call.answer("lod", (place) => c._noisec_program_fixed_lod(program, place));
  if (lod.mode === C.LOD_OFF) return undefined;
  return {
    spacing: lod.spacing,
    nyquist: lod.nyquist,
    fade: (lod.flags & C.LOD_NO_FADE) === 0,
    cullLayers: (lod.flags & C.LOD_CULL_LAYERS) !== 0,
  };
}

/** @internal */
export function readExplanation(call: Call, handle: number): Explanation {
  const work = call.answer("work", (place) => c._noisec_explanation_work(handle, place));
  const details = call
    .items("detail", handle, c._noisec_explanation_detail_count, c._noisec_explanation_detail)
    .map(({ struct_size: _, kind, ...rest }) => ({ kind: named(C.DETAIL_NAMES, kind), ...rest }));
  return { sourceEvaluations: work.source_evaluations, operations: work.operations, details };
}
