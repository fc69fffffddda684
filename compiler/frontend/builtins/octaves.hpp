#pragma once

#include <vector>

#include "compiler/frontend/builtins/call.hpp"
#include "runtime/graph/loop_builder.hpp"

namespace noisec::sema {

/// Where an octave of a field at `outer` lies, for the fractal or the warp of `call`. Unless it
/// `has_spacing`, level of detail leaves out nothing there.
[[nodiscard]] Place octave_place(const Call& call, const Place& outer, Term octave, Term zoom,
                                 bool has_spacing);

/// The f32 weight of an octave that is not the first: 1, fading to 0, and 0 once it is dropped.
/// `fineness` is the limit at the place of `call`, over the octave's wavelength.
[[nodiscard]] Term octave_weight(const Call& call, Term fineness);

/// Builds one loop of the graph over the octaves of a fractal or a warp.
class OctaveLoop {
public:
    /// The loop starts at octave `first`, which is 0 or 1. It takes `octaves`, `lacunarity` and
    /// `gain` from the call.
    OctaveLoop(const Call& call, int first);

    [[nodiscard]] Term octaves() const { return octaves_; }
    [[nodiscard]] Term gain() const { return gain_; }
    /// The first octave's amplitude, with which all add up to 1.
    [[nodiscard]] Term first_amplitude() const;

    /// Where this round's octave of a field at `outer` lies.
    [[nodiscard]] Place inside(const Place& outer, bool has_spacing = false) const;

    /// Lets level of detail drop octaves of a source of this frequency. Returns this round's f32
    /// weight: 1, fading to 0 as the octave is dropped.
    Term prune(Term frequency) { return prune_by_fineness(frequency * call_.place().lod_limit); }
    /// The same, by the limit over the first octave's wavelength.
    Term prune_by_fineness(Term fineness);
    /// How many octaves are computed.
    [[nodiscard]] Term kept() const { return kept_; }

    /// As those of LoopBuilder.
    Term carry(Term initial) { return loop_.carry(initial); }
    void hand_on(Term carried, Term next) { loop_.hand_on(carried, next); }
    [[nodiscard]] Term last(Term carried) const;

private:
    const Call& call_;
    unsigned level_;
    LoopBuilder loop_;
    int first_;
    Term octaves_;
    Term lacunarity_;
    Term gain_;
    Term kept_;
    Term octave_;
    Term zoom_;
};

}  // namespace noisec::sema
