#include "compiler/frontend/builtins/octave_shape.hpp"

#include "compiler/frontend/builtins/octave_mean.hpp"

namespace noisec::sema {
namespace {

Term share(const Call& call, Fractal kind, Term n) {
    if (kind == Fractal::fbm) {
        return (n + 1) * 0.5;
    }
    if (kind == Fractal::ridged) {
        return 1 - abs(n);
    }
    const Term swing = (n + 1) * call.number("strength", Type::f32);
    const Term cycle = swing.apply(Op::modulo, 2);
    return min(cycle, 2 - cycle);
}

Shaped means_from(const Call& call, Term mean_c) {
    // With level of detail off it is not computed, and cannot spoil the sum by being NaN.
    const Term c = select(call.place().lod_limit > 0, mean_c, mean_c.like(0));
    return {c, (c + 1) * 0.5};
}

std::optional<Shaped> means_of(const Call& call, Fractal kind, const BareSource& source) {
    if (kind == Fractal::fbm && is_symmetric(source.spec)) {
        return std::nullopt;
    }
    const Term m =
        octave_mean(call.lowering(), source, [&](Term value) { return share(call, kind, value); });
    return Shaped{m * 2 - 1, m};
}

}  // namespace

Shaped shaped(const Call& call, Fractal kind, Term n) {
    const Term m = share(call, kind, n);
    if (kind == Fractal::fbm) {
        return {n, m};
    }
    return {kind == Fractal::ridged ? 1 - abs(n) * 2 : m * 2 - 1, m};
}

Pruning pruning_of(const Call& call, Fractal kind, const Value& octave) {
    const Place& place = call.place();
    // A source whose arguments change from octave to octave has no one wavelength or mean.
    const BareSource* const source = octave.bare_source.get();
    const bool is_steady = source != nullptr &&
                           source->frequency.dependence().is_outside(place.loop_depth) &&
                           source->jitter.dependence().is_outside(place.loop_depth);
    Pruning pruning;
    if (call.has("wavelength")) {
        pruning.fineness = place.lod_limit / call.number("wavelength", Type::f64);
    } else if (is_steady) {
        pruning.fineness = source->frequency * place.lod_limit;
    } else {
        pruning.note = std::string(source == nullptr
                                       ? "not pruned, as its field is not a bare source"
                                       : "not pruned, as its source's arguments change by octave") +
                       "; give it 'wavelength:', the size of the features of its first octave";
        return pruning;
    }

    if (call.has("mean")) {
        pruning.means = means_from(call, call.number("mean", Type::f32));
    } else if (is_steady) {
        pruning.means = means_of(call, kind, *source);
    } else if (const std::optional<Term> mean =
                   field_mean(call.lowering(), octave.term.to(Type::f32), place.loop_depth,
                              [&](Term value) { return shaped(call, kind, value).c; })) {
        pruning.means = means_from(call, *mean);
    } else {
        pruning.note =
            "its dropped octaves count as 0, as their mean is unknown; give it 'mean:', its "
            "average value, so that it neither rises nor sinks";
    }
    return pruning;
}

}  // namespace noisec::sema
