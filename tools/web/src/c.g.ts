// Generated from noisec.h, by `./dev bindings`. Do not edit.

export const OK = 0;
export const ERROR_NULL = 1;
export const ERROR_ARGUMENT = 2;
export const ERROR_SHORT_BUFFER = 3;
export const ERROR_STRUCT = 4;
export const ERROR_SCRIPT = 5;
export const ERROR_FILE = 6;
export const ERROR_UNAVAILABLE = 7;
export const ERROR_MEMORY = 8;
export const ERROR_INTERNAL = 9;
export const ERROR_CANCELLED = 10;

export const SEVERITY_ERROR = 0;
export const SEVERITY_WARNING = 1;
export const SEVERITY_NAMES = ["error", "warning"] as const;

export const TYPE_F32 = 0;
export const TYPE_F64 = 1;
export const TYPE_U8 = 2;
export const TYPE_U16 = 3;
export const TYPE_I32 = 4;
export const TYPE_U32 = 5;
export const TYPE_NAMES = ["f32", "f64", "u8", "u16", "i32", "u32"] as const;

export const LOD_OFF = 0;
export const LOD_GRID = 1;
export const LOD_SPACING = 2;
export const LOD_NAMES = ["off", "grid", "spacing"] as const;

export const LOD_NO_FADE = 1;
export const LOD_CULL_LAYERS = 2;

export const PARAMETER_NUMBER = 0;
export const PARAMETER_INTEGER = 1;
export const PARAMETER_BOOLEAN = 2;
export const PARAMETER_IMAGE = 3;
export const PARAMETER_VOLUME = 4;
export const PARAMETER_NAMES = ["number", "integer", "boolean", "image", "volume"] as const;

export const DETAIL_FRACTAL = 0;
export const DETAIL_WARP = 1;
export const DETAIL_LAYER = 2;
export const DETAIL_INTERPOLATE = 3;
export const DETAIL_OVER_CELLS = 4;
export const DETAIL_SURFACE = 5;
export const DETAIL_DETAIL = 6;
export const DETAIL_NAMES = ["fractal", "warp", "layer", "interpolate", "over_cells", "surface", "detail"] as const;

export const BACKEND_AUTO = 0;
export const BACKEND_SCALAR = 1;
export const BACKEND_SIMD = 2;
export const BACKEND_JIT = 3;
export const BACKEND_GPU = 4;
export const BACKEND_NAMES = ["auto", "scalar", "simd", "jit", "gpu"] as const;

export const SIMD_BEST = 0;
export const SIMD_SSE2 = 1;
export const SIMD_AVX2 = 2;
export const SIMD_AVX512 = 3;
export const SIMD_NEON = 4;
export const SIMD_WASM = 5;
export const SIMD_NAMES = ["best", "sse2", "avx2", "avx512", "neon", "wasm"] as const;

export const LAYOUT_GRID = 0;
export const LAYOUT_POINTS = 1;
export const LAYOUT_SINGLE = 2;
export const LAYOUT_NARROW = 3;
export const LAYOUT_NAMES = ["grid", "points", "single", "narrow"] as const;

export const OFFER_NONE = 0;
export const OFFER_ACCEPTED = 1;
export const OFFER_ABSENT = 2;
export const OFFER_DECLINED = 3;
export const OFFER_FAILED = 4;
export const OFFER_NAMES = ["none", "accepted", "absent", "declined", "failed"] as const;

export const MAP_BIOMES = 0;
export const MAP_HEIGHT = 1;
export const MAP_SLOPE = 2;
export const MAP_GRAY = 3;
export const MAP_NORMAL = 4;
export const MAP_NAMES = ["biomes", "height", "slope", "gray", "normal"] as const;

export const ARGUMENT_FIELD = 0;
export const ARGUMENT_VALUE = 1;
export const ARGUMENT_NUMBER = 2;
export const ARGUMENT_INTEGER = 3;
export const ARGUMENT_OPTION = 4;
export const ARGUMENT_NAMES = ["field", "value", "number", "integer", "option"] as const;

