#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compiler/frontend/builtins/call.hpp"

namespace noisec::sema {

enum class Fractal : std::uint8_t { fbm, ridged, ping_pong };

/// The c and m of docs/language.md.
struct Shaped {
    /// What an octave adds to the sum, which is 2m - 1.
    Term c;
    /// A number in [0, 1] that scales the next octave's amplitude.
    Term m;
};

/// An octave's value `n`, as the fractal of `call` shapes it.
[[nodiscard]] Shaped shaped(const Call& call, Fractal kind, Term n);

/// What level of detail can do with an octave.
struct Pruning {
    /// The limit over the first octave's wavelength, if the octave can be dropped.
    std::optional<Term> fineness{};
    /// What stands in for it then, unless that is a c of 0 and an m of 0.5.
    std::optional<Shaped> means{};
    /// See Detail::note.
    std::string note{};
};

/// For the number `octave`, which is the field of `call` at the place of one octave.
[[nodiscard]] Pruning pruning_of(const Call& call, Fractal kind, const Value& octave);

}  // namespace noisec::sema
