#pragma once

#include <array>
#include <functional>
#include <vector>

#include "runtime/graph/field_regions.hpp"
#include "runtime/graph/term.hpp"

namespace noisec {

/// What stands for the `position` and `site` nodes of a body, by their slots.
struct BodyArguments {
    std::array<Term, max_grid_dims> position{};
    std::array<Term, site_id_slot + 1> site{};
};

/// Copies a region's body with those arguments, and gives its values.
using ReadBody = std::function<std::vector<Term>(const BodyArguments&)>;

/// The results of a region of field_regions.hpp, as plain loops that hold its body once. This is
/// the definition of their bits, which `scalar`, single samples and GPUs follow.
///
/// `region` has only the operands before its body's values, as nodes of `builder`, and `values`
/// counts those.
[[nodiscard]] std::vector<Term> write_out(GraphBuilder& builder, const Node& region,
                                          std::size_t values, const ReadBody& read_body);

}  // namespace noisec
