#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <functional>

#include "compiler/loops/control.hpp"
#include "runtime/plan/plan.hpp"

namespace noisec::loops {

using Indices = std::array<Int, 3>;

inline bool has_axis(Axes axes, std::size_t axis) {
    return (axes >> axis & 1) != 0;
}

inline std::size_t first_axis(Axes axes) {
    return static_cast<std::size_t>(std::countr_zero(axes));
}

/// The size of a tile, and so the layout of its buffers.
///
/// A value that changes along only some axes is computed and kept for only those: a height map
/// under a 3D chunk takes one plane. Its first axis runs along the lanes, and is padded to them.
struct Extent {
    Indices size;

    /// Values in a buffer.
    [[nodiscard]] Int count(Axes axes) const {
        Int total = padded(size.at(first_axis(axes)));
        for (std::size_t axis = first_axis(axes) + 1; axis < size.size(); ++axis) {
            total = has_axis(axes, axis) ? total * size.at(axis) : total;
        }
        return total;
    }

    /// Where the row through `at` starts in a buffer.
    [[nodiscard]] Int row(Axes axes, const Indices& at) const {
        Int rows = 0;
        for (std::size_t axis = size.size() - 1; axis > first_axis(axes); --axis) {
            rows = has_axis(axes, axis) ? rows * size.at(axis) + at.at(axis) : rows;
        }
        return rows * padded(size.at(first_axis(axes)));
    }

    /// Runs `body` for each vector of a buffer, in the order of memory.
    void for_each(Axes axes, const std::function<void(const Indices&)>& body,
                  Indices at = {0, 0, 0}) const {
        const auto axis = static_cast<std::size_t>(std::bit_width(axes) - 1U);
        const auto inner = static_cast<Axes>(axes ^ 1U << axis);
        for_range(0, size.at(axis), inner == 0 ? lane_count() : 1, [&](Int index) {
            at.at(axis) = index;
            inner == 0 ? body(at) : for_each(inner, body, at);
        });
    }
};

}  // namespace noisec::loops
