#include "c_api/kernel_options.hpp"

using namespace noisec::c_api;

noisec_status noisec_export_shader(const noisec_program* program, int32_t language,
                                   const noisec_kernel_options* options, noisec_blob** source) {
    return create(source, "source", [&] {
        check_choice(language, NOISEC_SHADER_HLSL, "language");
        return noisec::export_shader(required(program, "program").program,
                                     static_cast<noisec::ShaderLanguage>(language),
                                     kernel_options(options));
    });
}
