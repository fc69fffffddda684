#include "runtime/ranges/settling.hpp"

#include <cmath>

#include "runtime/ranges/demands.hpp"
#include "runtime/ranges/settled_sums.hpp"

namespace noisec {
namespace {

/// A loop is tested in each round only if this share of its range may lie outside its window.
constexpr f64 least_share_outside = 0.4;
/// Of the comparisons that need only flat noise.
constexpr int most_flat_questions = 16;

class Settler {
public:
    Settler(const Fields& fields, std::vector<NodeFacts> facts)
        : graph_(fields.graph),
          copy_{graph_, std::move(facts)},
          demands_(find_demands(fields, copy_.facts)),
          bounds_(copy_) {
        copy_.moved.resize(graph_.nodes.size());
        find_sums();
    }

    NodeId rewrite(GraphBuilder& builder, NodeId id, Node node) {
        copy_.builder = &builder;
        NodeId& moved = copy_.moved[id];
        moved = builder.add(std::move(node));
        const Demand& demand = demands_[id];
        if (const SettledSum* const sum = sum_beside(id)) {
            moved = sum->uniform_result(graph_[id].immediate);
        } else if (demand.kind == Demand::Kind::fixed) {
            const Term value(builder, moved);
            const Window window{value.like(demand.low), value.like(demand.high)};
            moved = unless_outside(id, window, narrowed(id, window)).id();
        } else if (demand.kind == Demand::Kind::exact && is_question(graph_, copy_.facts, id)) {
            moved = answer(id).id();
        }
        return moved;
    }

private:
    /// Whether a tile can do without computing a node, and what it then takes for it.
    struct Shortcut {
        Term applies;
        Term value;
    };

    [[nodiscard]] Term term(NodeId copied) const { return {*copy_.builder, copied}; }

    [[nodiscard]] bool needs_full_noise(NodeId id) const {
        return copy_.facts[id].noise == Noise::full;
    }

    /// The other results of a sum's loop, and what follows from them alone, then need no noise.
    void find_sums() {
        Regions regions(graph_);
        for (NodeId id = 0; id < demands_.size(); ++id) {
            if (demands_[id].kind == Demand::Kind::exact) {
                continue;
            }
            if (const std::optional<SettledSum> sum = SettledSum::find(copy_, regions, id)) {
                sums_.emplace(graph_[id].operands[0], SumOfLoop{id, *sum});
            }
        }
        for (NodeId id = 0; id < demands_.size(); ++id) {
            const auto is_plain = [&](NodeId operand) {
                return copy_.facts[operand].noise == Noise::none;
            };
            if (sum_beside(id) != nullptr || (is_pointwise(graph_[id].op) &&
                                              std::ranges::all_of(graph_[id].operands, is_plain))) {
                copy_.facts[id].noise = Noise::none;
                demands_[id] = {};
            }
        }
    }

    struct SumOfLoop {
        NodeId node;
        SettledSum sum;
    };

    /// If a node is a result of a loop, the sum among that loop's results.
    [[nodiscard]] const SumOfLoop* sum_of_its_loop(NodeId id) const {
        const auto found =
            graph_[id].op == Op::result ? sums_.find(graph_[id].operands[0]) : sums_.end();
        return found != sums_.end() ? &found->second : nullptr;
    }

    /// If a node is a uniform result of a loop, the sum that is another of its results.
    [[nodiscard]] const SettledSum* sum_beside(NodeId id) const {
        const SumOfLoop* const found = sum_of_its_loop(id);
        return found != nullptr && found->node != id ? &found->sum : nullptr;
    }

    Term answer(NodeId id) {
        const Node& node = graph_[id];
        if (!demands_[id].hands_down && (needs_full_noise(id) || !is_comparison(node.op) ||
                                         ++flat_questions_ > most_flat_questions)) {
            return term(copy_.moved[id]);
        }
        const Term value =
            narrowed(id, Window::open(*copy_.builder, graph_[node.operands[0]].type));
        if (!is_comparison(node.op)) {
            return value;
        }
        return unless(id, value, [&](Noise affordable) {
            const Envelope left = bounds_.foreseen(node.operands[0], affordable);
            const Envelope right = bounds_.foreseen(node.operands[1], affordable);
            const Term is_always = term(left.high).apply(node.op, term(right.low));
            const Term is_never = !term(left.low).apply(node.op, term(right.high));
            return Shortcut{term(left.holds) & term(right.holds) & (is_always | is_never),
                            is_always};
        });
    }

    Term unless_outside(NodeId id, const Window& window, Term value) {
        if (is_none(window.low) && is_none(window.high)) {
            return value;
        }
        const Interval& range = copy_.facts[id].range;
        return unless(id, value, [&](Noise affordable) {
            const Envelope bounds = bounds_.foreseen(id, affordable);
            const Term is_below = term(bounds.high).apply(Op::less_equal, window.low);
            const Term is_above = window.high.apply(Op::less_equal, term(bounds.low));
            const Term high = min(term(bounds.high), range.high);
            const Term low = max(term(bounds.low), range.low);
            return Shortcut{term(bounds.holds) & (is_below | is_above),
                            select(is_below, high, low)};
        });
    }

