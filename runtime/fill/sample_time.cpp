#include "runtime/fill/sample_time.hpp"

#include "runtime/program/cost.hpp"

namespace noisec {
namespace {

/// Some CPUs take 50 ns to multiply or divide a vector that holds a denormal number, and a script
/// can arrange that everywhere. So these operations take far longer than their costs say.
f64 worst_nanoseconds(const Node& node, f64 cost) {
    const f64 denormal = node.type == Type::f64 ? 8 : node.type == Type::f32 ? 4 : 1;
    switch (node.op) {
        case Op::multiply:
        case Op::divide:
        case Op::sqrt:
        case Op::lerp:
        case Op::convert: return denormal;
        case Op::modulo:
        case Op::floor_divide:
        case Op::geometric_sum:
        case Op::kept_octaves: return 3 * denormal;
        case Op::source: return cost / 4;
        case Op::lookup: return 2;
        // Far apart, each sample has its points to itself, and takes a whole vector.
        case Op::over_cells: return 4 * cost;
        // The elementary functions are long chains of products.
        default: return cost > 1 ? 2 * cost : cost / 2;
    }
}

}  // namespace

f64 worst_sample_seconds(const Graph& graph, std::span<const NodeId> roots) {
    return 1e-9 * weighted_work(graph, roots, worst_nanoseconds);
}

}  // namespace noisec
