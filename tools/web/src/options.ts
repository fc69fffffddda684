import * as C from "./c.g.js";
import type { Call } from "./call.js";
import { count, entries, flag, list, number, only, positive, refuse, text } from "./checks.js";
import { c } from "./library.js";
import { type PixelData, Pixels } from "./pixels.js";
import type { Given } from "./structs.js";

/** Level of detail: leave out what is too fine to show between samples. */
export interface Lod {
  /** By default the grid's largest step. Points have no step, so they need one. */
  spacing?: number;
  /** An octave is kept while it spans this many spacings; by default 2. */
  nyquist?: number;
  /** Whether an octave fades out before it is dropped, as it does by default. */
  fade?: boolean;
  /** Skips the layers whose `feature_size` is too small to show. */
  cullLayers?: boolean;
}

/** Values for a script's `param`s, by name. */
export type ParameterValues = Record<string, number | boolean>;

/** It gets the share that is done, about every 10 ms. To cancel the call, it throws. */
export type Progress = (done: number) => void;

/** Every back end gives the same bits. */
export type Backend = "auto" | "scalar" | "simd" | "jit";

/** None of this causes a recompile. */
export interface FillOptions {
  /** Any whole number of 64 bits; by default 0. */
  seed?: number | bigint;
  parameters?: ParameterValues;
  /** For the script's images and volumes, by name. */
  data?: Record<string, Pixels | PixelData>;
  lod?: boolean | Lod;
  progress?: Progress;
  /** By default "auto", which interprets until the JIT's code is ready. */
  backend?: Backend;
}

const limitNames = [
  "sourceBytes",
  "nesting",
  "imports",
  "loopRounds",
  "octaves",
  "arraySize",
  "expressions",
  "programSize",
  "sampleCost",
] as const;

/** What a script may ask of its host. Those left out keep their defaults. */
export type Limits = Partial<Record<(typeof limitNames)[number], number>>;

/** Choices that are made once, for the compiler to use. */
export interface Specialization {
  /** Those to keep, in this order. When compiling, they may also be `let`s. */
  outputs?: readonly string[];
  /** To turn into constants. */
  fixedParameters?: ParameterValues;
  /** To bake in; it needs a `spacing`. */
  fixedLod?: Lod;
}

/** @internal */
export const fillKeys = ["seed", "parameters", "data", "lod", "progress", "backend"];
/** @internal */
export const specializationKeys = ["outputs", "fixedParameters", "fixedLod"];

/** @internal */
export function seedOf(seed: unknown = 0): bigint {
  const fits = typeof seed === "bigint" && seed >= -(2n ** 63n) && seed < 2n ** 64n;
  return fits || Number.isSafeInteger(seed)
    ? BigInt(seed as number)
    : refuse("the seed", "a safe integer, or a bigint of 64 bits", seed);
}

function lodOf(given: boolean | Lod = false): Given<"lod"> {
  if (given === false) return {};
  const lod = given === true ? {} : given;
  only(lod, ["spacing", "nyquist", "fade", "cullLayers"], "the members of a level of detail");
  return {
    mode: lod.spacing === undefined ? C.LOD_GRID : C.LOD_SPACING,
    spacing: number(lod.spacing ?? 0, "the spacing"),
    nyquist: lod.nyquist === undefined ? 0 : positive(lod.nyquist, "nyquist"),
    flags:
      (flag(lod.fade ?? true, "fade") ? 0 : C.LOD_NO_FADE) |
      (flag(lod.cullLayers ?? false, "cullLayers") ? C.LOD_CULL_LAYERS : 0),
  };
}

function valuesOf(call: Call, given: ParameterValues = {}): [memory: number, count: number] {
  const all = entries(given, "the parameters").map(([name, value]) => ({
    name,
    value: typeof value === "boolean" ? value : number(value, `the parameter '${name}'`),
  }));
  return [call.structs("value", all), all.length];
}

/** @internal */
export function progressFor(
  call: Call,
  progress?: Progress,
): { progress?: number; user_data?: number } {
  if (progress === undefined) return {};
  if (typeof progress !== "function") refuse("progress", "a function", progress);
  return { progress: c._noisec_progress_callback(), user_data: call.userData(progress) };
}

/** @internal */
export function fillOptionsFor(call: Call, options: FillOptions): number {
  const [parameters, parameter_count] = valuesOf(call, options.parameters);
  const data = entries(options.data ?? {}, "the data").map(([name, given]) => ({
    name,
    ...Pixels.forCall(call, name, given),
  }));
  return call.struct("fill_options", {
    threads: 1,
    seed: seedOf(options.seed),
    parameters,
    parameter_count,
    lod: lodOf(options.lod),
    data: call.structs("pixels", data),
    data_count: data.length,
    ...progressFor(call, options.progress),
  });
}

/** @internal */
export function limitsFor(call: Call, limits: Limits = {}): number {
  only(limits, limitNames, "the limits");
  const fields = entries(limits, "the limits").map(([name, value]) => [
    name.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`),
    count(value, `the limit ${name}`),
  ]);
  return call.struct("limits", Object.fromEntries(fields));
}

/** @internal */
export function namesOf(given: readonly string[], what: string): string[] {
  return list(given, what).map((name) => text(name, `each of ${what}`));
}

/** @internal */
export function specializationFor(call: Call, choices: Specialization): Given<"specialization"> {
  const outputs = namesOf(choices.outputs ?? [], "the outputs");
  const [fixed_parameters, fixed_parameter_count] = valuesOf(call, choices.fixedParameters);
  return {
    outputs: call.names(outputs),
    output_count: outputs.length,
    fixed_parameters,
    fixed_parameter_count,
    fixed_lod: lodOf(choices.fixedLod),
  };
}
