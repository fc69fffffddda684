#pragma once

#include <string>

#include "bench/fastnoise2.hpp"

namespace noisec::bench {

/// One field, as noisec and FastNoise2 each say it.
struct Match {
    std::string name;
    std::string script;
    FastNoise2::Node graph;
};

/// `kernel` is noisec's name for a source, and `type` is FastNoise2's.
[[nodiscard]] Match five_octaves(const std::string& kernel, std::string_view type);
[[nodiscard]] Match three_octaves(const std::string& kernel, std::string_view type);
[[nodiscard]] Match one_simplex(const std::string& name, double frequency);
[[nodiscard]] Match cellular_distance();
[[nodiscard]] Match simplex_at_cell_centers();
[[nodiscard]] Match scripted_perlin();
[[nodiscard]] Match warped(const Match& field);
[[nodiscard]] Match rotated(const Match& field);
[[nodiscard]] Match voxel_world();
[[nodiscard]] Match blocks();
[[nodiscard]] Match map_less_y();

}  // namespace noisec::bench
