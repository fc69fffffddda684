#include "compiler/frontend/sema/place.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <utility>
#include <vector>

#include "runtime/support/printable.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {

std::string SpacingLoss::note() const {
    const std::string start = "not pruned, as the spacing is unknown inside the " +
                              quoted(call.text()) + " at " + printable(call.location());
    switch (cause) {
        case Cause::at:
            return start +
                   "; give that 'stretch: k', if its coordinates change up to k times as fast as "
                   "the position";
        case Cause::varying_scale:
            return start +
                   ", which varies with position; write at(f, p / factor, stretch: k), with k as 1 "
                   "over the least factor";
        case Cause::octave: break;
    }
    return start + "; give that 'wavelength:', the size of the features of its first octave";
}

Place Place::root(GraphBuilder& builder, std::size_t dims) {
    const auto leaf = [&](Op op, Type type, std::size_t immediate) {
        return Term(builder, builder.add({op, type, immediate}));
    };
    Place place;
    place.dims = dims;
    for (std::size_t axis = 0; axis < dims; ++axis) {
        place.base.at(axis) = leaf(Op::coordinate, Type::f64, axis);
    }
    place.zoom = place.base[0].like(1);
    place.seed_low = leaf(Op::input, Type::u32, input_slot::seed_low);
    place.seed_high = leaf(Op::input, Type::u32, input_slot::seed_high);
    place.lod_limit = leaf(Op::input, Type::f64, input_slot::lod_limit);
    return place;
}

Place Place::in_some_cell(GraphBuilder& builder, std::size_t dims) {
    Place place = root(builder, dims);
    place.site_id = place.visible_seed();
    place.site.fill(place.site_id.to(Type::f64));
    place.site_dims = dims;
    return place;
}

bool Place::is_tiled() const {
    return std::ranges::any_of(period, [](const auto& length) { return length.has_value(); });
}

Place Place::unzoomed() const {
    Place place = *this;
    for (std::size_t axis = 0; axis < dims; ++axis) {
        place.base.at(axis) = position(axis);
        if (const std::optional<Term>& length = period.at(axis)) {
            place.period.at(axis) = *length * zoom;
        }
    }
    place.zoom = zoom.like(1);
    return place;
}

Place Place::reseeded(Term salt) const {
    // The constants keep these rounds apart from those in which a source takes its own salt.
    const Term low = seed_low.apply(Op::stir, seed_high, salt * 0x9e3779b9U + 0x7f4a7c15U);
    const Term high = seed_high.apply(Op::stir, low, 0x6a09e667U);
    const Term stays = salt.apply(Op::equal, 0);
    Place place = *this;
    place.seed_low = select(stays, seed_low, low);
    place.seed_high = select(stays, seed_high, high);
    return place;
}

Term Place::visible_seed() const {
    const Term low = seed_low.apply(Op::stir, seed_high, 0xbb67ae85U);
    return low.apply(Op::stir, seed_high.apply(Op::stir, low, 0x3c6ef372U), 0xa54ff53aU);
}

Term Place::spacing(GraphBuilder& builder) const {
    // It takes the limit's own factors, so that a script that never reads it pays nothing for it.
    std::vector<std::pair<Op, Term>> factors;
    Node limit = builder.graph()[lod_limit.id()];
    while (limit.op == Op::multiply || limit.op == Op::divide) {
        factors.emplace_back(limit.op, Term(builder, limit.operands[1]));
        limit = builder.graph()[limit.operands[0]];
    }
    if (limit.op != Op::input) {
        return lod_limit.like(0);
    }
    Term length(builder, builder.add({Op::input, Type::f64, input_slot::lod_spacing}));
    for (const auto& [op, factor] : std::views::reverse(factors)) {
        length = length.apply(op, factor);
    }
    // A factor of 0 or infinity would make NaN of the 0 that means off.
    return factors.empty() ? length : max(length, 0);
}

void Place::lose_spacing(SpacingLoss::Cause cause, syntax::Span call) {
    lod_limit = lod_limit.like(0);
    spacing_loss = SpacingLoss{cause, call};
}

Place::Key Place::key() const {
    constexpr NodeId none = std::numeric_limits<NodeId>::max();
    Key key{zoom.id(),      seed_low.id(), seed_high.id(),
            lod_limit.id(), loop_depth,    static_cast<NodeId>(dims)};
    for (std::size_t axis = 0; axis < max_source_dims; ++axis) {
        const std::optional<Term>& length = period.at(axis);
        key.at(6 + 2 * axis) = axis < dims ? base.at(axis).id() : none;
        key.at(7 + 2 * axis) = length ? length->id() : none;
    }
    for (std::size_t axis = 0; axis < max_grid_dims; ++axis) {
        key.at(6 + 2 * max_source_dims + axis) = axis < site_dims ? site.at(axis).id() : none;
    }
    key.back() = gradient_depth;
    return key;
}

}  // namespace noisec::sema
