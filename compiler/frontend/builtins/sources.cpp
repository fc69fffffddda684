#include "compiler/frontend/builtins/sources.hpp"

#include <cmath>
#include <string>

#include "compiler/frontend/builtins/registry.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

Term whole_periods(Term periods) {
    return clamp(periods.apply(Op::round), 1, max_tile_periods);
}

/// Looks at the first octave, which snapping moves the most.
void warn_if_snapped_far(const Call& call, const SourceSpec& spec, Term frequency, Term length) {
    const Term periods = length * frequency / spec.cells_per_period();
    const auto asked = periods.constant();
    const auto snapped = whole_periods(periods).constant();
    if (asked && snapped && std::abs(*snapped - *asked) > 0.25 * *asked) {
        const f64 cells = *snapped * spec.cells_per_period();
        call.reporter().warn(
            {call.span(),
             "to repeat in this tile, the frequency of " + std::string(call.name()) +
                 " moves from " + number_text(frequency.constant().value_or(0)) + " to " +
                 number_text(cells / length.constant().value_or(1)),
             spec.is_simplex() ? "a tile holds a multiple of 3 cells of simplex noise, so make it "
                                 "larger or choose a frequency that fits"
                               : "a tile holds a whole number of cells, so make it larger or "
                                 "choose a frequency that fits"});
    }
}

/// `simplex(0,5)` is a valid call, but seldom the one that was meant.
void warn_of_decimal_comma(const Call& call) {
    const Span frequency = call["frequency"].span;
    if (call.has("frequency") && call.has("seed") &&
        syntax::decimal_comma_at(frequency) ==
            Span{frequency.file, frequency.begin, call["seed"].span.end}) {
        call.reporter().warn({frequency, "this is read as a frequency and then a seed",
                              "to keep that, put a space after the comma"});
    }
}

Value bare(const Call& call, const SourceSpec& spec, Term jitter) {
    warn_of_decimal_comma(call);
    const SourceValues source = sample_source(call, call.place(), spec, jitter);
    Value value = Value::scalar(source.results[0]);
    value.bare_source = std::make_shared<const BareSource>(
        BareSource{source.spec, call.number("frequency", Type::f64), jitter});
    return value;
}

SourceSpec worley_spec(const Call& call, Kernel kernel) {
    return {.kernel = kernel,
            .distance = static_cast<Distance>(call.option("distance")),
            .poisson = call.option("points") == 1};
}

Value cellular(const Call& call) {
    SourceSpec spec = worley_spec(call, Kernel::cellular);
    spec.returns = static_cast<Returns>(call.option("returns"));
    return bare(call, spec, call.number("jitter", Type::f32));
}

SourceValues ranked_point(const Call& call, Kernel kernel) {
    SourceSpec spec = worley_spec(call, kernel);
    if (call.has("rank")) {
        const std::optional<f64> rank = call.number("rank", Type::i32).constant();
        if (!rank) {
            call.reporter().fail(call["rank"].span,
                                 call.describe("rank") + " must be known at compile time");
        }
        spec.returns = static_cast<Returns>(static_cast<int>(*rank) - 1);
    }
    return sample_source(call, call.place(), spec, call.number("jitter", Type::f32));
}

Value cell_center(const Call& call) {
    SourceValues source = ranked_point(call, Kernel::cell_center);
    for (std::size_t axis = 0; axis < source.results.size(); ++axis) {
        source.results[axis] = source.results[axis] / source.frequencies[axis];
    }
    return Value::vector(source.results);
}

BuiltinEntry lattice_source(Kernel kernel, std::string_view summary) {
    return {{to_string(kernel), "Sources", summary, {argument::frequency(), argument::seed()}},
            [kernel](const Call& call) {
                return bare(call, {kernel}, call.lowering().number(Type::f32, 0));
            }};
}

}  // namespace

void refuse_4d(const Call& call) {
    call.reporter().defer(call.span(), std::string(call.name()) + " cannot be read in 4D",
                          "the sources simplex, perlin, value, white and cellular can; to read "
                          "this in 3D, write at(f, x, y, z)");
}

Term salt_of(const Call& call, std::string_view argument) {
    const Term given = call[argument].value.checked().term;
    return is_integer(given.type()) ? given.to(Type::u32) : given.to(Type::f64).apply(Op::lattice);
}

