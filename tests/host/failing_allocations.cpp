#include "tests/host/failing_allocations.hpp"

#include <new>
#include <optional>
#include <thread>

#include "tests/support/aligned_memory.hpp"
#include "tests/support/sanitizers.hpp"

namespace {

thread_local long allocations = 0;
/// Counted from 1, so 0 is none.
thread_local long failing_allocation = 0;

}  // namespace

#ifndef NOISEC_SANITIZER_ALLOCATES
// NOLINTBEGIN: these names and signatures are not ours to choose.
void* operator new(std::size_t size, std::align_val_t alignment) {
    void* const memory = ++allocations == failing_allocation
                             ? nullptr
                             : noisec::test::allocate_aligned(size, alignment);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{__STDCPP_DEFAULT_NEW_ALIGNMENT__});
}
void operator delete(void* memory) noexcept {
    noisec::test::free_aligned(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    noisec::test::free_aligned(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
    noisec::test::free_aligned(memory);
}
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    noisec::test::free_aligned(memory);
}
// NOLINTEND
#endif

namespace noisec::test {
namespace {

struct Attempt {
    /// None if the call reported the failure.
    std::optional<std::string> result;
    std::string retried;
    long allocations = 0;
};

Attempt attempt(const std::function<std::string()>& call, const std::function<void()>& prepare,
                long failing) {
    Attempt made;
    std::thread([&] {
        if (prepare) {
            prepare();
        }
        allocations = 0;
        failing_allocation = failing;
        try {
            made.result = call();
        } catch (const std::bad_alloc&) {
            made.result.reset();
        } catch (const std::exception& error) {
            made.result = std::string("an exception: ") + error.what();
        }
        failing_allocation = 0;
        made.allocations = allocations;
        try {
            made.retried = call();
        } catch (const std::exception& error) {
            made.retried = std::string("an exception on the retry: ") + error.what();
        }
    }).join();
    return made;
}

}  // namespace

bool allocations_can_fail() {
#ifdef NOISEC_SANITIZER_ALLOCATES
    return false;
#else
    return true;
#endif
}

::testing::AssertionResult survives_failed_allocations(const std::function<std::string()>& call,
                                                       const std::function<void()>& prepare,
                                                       int most_attempts) {
    const std::string expected = attempt(call, prepare, 0).retried;
    const Attempt usual = attempt(call, prepare, 0);
    if (usual.result != expected || (usual.allocations == 0 && allocations_can_fail())) {
        return ::testing::AssertionFailure()
               << "with no failure, " << usual.allocations << " allocations gave " << expected;
    }
    const long step = usual.allocations / most_attempts + 1;
    for (long failing = 1; failing <= usual.allocations; failing += step) {
        const Attempt made = attempt(call, prepare, failing);
        for (const std::string& result : {made.result.value_or(expected), made.retried}) {
            if (result != expected) {
                return ::testing::AssertionFailure()
                       << "failing allocation " << failing << " of " << usual.allocations
                       << " gave " << result.size() << " bytes in place of " << expected.size()
                       << ": " << ::testing::PrintToString(result.substr(0, 200));
            }
        }
    }
    return ::testing::AssertionSuccess();
}

}  // namespace noisec::test
