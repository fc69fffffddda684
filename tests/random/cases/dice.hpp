#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <random>
#include <vector>

namespace noisec::test {

/// Choices that are the same on every machine. To keep them so, never roll in two arguments of one
/// call or on both sides of an operator, where C++ leaves the order open. Braces fix it.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : bits_(seed) {}

    std::uint64_t bits() { return bits_(); }
    std::size_t below(std::size_t count) { return bits() % count; }
    /// Both ends included.
    int from(int low, int high) {
        return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
    }
    bool percent(int share) { return from(0, 99) < share; }

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53;
    }
    /// From 2^`low` to 2^(`high` + 1), with each power of two as likely as the next.
    double magnitude(int low, int high) {
        const int exponent = from(low, high);
        return std::ldexp(between(1, 2), exponent);
    }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return std::data(choices)[below(choices.size())];
    }
    template <class T>
    const T& pick(const std::vector<T>& choices) {
        return choices[below(choices.size())];
    }
    /// An index, as likely as its weight.
    int weighted(std::initializer_list<int> weights) {
        int rest = from(0, std::reduce(weights.begin(), weights.end()) - 1);
        int index = 0;
        for (; rest >= std::data(weights)[index]; ++index) {
            rest -= std::data(weights)[index];
        }
        return index;
    }

private:
    std::mt19937_64 bits_;
};

}  // namespace noisec::test
