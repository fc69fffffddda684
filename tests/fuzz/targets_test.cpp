#include "tests/fuzz/targets.hpp"

#include <gtest/gtest.h>

#include "noisec/noisec.hpp"

namespace noisec::test {
namespace {

TEST(FuzzTargets, RunWhatIsAcceptedAndPassOverTheRest) {
    EXPECT_TRUE(try_script("import \"m\"; fbm(m.a)\flet a = simplex()"));
    EXPECT_FALSE(try_script("fbm(("));

    std::vector<std::byte> file = compile("fbm(simplex())").save();
    EXPECT_TRUE(try_program_file(file));
    file.back() = ~file.back();
    EXPECT_TRUE(try_program_file(file));
    file.resize(file.size() / 2);
    EXPECT_FALSE(try_program_file(file));
}

}  // namespace
}  // namespace noisec::test
