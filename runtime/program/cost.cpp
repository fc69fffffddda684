#include "runtime/program/cost.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/graph/field_regions.hpp"
#include "runtime/graph/regions.hpp"
#include "runtime/graph/verify.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec {
namespace {

/// Bounds of an i32.
struct Bounds {
    std::int64_t low = std::numeric_limits<i32>::min();
    std::int64_t high = std::numeric_limits<i32>::max();
};

/// These few rules are apart from the range analysis, so that a change there cannot refuse a file.
Bounds bounds_of(const Node& node, const std::vector<Bounds>& known) {
    const auto in = [&](std::size_t i) { return known[node.operands[i]]; };
    switch (node.op) {
        case Op::constant: return {from_bits<i32>(node.immediate), from_bits<i32>(node.immediate)};
        case Op::min: return {std::min(in(0).low, in(1).low), std::min(in(0).high, in(1).high)};
        case Op::max: return {std::max(in(0).low, in(1).low), std::max(in(0).high, in(1).high)};
        case Op::select: return {std::min(in(1).low, in(2).low), std::max(in(1).high, in(2).high)};
        case Op::kept_octaves:
            return {std::min<std::int64_t>(in(2).low, 1), std::max<std::int64_t>(in(2).high, 1)};
        case Op::subtract: {
            const Bounds exact{in(0).low - in(1).high, in(0).high - in(1).low};
            const bool may_wrap = exact.low < Bounds{}.low || exact.high > Bounds{}.high;
            return may_wrap ? Bounds{} : exact;
        }
        default: return {};
    }
}

/// For each node, the most times that it repeats its work, and at least 1.
std::vector<f64> verified_rounds(const Graph& graph) {
    std::vector<Bounds> bounds(graph.nodes.size());
    std::vector<f64> rounds(graph.nodes.size(), 1);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph[id];
        bounds[id] = node.type == Type::i32 ? bounds_of(node, bounds) : Bounds{};
        if (is_closed(node.op)) {
            const FieldRegion region = FieldRegion::unpack(node.immediate);
            rounds[id] = node.op == Op::interpolate ? region.corners() : region.cells();
        } else if (is_region(node.op) || row_of(node.op).cost.is_per_round) {
            const NodeId count = is_region(node.op) ? node.operands.front() : node.operands.back();
            const int most = node.op == Op::descend ? max_descent : max_octaves;
            if (bounds[count].high > most) {
                refuse_node(graph, id, "may run more than " + std::to_string(most) + " rounds");
            }
            rounds[id] = static_cast<f64>(std::max<std::int64_t>(bounds[count].high, 1));
        }
    }
    return rounds;
}

/// Roughly the additions that take as long as one round of a node.
f64 weight(const Graph& graph, const Node& node) {
    const f64 own = row_of(node.op).cost.additions;
    if (node.op == Op::source) {
        return own + source_cost(SourceSpec::unpack(node.immediate));
    }
    if (is_closed(node.op)) {
        // Its own cost covers the values that a script can give it, but not their derivatives.
        const std::size_t covered = std::min(field_values(node).size(), max_field_values);
        return own + 4 * static_cast<f64>(field_results(node).size() - covered);
    }
    if (node.op == Op::lookup) {
        // Bounding a lookup can read its whole table.
        return own + std::floor(static_cast<f64>(graph.tables[node.immediate].values.size()) / 64);
    }
    return own;
}

/// About the steps of the loops and the arithmetic around a body.
f64 steps_written_out(const Node& region) {
    return 64 + 32 * static_cast<f64>(field_results(region).size());
}

/// Counts are floats, since loops within loops can pass any integer.
struct Cost {
    f64 steps = 0;
    f64 work = 0;

    void operator+=(const Cost& other) {
        steps += other.steps;
        work += other.work;
    }
};

class Costs {
public:
    /// A plan repeats the nodes that loops share, so a small graph could make a vast plan.
    Costs(const Graph& graph, const Limits& limits, f64 (*weigh)(const Node&, f64) = nullptr)
        : graph_(graph), each_(graph.nodes.size()) {
        const std::vector<f64> rounds = verified_rounds(graph);
        Regions regions(graph);
        f64 walked = 0;
        for (NodeId id = 0; id < graph.nodes.size(); ++id) {
            const f64 cost = weight(graph, graph[id]);
            each_[id] = {.steps = is_field_region(graph[id].op) ? steps_written_out(graph[id]) : 1,
                         .work = weigh != nullptr ? weigh(graph[id], cost) : cost};
            if (is_region(graph[id].op)) {
                for (const NodeId inner : regions.of(id).body) {
                    each_[id] += each_[inner];
                    ++walked;
                }
            }
            each_[id].work *= rounds[id];
            // The graph holds a plan for 2D and one for 3D.
            check_size(walked / 2, limits);
        }
    }

    [[nodiscard]] Cost of_sample(std::span<const NodeId> roots) const {
        const std::vector<bool> needed = graph_.reachable(roots);
        Cost all;
        for (NodeId id = 0; id < needed.size(); ++id) {
            if (needed[id] && !graph_.dependence[id].is_in_a_region()) {
                all += each_[id];
            }
        }
        return all;
    }

private:
    const Graph& graph_;
    std::vector<Cost> each_;
};

}  // namespace

f64 source_cost(const SourceSpec& spec) {
    const int searches =
        spec.row().settings == KernelRow::Settings::points_and_rank ? spec.rank() : 1;
    // A cell holds four Poisson points on average.
    return spec.row().costs.by_dims.at(spec.dims) * (spec.poisson ? 4 : 1) * searches *
           (spec.derivatives == 0 ? 1 : 3);
}

f64 weighted_work(const Graph& graph, std::span<const NodeId> roots,
                  f64 (*weigh)(const Node&, f64)) {
    const Limits none{.program_size = std::numeric_limits<std::int64_t>::max()};
    return Costs(graph, none, weigh).of_sample(roots).work;
}

void check_size(f64 parts, const Limits& limits) {
    if (parts > static_cast<f64>(limits.program_size)) {
        throw Error(past_limit("the program is too large", limits, &Limits::program_size));
    }
}

void check_size_and_cost(const ProgramData& program, const Limits& limits) {
    check_size(static_cast<f64>(std::max({program.graph.nodes.size(), program.graph.tables.size(),
                                          program.outputs.size(), program.parameters.size(),
                                          program.requirements.size(), program.sites.size()})),
               limits);
    const Costs costs(program.graph, limits);
    for (const std::size_t dims : {2U, 3U}) {
        std::vector<NodeId> roots;
        for (const auto& both : program.roots) {
            if (const Root& root = both.at(dims - 2); root.node) {
                roots.push_back(*root.node);
                roots.insert(roots.end(), root.further.begin(), root.further.end());
            }
        }
        const Cost cost = costs.of_sample(roots);
        check_size(cost.steps, limits);
        if (cost.work > static_cast<f64>(limits.sample_cost)) {
            throw Error(past_limit(
                "one " + std::to_string(dims) + "D sample can cost " + number_text(cost.work),
                limits, &Limits::sample_cost));
        }
    }
}

}  // namespace noisec
