#include "tests/support/source_tree.hpp"

namespace noisec::test {

std::filesystem::path source_path(const std::filesystem::path& relative) {
    // Under Wine, this adds the drive.
    return absolute(NOISEC_SOURCE_DIR / relative);
}

}  // namespace noisec::test
