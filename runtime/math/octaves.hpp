#pragma once

#include "runtime/lanes/value.hpp"

/// The short series behind fractals. As operations of their own they fold to constants.
namespace noisec::lanes {

/// 1 + ratio + ratio² + ..., to `count` terms.
template <class L>
F32<L> geometric_sum(F32<L> ratio, I32<L> count) {
    Variable<L, f32> sum(0.0F);
    Variable<L, i32> left(count);
    while_any([&] { return left.get() > 0; },
              [&] {
                  sum.set(select(left.get() > 0, sum.get() * ratio + 1.0F, sum.get()));
                  left.set(max(left.get(), I32<L>(1)) - 1);
              });
    return sum.get();
}

/// How many of `count` octaves level of detail keeps: the first, and then each while
/// `fineness * lacunarity^i` is at most 1. Fineness is the shortest wavelength kept over the
/// first's.
template <class L>
I32<L> kept_octaves(F64<L> fineness, F64<L> lacunarity, I32<L> count) {
    Variable<L, i32> kept(1);
    Variable<L, f64> zoom(lacunarity);
    const auto keeps_next = [&] { return (kept.get() < count) & !(fineness * zoom.get() > 1.0); };
    while_any(keeps_next, [&] {
        const Mask<L> keeps = keeps_next();
        kept.set(select(keeps, kept.get() + 1, kept.get()));
        zoom.set(select(keeps, zoom.get() * lacunarity, zoom.get()));
    });
    return kept.get();
}

}  // namespace noisec::lanes
