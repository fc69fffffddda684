/* The C API. It is C99, and valid C++.
 *
 * Errors    A call that can fail returns a status, and noisec_last_error() then names the cause.
 *           It writes to no buffer, and sets any handle that it was to make to NULL.
 * Handles   The caller owns each handle that it is given, and ends it with its `_destroy`, which
 *           accepts NULL. No handle needs another to stay alive. Threads may share any of them.
 * Strings   They are UTF-8 and end in a zero. Nothing that you pass is kept after the call. A
 *           string that you get lives as long as the handle that it came from.
 * Structs   Set `struct_size` to the struct's sizeof, and all that you do not care about to zero,
 *           which is the default. Options may also be NULL. Later versions add fields at the end.
 *           A struct without `struct_size` will never change.
 * Booleans  They are int32_t: 0 or 1.
 */
#ifndef NOISEC_NOISEC_H
#define NOISEC_NOISEC_H

#include <stdint.h>

#include "noisec/version.h"
#include "noisec/visibility.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct noisec_accelerator noisec_accelerator; /* Takes fills off the CPU. */
typedef struct noisec_blob noisec_blob;               /* Bytes or text that a call made. */
typedef struct noisec_diagnostics noisec_diagnostics; /* A script's errors and warnings. */
typedef struct noisec_engine noisec_engine;           /* Turns programs into generators. */
typedef struct noisec_explanation noisec_explanation; /* The work that a sample takes. */
typedef struct noisec_generator noisec_generator;     /* Computes some outputs of a program. */
typedef struct noisec_jit noisec_jit;                 /* The LLVM back end. */
typedef struct noisec_inspection noisec_inspection;   /* Outlines, with types and imports. */
typedef struct noisec_outline noisec_outline;         /* Where all in a script's text is. */
typedef struct noisec_program noisec_program;         /* A compiled script. */
typedef struct noisec_scatter noisec_scatter;         /* The points of a `scatter` in a box. */

/* ---- Status ---------------------------------------------------------------------------------- */

typedef int32_t noisec_status;
enum {
    NOISEC_OK = 0,
    NOISEC_ERROR_NULL = 1,         /* A handle or pointer that is needed is NULL. */
    NOISEC_ERROR_ARGUMENT = 2,     /* A value, name or index is wrong. */
    NOISEC_ERROR_SHORT_BUFFER = 3, /* A buffer cannot hold the samples. */
    NOISEC_ERROR_STRUCT = 4,       /* A wrong `struct_size`, or a field from a later version. */
    NOISEC_ERROR_SCRIPT = 5,       /* The script has errors. */
    NOISEC_ERROR_FILE = 6,         /* A program file is cut, altered, too new or too large. */
    NOISEC_ERROR_UNAVAILABLE = 7,  /* This build or CPU lacks the back end or SIMD level. */
    NOISEC_ERROR_MEMORY = 8,       /* Memory ran out. */
    NOISEC_ERROR_INTERNAL = 9,     /* A fault in noisec, or in the system under it. */
    NOISEC_ERROR_CANCELLED = 10    /* A progress callback asked to stop. */
};

/* The cause of this thread's last failure, or "". It stays until the thread's next failure. */
NOISEC_API const char* noisec_last_error(void);
/* For a wrapper that reports its own failures in the same way. NULL clears the message. */
NOISEC_API void noisec_set_last_error(const char* message);
/* Such as "NOISEC_ERROR_SCRIPT". This and the other `_name`s give "unknown" for a wrong value. */
NOISEC_API const char* noisec_status_name(noisec_status status);
/* The version of the library that is running, such as "0.2.0". */
NOISEC_API const char* noisec_version(void);

/* ---- Blobs ----------------------------------------------------------------------------------- */

/* A zero follows the bytes, so that text is a string. `size` does not count it, and may be NULL. */
NOISEC_API noisec_status noisec_blob_data(const noisec_blob* blob, const char** data,
                                          uint64_t* size);
NOISEC_API void noisec_blob_destroy(noisec_blob* blob);

/* ---- Diagnostics ----------------------------------------------------------------------------- */

enum { NOISEC_SEVERITY_ERROR = 0, NOISEC_SEVERITY_WARNING = 1 };

typedef struct noisec_diagnostic {
    uint32_t struct_size;
    int32_t severity;
    int32_t line;   /* From 1; 0 when no place in the script is at fault. */
    int32_t column; /* From 1, in characters. */
    int64_t length; /* Characters to underline, within the line. */
    const char* file;
    const char* message;
    const char* hint; /* What to try instead; may be empty. */
    const char* source_line;
    const char* text; /* All of it, ready to print, with the place underlined. */
} noisec_diagnostic;

NOISEC_API noisec_status noisec_diagnostics_count(const noisec_diagnostics* diagnostics,
                                                  uint64_t* count);
NOISEC_API noisec_status noisec_diagnostics_get(const noisec_diagnostics* diagnostics,
                                                uint64_t index, noisec_diagnostic* diagnostic);
NOISEC_API void noisec_diagnostics_destroy(noisec_diagnostics* diagnostics);

/* ---- Types of numbers ------------------------------------------------------------------------ */

enum {
    NOISEC_TYPE_F32 = 0,
    NOISEC_TYPE_F64 = 1,
    NOISEC_TYPE_U8 = 2,
    NOISEC_TYPE_U16 = 3,
    NOISEC_TYPE_I32 = 4,
    NOISEC_TYPE_U32 = 5
};
/* The name that scripts use, such as "u8". */
NOISEC_API const char* noisec_value_type_name(int32_t type);

/* ---- What goes with a fill ------------------------------------------------------------------- */

/* A value for one of a script's `param`s. */
typedef struct noisec_value {
    const char* name;
    double value;
} noisec_value;

/* The data of one of a script's `image`s or `volume`s. It is read in place, so it must not change
 * during the call. */
