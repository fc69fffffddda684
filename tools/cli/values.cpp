#include "tools/cli/values.hpp"

#include <algorithm>
#include <iterator>
#include <new>
#include <string_view>

#include <fmt/compile.h>

namespace noisec::cli {

Field::Field(const Output& output, int dims)
    : name(output.name),
      type(output.type),
      components(static_cast<std::size_t>(std::max(output.components(dims), 1))) {}

std::string Field::type_name() const {
    if (components == 1) {
        return std::string(to_string(type));
    }
    return type == ValueType::f32 ? fmt::format("vec{}", components)
                                  : fmt::format("vec{} of {}", components, to_string(type));
}

std::vector<std::string> Field::component_names() const {
    if (components == 1) {
        return {name};
    }
    std::vector<std::string> names;
    for (const char axis : std::string_view("xyz").substr(0, components)) {
        names.push_back(fmt::format("{}.{}", name, axis));
    }
    return names;
}

const Output& output_named(const Program& program, const std::string& name) {
    return *std::ranges::find(program.outputs(), name, &Output::name);
}

Values::Values(const Field& field) : components_(field.components) {
    with_type(field.type, [&]<class Number>(Number) { values_ = std::vector<Number>(); });
}

TypedBuffer Values::buffer(std::size_t samples) {
    return std::visit(
        [&](auto& values) {
            if (samples > values.max_size() / components_) {
                throw std::bad_alloc();
            }
            values.resize(samples * components_);
            return TypedBuffer(values);
        },
        values_);
}

void Values::append_text(std::size_t sample, std::string& text) const {
    std::visit(
        [&](const auto& values) {
            for (std::size_t i = 0; i < components_; ++i) {
                fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}{}"), i > 0 ? "," : "",
                               values[sample * components_ + i]);
            }
        },
        values_);
}

std::vector<TypedBuffer> buffers_for(std::span<Values> fields, std::size_t samples) {
    std::vector<TypedBuffer> buffers;
    for (Values& values : fields) {
        buffers.push_back(values.buffer(samples));
    }
    return buffers;
}

}  // namespace noisec::cli