std::vector<NodeId> source_operands(const Call& call, const Place& place, Term jitter,
                                    SourceValues& source) {
    SourceSpec& spec = source.spec;
    const Term frequency = call.number("frequency", Type::f64);
    const Term periods_per_unit = frequency / spec.cells_per_period();
    spec.dims = static_cast<std::uint8_t>(place.dims);
    if (spec.dims > spec.row().costs.max_dims) {
        refuse_4d(call);
    }
    const SourceOperands at = spec.operands();

    std::vector<NodeId> operands(at.count, frequency.like(0).id());
    // A tiled axis snaps anew in each octave, so the kernel's one zoom cannot serve it.
    const Term own_zoom = place.is_tiled() ? place.zoom : place.zoom.like(1);
    for (std::size_t axis = 0; axis < place.dims; ++axis) {
        if (const std::optional<Term>& length = place.period.at(axis)) {
            warn_if_snapped_far(call, spec, frequency, *length);
            const Term periods =
                whole_periods(*length * place.zoom * frequency / spec.cells_per_period());
            spec.tiled_axes |= static_cast<std::uint8_t>(1U << axis);
            operands[at.periods + axis] = periods.id();
            operands[at.position + axis] = (place.base.at(axis) * (periods / *length)).id();
            source.frequencies.push_back(periods / (*length * place.zoom));
        } else {
            operands[at.position + axis] = (place.base.at(axis) * periods_per_unit * own_zoom).id();
            source.frequencies.push_back(periods_per_unit);
        }
    }
    operands[at.zoom] = (place.is_tiled() ? place.zoom.like(1) : place.zoom).id();
    operands[at.seed_low] = place.seed_low.id();
    operands[at.seed_high] = place.seed_high.id();
    operands[at.salt] = salt_of(call, "seed").id();
    operands[at.jitter] = jitter.id();
    return operands;
}

SourceValues sample_source(const Call& call, const Place& place, SourceSpec spec, Term jitter) {
    SourceValues source{spec, {}, {}};
    std::vector<NodeId> operands = source_operands(call, place, jitter, source);
    spec = source.spec;

    GraphBuilder& builder = call.lowering().builder;
    const NodeId node =
        builder.add({Op::source, spec.result_type(), spec.pack(), std::move(operands)});
    for (Bits i = 0; i < spec.result_count(); ++i) {
        source.results.emplace_back(builder,
                                    builder.add({Op::result, spec.result_type(), i, {node}}));
    }

    return source;
}

BuiltinGroup source_builtins() {
    using namespace argument;
    static constexpr std::array<std::string_view, 2> point_counts{"one", "poisson"};
    const BuiltinArgument jitter = argument::jitter();
    const BuiltinArgument rank = named(
        optional("rank", Kind::integer, std::nullopt, Range{1, 4},
                 "A constant: 2 for the second nearest point, and so on. It is 1 unless given."));
    const BuiltinArgument distance = option(
        "distance", distance_names,
        "How distance is measured, in cells. `hybrid` is Manhattan plus squared Euclidean, and "
        "`chebyshev` the longest distance along any axis.");
    const BuiltinArgument points =
        option("points", point_counts,
               "One point in each cell, or a Poisson number with mean 4, held to between 1 and 9.");
    const BuiltinArgument returns = option(
        "returns", returns_names,
        "The distance to the nearest point, or the second, third or fourth; a combination; a value "
        "in [-1, 1] for each point; or the distance to the edge of the nearest point's region.");
    return {
        lattice_source(
            Kernel::simplex,
            "OpenSimplex2 gradient noise in [-1, 1]: crisp, with few signs of its lattice."),
        lattice_source(
            Kernel::simplex_smooth,
            "OpenSimplex2S gradient noise in [-1, 1]: softer than `simplex`, and slower."),
        lattice_source(Kernel::perlin, "Gradient noise on a square lattice, in [-1, 1]."),
        lattice_source(Kernel::value,
                       "Random values on a square lattice, smoothly blended, in [-1, 1]. The "
                       "fastest smooth source."),
        lattice_source(
            Kernel::value_cubic,
            "Random values on a square lattice, joined by Catmull-Rom splines, in [-1, 1]."),
        lattice_source(Kernel::white, "One random value for each cell, uniform in [-1, 1]."),
        {{"cellular",
          "Worley",
          "Distances to the nearest of many scattered points.",
          {frequency(), seed(), jitter, distance, returns, points}},
         cellular},
        {{"cell_center",
          "Worley",
          "The position of the nearest of `cellular`'s points, as a vector of f64.",
          {frequency(), seed(), jitter, distance, points, rank}},
         cell_center,
         false,
         1},
        {{"cell_id",
          "Worley",
          "A u32 hash that identifies the nearest of `cellular`'s points.",
          {frequency(), seed(), jitter, distance, points, rank}},
         [](const Call& call) {
             return Value::scalar(ranked_point(call, Kernel::cell_id).results[0]);
         }},
    };
}

}  // namespace noisec::sema
