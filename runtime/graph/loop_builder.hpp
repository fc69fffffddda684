#pragma once

#include <vector>

#include "runtime/graph/regions.hpp"
#include "runtime/graph/term.hpp"

namespace noisec {

/// Builds one `loop` of a graph.
class LoopBuilder {
public:
    LoopBuilder(GraphBuilder& builder, Bits level) : builder_(builder), level_(level) {}

    /// The i32 that counts the rounds from 0.
    [[nodiscard]] Term index() const {
        return {builder_, builder_.add({Op::index, Type::i32, level_})};
    }

    /// A value that each round hands to the next.
    Term carry(Term initial) {
        const Bits name = RegionSlot{.level = level_, .slot = pairs_.size() / 2}.pack();
        const NodeId carried = builder_.add({Op::carried, initial.type(), name, {initial.id()}});
        pairs_.insert(pairs_.end(), {carried, carried});
        return {builder_, carried};
    }

    void hand_on(Term carried, Term next) { pairs_.at(2 * slot_of(carried) + 1) = next.id(); }

    /// The value of something carried after `count` rounds. All must have been handed on.
    [[nodiscard]] Term last(Term carried, Term count) const {
        Node loop{Op::loop, Type::i32, level_, {count.id()}};
        loop.operands.insert(loop.operands.end(), pairs_.begin(), pairs_.end());
        const NodeId whole = builder_.add(std::move(loop));
        return {builder_, builder_.add({Op::result, carried.type(), slot_of(carried), {whole}})};
    }

private:
    [[nodiscard]] std::size_t slot_of(Term carried) const {
        return RegionSlot::unpack(builder_.graph()[carried.id()].immediate).slot;
    }

    GraphBuilder& builder_;
    Bits level_;
    /// Each carried value, followed by its next.
    std::vector<NodeId> pairs_;
};

}  // namespace noisec
