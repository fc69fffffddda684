#include <gtest/gtest.h>

#include "tests/fuzz/targets.hpp"

namespace noisec::test {
namespace {

TEST(FuzzTargets, EditTwoDocumentsAndSendMessages) {
    EXPECT_TRUE(
        try_editing("import \"m.noise\" # \xf0\x9f\x8c\x8d\r\nfbm( m.$a )\flet a = simplex()"));
    EXPECT_FALSE(try_editing("fbm(sim$plex("));
    EXPECT_FALSE(try_editing("{\"id\": 1, \"method\": \"shutdown\"}\n{"));
}

}  // namespace
}  // namespace noisec::test
