#include "compiler/frontend/builtins/octave_mean.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "runtime/interpreter/evaluate_source.hpp"
#include "runtime/kernels/hash.hpp"
#include "runtime/lanes/scalar.hpp"
#include "runtime/program/cost.hpp"

namespace noisec::sema {
namespace {

constexpr std::size_t sample_count = 4096;
constexpr std::size_t group_count = 32;

std::vector<f32> sample(const SourceSpec& spec, f32 jitter) {
    std::vector<SourcePosition> positions(sample_count);
    for (u32 i = 0; i < sample_count; ++i) {
        for (u32 axis = 0; axis < spec.dims; ++axis) {
            // Anywhere within 4,096 lattice periods.
            positions[i].at(axis) = lanes::mix<lanes::Scalar>(4 * i + axis + 1).raw * 0x1p-20;
        }
    }
    std::vector<SourceResults> results(sample_count);
    evaluate_source(spec, {.jitter = jitter}, positions, results);

    std::vector<f32> values(sample_count);
    std::ranges::transform(results, values.begin(),
                           [](const SourceResults& own) { return static_cast<f32>(own[0]); });
    return values;
}

std::vector<f32> group_means(const SourceSpec& spec, f32 jitter) {
    std::vector<f32> values = sample(spec, jitter);
    for (std::size_t i = 0; is_symmetric(spec) && i < sample_count; ++i) {
        values.push_back(-values[i]);
    }
    std::ranges::sort(values);
    const std::size_t size = values.size() / group_count;
    std::vector<f32> means(group_count);
    for (std::size_t group = 0; group < group_count; ++group) {
        const auto members = std::span(values).subspan(group * size, size);
        means[group] = static_cast<f32>(std::accumulate(members.begin(), members.end(), 0.0) /
                                        static_cast<f64>(size));
    }
    return means;
}

const std::vector<f32>& groups_of(Lowering& lowering, SourceSpec spec, f32 jitter) {
    spec.tiled_axes = 0;
    std::vector<f32>& groups = lowering.distributions[{spec.pack(), jitter}];
    if (groups.empty()) {
        lowering.spend(static_cast<std::size_t>(source_cost(spec)) * 8);
        groups = group_means(spec, jitter);
    }
    return groups;
}

/// Interpolates what is known for the jitters 0, 0.5 and 1.
Term by_jitter(Term jitter, const std::function<Term(f32)>& at) {
    if (const auto known = jitter.constant(); known == 0.0 || known == 1.0) {
        return at(known == 0.0 ? 0 : 1);
    }
    const Term halves = jitter * 2;
    const Term none = at(0);
    const Term half = at(0.5F);
    const Term up_to_half = lerp(none, half, clamp(halves, 0, 1));
    return lerp(up_to_half, at(1), clamp(halves - 1, 0, 1));
}

/// In trial i, a source takes its group (i * stride + first) mod 32. These orders were searched
/// for, so that any two of the sources act as if they were independent.
struct GroupOrder {
    std::size_t stride;
    std::size_t first;
};
constexpr std::array<GroupOrder, 4> group_orders{{{1, 0}, {7, 3}, {11, 5}, {5, 14}}};

/// The arithmetic by which a field follows from its sources.
class Formula {
public:
    Formula(Lowering& lowering, unsigned level) : lowering_(lowering), level_(level) {}

    /// Returns whether the field is such arithmetic.
    bool read(NodeId field) {
        std::unordered_set<NodeId> seen;
        for (std::vector<NodeId> unread{field}; !unread.empty();) {
            const NodeId id = unread.back();
            unread.pop_back();
            if (is_steady(id) || !seen.insert(id).second) {
                continue;
            }
            lowering_.spend(1);
            const Node& node = graph()[id];
            if (is_source(node) && sources_.size() < group_orders.size()) {
                sources_.push_back(id);
            } else if (is_pointwise(node.op) || node.op == Op::lookup || node.op == Op::twin) {
                steps_.push_back(id);
                unread.insert(
                    unread.end(),
                    node.op == Op::twin ? node.operands.rend() - 1 : node.operands.rbegin(),
                    node.operands.rend());
            } else {
                return false;
            }
        }
        std::ranges::sort(steps_);
        return true;
    }

    /// The field's value, if each source has that of one of its groups.
    [[nodiscard]] Term in_trial(NodeId field, std::size_t trial) const {
        std::unordered_map<NodeId, NodeId> copies;
        const auto copy_of = [&](NodeId id) { return copies.try_emplace(id, id).first->second; };
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            const auto [stride, first] = group_orders.at(i);
            copies[sources_[i]] = group(sources_[i], (trial * stride + first) % group_count).id();
        }
        for (const NodeId step : steps_) {
            Node node = graph()[step];
            std::ranges::transform(node.operands, node.operands.begin(), copy_of);
            copies[step] =
                node.op == Op::twin ? node.operands[0] : lowering_.builder.add(std::move(node));
        }
        lowering_.spend(1);
        return {lowering_.builder, copy_of(field)};
    }

private:
    [[nodiscard]] const Graph& graph() const { return lowering_.builder.graph(); }

    /// What follows from the seed may hold a source, even if it is read at only one position.
    [[nodiscard]] bool is_steady(NodeId id) const {
        const Dependence& on = graph().dependence[id];
        return !on.position && on.is_outside(level_) && (!on.seed || graph()[id].op == Op::input);
    }

    static NodeId jitter_of(const Node& source) {
        return source.operands[SourceSpec::unpack(source.immediate).operands().jitter];
    }

    [[nodiscard]] bool is_source(const Node& node) const {
        if (node.op != Op::result || node.type != Type::f32) {
            return false;
        }
        const Node& whole = graph()[node.operands[0]];
        return whole.op == Op::source && SourceSpec::unpack(whole.immediate).result_count() == 1 &&
               graph().dependence[jitter_of(whole)].is_outside(level_);
    }

    [[nodiscard]] Term group(NodeId result, std::size_t index) const {
        const Node source = graph()[graph()[result].operands[0]];
        return by_jitter({lowering_.builder, jitter_of(source)}, [&](f32 jitter) {
            return lowering_.number(
                Type::f32,
                groups_of(lowering_, SourceSpec::unpack(source.immediate), jitter)[index]);
        });
    }

    Lowering& lowering_;
    unsigned level_;
    /// In the order in which they are met, from the left.
    std::vector<NodeId> sources_;
    /// Operands before their users.
    std::vector<NodeId> steps_;
};

}  // namespace

Term octave_mean(Lowering& lowering, const BareSource& source,
                 const std::function<Term(Term)>& shape) {
    return by_jitter(source.jitter, [&](f32 jitter) {
        const std::vector<f32>& groups = groups_of(lowering, source.spec, jitter);
        Term sum = lowering.number(Type::f32, 0);
        for (const f32 value : groups) {
            sum = sum + shape(sum.like(value));
        }
        return sum / f64{group_count};
    });
}

std::optional<Term> field_mean(Lowering& lowering, Term field, unsigned level,
                               const std::function<Term(Term)>& shape) {
    Formula formula(lowering, level);
    if (!formula.read(field.id())) {
        return std::nullopt;
    }
    Term sum = field.like(0);
    for (std::size_t trial = 0; trial < group_count; ++trial) {
        sum = sum + shape(formula.in_trial(field.id(), trial));
    }
    return sum / f64{group_count};
}

}  // namespace noisec::sema
