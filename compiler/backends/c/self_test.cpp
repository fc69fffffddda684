#include "compiler/backends/c/self_test.hpp"

#include <algorithm>
#include <cstring>

#include "compiler/backends/printer/literals.hpp"
#include "noisec/engine.hpp"
#include "runtime/nested/scatter.hpp"
#include "runtime/program/inputs.hpp"
#include "runtime/support/text.hpp"

namespace noisec::exporting {
namespace {

constexpr std::uint64_t test_seed = 0x0123456789abcdef;

template <class T, std::size_t Count>
std::string numbers(const std::array<T, Count>& values) {
    return list_of(Count,
                   [&](std::size_t i) { return number_text(static_cast<double>(values.at(i))); });
}

/// As `hash_words` in the kernel.
template <class T>
u32 hashed(u32 hash, const std::vector<T>& values) {
    const std::span bytes = std::as_bytes(std::span(values));
    for (std::size_t i = 0; i < bytes.size(); i += sizeof(u32)) {
        u32 word = 0;
        std::memcpy(&word, &bytes[i], sizeof word);
        hash = (hash ^ word) * 0x9e3779b1U;
        hash ^= hash >> 15;
    }
    return hash;
}

Generator reference_of(const Interface& interface) {
    LoadOptions load{.backend = BackendKind::scalar};
    for (const Output& output : interface.program().outputs()) {
        load.outputs.push_back(output.name);
    }
    return Engine().load(interface.program(), load);
}

/// One grid is fine enough for samples to share work, and one is not.
template <std::size_t Dims>
u32 test_fields(const Interface& interface, source::Blanks& words) {
    const FillOptions options{.seed = test_seed, .threads = 1};
    std::array<Grid<Dims>, 2> grids;
    Point<Dims> point{};
    for (std::size_t axis = 0; axis < Dims; ++axis) {
        grids[0].size[axis] = grids[1].size[axis] = axis == 0 ? 19 : 3;
        grids[0].origin[axis] = grids[1].origin[axis] = point[axis] =
            37.3 - 51.5 * static_cast<double>(axis);
        grids[0].step[axis] = 0.7;
        grids[1].step[axis] = 211.1;
    }

    // Each output has the same room, which is in doubles unless all are plain floats.
    const std::span<const Output> outputs = interface.program().outputs();
    const bool are_plain = std::ranges::all_of(outputs, is_plain);
    const std::size_t samples = grids[0].buffer_size() * (are_plain ? 1 : max_grid_dims);
    const std::size_t bytes_each = samples * (are_plain ? sizeof(f32) : sizeof(f64));
    std::vector<std::byte> values(bytes_each * outputs.size());
    std::vector<TypedBuffer> buffers;
    for (const Output& output : outputs) {
        buffers.emplace_back(&values[buffers.size() * bytes_each], samples, output.type);
    }
    const Generator generator = reference_of(interface);
    u32 hash = 0;
    for (std::size_t call = 0; call < 4; ++call) {
        call < grids.size()
            ? generator.fill(grids.at(call), buffers, options)
            : generator.sample(std::span<const Point<Dims>>(&point, 1), buffers, options);
        hash = hashed(hash, values);
    }

    words["test_grids"] = list_of(grids.size(), [&](std::size_t i) {
        const Grid<Dims>& grid = grids.at(i);
        return "{{" + numbers(grid.size) + "}, {" + numbers(grid.origin) + "}, {" +
               numbers(grid.step) + "}, {0}}";
    });
    words["test_point"] = numbers(point);
    words["test_coordinates"] =
        list_of(Dims, [](std::size_t i) { return "point[" + std::to_string(i) + "]"; });
    words["test_outputs"] = list_of(outputs.size(), [&](std::size_t i) {
        const std::string cast = std::string("(").append(c_type_of(outputs[i].type)).append("*)");
        return std::string(are_plain ? "" : cast)
            .append("values[")
            .append(std::to_string(i))
            .append("]");
    });
    words["test_type"] = are_plain ? "float" : "double";
    words["test_samples"] = std::to_string(samples);
    return hash;
}

template <std::size_t Dims>
u32 test_scatter(const Interface& interface, source::Blanks& words) {
    // A box that is four cells wide meets at most six along each axis.
    constexpr std::size_t capacity = Dims == 2 ? 36 : 216;
    const FillOptions options{.seed = test_seed, .threads = 1};
    const ProgramData& program = interface.data();
    Inputs inputs;
    inputs.bind(program, options);
    const auto frequency = from_bits<f64>(inputs.value_of(
        program, program.roots[0][Dims - 2].further[drivers::scatter_setting::frequency]));
    ScatterBox<Dims> box;
    box.max.fill(std::min(2 / frequency, 1e300));
    box.min.fill(-box.max[0]);
    auto [positions, ids] = reference_of(interface).scatter(box, options);
    positions.resize(capacity);
    ids.resize(capacity);
    const auto corner = [](const Point<Dims>& point) {
        return list_of(Dims, [&](std::size_t i) { return source::with_point(point.at(i)); });
    };
    words["test_box"] = "{{" + corner(box.min) + "}, {" + corner(box.max) + "}}";
    words["test_capacity"] = std::to_string(capacity);
    return hashed(hashed(0, positions), ids);
}

}  // namespace

void add_self_test(const Interface& interface, source::Blanks& words) {
    const bool is_flat = interface.dims() == 2;
    const auto test = interface.is_scatter() ? (is_flat ? test_scatter<2> : test_scatter<3>)
                                             : (is_flat ? test_fields<2> : test_fields<3>);
    const u32 hash = test(interface, words);
    words["test_hash"] = std::to_string(hash) + "u";
    words["test_seed"] = std::to_string(test_seed).append("u");
}

}  // namespace noisec::exporting
