#pragma once

namespace noisec::inline platform {

/// The file of the system's OpenCL library.
[[nodiscard]] const char* opencl_library_name();

/// Null if it is not installed. It is never unloaded, since drivers keep threads.
[[nodiscard]] void* load_opencl_library();

/// Null if the library lacks it.
[[nodiscard]] void* find_function(void* library, const char* name);

}  // namespace noisec::inline platform