    /// Tries a shortcut before any noise is computed, and again once the flat noise is.
    Term unless(NodeId id, Term value, const std::function<Shortcut(Noise affordable)>& shortcut) {
        const Shortcut first = shortcut(Noise::none);
        if (needs_full_noise(id)) {
            if (const Shortcut later = shortcut(Noise::flat); !same(later.applies, first.applies)) {
                value = select(later.applies, later.value, value);
            }
        }
        return select(first.applies, first.value, value);
    }

    /// A node's value, or any other that its window cannot tell from it.
    Term narrowed(NodeId id, const Window& window) {
        if (!demands_[id].hands_down) {
            return settled_sum(id, window).value_or(term(copy_.moved[id]));
        }
        const Node& node = graph_[id];
        Node copy = node;
        std::ranges::transform(node.operands, copy.operands.begin(),
                               [&](NodeId operand) { return copy_.moved[operand]; });
        if (node.operands.size() != 2) {
            for (std::size_t i = 0; i < node.operands.size(); ++i) {
                copy.operands[i] = narrowed_operand(id, i, window, [] { return Envelope(); });
            }
            return term(copy_.builder->add(std::move(copy)));
        }

        // The first gets its window from what the second may be, and the second from what the first
        // is.
        const bool is_swapped =
            has_own_window(node.operands[0]) && !has_own_window(node.operands[1]);
        const std::size_t first = is_swapped ? 1 : 0;
        const std::size_t second = 1 - first;
        copy.operands[first] = narrowed_operand(id, first, window, [&] {
            return bounds_.foreseen(node.operands[second], Noise::flat);
        });
        copy.operands[second] = narrowed_operand(id, second, window, [&] {
            return needs_full_noise(node.operands[first])
                       ? bounds_.measured(copy.operands[first])
                       : bounds_.foreseen(node.operands[first], Noise::flat);
        });
        return term(copy_.builder->add(std::move(copy)));
    }

    [[nodiscard]] bool has_own_window(NodeId id) const {
        return demands_[id].kind == Demand::Kind::from_user;
    }

    NodeId narrowed_operand(NodeId user, std::size_t operand, const Window& own,
                            const std::function<Envelope()>& bound_other) {
        const Node& node = graph_[user];
        const NodeId id = node.operands[operand];
        if (!has_own_window(id)) {
            return copy_.moved[id];
        }
        const Window window =
            operand_window(*copy_.builder, node.op, operand, graph_[id].type, own, bound_other());
        const Term value = narrowed(id, window);
        // A test cuts a sweep in two, so plain arithmetic gets none of its own.
        const bool is_tested = !demands_[id].hands_down ||
                               (is_min_or_max(node.op) && !is_question(graph_, copy_.facts, id));
        return (is_tested ? unless_outside(id, window, value) : value).id();
    }

    std::optional<Term> settled_sum(NodeId id, const Window& window) {
        const SumOfLoop* const found = sum_of_its_loop(id);
        const Interval& range = copy_.facts[id].range;
        if (found == nullptr || !may_often_lie_outside(range, window)) {
            return std::nullopt;
        }
        // With the bounds first, a value within them keeps its bits, even if it is NaN or -0.
        const Term sum = found->sum.within(window);
        return min(sum.like(range.high), max(sum.like(range.low), sum));
    }

    static bool may_often_lie_outside(const Interval& range, const Window& window) {
        const std::optional<f64> low = window.low.constant();
        const std::optional<f64> high = window.high.constant();
        if (!low || !high) {
            return true;
        }
        // `fmax` takes an end that is NaN for one that leaves nothing outside.
        const f64 outside = std::fmax(*low - range.low, 0) + std::fmax(range.high - *high, 0);
        return outside >= least_share_outside * (range.high - range.low);
    }

    const Graph& graph_;
    GraphCopy copy_;
    std::vector<Demand> demands_;
    TileBounds bounds_;
    std::map<NodeId, SumOfLoop> sums_;
    int flat_questions_ = 0;
};

}  // namespace

bool may_have_questions(const Graph& graph) {
    return std::ranges::any_of(graph.nodes, [&](const Node& node) {
        return (is_comparison(node.op) || is_min_or_max(node.op)) &&
               std::ranges::any_of(node.operands,
                                   [&](NodeId id) { return graph.dependence[id].position; });
    });
}

Fields settle_early(const Fields& fields, const Plan& plan, std::span<const Interval> inputs) {
    Settler settler(fields, node_facts(fields.graph, plan, inputs));
    const auto settle = [&](GraphBuilder& builder, NodeId original, Node node) {
        return settler.rewrite(builder, original, std::move(node));
    };
    return rebuild(fields.graph, fields.roots, settle).fields(fields.roots);
}

}  // namespace noisec
