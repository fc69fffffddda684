#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "compiler/loop_ir/memory.hpp"
#include "runtime/plan/plan.hpp"

namespace noisec::loops {

using Indices = std::array<Int, 3>;

inline bool has_axis(Axes axes, std::size_t axis) {
    return (axes >> axis & 1) != 0;
}

/// As "size_x".
inline std::string along(std::string_view name, std::size_t axis) {
    return std::string(name).append("_").append(axis_name(axis));
}

inline std::size_t first_axis(Axes axes) {
    return static_cast<std::size_t>(std::countr_zero(axes));
}

/// Values between neighbours along y and z. Along x it is 1.
struct Strides {
    Int row;
    Int plane;

    [[nodiscard]] Int of(const Indices& at) const { return at[2] * plane + at[1] * row + at[0]; }
};

/// Memory with a layout of its own.
struct Destination {
    Pointer start;
    Strides strides;
};

/// The size of a tile, and so the layout of its buffers.
///
/// A value that changes along only some axes is computed and kept for only those: a height map
/// under a 3D chunk takes one plane. Its first axis runs along the lanes, and is padded to them.
struct Extent {
    Indices size;

    /// Values in each row of a buffer.
    [[nodiscard]] Int width(Axes axes) const { return padded(size.at(first_axis(axes))); }

    [[nodiscard]] Int rows(Axes axes) const {
        Int total = 1;
        for (std::size_t axis = first_axis(axes) + 1; axis < size.size(); ++axis) {
            total = has_axis(axes, axis) ? total * size.at(axis) : total;
        }
        return total;
    }

    [[nodiscard]] Int count(Axes axes) const { return width(axes) * rows(axes); }

    /// Where the row through `at` starts in a buffer.
    [[nodiscard]] Int row(Axes axes, const Indices& at) const {
        Int before = 0;
        for (std::size_t axis = size.size() - 1; axis > first_axis(axes); --axis) {
            before = has_axis(axes, axis) ? before * size.at(axis) + at.at(axis) : before;
        }
        return before * width(axes);
    }

    /// Runs `body` for each vector of a buffer.
    void for_each(Axes axes, FunctionRef<void(const Indices&)> body) const {
        // A cube's rows are a vector or two long, which is too short for the innermost loop.
        const auto order =
            axes == 7 ? std::array<std::size_t, 3>{2, 0, 1} : std::array<std::size_t, 3>{2, 1, 0};
        Indices at{0, 0, 0};
        nest(axes, order, at, body);
    }

private:
    void nest(Axes axes, std::span<const std::size_t> order, Indices& at,
              FunctionRef<void(const Indices&)> body) const {
        if (order.empty()) {
            body(at);
        } else if (const std::size_t axis = order[0]; !has_axis(axes, axis)) {
            nest(axes, order.subspan(1), at, body);
        } else {
            for_range(0, size.at(axis), axis == first_axis(axes) ? lane_count() : Int(1),
                      [&](Int index) {
                          at.at(axis) = index;
                          nest(axes, order.subspan(1), at, body);
                      });
        }
    }
};

}  // namespace noisec::loops