export const TOKEN_COMMENT = 0;
export const TOKEN_KEYWORD = 1;
export const TOKEN_NUMBER = 2;
export const TOKEN_STRING = 3;
export const TOKEN_SYMBOL = 4;
export const TOKEN_INVALID = 5;
export const TOKEN_NAME = 6;
export const TOKEN_FIELD = 7;
export const TOKEN_PARAMETER = 8;
export const TOKEN_FUNCTION = 9;
export const TOKEN_MODULE = 10;
export const TOKEN_BUILTIN = 11;
export const TOKEN_CONSTANT = 12;
export const TOKEN_OPTION = 13;
export const TOKEN_TYPE = 14;
export const TOKEN_LABEL = 15;
export const TOKEN_NAMES = ["comment", "keyword", "number", "string", "symbol", "invalid", "name", "field", "parameter", "function", "module", "builtin", "constant", "option", "type", "label"] as const;

export const NODE_EDITION = 0;
export const NODE_IMPORT = 1;
export const NODE_PARAMETER = 2;
export const NODE_LET = 3;
export const NODE_OUTPUT = 4;
export const NODE_FUNCTION = 5;
export const NODE_BROKEN = 6;
export const NODE_FORMAL = 7;
export const NODE_VAR = 8;
export const NODE_ASSIGNMENT = 9;
export const NODE_LOOP = 10;
export const NODE_LAYER = 11;
export const NODE_ARGUMENT = 12;
export const NODE_CALL = 13;
export const NODE_STACK = 14;
export const NODE_NUMBER = 15;
export const NODE_REFERENCE = 16;
export const NODE_ARRAY = 17;
export const NODE_OPERATION = 18;
export const NODE_NAMES = ["edition", "import", "parameter", "let", "output", "function", "broken", "formal", "var", "assignment", "loop", "layer", "argument", "call", "stack", "number", "reference", "array", "operation"] as const;

export const SHADER_WGSL = 0;
export const SHADER_GLSL = 1;
export const SHADER_HLSL = 2;
export const SHADER_NAMES = ["wgsl", "glsl", "hlsl"] as const;

export const LAYER_SETTINGS = 18446744073709551615n;
export const ZERO_TERMINATED = 18446744073709551615n;

