#include "compiler/backends/opencl/api.hpp"

#include <string>

#include "runtime/platform/opencl_library.hpp"

namespace noisec::cl {
namespace {

template <class Function>
void find(void* library, const char* name, Function& function) {
    function = reinterpret_cast<Function>(find_function(library, name));
    if (function == nullptr) {
        throw Declined(std::string("the OpenCL library has no ") + name);
    }
}

}  // namespace

Api system_api() {
    void* const library = load_opencl_library();
    if (library == nullptr) {
        throw Declined(std::string("OpenCL is not installed: ") + opencl_library_name() +
                       " cannot be loaded");
    }
    Api api;
#define NOISEC_FIND(name) find(library, "cl" #name, api.name);
    NOISEC_OPENCL_FUNCTIONS(NOISEC_FIND)
#undef NOISEC_FIND
    return api;
}

void check(cl_int status, std::string_view action) {
    if (status == CL_SUCCESS) {
        return;
    }
    const bool is_full = status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                         status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY;
    throw Error(std::string("OpenCL could not ").append(action) + ": error " +
                std::to_string(status) + (is_full ? ", out of memory or resources" : ""));
}

}  // namespace noisec::cl