typedef struct noisec_pixels {
    const char* name;
    const void* values;
    uint64_t length; /* In values, not bytes. Nothing outside them is read. */
    int32_t type;    /* It is f32, or else u8 or u16, which stand for 0 to 1. */
    int32_t dims;    /* 2 for an image, which ignores the third element of each array; else 3. */
    int64_t size[3];
    int64_t origin[3]; /* The position of the first pixel. */
    /* Values between neighbours. All 0 means dense and x fastest, unless `has_strides` is set. */
    int64_t strides[3];
    int64_t offset; /* Where among the values the first pixel is. A negative stride needs it. */
    int32_t has_strides;
    int32_t reserved;
} noisec_pixels;

enum {
    NOISEC_LOD_OFF = 0,
    NOISEC_LOD_GRID = 1,   /* The spacing is the grid's largest step. */
    NOISEC_LOD_SPACING = 2 /* The spacing is `spacing`. */
};
enum {
    NOISEC_LOD_NO_FADE = 1,    /* Drop each octave at once, without fading it out first. */
    NOISEC_LOD_CULL_LAYERS = 2 /* Skip the layers whose `feature_size` is too small to show. */
};

/* Level of detail: leave out what is too fine to show between samples. */
typedef struct noisec_lod {
    int32_t mode;
    uint32_t flags;
    double spacing;
    double nyquist; /* An octave is kept while it spans this many spacings; 0 means 2. */
} noisec_lod;

/* Gets the share that is done, on the caller's thread. It returns 0 to go on, or 1 to cancel. */
typedef int32_t (*noisec_progress)(void* user_data, double done);

/* None of this causes a recompile. */
typedef struct noisec_fill_options {
    uint32_t struct_size;
    /* The most threads to use; 0 is all. With 1, the fill stays on the calling thread, and
     * repeating it allocates nothing but for `progress` or a GPU. */
    int32_t threads;
    uint64_t seed;
    const noisec_value* parameters; /* Those left out keep their defaults. */
    uint64_t parameter_count;
    noisec_lod lod;
    int64_t parallel_threshold; /* Fewer samples stay on the calling thread; 0 means 16384. */
    /* Called about every 10 ms. A cancelled fill leaves its buffers partly filled. */
    noisec_progress progress;
    void* user_data; /* Passed to `progress`. */
    /* An image or a volume that is left out is its default everywhere. */
    const noisec_pixels* data;
    uint64_t data_count;
} noisec_fill_options;

/* Bounds that no sample leaves. They are proved, not measured, so samples may stay well inside. */
typedef struct noisec_range {
    float min;
    float max;
    int32_t may_be_nan;
} noisec_range;

/* ---- Limits ---------------------------------------------------------------------------------- */

/* What a script may ask of its host; noisec/limits.hpp describes each, and gives its default. */
typedef struct noisec_limits {
    uint32_t struct_size;
    int32_t reserved;
    int64_t source_bytes;
    int64_t nesting;
    int64_t imports;
    int64_t loop_rounds;
    int64_t octaves;
    int64_t array_size;
    int64_t expressions;
    int64_t program_size;
    int64_t sample_cost;
} noisec_limits;

/* ---- Programs -------------------------------------------------------------------------------- */

/* As a number, an image or a volume is the value that stands wherever it has no data. */
enum {
    NOISEC_PARAMETER_NUMBER = 0,
    NOISEC_PARAMETER_INTEGER = 1,
    NOISEC_PARAMETER_BOOLEAN = 2,
    NOISEC_PARAMETER_IMAGE = 3,
    NOISEC_PARAMETER_VOLUME = 4
};

typedef struct noisec_parameter {
    uint32_t struct_size;
    int32_t kind;
    const char* name;
    double default_value;
    double min; /* The ends are allowed, and are infinite if there is no limit. */
    double max;
    int32_t is_fixed; /* Fixed at compile time, to `default_value`. */
    int32_t reserved;
} noisec_parameter;

typedef struct noisec_output {
    uint32_t struct_size;
    int32_t has_2d; /* 0 if it needs `z`, for example. */
    int32_t has_3d;
    int32_t reserved;
    const char* name;
    int32_t type;
    int32_t components_2d; /* The values in each sample, which are several for a vector. */
    int32_t components_3d;
    int32_t is_scatter; /* It is a set of points, for noisec_generator_scatter, and not a field. */
} noisec_output;

NOISEC_API noisec_status noisec_program_parameter_count(const noisec_program* program,
                                                        uint64_t* count);
NOISEC_API noisec_status noisec_program_parameter(const noisec_program* program, uint64_t index,
                                                  noisec_parameter* parameter);
NOISEC_API noisec_status noisec_program_output_count(const noisec_program* program,
                                                     uint64_t* count);
NOISEC_API noisec_status noisec_program_output(const noisec_program* program, uint64_t index,
                                               noisec_output* output);
NOISEC_API noisec_status noisec_program_warnings(const noisec_program* program,
                                                 noisec_diagnostics** warnings);

/* Bounds over all of space and for every seed. Here and below, a NULL `output` is the first. */
NOISEC_API noisec_status noisec_program_range(const noisec_program* program, const char* output,
                                              int32_t dims, const noisec_fill_options* options,
                                              noisec_range* range);
/* The graph IR, as text for people. Its form may change between releases. */
NOISEC_API noisec_status noisec_program_dump_graph(const noisec_program* program,
                                                   const char* output, int32_t dims,
                                                   noisec_blob** text);
NOISEC_API void noisec_program_destroy(noisec_program* program);

/* ---- Program files --------------------------------------------------------------------------- */

/* The bytes of a program file. */
NOISEC_API noisec_status noisec_program_save(const noisec_program* program, noisec_blob** file);
/* The bytes need not be trusted. `limits` may be NULL. */
NOISEC_API noisec_status noisec_program_load(const void* bytes, uint64_t size,
                                             const noisec_limits* limits, noisec_program** program);
/* Whether the bytes start as a program file does, which no script can. The first four tell. */
NOISEC_API noisec_status noisec_is_program_file(const void* bytes, uint64_t size, int32_t* is_file);

