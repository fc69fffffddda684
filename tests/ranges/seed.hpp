#pragma once

#include <cstdint>

#include <gtest/gtest.h>

namespace noisec::test {

/// Fixed, unless `--gtest_shuffle` is given. With `--gtest_repeat`, each round then has a new one.
inline std::uint64_t test_seed() {
    return GTEST_FLAG_GET(shuffle)
               ? static_cast<std::uint64_t>(::testing::UnitTest::GetInstance()->random_seed())
               : 0;
}

}  // namespace noisec::test
