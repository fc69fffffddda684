#include "tests/random/runner/columns.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <sstream>

namespace noisec::test {
namespace {

constexpr std::size_t spare_values = 16;

template <class T>
double read(const std::byte* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

}  // namespace

Column::Column(ValueType type, std::size_t components, std::size_t samples)
    : type_(type),
      components_(components),
      samples_(samples),
      bytes_((size() + spare_values) * size_of(type)) {
    constexpr std::array<std::uint8_t, 4> pattern{0xad, 0xdb, 0xba, 0xff};
    for (std::size_t i = 0; i < bytes_.size(); ++i) {
        bytes_[i] = std::byte{pattern[i % pattern.size()]};
    }
}

double Column::operator[](std::size_t index) const {
    const std::byte* const bytes = &bytes_[index * size_of(type_)];
    switch (type_) {
        case ValueType::f32: return read<float>(bytes);
        case ValueType::f64: return read<double>(bytes);
        case ValueType::u8: return read<std::uint8_t>(bytes);
        case ValueType::u16: return read<std::uint16_t>(bytes);
        case ValueType::i32: return read<std::int32_t>(bytes);
        case ValueType::u32: break;
    }
    return read<std::uint32_t>(bytes);
}

TypedBuffer Column::buffer() {
    return {bytes_.data(), size() + spare_values, type_};
}

Column Column::as(ValueType type) const {
    if (type == type_) {
        return *this;
    }
    Column floats(ValueType::f32, components_, samples_);
    for (std::size_t i = 0; i < size(); ++i) {
        const auto value = static_cast<float>((*this)[i]);
        std::memcpy(&floats.bytes_[i * sizeof(float)], &value, sizeof(float));
    }
    return floats;
}

void Column::copy(std::size_t sample, const Column& from, std::size_t its_sample) {
    const std::size_t length = components_ * size_of(type_);
    std::memcpy(&bytes_.at(sample * length), &from.bytes_.at(its_sample * length), length);
}

Column Column::with_strides(const Grid3& grid) const {
    if (!grid.strides) {
        return *this;
    }
    Column moved(type_, components_, grid.buffer_size());
    const auto [width, height, depth] = grid.size;
    const auto [across, row, plane] = *grid.strides;
    for (std::int64_t i = 0; i < width * height * depth; ++i) {
        const std::int64_t at =
            i % width * across + i / width % height * row + i / width / height * plane;
        moved.copy(static_cast<std::size_t>(at), *this, static_cast<std::size_t>(i));
    }
    return moved;
}

Column Column::only(std::size_t sample) const {
    Column one(type_, components_, 1);
    one.copy(0, *this, sample);
    return one;
}

std::string Column::shown(std::size_t index) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes_[index * size_of(type_)], size_of(type_));
    std::ostringstream text;
    text.precision(type_ == ValueType::f32 ? 9 : 17);
    text << (*this)[index] << " (0x" << std::hex << bits << ")";
    return text.str();
}

std::optional<std::string> Column::difference_from(const Column& expected) const {
    if (bytes_ == expected.bytes_) {
        return std::nullopt;
    }
    const auto wrong = std::ranges::mismatch(bytes_, expected.bytes_).in1;
    const std::size_t index = static_cast<std::size_t>(wrong - bytes_.begin()) / size_of(type_);
    return "element " + std::to_string(index) + " should be " + expected.shown(index) +
           ", but is " + shown(index);
}

std::optional<Output> scatter_of(const Program& program) {
    const auto found = std::ranges::find(program.outputs(), true, &Output::is_scatter);
    return found == program.outputs().end() ? std::nullopt : std::optional(*found);
}

Columns blank_columns(const Program& program, int dims, std::size_t samples, bool of_floats) {
    Columns columns;
    for (const Output& output : fields_of(program)) {
        columns.emplace_back(of_floats ? ValueType::f32 : output.type, output.components(dims),
                             samples);
    }
    return columns;
}

std::vector<TypedBuffer> buffers(Columns& columns) {
    std::vector<TypedBuffer> all(columns.size());
    std::ranges::transform(columns, all.begin(), &Column::buffer);
    return all;
}

}  // namespace noisec::test
