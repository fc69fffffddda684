#include "noisec/opencl.hpp"

#include "c_api/boundary.hpp"
#include "c_api/handles.hpp"

using namespace noisec::c_api;

noisec_status noisec_opencl_create(const noisec_opencl_options* options,
                                   noisec_accelerator** accelerator) {
    return create(accelerator, "accelerator", [&] {
        const noisec_opencl_options known = read_struct(options, "options");
        return noisec::opencl({std::string(optional_text(known.device)),
                               static_cast<std::size_t>(known.memory_limit)});
    });
}