export interface Structs {
  diagnostic: { struct_size: number; severity: number; line: number; column: number; length: number; file: string; message: string; hint: string; source_line: string; text: string };
  value: { name: string; value: number };
  pixels: { name: string; values: number; length: number; type: number; dims: number; size: number[]; origin: number[]; strides: number[]; offset: number; has_strides: number; reserved: number };
  lod: { mode: number; flags: number; spacing: number; nyquist: number };
  fill_options: { struct_size: number; threads: number; seed: number; parameters: number; parameter_count: number; lod: Structs["lod"]; parallel_threshold: number; progress: number; user_data: number; data: number; data_count: number };
  range: { min: number; max: number; may_be_nan: number };
  limits: { struct_size: number; reserved: number; source_bytes: number; nesting: number; imports: number; loop_rounds: number; octaves: number; array_size: number; expressions: number; program_size: number; sample_cost: number };
  parameter: { struct_size: number; kind: number; name: string; default_value: number; min: number; max: number; is_fixed: number; reserved: number };
  output: { struct_size: number; has_2d: number; has_3d: number; reserved: number; name: string; type: number; components_2d: number; components_3d: number; is_scatter: number };
  fingerprint: { bytes: number[] };
  specialization: { struct_size: number; reserved: number; outputs: number; output_count: number; fixed_parameters: number; fixed_parameter_count: number; fixed_lod: Structs["lod"] };
  work: { struct_size: number; reserved: number; source_evaluations: number; operations: number };
  detail: { struct_size: number; kind: number; name: string; owner: string; file: string; line: number; column: number; total: number; active: number; note: string };
  engine_options: { struct_size: number; no_background_compile: number; cache_capacity: number; accelerator: number };
  load_options: { struct_size: number; backend: number; outputs: number; output_count: number; simd_level: number; reserved: number };
  grid: { struct_size: number; dims: number; size: number[]; origin: number[]; step: number[]; start: number[]; strides: number[]; has_step: number; reserved: number };
  buffer: { values: number; length: number };
  typed_buffer: { values: number; length: number; type: number; reserved: number };
  scatter_box: { struct_size: number; dims: number; min: number[]; max: number[]; most_cells: number };
  offer: { struct_size: number; dims: number; program: number; outputs: number; buffers: number; output_count: number; grid: number; points: number; point_count: number; options: number; typed_buffers: number };
  accelerator_report: { struct_size: number; last: number; accelerated_fills: number; cpu_fills: number };
  value_range: { low: number; high: number };
  map_options: { struct_size: number; style: number; range: Structs["value_range"]; sea_level: number; relief: number; rise: number; has_sea_level: number; has_relief: number };
  height_map: { struct_size: number; has_border: number; heights: number; length: number; size: number[] };
  height_statistics: { struct_size: number; reserved: number; min: number; max: number; mean: number; sum: number; finite: number; water: number; land: number; mountain: number; not_numbers: number; out_of_range: number };
  erosion_options: { struct_size: number; threads: number; seed: number; progress: number; user_data: number; wrap: number[] };
  erosion_report: { struct_size: number; reserved: number; droplets: number; eroded: number; lost: number };
  compile_options: { struct_size: number; reserved: number; name: string; import_folders: number; import_folder_count: number; resolver: number; user_data: number; outputs: number; output_count: number; fixed_parameters: number; fixed_parameter_count: number; fixed_lod: Structs["lod"]; limits: number };
  builtin: { struct_size: number; reserved: number; name: string; group: string; summary: string; argument_count: number };
  argument: { struct_size: number; kind: number; name: string; summary: string; is_required: number; is_named_only: number; has_default: number; has_range: number; default_value: number; min: number; max: number; options: number; option_count: number };
  span: { begin: number; end: number };
  token: { struct_size: number; kind: number; span: Structs["span"] };
  node: { struct_size: number; kind: number; span: Structs["span"]; name: string; name_span: Structs["span"]; parent: number; declaration: number; builtin: number; number: number };
  inspected_script: { struct_size: number; is_standard: number; name: string; text: string; length: number; outline: number };
  facts: { struct_size: number; accepts: number; type: string; definition_script: number; definition_node: number; module: number; min: number; max: number; options: number; option_count: number };
  word: { struct_size: number; kind: number; name: string; summary: string; source: string };
  kernel_options: { struct_size: number; dims: number; name: string; outputs: number; output_count: number; nyquist: number; lod_flags: number; reserved: number };
  opencl_options: { struct_size: number; reserved: number; device: string; memory_limit: number };
}