/* It changes with anything that can change a sample's bits, and is blind to comments and layout. */
typedef struct noisec_fingerprint {
    uint8_t bytes[16];
} noisec_fingerprint;

NOISEC_API noisec_status noisec_program_fingerprint(const noisec_program* program,
                                                    noisec_fingerprint* fingerprint);
/* The level of detail that is baked in, or NOISEC_LOD_OFF. */
NOISEC_API noisec_status noisec_program_fixed_lod(const noisec_program* program, noisec_lod* lod);

/* The choices of noisec_compile_options that can still be made once a script is compiled. */
typedef struct noisec_specialization {
    uint32_t struct_size;
    int32_t reserved;
    const char* const* outputs; /* Those to keep, in this order; by default all. */
    uint64_t output_count;
    const noisec_value* fixed_parameters;
    uint64_t fixed_parameter_count;
    noisec_lod fixed_lod;
} noisec_specialization;

/* The program that compiling with these choices would have given. */
NOISEC_API noisec_status noisec_program_specialize(const noisec_program* program,
                                                   const noisec_specialization* choices,
                                                   noisec_program** specialized);

/* ---- Explanations ---------------------------------------------------------------------------- */

/* What one sample takes. */
typedef struct noisec_work {
    uint32_t struct_size;
    int32_t reserved;
    int64_t source_evaluations; /* Octaves of noise. */
    int64_t operations;         /* Other arithmetic that varies with position. */
} noisec_work;

enum {
    NOISEC_DETAIL_FRACTAL = 0,
    NOISEC_DETAIL_WARP = 1,
    NOISEC_DETAIL_LAYER = 2,
    /* Calls of the built-ins with these names. */
    NOISEC_DETAIL_INTERPOLATE = 3,
    NOISEC_DETAIL_OVER_CELLS = 4,
    NOISEC_DETAIL_SURFACE = 5,
    NOISEC_DETAIL_DETAIL = 6
};

/* What level of detail leaves of one fractal, warp, layer or call of `detail`, or how often an
 * `interpolate`, an `over_cells` or a `surface` may read its field. */
typedef struct noisec_detail {
    uint32_t struct_size;
    int32_t kind;
    const char* name;  /* The function's name, or the layer's. */
    const char* owner; /* The `let` or `output` that holds it, or calls the `fn` that does. */
    const char* file;
    int32_t line;
    int32_t column;
    int32_t total;  /* Octaves, or the most reads for one sample; 1 for a layer or a `detail`. */
    int32_t active; /* Those that are computed. */
    /* For people: why level of detail cannot act on it as it might, and what to write. It is empty
     * if all is well. */
    const char* note;
} noisec_detail;

NOISEC_API noisec_status noisec_program_explain(const noisec_program* program, const char* output,
                                                int32_t dims, const noisec_fill_options* options,
                                                noisec_explanation** explanation);
NOISEC_API noisec_status noisec_explanation_work(const noisec_explanation* explanation,
                                                 noisec_work* work);
NOISEC_API noisec_status noisec_explanation_detail_count(const noisec_explanation* explanation,
                                                         uint64_t* count);
NOISEC_API noisec_status noisec_explanation_detail(const noisec_explanation* explanation,
                                                   uint64_t index, noisec_detail* detail);

NOISEC_API void noisec_explanation_destroy(noisec_explanation* explanation);

/* ---- Engines --------------------------------------------------------------------------------- */

/* How samples are computed. Every back end gives the same bits. */
enum {
    NOISEC_BACKEND_AUTO = 0,   /* The interpreter at once, and the JIT when its code is ready. */
    NOISEC_BACKEND_SCALAR = 1, /* The interpreter, one sample at a time: the reference. */
    NOISEC_BACKEND_SIMD = 2,   /* The interpreter, in the CPU's vectors. */
    NOISEC_BACKEND_JIT = 3,    /* Machine code made for this program and this CPU. */
    NOISEC_BACKEND_GPU = 4     /* The engine's accelerator, and AUTO for what it does not take. */
};
NOISEC_API const char* noisec_backend_name(int32_t backend);

enum {
    NOISEC_SIMD_BEST = 0,
    NOISEC_SIMD_SSE2 = 1,
    NOISEC_SIMD_AVX2 = 2,
    NOISEC_SIMD_AVX512 = 3,
    NOISEC_SIMD_NEON = 4,
    NOISEC_SIMD_WASM = 5
};
NOISEC_API const char* noisec_simd_level_name(int32_t level);
/* The levels that this CPU can run, best last. */
NOISEC_API noisec_status noisec_simd_level_count(uint64_t* count);
NOISEC_API noisec_status noisec_simd_level_get(uint64_t index, int32_t* level);

typedef struct noisec_engine_options {
    uint32_t struct_size;
    /* Start no thread: NOISEC_BACKEND_AUTO then interprets until noisec_generator_prepare. */
    int32_t no_background_compile;
    /* For how many sets of outputs the JIT's code is kept between loads; 0 means 64, -1 none. */
    int64_t cache_capacity;
    const noisec_accelerator* accelerator; /* For NOISEC_BACKEND_GPU. */
} noisec_engine_options;

typedef struct noisec_load_options {
    uint32_t struct_size;
    int32_t backend;
    const char* const* outputs; /* In the order of the buffers; by default the program's first. */
    uint64_t output_count;
    int32_t simd_level; /* Holds the interpreter to one level. */
    int32_t reserved;
} noisec_load_options;

/* With a NULL `jit`, the engine has only the interpreters. */
NOISEC_API noisec_status noisec_engine_create(const noisec_jit* jit,
                                              const noisec_engine_options* options,
                                              noisec_engine** engine);
NOISEC_API noisec_status noisec_engine_load(const noisec_engine* engine,
                                            const noisec_program* program,
                                            const noisec_load_options* options,
                                            noisec_generator** generator);
NOISEC_API void noisec_engine_destroy(noisec_engine* engine);

/* ---- Grids ----------------------------------------------------------------------------------- */

