#include "compiler/frontend/builtins/octaves.hpp"

#include <string>

#include "runtime/graph/regions.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

/// The table of built-ins holds the count to `max_octaves`, but a host may allow fewer.
void hold_to_limit(const Call& call) {
    const Limits& limits = call.lowering().limits();
    if (limits.octaves == max_octaves) {
        return;
    }
    const Term count = call.number("octaves", Type::f64);
    const Dependence on = count.dependence();
    const Span span = call["octaves"].span;
    const auto most = static_cast<f64>(limits.octaves);
    if (const std::optional<f64> known = count.constant();
        known > most || on.seed || on.is_in_a_region() || (!known && !on.parameters)) {
        call.reporter().fail(
            span, past_limit(known ? "this has " + number_text(*known) + " octaves"
                                   : "this may have " + std::to_string(max_octaves) + " octaves",
                             limits, &Limits::octaves));
    }
    call.require({call["octaves"].value.term.id(), 1, most, true,
                  "under the host's limit, " + call.describe("octaves")},
                 span);
}

Term faded(Term fineness) {
    return clamp(1 / fineness - 1, 0, 1).to(Type::f32);
}

Term is_fading(const Call& call) {
    return call.lowering().input(Type::boolean, input_slot::lod_fade);
}

}  // namespace

Place octave_place(const Call& call, const Place& outer, Term octave, Term zoom, bool has_spacing) {
    Place place = outer.reseeded(octave.to(Type::u32));
    place.zoom = outer.zoom * zoom;
    if (has_spacing) {
        place.lod_limit = outer.lod_limit * zoom;
    } else {
        place.lose_spacing(SpacingLoss::Cause::octave, call.span());
    }
    return place;
}

Term octave_weight(const Call& call, Term fineness) {
    const Term is_on = call.place().lod_limit > 0;
    const Term weight = faded(fineness);
    return select(is_on & (fineness > 1), weight.like(0),
                  select(is_on & is_fading(call), weight, weight.like(1)));
}

OctaveLoop::OctaveLoop(const Call& call, int first)
    : call_(call),
      level_(call.place().loop_depth),
      loop_(call.lowering().builder, level_),
      first_(first),
      octaves_(clamp(call.number("octaves", Type::i32), 1, max_octaves)),
      lacunarity_(call.number("lacunarity", Type::f64)),
      gain_(call.number("gain", Type::f32)),
      kept_(octaves_) {
    hold_to_limit(call);
    if (level_ >= max_loop_depth) {
        call.reporter().fail(call.span(), "fractals are nested more than " +
                                              std::to_string(max_loop_depth) + " deep");
    }
    const Term index = loop_.index();
    octave_ = first == 0 ? index : index + first;
    zoom_ = carry(first == 0 ? lacunarity_.like(1) : lacunarity_);
    hand_on(zoom_, zoom_ * lacunarity_);
}

Term OctaveLoop::first_amplitude() const {
    return 1 / abs(gain_).apply(Op::geometric_sum, octaves_);
}

Place OctaveLoop::inside(const Place& outer, bool has_spacing) const {
    Place place = octave_place(call_, outer, octave_, zoom_, has_spacing);
    place.loop_depth = level_ + 1;
    return place;
}

Term OctaveLoop::prune_by_fineness(Term fineness) {
    const Term is_on = call_.place().lod_limit > 0;
    kept_ = select(is_on, fineness.apply(Op::kept_octaves, lacunarity_, octaves_), octaves_);

    const Term weight = faded(fineness * zoom_);
    const Term fades = is_on & is_fading(call_);
    return select(fades & (octave_ > 0), weight, weight.like(1));
}

Term OctaveLoop::last(Term carried) const {
    return loop_.last(carried, first_ == 0 ? kept_ : kept_ - first_);
}

}  // namespace noisec::sema
