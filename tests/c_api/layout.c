/* Compiles only if noisec.h is strict C99, and its structs have no padding: a later field could
 * land in padding without changing `struct_size`, and bindings would have to know the rules. */
#pragma GCC diagnostic error "-Wpadded"
#include "noisec/noisec.h"

/* When a released struct grows, give `first_size` in c_api/boundary.hpp its old size. */
#define PIN(type, bytes) typedef char type##_size[sizeof(type) == (bytes) ? 1 : -1]

#if UINTPTR_MAX == UINT64_MAX
PIN(noisec_argument, 80);
PIN(noisec_buffer, 16);
PIN(noisec_builtin, 40);
PIN(noisec_compile_options, 112);
PIN(noisec_detail, 56);
PIN(noisec_diagnostic, 64);
PIN(noisec_engine_options, 24);
PIN(noisec_offer, 80);
PIN(noisec_accelerator_report, 24);
PIN(noisec_opencl_options, 24);
PIN(noisec_erosion_options, 40);
PIN(noisec_erosion_report, 32);
PIN(noisec_facts, 72);
PIN(noisec_fill_options, 96);
PIN(noisec_fingerprint, 16);
PIN(noisec_grid, 136);
PIN(noisec_height_map, 40);
PIN(noisec_height_statistics, 88);
PIN(noisec_inspected_script, 40);
PIN(noisec_kernel_options, 48);
PIN(noisec_limits, 80);
PIN(noisec_load_options, 32);
PIN(noisec_lod, 24);
PIN(noisec_map_options, 56);
PIN(noisec_node, 80);
PIN(noisec_output, 40);
PIN(noisec_parameter, 48);
PIN(noisec_pixels, 120);
PIN(noisec_range, 12);
PIN(noisec_scatter_box, 64);
PIN(noisec_specialization, 64);
PIN(noisec_span, 16);
PIN(noisec_token, 24);
PIN(noisec_typed_buffer, 24);
PIN(noisec_value, 16);
PIN(noisec_value_range, 16);
PIN(noisec_word, 32);
PIN(noisec_work, 24);
#endif
