#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "noisec/options.hpp"
#include "tests/kernels/reference.hpp"

/// Fields that are written twice: in the language, and in f64 with no code from the product.
namespace noisec::test {

using reference::Vector;

/// Where a definition is read.
struct Place {
    std::size_t dims = 2;
    std::uint64_t seed = 0;
    Vector p{};

    [[nodiscard]] Place at(const Vector& other) const { return {dims, seed, other}; }
    [[nodiscard]] Place reseeded(std::uint32_t index) const {
        return {dims, source(1).reseeded(index).seed, p};
    }
    [[nodiscard]] reference::Source source(double frequency, std::uint32_t salt = 0) const {
        return {dims, seed, salt, frequency};
    }
};

using Definition = std::function<double(const Place&)>;

struct Case {
    std::string name;
    /// It may use the waves `a`, `b` and `c`, the image `picture` and the volume `block`.
    std::string field;
    Definition definition;
    std::vector<std::size_t> dims{2, 3, 4};
    /// Whether the field is an f64 throughout, when the waves are.
    bool is_wide = false;
    FillOptions options{};
};

/// Three smooth fields that change along every axis and pair of axes: `a` lies in [-0.9, 0.9], `b`
/// in [0.5, 2.5] and `c` in [0.1, 0.9].
struct Waves {
    explicit Waves(const Place& place);

    /// Declares them in a script, as this type.
    static std::string declarations(const std::string& type);

    double a;
    double b;
    double c;
};

std::vector<Case> arithmetic_cases();
std::vector<Case> noise_cases();
std::vector<Case> cellular_cases();
std::vector<Case> domain_cases();
std::vector<Case> world_cases();

template <class... Parts>
std::string joined(const Parts&... parts) {
    std::string whole;
    return (whole.append(parts), ...);
}

}  // namespace noisec::test