/* Along each axis, sample i lies at `origin + (start + i) * step`. Cut a large grid into pieces by
 * `start`, not by `origin`: the pieces then hold exactly the bits of the whole. */
typedef struct noisec_grid {
    uint32_t struct_size;
    int32_t dims; /* 2 or 3. In 2D, the third element of each array is not read. */
    int64_t size[3];
    double origin[3];
    double step[3]; /* If all are 0, they mean 1, unless `has_step` is set. */
    int64_t start[3];
    int64_t strides[3]; /* Samples between neighbours. If all are 0, it is dense, x fastest. */
    int32_t has_step;
    int32_t reserved;
} noisec_grid;

/* Chunk `index`, of `dims` numbers, of an endless grid that is cut into `size` samples a side. */
NOISEC_API noisec_status noisec_grid_chunk(int32_t dims, const int64_t* index, int64_t size,
                                           double step, noisec_grid* grid);
/* The number of samples that a buffer for this grid needs. Each is one value, or a vector's few. */
NOISEC_API noisec_status noisec_grid_buffer_size(const noisec_grid* grid, uint64_t* length);

/* ---- Generators ------------------------------------------------------------------------------ */

typedef struct noisec_buffer {
    float* values;
    uint64_t length; /* In floats, as is every `length` of a buffer. */
} noisec_buffer;

/* Memory for an output of any type. `type` must be the output's own, or NOISEC_TYPE_F32. */
typedef struct noisec_typed_buffer {
    void* values;
    uint64_t length; /* In values, not bytes. */
    int32_t type;
    int32_t reserved;
} noisec_typed_buffer;

/* Each `_many` and `_typed` takes one buffer for each output; the others are for a generator with
 * one. The components of a vector are interleaved. */
NOISEC_API noisec_status noisec_generator_fill(const noisec_generator* generator,
                                               const noisec_grid* grid,
                                               const noisec_fill_options* options, float* values,
                                               uint64_t length);
NOISEC_API noisec_status noisec_generator_fill_many(const noisec_generator* generator,
                                                    const noisec_grid* grid,
                                                    const noisec_fill_options* options,
                                                    const noisec_buffer* buffers,
                                                    uint64_t buffer_count);
NOISEC_API noisec_status noisec_generator_fill_typed(const noisec_generator* generator,
                                                     const noisec_grid* grid,
                                                     const noisec_fill_options* options,
                                                     const noisec_typed_buffer* buffers,
                                                     uint64_t buffer_count);

/* `points` holds `dims` coordinates for each point, one point after another. */
NOISEC_API noisec_status noisec_generator_sample_points(const noisec_generator* generator,
                                                        int32_t dims, const double* points,
                                                        uint64_t point_count,
                                                        const noisec_fill_options* options,
                                                        float* values, uint64_t length);
NOISEC_API noisec_status noisec_generator_sample_points_many(
    const noisec_generator* generator, int32_t dims, const double* points, uint64_t point_count,
    const noisec_fill_options* options, const noisec_buffer* buffers, uint64_t buffer_count);
NOISEC_API noisec_status noisec_generator_sample_points_typed(
    const noisec_generator* generator, int32_t dims, const double* points, uint64_t point_count,
    const noisec_fill_options* options, const noisec_typed_buffer* buffers, uint64_t buffer_count);

/* These two are for an output that is not a vector. */
NOISEC_API noisec_status noisec_generator_sample_2d(const noisec_generator* generator, double x,
                                                    double y, const noisec_fill_options* options,
                                                    float* value);
NOISEC_API noisec_status noisec_generator_sample_3d(const noisec_generator* generator, double x,
                                                    double y, double z,
                                                    const noisec_fill_options* options,
                                                    float* value);

/* Bounds of what a fill would write to the buffer of index `output`, at a fraction of its cost. */
NOISEC_API noisec_status noisec_generator_range(const noisec_generator* generator,
                                                const noisec_grid* grid,
                                                const noisec_fill_options* options, uint64_t output,
                                                noisec_range* range);

/* The ways to ask for samples. The JIT makes separate code for each. NOISEC_LAYOUT_NARROW is faster
 * code for a 3D grid whose width is not a multiple of 16. */
enum {
    NOISEC_LAYOUT_GRID = 0,
    NOISEC_LAYOUT_POINTS = 1,
    NOISEC_LAYOUT_SINGLE = 2,
    NOISEC_LAYOUT_NARROW = 3
};

/* Returns when the fastest code for such calls is ready, making it on this thread if need be. */
NOISEC_API noisec_status noisec_generator_prepare(const noisec_generator* generator, int32_t dims,
                                                  int32_t layout);
/* The back end that such a call would run on now; never NOISEC_BACKEND_AUTO. */
NOISEC_API noisec_status noisec_generator_backend(const noisec_generator* generator, int32_t dims,
                                                  int32_t layout, int32_t* backend);
/* A stage, for people: "passes", "plan", or the JIT's "schedule", "loops", "llvm" or "asm". */
NOISEC_API noisec_status noisec_generator_dump(const noisec_generator* generator, const char* stage,
                                               int32_t dims, int32_t layout, noisec_blob** text);
NOISEC_API void noisec_generator_destroy(noisec_generator* generator);

/* ---- Scattered points ------------------------------------------------------------------------ */

/* It is half open: a point at `min` is inside and one at `max` is not, so boxes that share a face
 * share no point. */
typedef struct noisec_scatter_box {
    uint32_t struct_size;
    int32_t dims; /* 2 or 3. In 2D, the third element of each array is not read. */
    double min[3];
    double max[3];
    int64_t most_cells; /* A box that meets more of the scatter's cells is refused; 0 means 2^26. */
} noisec_scatter_box;

/* Lists the points in `box` of a generator whose one output is a `scatter`. They are in the order
 * of their cells: x fastest, then y, then z. */
NOISEC_API noisec_status noisec_generator_scatter(const noisec_generator* generator,
                                                  const noisec_scatter_box* box,
                                                  const noisec_fill_options* options,
                                                  noisec_scatter** scatter);
