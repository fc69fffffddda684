#pragma once

#include <cfenv>
#include <cstdint>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace noisec::test {

/// While it lives, this thread flushes denormals to zero, as games do, and rounds as it is told.
class GameFloatMode {
public:
    explicit GameFloatMode(int rounding) {
        std::fegetenv(&saved_);
        std::fesetround(rounding);
#if defined(__x86_64__)
        _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
        asm volatile("msr fpcr, %0" : : "r"(controls() | 1U << 24) : "memory");
#endif
        set_ = controls();
    }
    ~GameFloatMode() { std::fesetenv(&saved_); }
    GameFloatMode(const GameFloatMode&) = delete;
    GameFloatMode& operator=(const GameFloatMode&) = delete;

    [[nodiscard]] bool is_in_force() const { return controls() == set_; }

private:
    static std::uint64_t controls() {
#if defined(__x86_64__)
        return _mm_getcsr() & ~0x3fU;
#elif defined(__aarch64__)
        std::uint64_t bits = 0;
        asm volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
#else
        return static_cast<std::uint64_t>(std::fegetround());
#endif
    }

    std::fenv_t saved_{};
    std::uint64_t set_ = 0;
};

}  // namespace noisec::test
