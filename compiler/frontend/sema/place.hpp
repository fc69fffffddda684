#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "runtime/graph/term.hpp"

namespace noisec::sema {

/// Where a field is evaluated. `at`, warps and fractals lower their field at another place, so the
/// graph needs no calls, and a field that is read twice at one place is computed once.
struct Place {
    std::size_t dims = 2;
    /// The position is `base * zoom`. Octaves change only the zoom, so that a source can scale the
    /// base once for all of them.
    std::array<Term, max_source_dims> base{};
    Term zoom;
    Term seed_low;
    Term seed_high;
    /// The shortest wavelength that level of detail keeps here; 0 keeps all.
    Term lod_limit;
    /// For each axis that `tile` repeats, the length of the repeat, in the units of `base`.
    std::array<std::optional<Term>, max_source_dims> period{};
    unsigned loop_depth = 0;
    /// How many `gradient`s lie around it.
    unsigned gradient_depth = 0;
    /// Within `over_cells`, the point for which the field is read, with `site_dims` coordinates.
    std::array<Term, max_grid_dims> site{};
    std::size_t site_dims = 0;
    Term site_id{};

    /// The place of a fill's own samples.
    static Place root(GraphBuilder& builder, std::size_t dims);
    /// The same with a site of which nothing is known, for checking a field that is never read.
    static Place in_some_cell(GraphBuilder& builder, std::size_t dims);

    [[nodiscard]] Term position(std::size_t axis) const { return base.at(axis) * zoom; }
    [[nodiscard]] bool is_tiled() const;

    /// The same place with a zoom of 1, so that `base` is the position.
    [[nodiscard]] Place unzoomed() const;
    /// The same place with another seed for each u32 `salt`, and with this one for 0.
    [[nodiscard]] Place reseeded(Term salt) const;
    /// The u32 that scripts see as `seed`.
    [[nodiscard]] Term visible_seed() const;

    using Key = std::array<NodeId, 7 + 2 * max_source_dims + max_grid_dims>;
    /// Equal for equal places.
    [[nodiscard]] Key key() const;
};

}  // namespace noisec::sema
