#include <utility>

#include "c_api/kernel_options.hpp"
#include "noisec/jit.hpp"

using namespace noisec::c_api;

noisec_status noisec_export_object(const noisec_program* program,
                                   const noisec_kernel_options* options, const char* triple,
                                   const char* cpu, noisec_blob** header, noisec_blob** object) {
    return create_files(header, object, "object", [&] {
        if (!noisec::jit()) {
            throw Failure(NOISEC_ERROR_UNAVAILABLE,
                          "an object file needs LLVM, and this noisec was built without it");
        }
        noisec::ObjectKernel kernel = noisec::export_object(
            required(program, "program").program, kernel_options(options),
            {std::string(optional_text(triple)), std::string(optional_text(cpu))});
        return std::pair(
            std::move(kernel.header),
            std::string(reinterpret_cast<const char*>(kernel.object.data()), kernel.object.size()));
    });
}
