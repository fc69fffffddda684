#pragma once

#include "runtime/nested/driver.hpp"
#include "runtime/nested/machine.hpp"

namespace noisec {

/// What a tile needs besides its Tile, if its plan has an `interpolate` or is the body of a region.
struct Surroundings {
    drivers::Span<EagerMachine> span{};
    /// By the index of a Capture.
    const Bits* captures = nullptr;
    /// As Piece::maps.
    const std::byte* maps = nullptr;
};

/// Some columns of some rows of a tile, each row padded to whole vectors.
struct Block {
    const Tile& tile;
    const Surroundings& around;
    std::size_t first_column;
    std::size_t columns;
    std::size_t first_row;
    std::size_t rows;
    std::size_t vectors_per_row;

    [[nodiscard]] std::size_t vectors() const { return rows * vectors_per_row; }

    /// Calls `visit(row within the block, j, k)`.
    template <class Visit>
    void for_each_row(Visit visit) const {
        const auto height = static_cast<std::size_t>(tile.size[1]);
        std::size_t j = first_row % height;
        std::size_t k = first_row / height;
        for (std::size_t row = 0; row < rows; ++row) {
            visit(row, j, k);
            if (++j == height) {
                j = 0;
                ++k;
            }
        }
    }
};

/// An interpreter that can also run the pieces of a driver.
class BodyKernel : public TileKernel {
public:
    virtual void run_within(const Tile& tile, const Surroundings& around) const = 0;
};

}  // namespace noisec
