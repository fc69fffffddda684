#pragma once

#include <cstdint>
#include <functional>

namespace noisec {

/// Calls `work(first, last)` for ranges that cover [0, count), on at most `threads` threads of the
/// caller's arena; 0 means all of them. In a build without oneTBB it uses the calling thread.
void parallel_ranges(std::int64_t count, int threads,
                     const std::function<void(std::int64_t, std::int64_t)>& work);

}  // namespace noisec
