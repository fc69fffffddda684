#include "c_api/kernel_options.hpp"

using namespace noisec::c_api;

noisec_status noisec_export_c(const noisec_program* program, const noisec_kernel_options* options,
                              const char* header_name, noisec_blob** header, noisec_blob** source) {
    return create_files(header, source, "source", [&] {
        return noisec::export_c(required(program, "program").program, kernel_options(options),
                                std::string(optional_text(header_name)));
    });
}
