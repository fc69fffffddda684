#include <algorithm>
#include <array>
#include <iterator>

#include "compiler/frontend/builtins/listed_octaves.hpp"
#include "compiler/frontend/builtins/octave_shape.hpp"
#include "compiler/frontend/builtins/octaves.hpp"
#include "compiler/frontend/builtins/registry.hpp"

namespace noisec::sema {
namespace {

/// Closes the loop around one octave's value, and gives the sum of all.
Value sum_octaves(const Call& call, Fractal kind, OctaveLoop& loop, Term strength,
                  const Operand& octave) {
    const auto ratio = [&](Term m) { return loop.gain() * lerp(m.like(1), m, strength); };

    const Term n = expect_number(call.reporter(), call.describe("f"), octave).term.to(Type::f32);
    const auto [c, m] = shaped(call, kind, n);
    const Term sum = loop.carry(n.like(0));
    const Term amplitude = loop.carry(loop.first_amplitude());

    const auto [fineness, means, note] = pruning_of(call, kind, octave.value);
    const Term weight = fineness ? loop.prune_by_fineness(*fineness) : n.like(1);
    const Term mean_m = means ? means->m : n.like(0.5);

    loop.hand_on(sum, sum + c * (amplitude * weight));
    loop.hand_on(amplitude, amplitude * ratio(lerp(mean_m, m, weight)));
    Term total;
    if (!means) {
        total = loop.last(sum);
    } else {
        // What fades or is dropped is replaced by its mean, so that the land neither rises nor
        // sinks.
        const Term faded = loop.carry(n.like(0));
        loop.hand_on(faded, faded + amplitude * (means->c * (1 - weight)));
        const Term dropped =
            means->c * ratio(mean_m).apply(Op::geometric_sum, loop.octaves() - loop.kept());
        const Term rest = loop.last(amplitude) * dropped;
        const Term stand_ins = loop.last(faded) + rest;
        total = loop.last(sum) + stand_ins;
    }
    call.note_detail(Detail::Kind::fractal, total, loop.octaves(), loop.kept(), note);
    return Value::scalar(total);
}

Task<Value> sum_looped_octaves(Call& call, Fractal kind) {
    OctaveLoop loop(call, 0);
    const Term strength = call.number("weighted_strength", Type::f32);
    const Place inside = loop.inside(call.place(), call.has("wavelength"));
    const Operand octave = co_await call.field(inside);
    co_return sum_octaves(call, kind, loop, strength, octave);
}

Task<Value> fractal(Call& call, Fractal kind) {
    return call.has("amplitudes") ? sum_listed_octaves(call, kind) : sum_looped_octaves(call, kind);
}

BuiltinEntry entry(Fractal kind, std::string_view name, std::string_view summary) {
    using namespace argument;
    Builtin row{name,
                "Fractals",
                summary,
                {field("The field of one octave."), octaves(3), lacunarity(), gain(),
                 optional("weighted_strength", Kind::value, 0, Range{0, 1},
                          "How much an octave damps the finer ones where it is low. Higher values "
                          "give smooth valleys and rough peaks.")}};
    if (kind == Fractal::ping_pong) {
        row.arguments.push_back(optional("strength", Kind::value, 2, not_negative,
                                         "How often each octave is folded. Higher values give more "
                                         "bands; with 1, it rises and falls once."));
    }
    const std::array later{
        optional("amplitudes", Kind::value, std::nullopt, std::nullopt,
                 "An array with a further factor for each octave. An octave whose factor is 0 is "
                 "not computed. `octaves` is then the array's length, unless it is given."),
        optional("wavelength", Kind::number, std::nullopt, positive,
                 "The size of the first octave's features. With it, level of detail drops the "
                 "octaves of any field, and not only those of a bare source."),
        optional("mean", Kind::value, std::nullopt, finite,
                 "The average of an octave after shaping, which stands in for one that level of "
                 "detail drops. Unless it is given, the compiler estimates it."),
    };
    std::ranges::transform(later, std::back_inserter(row.arguments), named);
    // Matching six arguments to a row this long costs one more, which this gives back.
    const std::size_t uncharged = later.size() + (kind == Fractal::ping_pong ? 1 : 0);
    return {std::move(row), [kind](Call& call) { return fractal(call, kind); }, false, uncharged};
}

}  // namespace

BuiltinGroup fractal_builtins() {
    return {
        entry(Fractal::fbm, "fbm",
              "Fractal Brownian motion: the sum of ever finer and fainter copies of a field, which "
              "are called octaves."),
        entry(Fractal::ridged, "ridged",
              "Sums octaves that are folded into sharp crests where the field is 0."),
        entry(Fractal::ping_pong, "ping_pong",
              "Sums octaves that are folded back and forth into bands."),
    };
}

}  // namespace noisec::sema
