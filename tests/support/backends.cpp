#include "tests/support/backends.hpp"

#include <bit>
#include <cstdint>
#include <ios>
#include <sstream>

namespace noisec::test {

const Engine& engine() {
    static const Engine shared(jit());
    return shared;
}

std::vector<NamedGenerator> on_every_backend(const Program& program,
                                             const std::vector<std::string>& outputs) {
    std::vector<NamedGenerator> all{
        {"scalar", engine().load(program, {outputs, BackendKind::scalar})}};
    for (const SimdLevel level : simd_levels()) {
        all.push_back({std::string(to_string(level)),
                       engine().load(program, {outputs, BackendKind::simd, level})});
    }
    if (jit()) {
        all.push_back({"jit", engine().load(program, {outputs, BackendKind::jit})});
    }
    return all;
}

Generator interpreted(const Program& program, const std::vector<std::string>& outputs) {
    return engine().load(program, {outputs, BackendKind::simd});
}

::testing::AssertionResult same_bits(std::span<const float> expected,
                                     std::span<const float> actual) {
    if (expected.size() != actual.size()) {
        return ::testing::AssertionFailure()
               << expected.size() << " samples against " << actual.size();
    }
    for (std::size_t i = 0; i < expected.size(); ++i) {
        if (std::bit_cast<std::uint32_t>(expected[i]) != std::bit_cast<std::uint32_t>(actual[i])) {
            std::ostringstream text;
            text << "sample " << i << " should be " << expected[i] << " (" << std::hexfloat
                 << expected[i] << ") but is " << actual[i];
            return ::testing::AssertionFailure() << text.str();
        }
    }
    return ::testing::AssertionSuccess();
}

}  // namespace noisec::test
