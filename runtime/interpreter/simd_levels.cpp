#include "runtime/interpreter/simd_levels.hpp"

#include <algorithm>
#include <string>

namespace noisec {

std::string_view to_string(SimdLevel level) {
    switch (level) {
        case SimdLevel::sse2: return "sse2";
        case SimdLevel::avx2: return "avx2";
        case SimdLevel::avx512: return "avx512";
        case SimdLevel::neon: return "neon";
        case SimdLevel::wasm: break;
    }
    return "wasm";
}

void check_runs_here(SimdLevel level) {
    const std::vector<SimdLevel> levels = simd_levels();
    if (std::ranges::find(levels, level) == levels.end()) {
        throw Error("this CPU cannot run the SIMD level " + std::string(to_string(level)));
    }
}

#if defined(__x86_64__)

std::vector<SimdLevel> simd_levels() {
    // A host may call this from a static constructor, before the compiler's own has run.
    __builtin_cpu_init();
    std::vector<SimdLevel> levels{SimdLevel::sse2};
    if (__builtin_cpu_supports("avx2")) {
        levels.push_back(SimdLevel::avx2);
    }
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl")) {
        levels.push_back(SimdLevel::avx512);
    }
    return levels;
}

const InstructionSet& instructions_for(SimdLevel level) {
    if (level == SimdLevel::avx512) {
        return avx512_instructions;
    }
    return level == SimdLevel::avx2 ? avx2_instructions : sse2_instructions;
}

#elif defined(__aarch64__)

std::vector<SimdLevel> simd_levels() {
    return {SimdLevel::neon};
}

const InstructionSet& instructions_for(SimdLevel /*level*/) {
    return neon_instructions;
}

#elif defined(__wasm_simd128__)

std::vector<SimdLevel> simd_levels() {
    return {SimdLevel::wasm};
}

const InstructionSet& instructions_for(SimdLevel /*level*/) {
    return wasm_instructions;
}

#else

std::vector<SimdLevel> simd_levels() {
    return {};
}

const InstructionSet& instructions_for(SimdLevel /*level*/) {
    return scalar_instructions;
}

#endif

}  // namespace noisec
