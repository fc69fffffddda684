#include "tests/support/system.hpp"

#include <cstdlib>
#include <random>

#include <malloc.h>
#include <windows.h>

// It needs windows.h before it.
#include <psapi.h>

namespace noisec::test {

std::filesystem::path make_scratch_folder() {
    std::filesystem::path folder;
    do {
        folder = std::filesystem::temp_directory_path() /
                 std::string("noisec шум 噪声 ").append(std::to_string(std::random_device()()));
    } while (!create_directory(folder));
    return folder;
}

void set_variable(const char* name, const char* value) {
    _putenv_s(name, value);
}

std::size_t heap_bytes() {
    std::size_t bytes = 0;
    for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;) {
        bytes += block._useflag == _USEDENTRY ? block._size : 0;
    }
    return bytes;
}

long most_mebibytes_so_far() {
    PROCESS_MEMORY_COUNTERS memory{};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return static_cast<long>(memory.PeakWorkingSetSize >> 20);
}

}  // namespace noisec::test
