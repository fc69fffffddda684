#include "c_api/handles.hpp"
#include "c_api/options.hpp"

using namespace noisec::c_api;

namespace {

const noisec::Program& unwrap(const noisec_program* program) {
    return required(program, "program").program;
}

}  // namespace

noisec_status noisec_program_parameter_count(const noisec_program* program, uint64_t* count) {
    return guarded([&] { required(count, "count") = unwrap(program).parameters().size(); });
}

noisec_status noisec_program_parameter(const noisec_program* program, uint64_t index,
                                       noisec_parameter* parameter) {
    return guarded([&] {
        const auto parameters = unwrap(program).parameters();
        const noisec::Parameter& found = element(parameters, index, "parameter");
        write_struct(parameter, "parameter",
                     {.struct_size = 0,
                      .kind = constant(found.kind),
                      .name = found.name.c_str(),
                      .default_value = found.default_value,
                      .min = found.min,
                      .max = found.max,
                      .is_fixed = flag(found.fixed),
                      .reserved = 0});
    });
}

noisec_status noisec_program_output_count(const noisec_program* program, uint64_t* count) {
    return guarded([&] { required(count, "count") = unwrap(program).outputs().size(); });
}

noisec_status noisec_program_output(const noisec_program* program, uint64_t index,
                                    noisec_output* output) {
    return guarded([&] {
        const auto outputs = unwrap(program).outputs();
        const noisec::Output& found = element(outputs, index, "output");
        write_struct(output, "output",
                     {.struct_size = 0,
                      .has_2d = flag(found.has_2d),
                      .has_3d = flag(found.has_3d),
                      .reserved = 0,
                      .name = found.name.c_str(),
                      .type = constant(found.type),
                      .components_2d = found.components_2d,
                      .components_3d = found.components_3d,
                      .is_scatter = flag(found.is_scatter)});
    });
}

noisec_status noisec_program_warnings(const noisec_program* program,
                                      noisec_diagnostics** warnings) {
    return create(warnings, "warnings", [&] { return unwrap(program).warnings(); });
}

noisec_status noisec_program_range(const noisec_program* program, const char* output, int32_t dims,
                                   const noisec_fill_options* options, noisec_range* range) {
    return guarded([&] {
        required(range, "range") =
            to_c(unwrap(program).range(optional_text(output), dims, fill_options(options)));
    });
}

noisec_status noisec_program_dump_graph(const noisec_program* program, const char* output,
                                        int32_t dims, noisec_blob** text) {
    return create(text, "text",
                  [&] { return unwrap(program).dump_graph(optional_text(output), dims); });
}

void noisec_program_destroy(noisec_program* program) {
    delete program;
}