/* `positions` is laid out as noisec_generator_sample_points takes it, and each id is what `cell_id`
 * gives there. Both arrays live as long as the handle. Pass NULL for one that you do not want. */
NOISEC_API noisec_status noisec_scatter_points(const noisec_scatter* scatter,
                                               const double** positions, const uint32_t** ids,
                                               uint64_t* count);
NOISEC_API void noisec_scatter_destroy(noisec_scatter* scatter);

/* ---- Accelerators ---------------------------------------------------------------------------- */

/* A fill whose arguments have been checked. One of no samples asks only to get ready. All that it
 * points to lives until the answer is given. */
typedef struct noisec_offer {
    uint32_t struct_size;
    int32_t dims;
    const noisec_program* program;
    const char* const* outputs;
    const noisec_buffer* buffers; /* One for each output; NULL if the offer is typed. */
    uint64_t output_count;
    const noisec_grid* grid; /* NULL for a list of points. */
    const double* points;
    uint64_t point_count;
    const noisec_fill_options* options;
    const noisec_typed_buffer* typed_buffers; /* The buffers of any offer, with their types. */
} noisec_offer;

enum {
    NOISEC_OFFER_NONE = 0,     /* Nothing has been offered. */
    NOISEC_OFFER_ACCEPTED = 1, /* The accelerator did the work. */
    NOISEC_OFFER_ABSENT = 2,   /* The engine has no accelerator. */
    NOISEC_OFFER_DECLINED = 3,
    NOISEC_OFFER_FAILED = 4
};

/* Writes exactly the CPU's bits and returns NOISEC_OFFER_ACCEPTED. Or it gives its reason to
 * noisec_set_last_error and returns NOISEC_OFFER_DECLINED or NOISEC_OFFER_FAILED; the CPU then
 * writes every sample. Threads may call it at once. */
typedef int32_t (*noisec_offer_handler)(void* user_data, const noisec_offer* offer);

/* An accelerator of the host's own. `release` may be NULL; if this succeeds, it is called when the
 * last handle, engine or generator that uses the accelerator is gone. */
NOISEC_API noisec_status noisec_accelerator_create(noisec_offer_handler handler,
                                                   void (*release)(void* user_data),
                                                   void* user_data,
                                                   noisec_accelerator** accelerator);
/* The same, for a handler that also takes typed offers: those with typed or vector outputs, images
 * or volumes. Any other accelerator is offered no such fill. */
NOISEC_API noisec_status noisec_accelerator_create_typed(noisec_offer_handler handler,
                                                         void (*release)(void* user_data),
                                                         void* user_data,
                                                         noisec_accelerator** accelerator);
NOISEC_API void noisec_accelerator_destroy(noisec_accelerator* accelerator);

typedef struct noisec_accelerator_report {
    uint32_t struct_size;
    int32_t last;              /* What became of the last offer. */
    int64_t accelerated_fills; /* These two count fills of at least one sample. */
    int64_t cpu_fills;
} noisec_accelerator_report;

/* Where a generator's fills ran. `reason` may be NULL; it says why the CPU last had to step in. */
NOISEC_API noisec_status noisec_generator_accelerator_report(const noisec_generator* generator,
                                                             noisec_accelerator_report* report,
                                                             noisec_blob** reason);

/* ---- Maps ------------------------------------------------------------------------------------ */

/* Here and below, buffers are dense with x fastest, and a `length` counts their elements. A picture
 * has four bytes a pixel, red, green, blue and alpha, and row 0 at the top. */

/* The values at the two ends of a scale of colours or integers. `low` is below `high`. */
typedef struct noisec_value_range {
    double low;
    double high;
} noisec_value_range;

/* The range that the samples of a generator's only output mostly fill. It is measured at fixed
 * places, so all tiles and seeds share it: of the options, only the parameters and data count. */
NOISEC_API noisec_status noisec_generator_typical_range(const noisec_generator* generator,
                                                        int32_t dims,
                                                        const noisec_fill_options* options,
                                                        noisec_value_range* range);
/* By how much neighbouring samples differ on steep ground, in all grids with this one's steps. */
NOISEC_API noisec_status noisec_generator_typical_rise(const noisec_generator* generator,
                                                       const noisec_grid* grid,
                                                       const noisec_fill_options* options,
                                                       double* rise);
/* From 0 to 1: at height 0 if that is well inside the range, and otherwise 0.4. */
NOISEC_API noisec_status noisec_default_sea_level(const noisec_value_range* range,
                                                  double* sea_level);

/* Maps `range` to 0 to 255, or to 0 to 65535. Other values are clamped, and NaN is 0. */
NOISEC_API noisec_status noisec_quantize_8(const float* values, uint64_t count,
                                           const noisec_value_range* range, uint8_t* levels,
                                           uint64_t length);
NOISEC_API noisec_status noisec_quantize_16(const float* values, uint64_t count,
                                            const noisec_value_range* range, uint16_t* levels,
                                            uint64_t length);

/* The first three are hillshaded on land, by a light at the picture's top left. */
enum {
    NOISEC_MAP_BIOMES = 0, /* Deep ocean, shallows, sand, grass, forest, rock and snow. */
    NOISEC_MAP_HEIGHT = 1, /* A gradient of colours by elevation. */
    NOISEC_MAP_SLOPE = 2,  /* The steeper, the darker. */
    NOISEC_MAP_GRAY = 3,   /* Black to white. */
    NOISEC_MAP_NORMAL = 4  /* A normal map: red points right, and green to the picture's top. */
};
NOISEC_API const char* noisec_map_style_name(int32_t style);

typedef struct noisec_map_options {
    uint32_t struct_size;
    int32_t style;
    /* If both ends are 0: the generator's typical range, or the extremes of the heights. */
    noisec_value_range range;
    /* Floods the map up to this share of the range, from 0 to 1. Unless `has_sea_level` is set, 0
     * means the default sea level for biomes, and no sea for the other styles. */
    double sea_level;
    /* Multiplies every slope before it is shaded. 0 means 1, unless `has_relief` is set. */
    double relief;
    /* The difference between neighbouring samples that is shaded as a slope of 45 degrees. 0 means
     * the generator's typical rise, or its like for the heights. */
    double rise;
    int32_t has_sea_level;
    int32_t has_relief;
} noisec_map_options;

