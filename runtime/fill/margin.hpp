#pragma once

#include "runtime/backend/backend.hpp"
#include "runtime/backend/volume.hpp"
#include "runtime/fill/channels.hpp"
#include "runtime/fill/workspace.hpp"

namespace noisec {

/// The layouts besides its own in which a field's grids may be faster.
struct alignas(4) MarginLayouts {
    bool narrow = false;
    bool points = false;
    /// The most of a vector, in sixteenths, that a margin may fill and still gain.
    std::uint8_t widest = 0;
};

[[nodiscard]] MarginLayouts margin_layouts(const Graph& graph, std::span<const NodeId> roots);

/// The end of each row of a 3D grid, where that would leave most lanes of a vector empty. It runs
/// in another layout: in packed tiles, whose lanes span z as well as x, or as a list if it is one
/// column.
struct Margin {
    Layout layout = Layout::narrow;
    /// Where it starts along x.
    std::int64_t first = 0;
};

/// Null if vectors of `lanes` are nearly full as it is.
[[nodiscard]] std::optional<Margin> margin_of(const Volume& volume, int lanes,
                                              const MarginLayouts& layouts);

/// Cuts a margin into tiles.
class MarginTiles {
public:
    MarginTiles(const Volume& volume, const Margin& margin);

    [[nodiscard]] std::int64_t count() const { return along_y_ * along_z_; }

    /// Lays out the tile of this index, and returns where its dense outputs belong.
    Placement lay_out(std::int64_t index, Workspace& workspace, Tile& tile) const;

private:
    const Volume& volume_;
    Margin margin_;
    std::int64_t width_;
    /// The size of a tile, and how many tiles there are.
    std::int64_t height_;
    std::int64_t depth_;
    std::int64_t along_y_;
    std::int64_t along_z_;
};

}  // namespace noisec
