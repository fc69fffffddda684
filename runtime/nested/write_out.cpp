#include "runtime/nested/write_out.hpp"

#include <algorithm>
#include <iterator>

#include "runtime/graph/loop_builder.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/nested/formulas.hpp"

namespace noisec {
namespace {

using Terms = std::vector<Term>;

/// What the three kinds have in common.
struct Written {
    GraphBuilder& builder;
    const Node& node;
    std::size_t values;
    const ReadBody& read_body;
    FieldRegion region = FieldRegion::unpack(node.immediate);
    FieldOperands at{node.op, region.dims};
    std::vector<FieldResult> results = field_results(node.op, region, values);

    [[nodiscard]] Term operand(std::size_t index) const { return {builder, node.operands[index]}; }

    [[nodiscard]] Term number(Type type, f64 value) const {
        return {builder, builder.number(type, value)};
    }

    /// The last axis has the outermost loop.
    [[nodiscard]] LoopBuilder loop_along(std::size_t axis) const {
        return {builder, region.level + (region.dims - 1 - axis)};
    }

    /// `needed` holds wherever `value` differs from `otherwise`, so the rest can skip it.
    [[nodiscard]] Term if_any(Term needed, Term value, Term otherwise) const {
        const Term anywhere =
            needed.constant()
                ? needed
                : Term(builder, builder.add({Op::any, Type::boolean, 0, {needed.id()}}));
        return select(anywhere, value, otherwise);
    }
};

/// The results that are differentiated along none but the first `axes` axes.
std::vector<FieldResult> results_within(const Written& own, std::size_t axes) {
    std::vector<FieldResult> some;
    std::ranges::copy_if(own.results, std::back_inserter(some), [&](const FieldResult& result) {
        return std::ranges::all_of(std::span(result.orders).subspan(axes),
                                   [](int order) { return order == 0; });
    });
    return some;
}

/// Those results, blended along the first `axes` axes. `place` has the later ones.
Terms interpolated(const Written& own, std::size_t axes, BodyArguments& place) {
    if (axes == 0) {
        return own.read_body(place);
    }
    const std::size_t axis = axes - 1;
    const Term position = own.operand(own.at.position + axis);
    const Term step = own.operand(own.at.steps + axis);
    const Term knot = own.region.has_axis(axis) ? formulas::knot_below(position, step) : position;
    const int taps = own.region.taps(axis);
    if (taps == 1) {
        place.position.at(axis) = knot;
        return interpolated(own, axis, place);
    }

    LoopBuilder loop = own.loop_along(axis);
    const Term tap = loop.index();
    const Term steps_on = (tap - own.region.lead(axis)).to(Type::f64);
    // Adding 0 would lose the sign of a zero.
    place.position.at(axis) = select(steps_on.apply(Op::equal, 0), knot, knot + step * steps_on);
    Terms kept;
    for (const Term value : interpolated(own, axis, place)) {
        for (int i = 0; i < taps; ++i) {
            kept.push_back(loop.carry(value.like(0)));
            loop.hand_on(kept.back(), select(tap.apply(Op::equal, i), value, kept.back()));
        }
    }
    for (Term& value : kept) {
        value = loop.last(value, tap.like(taps));
    }
    const Term t = formulas::fraction_past(knot, position, step).to(own.node.type);
    Terms blends;
    const auto each = static_cast<std::size_t>(taps);
    const std::vector<FieldResult> inner = results_within(own, axis);
    for (FieldResult result : results_within(own, axes)) {
        const int order = std::exchange(result.orders.at(axis), 0);
        const auto i = static_cast<std::size_t>(std::ranges::find(inner, result) - inner.begin());
        blends.push_back(
            formulas::blend_taps(std::span<const Term>(kept).subspan(i * each, each), t, order));
    }
    return blends;
}

class OverCells {
public:
    explicit OverCells(const Written& own) : own_(own), dims_(own.region.dims) {
        const Term zero = own.number(Type::f64, 0);
        // Without jitter, the point of cell 0 shows how far the lattice is shifted.
        const Terms middle = site_of(Terms(dims_, zero), own.number(Type::f32, 0));
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            in_cells_.push_back(formulas::within_cells(own.operand(own.at.in_cells + axis), zero));
            own_cell_.push_back(floor(in_cells_[axis] + (0.5 - middle[axis])));
        }
    }

