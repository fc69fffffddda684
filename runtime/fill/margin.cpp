#include "runtime/fill/margin.hpp"

#include "runtime/kernels/source_spec.hpp"

namespace noisec {

MarginLayouts margin_layouts(const Graph& graph, std::span<const NodeId> roots) {
    const std::vector<bool> is_needed = graph.reachable(roots);
    bool has_volume = false;
    bool has_map = false;
    bool has_simplex = false;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph[id];
        // Drivers and cellular noise share far more work on a plain grid than they can lose in
        // lanes.
        if (is_needed[id] && is_region(node.op) && node.op != Op::loop) {
            return {};
        }
        if (!is_needed[id] || node.op != Op::source) {
            continue;
        }
        const SourceSpec spec = SourceSpec::unpack(node.immediate);
        if (spec.row().settings != KernelRow::Settings::no_settings) {
            return {};
        }
        (spec.dims == 2 ? has_map : has_volume) = true;
        has_simplex =
            has_simplex || spec.kernel == Kernel::simplex || spec.kernel == Kernel::simplex_smooth;
    }
    // A list shares nothing, which costs maps and cubic lattices as much as the lanes gain. In a
    // packed tile, a cubic lattice takes three times as long for each vector.
    return {.narrow = has_volume,
            .points = has_simplex && !has_map,
            .widest = static_cast<std::uint8_t>(has_simplex ? 11 : 5)};
}

std::optional<Margin> margin_of(const Volume& volume, int lanes, const MarginLayouts& layouts) {
    const auto [width, height, depth] = volume.size;
    // Lanes are a power of two.
    const std::int64_t rest = width & (lanes - 1);
    if (rest == 0 || rest * 16 > std::int64_t{lanes} * layouts.widest ||
        width > std::int64_t{4} * max_tile_extent) {
        return std::nullopt;
    }
    const std::int64_t in_rows = round_up<std::int64_t>(width, lanes) * depth * height;
    const bool is_column = width * depth == 1;
    const std::int64_t saving =
        is_column ? in_rows - round_up<std::int64_t>(height, lanes)
                  : (lanes * depth - round_up<std::int64_t>(rest * depth, lanes)) * height;
    // A margin has tiles of its own to set up, and its samples must be copied to their places.
    constexpr std::int64_t least_saving = 128;
    if (saving < least_saving || saving * 10 < in_rows ||
        !(is_column ? layouts.points : layouts.narrow)) {
        return std::nullopt;
    }
    return Margin{is_column ? Layout::points : Layout::narrow, width - rest};
}

MarginTiles::MarginTiles(const Volume& volume, const Margin& margin)
    : volume_(volume), margin_(margin), width_(volume.size[0] - margin.first) {
    // A block of a packed tile has 8 rows.
    constexpr std::int64_t block_rows = 8;
    const std::int64_t highest =
        margin.layout == Layout::points ? max_tile_points : max_tile_extent;
    height_ = round_up(pieces(volume.size[1], pieces(volume.size[1], highest)), block_rows);
    depth_ = pieces(volume.size[2], pieces(volume.size[2], max_tile_extent / width_));
    along_y_ = pieces(volume.size[1], height_);
    along_z_ = pieces(volume.size[2], depth_);
}

Placement MarginTiles::lay_out(std::int64_t index, Workspace& workspace, Tile& tile) const {
    const std::int64_t j = index % along_y_ * height_;
    const std::int64_t k = index / along_y_ * depth_;
    const std::int64_t height = std::min(height_, volume_.size[1] - j);
    const std::int64_t depth = std::min(depth_, volume_.size[2] - k);
    const bool is_list = margin_.layout == Layout::points;
    const std::int64_t columns = is_list ? height : width_ * depth;

    f64* const x = workspace.coordinates(0);
    f64* const z = workspace.coordinates(2);
    volume_.positions(0, margin_.first, {x, static_cast<std::size_t>(width_)});
    volume_.positions(1, j, {workspace.coordinates(1), static_cast<std::size_t>(height)});
    for (std::int64_t column = width_; column < columns; ++column) {
        x[column] = x[column - width_];
    }
    const std::int64_t in_each_plane = is_list ? height : width_;
    for (std::int64_t plane = 0; plane < depth; ++plane) {
        std::fill_n(z + plane * in_each_plane, in_each_plane, volume_.position(2, k + plane));
    }
    tile.size = {static_cast<i32>(columns), is_list ? 1 : static_cast<i32>(height), 1};
    for (std::size_t axis = 0; axis < tile.size.size(); ++axis) {
        workspace.pad(axis, static_cast<i32>(axis == 1 ? height : columns));
    }

    const auto [along_x, along_y, along_z] = volume_.strides;
    const std::int64_t offset = margin_.first * along_x + j * along_y + k * along_z;
    // Copying is fastest with the longest run innermost, so axes of one sample are left out.
    if (is_list) {
        return {{height, 1, 1}, offset, {along_y, 0, 0}};
    }
    if (width_ == 1) {
        return {{depth, height, 1}, offset, {along_z, along_y, 0}};
    }
    return {{width_, depth, height}, offset, {along_x, along_z, along_y}};
}

}  // namespace noisec
