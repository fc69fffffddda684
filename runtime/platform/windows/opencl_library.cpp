#include "runtime/platform/opencl_library.hpp"

#include <windows.h>

namespace noisec::inline platform {

const char* opencl_library_name() {
    return "OpenCL.dll";
}

void* load_opencl_library() {
    // Not from the current folder, which may be a download.
    return LoadLibraryExA(opencl_library_name(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

void* find_function(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

}  // namespace noisec::inline platform
