#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "noisec/buffers.hpp"
#include "noisec/grid.hpp"
#include "noisec/program.hpp"
#include "tests/support/examples.hpp"

namespace noisec::test {

/// The samples of one output. It has room to spare, and starts full of a pattern that as a float is
/// a NaN which no sample is, so that a stray write shows.
class Column {
public:
    Column(ValueType type, std::size_t components, std::size_t samples);

    /// Of values, of which a vector has several.
    [[nodiscard]] std::size_t size() const { return components_ * samples_; }
    [[nodiscard]] double operator[](std::size_t index) const;
    [[nodiscard]] TypedBuffer buffer();

    /// What a fill into that type should give, which is its own or f32.
    [[nodiscard]] Column as(ValueType type) const;
    /// The samples of a dense grid, where `grid` would put them.
    [[nodiscard]] Column with_strides(const Grid3& grid) const;
    [[nodiscard]] Column only(std::size_t sample) const;
    [[nodiscard]] ValueType type() const { return type_; }

    /// Says where the bits first differ from those of a column of the same shape.
    [[nodiscard]] std::optional<std::string> difference_from(const Column& expected) const;

private:
    void copy(std::size_t sample, const Column& from, std::size_t its_sample);
    [[nodiscard]] std::string shown(std::size_t index) const;

    ValueType type_;
    std::size_t components_;
    std::size_t samples_;
    std::vector<std::byte> bytes_;
};

using Columns = std::vector<Column>;

std::optional<Output> scatter_of(const Program& program);

/// One for each field, of its own type or of floats.
Columns blank_columns(const Program& program, int dims, std::size_t samples,
                      bool of_floats = false);
std::vector<TypedBuffer> buffers(Columns& columns);

}  // namespace noisec::test
