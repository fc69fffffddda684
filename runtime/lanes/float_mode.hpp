#pragma once

#include <cstdint>

#if defined(__x86_64__)
#include <xmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

namespace noisec {

/// Puts this thread in IEEE 754's default mode while it lives: round to nearest, denormals kept,
/// no traps. Games often run with flush-to-zero on, and worker threads may differ from the caller.
class IeeeFloatMode {
public:
    IeeeFloatMode() : saved_(read()) {
        if (differs()) {
            write(standard);
        }
    }
    ~IeeeFloatMode() {
        if (differs()) {
            write(saved_);
        }
    }
    IeeeFloatMode(const IeeeFloatMode&) = delete;
    IeeeFloatMode& operator=(const IeeeFloatMode&) = delete;

private:
    // The memory clobbers keep the compiler from moving loads, stores and calls across a switch.
#if defined(__x86_64__)
    using Mode = std::uint32_t;
    static constexpr Mode standard = 0x1f80;
    static constexpr Mode status_flags = 0x3f;
    static Mode read() { return _mm_getcsr(); }
    static void write(Mode mode) { asm volatile("ldmxcsr %0" : : "m"(mode) : "memory"); }
    [[nodiscard]] bool differs() const { return (saved_ & ~status_flags) != standard; }
#elif defined(__aarch64__)
    using Mode = std::uint64_t;
    static constexpr Mode standard = 0;
    static Mode read() {
        Mode mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(Mode mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
    [[nodiscard]] bool differs() const { return saved_ != standard; }
#else
    using Mode = std::fenv_t;
    static constexpr std::nullptr_t standard = nullptr;
    static Mode read() {
        Mode mode{};
        std::fegetenv(&mode);
        return mode;
    }
    static void write(std::nullptr_t) { std::fesetenv(FE_DFL_ENV); }
    static void write(const Mode& mode) { std::fesetenv(&mode); }
    [[nodiscard]] static bool differs() { return true; }
#endif

    Mode saved_;
};

}  // namespace noisec
