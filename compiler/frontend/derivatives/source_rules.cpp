#include "compiler/frontend/derivatives/rules.hpp"
#include "runtime/kernels/source_spec.hpp"

namespace noisec::derivatives {
namespace {

using Vector = std::vector<Term>;

class SourceRule {
public:
    SourceRule(Differentiator& all, NodeId id)
        : all_(all), node_(all.node(id)), spec_(SourceSpec::unpack(node_.immediate)) {}

    [[nodiscard]] Slopes slopes(std::size_t result) const {
        const auto is_level = [&](NodeId operand) { return are_zero(all_.of(operand)); };
        if (std::ranges::all_of(node_.operands, is_level)) {
            return {};
        }
        if (spec_.row().is_smooth()) {
            return of_smooth(result);
        }
        if (spec_.kernel == Kernel::cell_offset) {
            return each_slope(std::negate(), along(result));
        }
        const bool is_distance =
            spec_.kernel == Kernel::cellular && spec_.returns != Returns::cell_value;
        return is_distance ? all_.of_new(cellular_from_offsets()) : Slopes();
    }

private:
    /// A result of another source with the same operands.
    [[nodiscard]] Term result_of(const SourceSpec& other, std::size_t result) const {
        GraphBuilder& builder = all_.builder();
        const NodeId source = builder.add({Op::source, Type::f32, other.pack(), node_.operands});
        return {builder, builder.add({Op::result, Type::f32, result, {source}})};
    }

    /// The slopes of a coordinate on the zoomed lattice.
    [[nodiscard]] Slopes along(std::size_t axis) const {
        const SourceOperands at = spec_.operands();
        const Term zoom = to_f32(all_.term(node_.operands[at.zoom]));
        return each_slope([&](const Slope& own) { return own.to(Type::f32) * zoom; },
                          all_.of(node_.operands[at.position + axis]));
    }

    /// The derivative of a result along an axis of the lattice.
    [[nodiscard]] Term partial(std::size_t result, std::size_t axis) const {
        if (spec_.derivatives > SourceSpec::with_gradient) {
            throw Refused(too_deep);
        }
        const std::size_t first = result / spec_.results_per_value() * (1U + spec_.dims);
        const std::size_t part = result % spec_.results_per_value();
        SourceSpec other = spec_;
        if (part == 0) {
            other.derivatives = SourceSpec::with_gradient;
            return result_of(other, first + 1 + axis);
        }
        // Mixed derivatives come from one place, whichever is taken first.
        other.derivatives = SourceSpec::along(std::min(part - 1, axis));
        return result_of(other, first + 1 + std::max(part - 1, axis));
    }

    [[nodiscard]] Slopes of_smooth(std::size_t result) const {
        Slopes sum;
        for (std::size_t axis = 0; axis < spec_.dims; ++axis) {
            if (const Slopes moves = along(axis); !are_zero(moves)) {
                const Term rate = partial(result, axis);
                sum = each_slope(
                    [&](const Slope& so_far, const Slope& own) { return so_far + own * rate; }, sum,
                    moves);
            }
        }
        return sum;
    }

    [[nodiscard]] Vector offset_to(Returns point) const {
        SourceSpec other = spec_;
        other.kernel = Kernel::cell_offset;
        other.returns = point;
        Vector offset;
        for (std::size_t axis = 0; axis < spec_.dims; ++axis) {
            offset.push_back(result_of(other, axis));
        }
        return offset;
    }

    [[nodiscard]] Term share_of_distance(Term offset) const {
        if (spec_.distance == Distance::manhattan || spec_.distance == Distance::chebyshev) {
            return abs(offset);
        }
        const Term square = offset * offset;
        return spec_.distance == Distance::hybrid ? abs(offset) + square : square;
    }

    [[nodiscard]] Term distance_to(Returns point) const {
        const Vector offset = offset_to(point);
        Term whole = share_of_distance(offset[0]);
        for (std::size_t axis = 1; axis < offset.size(); ++axis) {
            whole = whole.apply(spec_.distance == Distance::chebyshev ? Op::max : Op::add,
                                share_of_distance(offset[axis]));
        }
        return spec_.distance == Distance::euclidean ? sqrt(whole) : whole;
    }

    [[nodiscard]] Term distance_to_edge() const {
        const Vector own = offset_to(Returns::f1);
        const Vector beyond = offset_to(Returns::edge);
        Term along = own[0].like(0);
        Term length_squared = along;
        for (std::size_t axis = 0; axis < own.size(); ++axis) {
            // The two points stand still, which their offsets would show only in rounded sums.
            const Term apart = beyond[axis] - own[axis];
            const Term still = with_slopes_of(apart, apart.like(0));
            along = along + (own[axis] + still * 0.5) * still;
            length_squared = length_squared + still * still;
        }
        const Term edge = along / sqrt(length_squared);
        return spec_.distance == Distance::euclidean ? edge : edge * edge;
    }

    /// What the kernel computes, but for rounding.
    [[nodiscard]] Term cellular_from_offsets() const {
        if (spec_.returns <= Returns::f4) {
            return distance_to(spec_.returns);
        }
        if (spec_.returns == Returns::edge && spec_.distance <= Distance::euclidean_squared) {
            return distance_to_edge();
        }
        const Term first = distance_to(Returns::f1);
        const Term second = distance_to(Returns::f2);
        switch (spec_.returns) {
            case Returns::f2_add_f1: return second + first;
            case Returns::f2_sub_f1: return second - first;
            case Returns::f2_mul_f1: return second * first;
            case Returns::edge: return (second - first) * 0.5;
            default: break;
        }
        const Term ratio = first / second;
        return select(second > 0, ratio, ratio.like(1));
    }

    Differentiator& all_;
    Node node_;
    SourceSpec spec_;
};

}  // namespace

Slopes source_slopes(Differentiator& all, NodeId source, std::size_t result) {
    return SourceRule(all, source).slopes(result);
}

}  // namespace noisec::derivatives
