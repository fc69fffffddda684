export type { Values, ValueType } from "./arrays.js";
export * from "./compiler.js";
export type { Detail, Explanation, Output, Parameter, Range } from "./description.js";
export * from "./errors.js";
export { chunk, type Grid } from "./grid.js";
export { type InitializeOptions, initialize, memoryInUse } from "./library.js";
export type {
  Backend,
  FillOptions,
  Limits,
  Lod,
  ParameterValues,
  Progress,
  Specialization,
} from "./options.js";
export * from "./pixels.js";
export * from "./program.js";
export type { Points } from "./samples.js";
export type { ErosionOptions, ErosionReport, MapOptions, MapStyle, Picture } from "./terrain.js";
export { drawMap, drawVoxels, erode } from "./terrain.js";
