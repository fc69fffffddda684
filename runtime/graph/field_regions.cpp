#include "runtime/graph/field_regions.hpp"

#include <utility>

namespace noisec {

std::vector<FieldResult> field_results(Op op, const FieldRegion& region, std::size_t values) {
    std::vector<FieldResult> all;
    all.reserve(values);
    for (std::size_t value = 0; value < values; ++value) {
        all.push_back({value});
    }
    std::vector<std::pair<FieldResult, std::size_t>> firsts;
    for (std::size_t value = 0; value < region.sloped; ++value) {
        for (std::size_t axis = 0; axis < region.dims; ++axis) {
            if (region.weighs_along(op, axis)) {
                all.push_back(FieldResult{value}.along(axis));
                firsts.emplace_back(all.back(), axis);
            }
        }
    }
    // A linear blend is straight along each axis.
    const bool is_straight = op == Op::interpolate && region.filter() == Filter::linear;
    for (const auto& [first, own] : firsts) {
        for (std::size_t axis = is_straight ? own + 1 : own; axis < region.dims; ++axis) {
            if (first.value < region.curved && region.weighs_along(op, axis)) {
                all.push_back(first.along(axis));
            }
        }
    }
    return all;
}

std::vector<FieldResult> field_results(const Node& region) {
    return field_results(region.op, FieldRegion::unpack(region.immediate),
                         field_values(region).size());
}

std::string describe(Op op, const FieldRegion& region) {
    std::string text = std::to_string(region.level);
    if (op == Op::interpolate) {
        text.append(" ").append(filter_names.at(region.mode));
    } else if (op == Op::over_cells) {
        text.append(" ").append(combine_names.at(region.mode)).append(" within ");
        text.append(std::to_string(region.reach)).append(region.axes != 0 ? " tiled" : "");
    }
    for (std::size_t axis = 0; axis < region.dims; ++axis) {
        if (region.has_axis(axis)) {
            text.append(" ").append(axis_name(axis));
        }
    }
    for (const auto& [name, count] :
         {std::pair(" sloped ", region.sloped), std::pair(" curved ", region.curved),
          std::pair(" leaders ", region.leaders)}) {
        if (count != 0) {
            text.append(name).append(std::to_string(count));
        }
    }
    return text;
}

}  // namespace noisec
