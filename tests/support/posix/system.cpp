#include "tests/support/system.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <malloc.h>
#include <sys/resource.h>

namespace noisec::test {

std::filesystem::path make_scratch_folder() {
    std::string name = canonical(std::filesystem::temp_directory_path()) / "noisec-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), name);
    }
    return name;
}

void set_variable(const char* name, const char* value) {
    ::setenv(name, value, 1);  // NOLINT(concurrency-mt-unsafe): no other thread reads it meanwhile
}

std::size_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

long most_mebibytes_so_far() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss >> 10;  // NOLINT(*-union-access)
}

}  // namespace noisec::test
