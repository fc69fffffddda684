// A loop's derivative is the same loop with further slots, which carry the slopes of the first
// ones.

#include <utility>

#include "compiler/frontend/derivatives/rules.hpp"

namespace noisec::derivatives {
namespace {

class LoopRule {
public:
    LoopRule(Differentiator& all, NodeId id)
        : all_(all), node_(all.node(id)), loop_(node_), is_carried_(loop_.slots()) {
        for (std::size_t slot = 0; slot < loop_.slots(); ++slot) {
            nexts_.push_back(loop_.next(slot));
            initial_.push_back(all.of(all.node(loop_.carried(slot)).operands[0]));
        }
    }

    std::vector<Slopes> slopes() {
        // A slope that starts as 0 may be handed another, which may in turn reach further slots.
        std::vector<Slopes> next = initial_;
        carry_more(next);
        do {
            next = all_.slopes_within(node_.immediate, nexts_, seeds());
        } while (carry_more(next));

        Node wider = node_;
        for_each_carried([&](std::size_t slot, std::size_t variable, std::size_t place) {
            const Term carried = carried_slope(slot, variable, place);
            wider.operands.push_back(carried.id());
            wider.operands.push_back(apart(next[slot].at(variable).term(carried), carried).id());
        });
        const NodeId whole = all_.builder().add(std::move(wider));
        std::vector<Slopes> results(loop_.slots());
        for_each_carried([&](std::size_t slot, std::size_t variable, std::size_t place) {
            const Type type = all_.term(nexts_[slot]).type();
            results[slot].at(variable) =
                Slope(all_.term(all_.builder().add({Op::result, type, place, {whole}})));
        });
        return results;
    }

private:
    /// Returns whether any of these slopes was not carried yet.
    bool carry_more(const std::vector<Slopes>& slopes) {
        bool is_more = false;
        for (std::size_t slot = 0; slot < slopes.size(); ++slot) {
            for (std::size_t variable = 0; variable < max_source_dims; ++variable) {
                if (!slopes[slot].at(variable).is_zero()) {
                    is_more = !std::exchange(is_carried_[slot].at(variable), true) || is_more;
                }
            }
        }
        return is_more;
    }

    /// Calls `visit(slot, variable, the slope's own slot)`.
    template <class Visit>
    void for_each_carried(Visit visit) const {
        std::size_t place = loop_.slots();
        for (std::size_t slot = 0; slot < loop_.slots(); ++slot) {
            for (std::size_t variable = 0; variable < max_source_dims; ++variable) {
                if (is_carried_[slot].at(variable)) {
                    visit(slot, variable, place++);
                }
            }
        }
    }

    [[nodiscard]] Term carried_slope(std::size_t slot, std::size_t variable,
                                     std::size_t place) const {
        const Term initial = initial_[slot].at(variable).term(all_.term(nexts_[slot]));
        return all_.term(all_.builder().add({Op::carried,
                                             initial.type(),
                                             RegionSlot{node_.immediate, place}.pack(),
                                             {initial.id()}}));
    }

    [[nodiscard]] std::vector<Seed> seeds() const {
        std::vector<Seed> all(loop_.slots());
        for (std::size_t slot = 0; slot < all.size(); ++slot) {
            all[slot].node = loop_.carried(slot);
        }
        for_each_carried([&](std::size_t slot, std::size_t variable, std::size_t place) {
            all[slot].slopes.at(variable) = Slope(carried_slope(slot, variable, place));
        });
        return all;
    }

    /// One slot may not hand its value straight to another. Adding -0 changes no number.
    [[nodiscard]] Term apart(Term next, Term carried) const {
        return !same(next, carried) && all_.node(next.id()).op == Op::carried ? next + -0.0 : next;
    }

    Differentiator& all_;
    Node node_;
    LoopOperands loop_;
    std::vector<NodeId> nexts_;
    std::vector<Slopes> initial_;
    /// By slot and variable.
    std::vector<std::array<bool, max_source_dims>> is_carried_;
};

}  // namespace

std::vector<Slopes> loop_slopes(Differentiator& all, NodeId id) {
    return LoopRule(all, id).slopes();
}

}  // namespace noisec::derivatives
