#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "compiler/frontend/syntax/source_file.hpp"
#include "runtime/graph/term.hpp"

namespace noisec::sema {

/// The call within which the spacing is unknown.
struct SpacingLoss {
    enum class Cause : std::uint8_t { at, varying_scale, octave };

    Cause cause = Cause::at;
    syntax::Span call;

    /// For `explain`: the cause, and what to write.
    [[nodiscard]] std::string note() const;
};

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
    /// The shortest wavelength that level of detail keeps here; 0 keeps all. It is 0 or the
    /// fill's own, multiplied and divided from the right, which `spacing` relies on.
    Term lod_limit;
    std::optional<SpacingLoss> spacing_loss;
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

    /// What scripts see as `spacing`.
    [[nodiscard]] Term spacing(GraphBuilder& builder) const;
    /// Makes the spacing unknown, so that level of detail keeps all.
    void lose_spacing(SpacingLoss::Cause cause, syntax::Span call);

    using Key = std::array<NodeId, 7 + 2 * max_source_dims + max_grid_dims>;
    /// Equal for equal places.
    [[nodiscard]] Key key() const;
};

}  // namespace noisec::sema
