#pragma once

#include <array>
#include <cstddef>

#include "runtime/lanes/unrolled.hpp"
#include "runtime/lanes/value.hpp"

namespace noisec::lanes {

/// Eight unit vectors, by axis; with their opposites they are the sixteen directions. None lies in
/// a plane of two axes, and together they favour no direction: the sum of g·gᵀ is a multiple of I.
template <std::size_t Dims>
inline constexpr std::array<std::array<f32, 8>, Dims> half_directions{};

/// At 11.25° + 22.5° k.
template <>
inline constexpr std::array<std::array<f32, 8>, 2> half_directions<2>{{
    {0.98078528F, 0.83146961F, 0.55557023F, 0.19509032F, -0.19509032F, -0.55557023F, -0.83146961F,
     -0.98078528F},
    {0.19509032F, 0.55557023F, 0.83146961F, 0.98078528F, 0.98078528F, 0.83146961F, 0.55557023F,
     0.19509032F},
}};

/// Two rings of four: at 22.5° + 90° k with z² = 2/3 - 0.375², and at 67.5° + 90° k with z = 0.375.
template <>
inline constexpr std::array<std::array<f32, 8>, 3> half_directions<3>{{
    {0.63604146F, -0.263457F, -0.63604146F, 0.263457F, 0.35475704F, -0.85645925F, -0.35475704F,
     0.85645925F},
    {0.263457F, 0.63604146F, -0.263457F, -0.63604146F, 0.85645925F, 0.35475704F, -0.85645925F,
     -0.35475704F},
    {0.7252873F, 0.7252873F, 0.7252873F, 0.7252873F, 0.375F, 0.375F, 0.375F, 0.375F},
}};

/// (cos a, sin a, cos 3a, sin 3a) / √2, at a = 11.25° + 112.5° k. In steps of 22.5°, the last two
/// would follow a harmonic of the hash that correlates along an axis.
template <>
inline constexpr std::array<std::array<f32, 8>, 4> half_directions<4>{{
    {0.69351992F, -0.39284748F, -0.39284748F, 0.69351992F, -0.13794969F, -0.5879378F, 0.5879378F,
     0.13794969F},
    {0.13794969F, 0.5879378F, -0.5879378F, -0.13794969F, 0.69351992F, -0.39284748F, -0.39284748F,
     0.69351992F},
    {0.5879378F, 0.69351992F, 0.69351992F, 0.5879378F, 0.39284748F, 0.13794969F, -0.13794969F,
     -0.39284748F},
    {0.39284748F, 0.13794969F, -0.13794969F, -0.39284748F, -0.5879378F, -0.69351992F, -0.69351992F,
     -0.5879378F},
}};

/// The sixteen directions at one length, so that a kernel's normalisation costs nothing.
template <std::size_t Dims>
class Directions {
public:
    constexpr explicit Directions(f64 length) {
        for (std::size_t axis = 0; axis < Dims; ++axis) {
            for (std::size_t i = 0; i < 8; ++i) {
                half_[axis][i] = static_cast<f32>(half_directions<Dims>[axis][i] * length);
                whole_[axis][i] = half_[axis][i];
                whole_[axis][i + 8] = -half_[axis][i];
            }
        }
    }

    /// The direction that the top four bits of `hash` choose.
    template <class L>
    [[nodiscard]] std::array<F32<L>, Dims> pick(U32<L> hash) const {
        const U32<L> index = hash >> 28;
        return array_of<Dims>([&](auto axis) {
            if (L::lookup_width() >= 16) {
                return lookup(whole_[axis], index);
            }
            return bitcast<f32>(bitcast<u32>(lookup(half_[axis], index & 7U)) ^ (hash & 1U << 31));
        });
    }

private:
    std::array<std::array<f32, 8>, Dims> half_{};
    std::array<std::array<f32, 16>, Dims> whole_{};
};

/// Just short of 1, so that rounding cannot carry a blend of unit values outside [-1, 1].
inline constexpr f32 almost_one = 1 - 0x1p-16F;

template <std::size_t Dims>
inline constexpr Directions<Dims> unit_directions{almost_one};

}  // namespace noisec::lanes