/* Draws the only output of a generator, on a 2D grid without strides. Tiles that are cut by `start`
 * join into exactly the picture of the whole. NaN is transparent black. */
NOISEC_API noisec_status noisec_generator_draw_map(const noisec_generator* generator,
                                                   const noisec_grid* grid,
                                                   const noisec_fill_options* options,
                                                   const noisec_map_options* map, uint8_t* rgba,
                                                   uint64_t length);

/* Heights of the caller's own. */
typedef struct noisec_height_map {
    uint32_t struct_size;
    /* Whether `heights` has one more sample on each side than `size` says. Those only shade the
     * edges, so that tiles with one `range` and `rise` join without a seam. */
    int32_t has_border;
    const float* heights;
    uint64_t length;
    int64_t size[2];
} noisec_height_map;

/* `threads` is the most to use; 0 is all. */
NOISEC_API noisec_status noisec_draw_map(const noisec_height_map* height_map,
                                         const noisec_map_options* map, int32_t threads,
                                         uint8_t* rgba, uint64_t length);

/* What some heights are like. Start from zero, and add them whole or in pieces. */
typedef struct noisec_height_statistics {
    uint32_t struct_size;
    int32_t reserved;
    double min; /* These three are of the finite heights, and NaN if there is none. */
    double max;
    double mean;
    double sum;
    int64_t finite;
    /* Each sample counts as one of these four. Mountain is the upper half of the way from the sea
     * to the top of the range, where the biomes have rock and snow. */
    int64_t water;
    int64_t land;
    int64_t mountain;
    int64_t not_numbers;
    int64_t out_of_range;
} noisec_height_statistics;

/* A NULL `range` is from -1 to 1, and a NULL `sea_level` is the range's default. */
NOISEC_API noisec_status noisec_height_statistics_add(noisec_height_statistics* statistics,
                                                      const float* heights, uint64_t count,
                                                      const noisec_value_range* range,
                                                      const double* sea_level);

/* The width and height of the picture of a volume, whose `size` is three numbers. */
NOISEC_API noisec_status noisec_voxel_picture_size(const int64_t* size, int64_t* width,
                                                   int64_t* height);
/* Draws the exposed faces of the voxels that are not 0, lit, on a transparent ground. The view is
 * from above the corner where x and z are greatest, with y up. */
NOISEC_API noisec_status noisec_draw_voxels(const uint8_t* solid, uint64_t solid_length,
                                            const int64_t* size, uint8_t* rgba, uint64_t length);
/* The same for block ids. `palette` holds the red, green and blue of each of the 256 ids. */
NOISEC_API noisec_status noisec_draw_voxels_with_palette(const uint8_t* blocks,
                                                         uint64_t blocks_length,
                                                         const int64_t* size,
                                                         const uint8_t* palette, uint8_t* rgba,
                                                         uint64_t length);

/* ---- Erosion --------------------------------------------------------------------------------- */

typedef struct noisec_erosion_options {
    uint32_t struct_size;
    int32_t threads; /* The most to use; 0 is all. */
    uint64_t seed;
    noisec_progress progress;
    void* user_data; /* Passed to `progress`. */
    /* For a map that repeats along x, y or both: what leaves by one edge comes back by the opposite
     * one, so the map still tiles. Give exactly one period, with no edge repeated. */
    int32_t wrap[2];
} noisec_erosion_options;

/* Amounts are sums of heights. */
typedef struct noisec_erosion_report {
    uint32_t struct_size;
    int32_t reserved;
    int64_t droplets;
    double eroded; /* All that droplets took up. */
    double lost;   /* What they carried over the edge. They put all the rest down again. */
} noisec_erosion_report;

/* Carves valleys into a whole map, by droplets that run downhill. Each pass drops 500 for each 256
 * by 256 samples; try 50. A sample that is not finite stays as it is, and is an edge to those
 * around it. If it is cancelled, all the heights stay as they were. `report` may be NULL. */
NOISEC_API noisec_status noisec_erode(float* heights, uint64_t length, int64_t width,
                                      int64_t height, int32_t passes,
                                      const noisec_erosion_options* options,
                                      noisec_erosion_report* report);

/* ==== From here on, link noisec::compiler or noisec::jit ====================================== */

/* ---- Compiling ------------------------------------------------------------------------------- */

/* As the length of a text: it runs to its first zero. */
#define NOISEC_ZERO_TERMINATED UINT64_MAX

/* An import that waits for its answer. It lives until the resolver returns. */
typedef struct noisec_import noisec_import;

/* Finds the script that `import "path"` means in the script named `importer`, and answers with one
 * of the two functions below. It runs on the thread that compiles. */
typedef void (*noisec_resolver)(void* user_data, const char* path, const char* importer,
                                noisec_import* request);

/* `name` is shown in messages, and two imports with one name are the same module. */
NOISEC_API noisec_status noisec_import_provide(noisec_import* request, const char* name,
                                               const char* text, uint64_t length);
/* `reason` is reported at the import, as an error of the script. */
NOISEC_API noisec_status noisec_import_refuse(noisec_import* request, const char* reason);

typedef struct noisec_compile_options {
    uint32_t struct_size;
    int32_t reserved;
    const char* name; /* The script's name in messages, or its path; by default "script". */
    /* Lets a script import the files within these folders, by paths from the importer's folder. */
    const char* const* import_folders;
    uint64_t import_folder_count;
    /* Finds imports in their place. With neither, only noisec's own modules can be imported. */
    noisec_resolver resolver;
    void* user_data; /* Passed to the resolver. */
    /* The `output`s or `let`s that become the program's outputs; by default its `output`s. */
    const char* const* outputs;
    uint64_t output_count;
    const noisec_value* fixed_parameters; /* To turn into constants. */
    uint64_t fixed_parameter_count;
    noisec_lod fixed_lod; /* To bake in; it needs NOISEC_LOD_SPACING. */
    const noisec_limits* limits;
} noisec_compile_options;