export const layouts = {
  diagnostic: { size: 48, fields: { struct_size: [0, "Uint32"], severity: [4, "Int32"], line: [8, "Int32"], column: [12, "Int32"], length: [16, "BigInt64"], file: [24, "text"], message: [28, "text"], hint: [32, "text"], source_line: [36, "text"], text: [40, "text"] } },
  value: { size: 16, fields: { name: [0, "text"], value: [8, "Float64"] } },
  pixels: { size: 112, fields: { name: [0, "text"], values: [4, "Uint32"], length: [8, "BigUint64"], type: [16, "Int32"], dims: [20, "Int32"], size: [24, "BigInt64", 3], origin: [48, "BigInt64", 3], strides: [72, "BigInt64", 3], offset: [96, "BigInt64"], has_strides: [104, "Int32"], reserved: [108, "Int32"] } },
  lod: { size: 24, fields: { mode: [0, "Int32"], flags: [4, "Uint32"], spacing: [8, "Float64"], nyquist: [16, "Float64"] } },
  fill_options: { size: 88, fields: { struct_size: [0, "Uint32"], threads: [4, "Int32"], seed: [8, "BigUint64"], parameters: [16, "Uint32"], parameter_count: [24, "BigUint64"], lod: [32, "lod"], parallel_threshold: [56, "BigInt64"], progress: [64, "Uint32"], user_data: [68, "Uint32"], data: [72, "Uint32"], data_count: [80, "BigUint64"] } },
  range: { size: 12, fields: { min: [0, "Float32"], max: [4, "Float32"], may_be_nan: [8, "Int32"] } },
  limits: { size: 80, fields: { struct_size: [0, "Uint32"], reserved: [4, "Int32"], source_bytes: [8, "BigInt64"], nesting: [16, "BigInt64"], imports: [24, "BigInt64"], loop_rounds: [32, "BigInt64"], octaves: [40, "BigInt64"], array_size: [48, "BigInt64"], expressions: [56, "BigInt64"], program_size: [64, "BigInt64"], sample_cost: [72, "BigInt64"] } },
  parameter: { size: 48, fields: { struct_size: [0, "Uint32"], kind: [4, "Int32"], name: [8, "text"], default_value: [16, "Float64"], min: [24, "Float64"], max: [32, "Float64"], is_fixed: [40, "Int32"], reserved: [44, "Int32"] } },
  output: { size: 36, fields: { struct_size: [0, "Uint32"], has_2d: [4, "Int32"], has_3d: [8, "Int32"], reserved: [12, "Int32"], name: [16, "text"], type: [20, "Int32"], components_2d: [24, "Int32"], components_3d: [28, "Int32"], is_scatter: [32, "Int32"] } },
  fingerprint: { size: 16, fields: { bytes: [0, "Uint8", 16] } },
  specialization: { size: 64, fields: { struct_size: [0, "Uint32"], reserved: [4, "Int32"], outputs: [8, "Uint32"], output_count: [16, "BigUint64"], fixed_parameters: [24, "Uint32"], fixed_parameter_count: [32, "BigUint64"], fixed_lod: [40, "lod"] } },
  work: { size: 24, fields: { struct_size: [0, "Uint32"], reserved: [4, "Int32"], source_evaluations: [8, "BigInt64"], operations: [16, "BigInt64"] } },
  detail: { size: 40, fields: { struct_size: [0, "Uint32"], kind: [4, "Int32"], name: [8, "text"], owner: [12, "text"], file: [16, "text"], line: [20, "Int32"], column: [24, "Int32"], total: [28, "Int32"], active: [32, "Int32"], note: [36, "text"] } },
  engine_options: { size: 24, fields: { struct_size: [0, "Uint32"], no_background_compile: [4, "Int32"], cache_capacity: [8, "BigInt64"], accelerator: [16, "Uint32"] } },
  load_options: { size: 32, fields: { struct_size: [0, "Uint32"], backend: [4, "Int32"], outputs: [8, "Uint32"], output_count: [16, "BigUint64"], simd_level: [24, "Int32"], reserved: [28, "Int32"] } },
  grid: { size: 136, fields: { struct_size: [0, "Uint32"], dims: [4, "Int32"], size: [8, "BigInt64", 3], origin: [32, "Float64", 3], step: [56, "Float64", 3], start: [80, "BigInt64", 3], strides: [104, "BigInt64", 3], has_step: [128, "Int32"], reserved: [132, "Int32"] } },
  buffer: { size: 16, fields: { values: [0, "Uint32"], length: [8, "BigUint64"] } },
  typed_buffer: { size: 24, fields: { values: [0, "Uint32"], length: [8, "BigUint64"], type: [16, "Int32"], reserved: [20, "Int32"] } },
  scatter_box: { size: 64, fields: { struct_size: [0, "Uint32"], dims: [4, "Int32"], min: [8, "Float64", 3], max: [32, "Float64", 3], most_cells: [56, "BigInt64"] } },
  offer: { size: 56, fields: { struct_size: [0, "Uint32"], dims: [4, "Int32"], program: [8, "Uint32"], outputs: [12, "Uint32"], buffers: [16, "Uint32"], output_count: [24, "BigUint64"], grid: [32, "Uint32"], points: [36, "Uint32"], point_count: [40, "BigUint64"], options: [48, "Uint32"], typed_buffers: [52, "Uint32"] } },
  accelerator_report: { size: 24, fields: { struct_size: [0, "Uint32"], last: [4, "Int32"], accelerated_fills: [8, "BigInt64"], cpu_fills: [16, "BigInt64"] } },
  value_range: { size: 16, fields: { low: [0, "Float64"], high: [8, "Float64"] } },
  map_options: { size: 56, fields: { struct_size: [0, "Uint32"], style: [4, "Int32"], range: [8, "value_range"], sea_level: [24, "Float64"], relief: [32, "Float64"], rise: [40, "Float64"], has_sea_level: [48, "Int32"], has_relief: [52, "Int32"] } },
  height_map: { size: 40, fields: { struct_size: [0, "Uint32"], has_border: [4, "Int32"], heights: [8, "Uint32"], length: [16, "BigUint64"], size: [24, "BigInt64", 2] } },
  height_statistics: { size: 88, fields: { struct_size: [0, "Uint32"], reserved: [4, "Int32"], min: [8, "Float64"], max: [16, "Float64"], mean: [24, "Float64"], sum: [32, "Float64"], finite: [40, "BigInt64"], water: [48, "BigInt64"], land: [56, "BigInt64"], mountain: [64, "BigInt64"], not_numbers: [72, "BigInt64"], out_of_range: [80, "BigInt64"] } },
  erosion_options: { size: 32, fields: { struct_size: [0, "Uint32"], threads: [4, "Int32"], seed: [8, "BigUint64"], progress: [16, "Uint32"], user_data: [20, "Uint32"], wrap: [24, "Int32", 2] } },
  erosion_report: { size: 32, fields: { struct_size: [0, "Uint32"], reserved: [4, "Int32"], droplets: [8, "BigInt64"], eroded: [16, "Float64"], lost: [24, "Float64"] } },
  compile_options: { size: 96, fields: { struct_size: [0, "Uint32"], reserved: [4, "Int32"], name: [8, "text"], import_folders: [12, "Uint32"], import_folder_count: [16, "BigUint64"], resolver: [24, "Uint32"], user_data: [28, "Uint32"], outputs: [32, "Uint32"], output_count: [40, "BigUint64"], fixed_parameters: [48, "Uint32"], fixed_parameter_count: [56, "BigUint64"], fixed_lod: [64, "lod"], limits: [88, "Uint32"] } },
  builtin: { size: 32, fields: { struct_size: [0, "Uint32"], reserved: [4, "Int32"], name: [8, "text"], group: [12, "text"], summary: [16, "text"], argument_count: [24, "BigUint64"] } },
  argument: { size: 72, fields: { struct_size: [0, "Uint32"], kind: [4, "Int32"], name: [8, "text"], summary: [12, "text"], is_required: [16, "Int32"], is_named_only: [20, "Int32"], has_default: [24, "Int32"], has_range: [28, "Int32"], default_value: [32, "Float64"], min: [40, "Float64"], max: [48, "Float64"], options: [56, "Uint32"], option_count: [64, "BigUint64"] } },
  span: { size: 16, fields: { begin: [0, "BigUint64"], end: [8, "BigUint64"] } },
  token: { size: 24, fields: { struct_size: [0, "Uint32"], kind: [4, "Int32"], span: [8, "span"] } },
  node: { size: 80, fields: { struct_size: [0, "Uint32"], kind: [4, "Int32"], span: [8, "span"], name: [24, "text"], name_span: [32, "span"], parent: [48, "BigInt64"], declaration: [56, "BigInt64"], builtin: [64, "BigInt64"], number: [72, "Float64"] } },
  inspected_script: { size: 32, fields: { struct_size: [0, "Uint32"], is_standard: [4, "Int32"], name: [8, "text"], text: [12, "text"], length: [16, "BigUint64"], outline: [24, "Uint32"] } },
  facts: { size: 72, fields: { struct_size: [0, "Uint32"], accepts: [4, "Int32"], type: [8, "text"], definition_script: [16, "BigInt64"], definition_node: [24, "BigInt64"], module: [32, "BigInt64"], min: [40, "Float64"], max: [48, "Float64"], options: [56, "Uint32"], option_count: [64, "BigUint64"] } },
  word: { size: 20, fields: { struct_size: [0, "Uint32"], kind: [4, "Int32"], name: [8, "text"], summary: [12, "text"], source: [16, "text"] } },
  kernel_options: { size: 40, fields: { struct_size: [0, "Uint32"], dims: [4, "Int32"], name: [8, "text"], outputs: [12, "Uint32"], output_count: [16, "BigUint64"], nyquist: [24, "Float64"], lod_flags: [32, "Uint32"], reserved: [36, "Int32"] } },
  opencl_options: { size: 24, fields: { struct_size: [0, "Uint32"], reserved: [4, "Int32"], device: [8, "text"], memory_limit: [16, "BigUint64"] } },
} as const;