    Terms values() {
        const Combine combine = own_.region.combine();
        Terms totals;
        for (const FieldResult& result : own_.results) {
            totals.push_back(own_.number(own_.node.type, formulas::start_of(own_.region, result)));
        }
        if (combine == Combine::blend) {
            find_nearest();
            totals.push_back(own_.number(Type::f32, 0));
        }
        totals = fold(totals, [this](LoopBuilder& loop, const Point& point, const Terms& so_far) {
            return with_point(loop, point, so_far);
        });
        for (std::size_t i = 0; combine == Combine::blend && i < own_.results.size(); ++i) {
            totals[i] = totals[i] / totals.back().to(own_.node.type);
        }
        totals.resize(own_.results.size());
        return totals;
    }

private:
    struct Point {
        /// The results of the kernel `cell_site`.
        Terms site;
        Term square;
        std::array<Term, max_grid_dims> offsets;
    };

    /// Gives the next totals, within the innermost loop.
    using Visit = std::function<Terms(LoopBuilder&, const Point&, const Terms&)>;

    [[nodiscard]] Terms site_of(const Terms& cell, Term jitter) const {
        const SourceSpec spec{Kernel::cell_site, own_.region.dims};
        const SourceOperands to = spec.operands();
        std::vector<NodeId> operands(to.count, own_.number(Type::f64, 0).id());
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            operands[to.position + axis] = cell[axis].id();
        }
        operands[to.zoom] = own_.number(Type::f64, 1).id();
        operands[to.seed_low] = own_.operand(own_.at.seed_low).id();
        operands[to.seed_high] = own_.operand(own_.at.seed_high).id();
        operands[to.salt] = own_.operand(own_.at.salt).id();
        operands[to.jitter] = jitter.id();
        const NodeId source =
            own_.builder.add({Op::source, Type::f64, spec.pack(), std::move(operands)});
        Terms results;
        for (Bits i = 0; i <= dims_; ++i) {
            results.emplace_back(own_.builder,
                                 own_.builder.add({Op::result, Type::f64, i, {source}}));
        }
        return results;
    }