/* Compiles a script, or a single expression. `diagnostics` may be NULL. If not, it gets a list to
 * destroy both with NOISEC_OK and with NOISEC_ERROR_SCRIPT. */
NOISEC_API noisec_status noisec_compile(const char* source, uint64_t length,
                                        const noisec_compile_options* options,
                                        noisec_program** program, noisec_diagnostics** diagnostics);
/* The same, but it makes no program, and accepts a module, which has no output. */
NOISEC_API noisec_status noisec_check(const char* source, uint64_t length,
                                      const noisec_compile_options* options,
                                      noisec_diagnostics** diagnostics);

/* Reads an import from the options' import folders, as compiling does when it has no resolver. A
 * resolver can call it, to note what a script imports. A refusal is NOISEC_ERROR_ARGUMENT. */
NOISEC_API noisec_status noisec_read_import(const char* path, const char* importer,
                                            const noisec_compile_options* options,
                                            noisec_blob** name, noisec_blob** text);

/* The bytes of a text file without their byte-order mark, and in UTF-8 if they were in UTF-16.
 * Compiling does this itself; an editor does it before it makes an outline. */
NOISEC_API noisec_status noisec_decode_text(const void* bytes, uint64_t size, noisec_blob** text);

/* ---- The built-in functions, whose strings live for ever ------------------------------------- */

typedef struct noisec_builtin {
    uint32_t struct_size;
    int32_t reserved;
    const char* name;
    const char* group;
    const char* summary;
    uint64_t argument_count;
} noisec_builtin;

enum {
    NOISEC_ARGUMENT_FIELD = 0,   /* Any expression, which the function evaluates somewhere else. */
    NOISEC_ARGUMENT_VALUE = 1,   /* A value that may vary with position. */
    NOISEC_ARGUMENT_NUMBER = 2,  /* A number that may not vary with position. */
    NOISEC_ARGUMENT_INTEGER = 3, /* A whole number that may not vary with position. */
    NOISEC_ARGUMENT_OPTION = 4   /* One of the words in `options`. */
};

typedef struct noisec_argument {
    uint32_t struct_size;
    int32_t kind;
    const char* name;
    const char* summary;
    int32_t is_required;
    int32_t is_named_only;
    int32_t has_default;
    int32_t has_range;
    double default_value;
    double min; /* The ends are allowed. */
    double max;
    const char* const* options; /* The first is the default. */
    uint64_t option_count;
} noisec_argument;

/* As the index of a built-in: the settings that may follow `with` in a layer of a `stack`. */
#define NOISEC_LAYER_SETTINGS UINT64_MAX

NOISEC_API noisec_status noisec_builtin_count(uint64_t* count);
NOISEC_API noisec_status noisec_builtin_get(uint64_t index, noisec_builtin* builtin);
NOISEC_API noisec_status noisec_builtin_argument(uint64_t builtin, uint64_t index,
                                                 noisec_argument* argument);

/* ---- Outlines, for editors; noisec/outline.hpp describes each kind --------------------------- */

/* The bytes from `begin` up to `end`. */
typedef struct noisec_span {
    uint64_t begin;
    uint64_t end;
} noisec_span;

enum {
    NOISEC_TOKEN_COMMENT = 0,
    NOISEC_TOKEN_KEYWORD = 1,
    NOISEC_TOKEN_NUMBER = 2,
    NOISEC_TOKEN_STRING = 3,
    NOISEC_TOKEN_SYMBOL = 4,
    NOISEC_TOKEN_INVALID = 5,
    NOISEC_TOKEN_NAME = 6,
    NOISEC_TOKEN_FIELD = 7,
    NOISEC_TOKEN_PARAMETER = 8,
    NOISEC_TOKEN_FUNCTION = 9,
    NOISEC_TOKEN_MODULE = 10,
    NOISEC_TOKEN_BUILTIN = 11,
    NOISEC_TOKEN_CONSTANT = 12,
    NOISEC_TOKEN_OPTION = 13,
    NOISEC_TOKEN_TYPE = 14,
    NOISEC_TOKEN_LABEL = 15
};

typedef struct noisec_token {
    uint32_t struct_size;
    int32_t kind;
    noisec_span span;
} noisec_token;

enum {
    NOISEC_NODE_EDITION = 0,
    NOISEC_NODE_IMPORT = 1,
    NOISEC_NODE_PARAMETER = 2,
    NOISEC_NODE_LET = 3,
    NOISEC_NODE_OUTPUT = 4,
    NOISEC_NODE_FUNCTION = 5,
    NOISEC_NODE_BROKEN = 6,
    NOISEC_NODE_FORMAL = 7,
    NOISEC_NODE_VAR = 8,
    NOISEC_NODE_ASSIGNMENT = 9,
    NOISEC_NODE_LOOP = 10,
    NOISEC_NODE_LAYER = 11,
    NOISEC_NODE_ARGUMENT = 12,
    NOISEC_NODE_CALL = 13,
    NOISEC_NODE_STACK = 14,
    NOISEC_NODE_NUMBER = 15,
    NOISEC_NODE_REFERENCE = 16,
    NOISEC_NODE_ARRAY = 17,
    NOISEC_NODE_OPERATION = 18
};

/* Each of the three indices is -1 if there is none. */
typedef struct noisec_node {
    uint32_t struct_size;
    int32_t kind;
    noisec_span span;
    const char* name;      /* What it declares, calls or refers to, or an argument's name. */
    noisec_span name_span; /* Empty if the name is not written. */
    int64_t parent;
    int64_t declaration; /* The node that declares the name, or its module. */
    int64_t builtin;     /* What a call calls, for noisec_builtin_get. */
    double number;
} noisec_node;