export interface Functions {
  _noisec_last_error(): number;
  _noisec_set_last_error(message: number): void;
  _noisec_status_name(status: number): number;
  _noisec_version(): number;
  _noisec_blob_data(blob: number, data: number, size: number): number;
  _noisec_blob_destroy(blob: number): void;
  _noisec_diagnostics_count(diagnostics: number, count: number): number;
  _noisec_diagnostics_get(diagnostics: number, index: bigint, diagnostic: number): number;
  _noisec_diagnostics_destroy(diagnostics: number): void;
  _noisec_value_type_name(type: number): number;
  _noisec_program_parameter_count(program: number, count: number): number;
  _noisec_program_parameter(program: number, index: bigint, parameter: number): number;
  _noisec_program_output_count(program: number, count: number): number;
  _noisec_program_output(program: number, index: bigint, output: number): number;
  _noisec_program_warnings(program: number, warnings: number): number;
  _noisec_program_range(program: number, output: number, dims: number, options: number, range: number): number;
  _noisec_program_dump_graph(program: number, output: number, dims: number, text: number): number;
  _noisec_program_destroy(program: number): void;
  _noisec_program_save(program: number, file: number): number;
  _noisec_program_load(bytes: number, size: bigint, limits: number, program: number): number;
  _noisec_is_program_file(bytes: number, size: bigint, is_file: number): number;
  _noisec_program_fingerprint(program: number, fingerprint: number): number;
  _noisec_program_fixed_lod(program: number, lod: number): number;
  _noisec_program_specialize(program: number, choices: number, specialized: number): number;
  _noisec_program_explain(program: number, output: number, dims: number, options: number, explanation: number): number;
  _noisec_explanation_work(explanation: number, work: number): number;
  _noisec_explanation_detail_count(explanation: number, count: number): number;
  _noisec_explanation_detail(explanation: number, index: bigint, detail: number): number;
  _noisec_explanation_destroy(explanation: number): void;
  _noisec_backend_name(backend: number): number;
  _noisec_simd_level_name(level: number): number;
  _noisec_simd_level_count(count: number): number;
  _noisec_simd_level_get(index: bigint, level: number): number;
  _noisec_engine_create(jit: number, options: number, engine: number): number;
  _noisec_engine_load(engine: number, program: number, options: number, generator: number): number;
  _noisec_engine_destroy(engine: number): void;
  _noisec_grid_chunk(dims: number, index: number, size: bigint, step: number, grid: number): number;
  _noisec_grid_buffer_size(grid: number, length: number): number;
  _noisec_generator_fill(generator: number, grid: number, options: number, values: number, length: bigint): number;
  _noisec_generator_fill_many(generator: number, grid: number, options: number, buffers: number, buffer_count: bigint): number;
  _noisec_generator_fill_typed(generator: number, grid: number, options: number, buffers: number, buffer_count: bigint): number;
  _noisec_generator_sample_points(generator: number, dims: number, points: number, point_count: bigint, options: number, values: number, length: bigint): number;
  _noisec_generator_sample_points_many(generator: number, dims: number, points: number, point_count: bigint, options: number, buffers: number, buffer_count: bigint): number;
  _noisec_generator_sample_points_typed(generator: number, dims: number, points: number, point_count: bigint, options: number, buffers: number, buffer_count: bigint): number;
  _noisec_generator_sample_2d(generator: number, x: number, y: number, options: number, value: number): number;
  _noisec_generator_sample_3d(generator: number, x: number, y: number, z: number, options: number, value: number): number;
  _noisec_generator_range(generator: number, grid: number, options: number, output: bigint, range: number): number;
  _noisec_generator_prepare(generator: number, dims: number, layout: number): number;
  _noisec_generator_backend(generator: number, dims: number, layout: number, backend: number): number;
  _noisec_generator_dump(generator: number, stage: number, dims: number, layout: number, text: number): number;
  _noisec_generator_destroy(generator: number): void;
  _noisec_generator_scatter(generator: number, box: number, options: number, scatter: number): number;
  _noisec_scatter_points(scatter: number, positions: number, ids: number, count: number): number;
  _noisec_scatter_destroy(scatter: number): void;
  _noisec_accelerator_create(handler: number, release: number, user_data: number, accelerator: number): number;
  _noisec_accelerator_create_typed(handler: number, release: number, user_data: number, accelerator: number): number;
  _noisec_accelerator_destroy(accelerator: number): void;
  _noisec_generator_accelerator_report(generator: number, report: number, reason: number): number;
  _noisec_generator_typical_range(generator: number, dims: number, options: number, range: number): number;
  _noisec_generator_typical_rise(generator: number, grid: number, options: number, rise: number): number;
  _noisec_default_sea_level(range: number, sea_level: number): number;
  _noisec_quantize_8(values: number, count: bigint, range: number, levels: number, length: bigint): number;
  _noisec_quantize_16(values: number, count: bigint, range: number, levels: number, length: bigint): number;
  _noisec_map_style_name(style: number): number;
  _noisec_generator_draw_map(generator: number, grid: number, options: number, map: number, rgba: number, length: bigint): number;
  _noisec_draw_map(height_map: number, map: number, threads: number, rgba: number, length: bigint): number;
  _noisec_height_statistics_add(statistics: number, heights: number, count: bigint, range: number, sea_level: number): number;
  _noisec_voxel_picture_size(size: number, width: number, height: number): number;
  _noisec_draw_voxels(solid: number, solid_length: bigint, size: number, rgba: number, length: bigint): number;
  _noisec_draw_voxels_with_palette(blocks: number, blocks_length: bigint, size: number, palette: number, rgba: number, length: bigint): number;
  _noisec_erode(heights: number, length: bigint, width: bigint, height: bigint, passes: number, options: number, report: number): number;
  _noisec_import_provide(request: number, name: number, text: number, length: bigint): number;
  _noisec_import_refuse(request: number, reason: number): number;
  _noisec_compile(source: number, length: bigint, options: number, program: number, diagnostics: number): number;
  _noisec_check(source: number, length: bigint, options: number, diagnostics: number): number;
  _noisec_read_import(path: number, importer: number, options: number, name: number, text: number): number;
  _noisec_decode_text(bytes: number, size: bigint, text: number): number;
  _noisec_builtin_count(count: number): number;
  _noisec_builtin_get(index: bigint, builtin: number): number;
  _noisec_builtin_argument(builtin: bigint, index: bigint, argument: number): number;
  _noisec_outline_create(source: number, length: bigint, limits: number, outline: number): number;
  _noisec_outline_token_count(outline: number, count: number): number;
  _noisec_outline_token(outline: number, index: bigint, token: number): number;
  _noisec_outline_node_count(outline: number, count: number): number;
  _noisec_outline_node(outline: number, index: bigint, node: number): number;
  _noisec_outline_destroy(outline: number): void;
  _noisec_inspect(source: number, length: bigint, options: number, inspection: number, diagnostics: number): number;
  _noisec_inspection_script_count(inspection: number, count: number): number;
  _noisec_inspection_script(inspection: number, index: bigint, script: number): number;
  _noisec_inspection_facts(inspection: number, script: bigint, node: bigint, facts: number): number;
  _noisec_inspection_destroy(inspection: number): void;
  _noisec_format_script(source: number, length: bigint, options: number, text: number, diagnostics: number): number;
  _noisec_word_count(count: number): number;
  _noisec_word_get(index: bigint, word: number): number;
  _noisec_export_c(program: number, options: number, header_name: number, header: number, source: number): number;
  _noisec_export_shader(program: number, language: number, options: number, source: number): number;
  _noisec_opencl_create(options: number, accelerator: number): number;
  _noisec_jit_create(simd_level: number, jit: number): number;
  _noisec_jit_destroy(jit: number): void;
  _noisec_export_object(program: number, options: number, triple: number, cpu: number, header: number, object: number): number;
}
