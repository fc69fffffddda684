#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "noisec/buffers.hpp"
#include "noisec/program.hpp"

namespace noisec::cli {

/// An output or a `let`, as a job in 2D or 3D sees it.
struct Field {
    std::string name;
    ValueType type = ValueType::f32;
    std::size_t components = 1;

    Field() = default;
    Field(const Output& output, int dims);

    /// Whether each sample is one f32.
    [[nodiscard]] bool is_plain() const { return type == ValueType::f32 && components == 1; }
    /// As "u8", "vec3" or "vec2 of i32".
    [[nodiscard]] std::string type_name() const;
    /// Its own name, or for a vector "wind.x" and so on.
    [[nodiscard]] std::vector<std::string> component_names() const;
};

/// The one of this name, which must be there.
[[nodiscard]] const Output& output_named(const Program& program, const std::string& name);

/// Calls `use` with a 0 of that type.
template <class Use>
auto with_type(ValueType type, const Use& use) {
    switch (type) {
        case ValueType::f64: return use(double{});
        case ValueType::u8: return use(std::uint8_t{});
        case ValueType::u16: return use(std::uint16_t{});
        case ValueType::i32: return use(std::int32_t{});
        case ValueType::u32: return use(std::uint32_t{});
        case ValueType::f32: break;
    }
    return use(float{});
}

/// Samples of a field in its own type, with the components interleaved.
class Values {
public:
    explicit Values(const Field& field);

    /// Makes room for this many samples, for a fill to write.
    [[nodiscard]] TypedBuffer buffer(std::size_t samples);

    [[nodiscard]] std::size_t components() const { return components_; }

    /// Appends the components of one sample, between commas, with the fewest digits that read back
    /// as the same value.
    void append_text(std::size_t sample, std::string& text) const;

    /// One component of each sample.
    template <class Number>
    void copy_component(std::size_t component, std::vector<Number>& out) const {
        std::visit(
            [&](const auto& values) {
                out.resize(values.size() / components_);
                for (std::size_t i = 0; i < out.size(); ++i) {
                    out[i] = static_cast<Number>(values[i * components_ + component]);
                }
            },
            values_);
    }

private:
    std::variant<std::vector<float>, std::vector<double>, std::vector<std::uint8_t>,
                 std::vector<std::uint16_t>, std::vector<std::int32_t>, std::vector<std::uint32_t>>
        values_;
    std::size_t components_;
};

/// Makes room in each.
[[nodiscard]] std::vector<TypedBuffer> buffers_for(std::span<Values> fields, std::size_t samples);

}  // namespace noisec::cli
