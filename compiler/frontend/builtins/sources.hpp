#pragma once

#include <vector>

#include "compiler/frontend/builtins/call.hpp"

namespace noisec::sema {

/// A source's node, by way of its results.
struct SourceValues {
    SourceSpec spec;
    std::vector<Term> results;
    /// Lattice periods per unit of length along each axis, after any snapping to a tile.
    std::vector<Term> frequencies;
};

/// The operands of a source at `place`, for which it sets `source.spec` and `source.frequencies`.
[[nodiscard]] std::vector<NodeId> source_operands(const Call& call, const Place& place, Term jitter,
                                                  SourceValues& source);

/// Evaluates a source at `place`, with the `frequency` and `seed` of `call`.
[[nodiscard]] SourceValues sample_source(const Call& call, const Place& place, SourceSpec spec,
                                         Term jitter);

/// For a built-in that has at most three dimensions.
[[noreturn]] void refuse_4d(const Call& call);

/// An integer argument that is only hashed, as its 32 bits.
[[nodiscard]] Term salt_of(const Call& call, std::string_view argument);

}  // namespace noisec::sema
