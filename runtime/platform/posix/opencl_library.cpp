#include "runtime/platform/opencl_library.hpp"

#include <dlfcn.h>

namespace noisec::inline platform {

const char* opencl_library_name() {
    return "libOpenCL.so.1";
}

void* load_opencl_library() {
    return dlopen(opencl_library_name(), RTLD_NOW | RTLD_LOCAL);
}

void* find_function(void* library, const char* name) {
    return dlsym(library, name);
}

}  // namespace noisec::inline platform