/* Outlines any text, however broken. Both lists are in the order of the text. `limits` may be
 * NULL. */
NOISEC_API noisec_status noisec_outline_create(const char* source, uint64_t length,
                                               const noisec_limits* limits,
                                               noisec_outline** outline);
NOISEC_API noisec_status noisec_outline_token_count(const noisec_outline* outline, uint64_t* count);
NOISEC_API noisec_status noisec_outline_token(const noisec_outline* outline, uint64_t index,
                                              noisec_token* token);
NOISEC_API noisec_status noisec_outline_node_count(const noisec_outline* outline, uint64_t* count);
NOISEC_API noisec_status noisec_outline_node(const noisec_outline* outline, uint64_t index,
                                             noisec_node* node);
NOISEC_API void noisec_outline_destroy(noisec_outline* outline);

/* It lives as long as its inspection, and so does its outline. */
typedef struct noisec_inspected_script {
    uint32_t struct_size;
    int32_t is_standard; /* Whether it comes with noisec, and so has no file. */
    const char* name;
    const char* text; /* Decoded. The outline's offsets count in this. */
    uint64_t length;
    const noisec_outline* outline;
} noisec_inspected_script;

/* Each of the three indices is -1 if there is none. */
typedef struct noisec_facts {
    uint32_t struct_size;
    int32_t accepts;  /* The kind of argument that the node's uses ask for. */
    const char* type; /* As "f32" or "vec3 of f64"; empty if it is unknown. */
    /* What declares its name, or the formal that an argument is given to. */
    int64_t definition_script;
    int64_t definition_node;
    int64_t module; /* The script that an import loads. */
    double min;     /* Of what it accepts; infinite if there is no limit. */
    double max;
    const char* const* options;
    uint64_t option_count;
} noisec_facts;

/* Compiles and outlines any text, however broken. The script itself comes first among the scripts.
 * `options` and `diagnostics` may be NULL. */
NOISEC_API noisec_status noisec_inspect(const char* source, uint64_t length,
                                        const noisec_compile_options* options,
                                        noisec_inspection** inspection,
                                        noisec_diagnostics** diagnostics);
NOISEC_API noisec_status noisec_inspection_script_count(const noisec_inspection* inspection,
                                                        uint64_t* count);
NOISEC_API noisec_status noisec_inspection_script(const noisec_inspection* inspection,
                                                  uint64_t index, noisec_inspected_script* script);
NOISEC_API noisec_status noisec_inspection_facts(const noisec_inspection* inspection,
                                                 uint64_t script, uint64_t node,
                                                 noisec_facts* facts);
NOISEC_API void noisec_inspection_destroy(noisec_inspection* inspection);

/* The script in noisec's one layout. It fails for a syntax error, as noisec_check does. */
NOISEC_API noisec_status noisec_format_script(const char* source, uint64_t length,
                                              const noisec_compile_options* options,
                                              noisec_blob** text, noisec_diagnostics** diagnostics);

/* A keyword, constant, type or module of the language. Its strings live for ever. */
typedef struct noisec_word {
    uint32_t struct_size;
    int32_t kind; /* Of its token. */
    const char* name;
    const char* summary;
    const char* source; /* The text of a module; otherwise empty. */
} noisec_word;

NOISEC_API noisec_status noisec_word_count(uint64_t* count);
NOISEC_API noisec_status noisec_word_get(uint64_t index, noisec_word* word);

/* ---- Kernels made ahead of time -------------------------------------------------------------- */

typedef struct noisec_kernel_options {
    uint32_t struct_size;
    int32_t dims;               /* 0 means 2. */
    const char* name;           /* Starts every name in the header; by default "noise". */
    const char* const* outputs; /* In the order of the arguments; by default the first. */
    uint64_t output_count;
    /* How level of detail acts when a call gives a spacing, as in noisec_lod. */
    double nyquist;
    uint32_t lod_flags;
    int32_t reserved;
} noisec_kernel_options;

/* C99 that needs nothing but a compiler. A NULL `header_name` is the kernel's name and ".h". */
NOISEC_API noisec_status noisec_export_c(const noisec_program* program,
                                         const noisec_kernel_options* options,
                                         const char* header_name, noisec_blob** header,
                                         noisec_blob** source);

enum { NOISEC_SHADER_WGSL = 0, NOISEC_SHADER_GLSL = 1, NOISEC_SHADER_HLSL = 2 };

/* Text to include in a shader, with a function for each output; by default for all of them. */
NOISEC_API noisec_status noisec_export_shader(const noisec_program* program, int32_t language,
                                              const noisec_kernel_options* options,
                                              noisec_blob** source);

/* ---- OpenCL ---------------------------------------------------------------------------------- */

typedef struct noisec_opencl_options {
    uint32_t struct_size;
    int32_t reserved;
    const char* device;    /* Part of its name. By default any will do, and GPUs come first. */
    uint64_t memory_limit; /* The most bytes to take on the device; 0 leaves it to noisec. */
} noisec_opencl_options;

/* Without a device that gives the CPU's bits, the accelerator declines each fill and says why. */
NOISEC_API noisec_status noisec_opencl_create(const noisec_opencl_options* options,
                                              noisec_accelerator** accelerator);

/* ==== From here on, link noisec::jit ========================================================== */

/* The JIT, for this CPU or for no more than `simd_level`. In a build without LLVM this succeeds and
 * gives NULL, so the same host code serves both. */
NOISEC_API noisec_status noisec_jit_create(int32_t simd_level, noisec_jit** jit);
NOISEC_API void noisec_jit_destroy(noisec_jit* jit);

/* The JIT's own code, as an object file. A NULL `triple` is this machine's, and with a NULL `cpu`
 * the code runs on every CPU of the target. */
NOISEC_API noisec_status noisec_export_object(const noisec_program* program,
                                              const noisec_kernel_options* options,
                                              const char* triple, const char* cpu,
                                              noisec_blob** header, noisec_blob** object);

#ifdef __cplusplus
}
#endif

#endif
