#pragma once

#include "runtime/graph/regions.hpp"
#include "runtime/ranges/tile_bounds.hpp"
#include "runtime/ranges/windows.hpp"

namespace noisec {

/// A loop that adds up terms, as a fractal does its octaves. A sample is *settled* once its partial
/// sum lies further outside its window than the remaining terms can reach.
class SettledSum {
public:
    /// Null unless `result` is such a sum, and all else that its loop carries is uniform.
    static std::optional<SettledSum> find(const GraphCopy& copy, Regions& regions, NodeId result);

    /// The sum, from a loop that adds no term in a tile where all samples are settled.
    [[nodiscard]] Term within(const Window& window) const;

    /// The last value of another slot, from a loop without the sum.
    [[nodiscard]] NodeId uniform_result(std::size_t slot) const;

private:
    SettledSum(const GraphCopy& copy, NodeId result)
        : copy_(&copy),
          loop_(copy.original[result].operands[0]),
          slot_(copy.original[result].immediate) {}

    /// How far one round can lower and raise the sum, as f64s that are at least 0, or else NaN.
    [[nodiscard]] std::array<Term, 2> reach() const;
    [[nodiscard]] Envelope bounds_of(NodeId id, int depth) const;
    /// The copy of the loop, less the sum's slot.
    [[nodiscard]] Node uniform_loop() const;
    [[nodiscard]] Term carry(std::size_t extra_slot, Term initial) const;

    const GraphCopy* copy_;
    NodeId loop_;
    std::size_t slot_;
    NodeId term_ = 0;
};

}  // namespace noisec
