#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/any_dims.hpp"

namespace noisec::test {

/// Doubles hold the values of every type exactly. The components of a vector are interleaved.
using Values = std::vector<double>;

/// A script with one output, in 2D or 3D, as the interpreter runs it.
class Reference {
public:
    Reference(const std::string& script, std::size_t dims);

    [[nodiscard]] Values at(const std::vector<Point3>& points,
                            const FillOptions& options = {}) const;
    [[nodiscard]] Values on(const Grid3& grid, const FillOptions& options = {}) const {
        return at(positions_in(dims_, grid), options);
    }

private:
    std::size_t dims_;
    Program program_;
    Generator generator_;
};

/// The same on every back end, and in every layout.
class Everywhere {
public:
    Everywhere(const std::string& script, std::size_t dims);

    /// `scalar` must fill the grid with `expected`, to the bit unless there is a tolerance, and
    /// within its range. All the other ways to those samples must give the bits of that fill.
    [[nodiscard]] ::testing::AssertionResult gives(const Values& expected, const Grid3& grid,
                                                   const FillOptions& options = {},
                                                   double tolerance = 0) const;

private:
    [[nodiscard]] ::testing::AssertionResult agrees(const Generator& generator,
                                                    const Values& values, const Grid3& grid,
                                                    const FillOptions& options) const;

    std::size_t dims_;
    Program program_;
    std::vector<NamedGenerator> generators_;
};

/// For tests whose parameter is the number of dimensions.
class InDims : public ::testing::TestWithParam<std::size_t> {
protected:
    static std::size_t dims() { return GetParam(); }
};

inline const auto both_dims = ::testing::Values<std::size_t>(2, 3);

inline std::string dims_name(const ::testing::TestParamInfo<std::size_t>& info) {
    return std::to_string(info.param) + "d";
}

/// Matches a call that throws an Error with these words.
inline auto is_refused_with(const std::string& words) {
    return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(words));
}

/// Why the script does not compile, or nothing if it does.
std::string refusal_of(const std::string& script);

/// Why every back end refuses to fill a small grid of the script's one output. None may write.
std::string refusal_of_fill(const std::string& script, std::size_t dims,
                            const FillOptions& options);

}  // namespace noisec::test