    [[nodiscard]] Point point_of(const Terms& cell) const {
        Terms wrapped = cell;
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            if (own_.region.has_axis(axis)) {
                wrapped[axis] = cell[axis].apply(Op::modulo, own_.operand(own_.at.periods + axis));
            }
        }
        const Terms site = site_of(wrapped, own_.operand(own_.at.jitter));
        Point point{site, {}, {}};
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            const Term place =
                own_.region.has_axis(axis) ? site[axis] + (cell[axis] - wrapped[axis]) : site[axis];
            const Term offset = point.offsets.at(axis) = to_f32(place - in_cells_[axis]);
            point.square = axis == 0 ? offset * offset : point.square + offset * offset;
        }
        return point;
    }

    /// Visits the cells around the sample's own in lattice order.
    [[nodiscard]] Terms fold(const Terms& totals, const Visit& visit) const {
        Terms cell(dims_);
        return fold_along(dims_ - 1, cell, totals, visit);
    }

    Terms fold_along(std::size_t axis, Terms& cell, Terms totals, const Visit& visit) const {
        LoopBuilder loop = own_.loop_along(axis);
        cell[axis] = own_cell_[axis] + (loop.index() - own_.region.reach).to(Type::f64);
        for (Term& total : totals) {
            total = loop.carry(total);
        }
        const Terms next = axis == 0 ? visit(loop, point_of(cell), totals)
                                     : fold_along(axis - 1, cell, totals, visit);
        for (std::size_t i = 0; i < totals.size(); ++i) {
            loop.hand_on(totals[i], next[i]);
        }
        for (Term& total : totals) {
            total = loop.last(total, own_.number(Type::i32, 2 * own_.region.reach + 1));
        }
        return totals;
    }

    /// Of two that are equally near, the first counts.
    void find_nearest() {
        Terms start(own_.region.sloped != 0 ? 1 + dims_ : 1, own_.number(Type::f32, 0));
        start[0] = own_.number(Type::f32, std::numeric_limits<f64>::infinity());
        const Terms found = fold(start, [](LoopBuilder& /*loop*/, const Point& point,
                                           const Terms& best) {
            Terms next{min(best[0], point.square)};
            for (std::size_t i = 1; i < best.size(); ++i) {
                next.push_back(select(point.square < best[0], point.offsets.at(i - 1), best[i]));
            }
            return next;
        });
        nearest_.distance = sqrt(found[0]);
        std::copy(found.begin() + 1, found.end(), nearest_.offsets.begin());
    }

    Terms with_point(LoopBuilder& loop, const Point& point, const Terms& totals) const {
        BodyArguments arguments;
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            // Carried, or all that does not read the site would run before the loop: each biome,
            // whether or not a point chooses it.
            arguments.position.at(axis) = loop.carry(own_.operand(own_.at.position + axis));
            arguments.site.at(axis) = point.site[axis];
        }
        arguments.site[site_id_slot] = point.site[dims_].to(Type::u32);

        const Combine combine = own_.region.combine();
        const Term limit = own_.operand(own_.at.distance);
        const formulas::Way<Term> way{sqrt(point.square), point.offsets};
        const Term counts =
            (combine == Combine::blend ? way.distance - nearest_.distance : way.distance) < limit;
        const Terms values = own_.read_body(arguments);
        Terms next;
        if (combine == Combine::blend) {
            const formulas::BlendWeights weights(own_.region, limit, way, nearest_);
            for (const FieldResult& result : own_.results) {
                next.push_back(formulas::weighed_in(totals[next.size()], values[result.value],
                                                    weights.of(result).to(own_.node.type)));
            }
            next.push_back(totals.back() + weights.of({}));
        } else {
            for (std::size_t i = 0; i < values.size(); ++i) {
                next.push_back(formulas::combined(
                    own_.region, i, [&](std::size_t at) { return totals[at]; },
                    [&](std::size_t at) { return values[at]; }));
            }
        }
        for (std::size_t i = 0; i < next.size(); ++i) {
            next[i] = own_.if_any(counts, select(counts, next[i], totals[i]), totals[i]);
        }
        return next;
    }

    const Written& own_;
    std::size_t dims_;
    Terms in_cells_;
    Terms own_cell_;
    formulas::Way<Term> nearest_{};
};

Term descended(const Written& own) {
    LoopBuilder loop = own.loop_along(0);
    const Term count = max(own.operand(own.at.count), 0);
    const Term found = loop.carry(count);
    const Term is_searching = found.apply(Op::equal, count);
    BodyArguments place;
    place.position[0] =
        own.operand(own.at.top) - own.operand(own.at.step) * loop.index().to(Type::f64);
    const Term hits = own.read_body(place)[0];
    loop.hand_on(found,
                 own.if_any(is_searching, select(is_searching & hits, loop.index(), found), found));
    return loop.last(found, count);
}

}  // namespace

std::vector<Term> write_out(GraphBuilder& builder, const Node& region, std::size_t values,
                            const ReadBody& read_body) {
    const Written own{builder, region, values, read_body};
    if (region.op == Op::interpolate) {
        BodyArguments place;
        return interpolated(own, own.region.dims, place);
    }
    return region.op == Op::over_cells ? OverCells(own).values() : Terms{descended(own)};
}

}  // namespace noisec
