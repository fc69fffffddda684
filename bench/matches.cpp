#include "bench/matches.hpp"

#include "runtime/support/text.hpp"

namespace noisec::bench {
namespace {

using Node = FastNoise2::Node;

Node source(std::string_view type, float frequency) {
    return {type, {{"Feature Scale", 1 / frequency}}};
}

Node fbm(std::string_view type, float frequency, int octaves) {
    return {"FractalFBm", {{"Source", source(type, frequency)}, {"Octaves", octaves}}};
}

Node binary(std::string_view type, Node left, decltype(FastNoise2::Setting::value) right) {
    return {type, {{"LHS", std::move(left)}, {"RHS", std::move(right)}}};
}

Node flat(Node field) {
    return {"RemoveDimension", {{"Source", std::move(field)}, {"Remove Dimension", 1}}};
}

Node less_y(Node field) {
    return binary("Subtract", std::move(field), Node{"Gradient", {{"Multiplier", 1.0F, 1}}});
}

}  // namespace

Match five_octaves(const std::string& kernel, std::string_view type) {
    return {"fbm_" + kernel, "fbm(" + kernel + "(frequency: 0.005), octaves: 5)",
            fbm(type, 0.005F, 5)};
}

Match three_octaves(const std::string& kernel, std::string_view type) {
    return {"three_" + kernel, "fbm(" + kernel + "(1 / 128), octaves: 3)",
            fbm(type, 1.0F / 128, 3)};
}

Match one_simplex(const std::string& name, double frequency) {
    return {name, "simplex(frequency: " + number_text(frequency) + ")",
            source("Simplex", static_cast<float>(frequency))};
}

Match cellular_distance() {
    Node graph = source("CellularDistance", 0.01F);
    graph.settings.push_back({"Distance Function", 1});
    return {"cellular", "cellular(frequency: 0.01, distance: euclidean_squared)", graph};
}

Match simplex_at_cell_centers() {
    Node graph = source("CellularLookup", 0.01F);
    graph.settings.push_back({"Lookup", source("Simplex", 0.003F)});
    return {"cell_centers", "at(simplex(0.003), cell_center())", graph};
}

Match scripted_perlin() {
    return {"scripted_perlin",
            "import fastnoiselite\n"
            "fastnoiselite.perlin(frequency: 0.005, fractal: fastnoiselite.fbm, octaves: 5)",
            fbm("Perlin", 0.005F, 5)};
}

Match warped(const Match& field) {
    Node graph = source("DomainWarpSimplex", 0.01F);
    graph.settings.insert(graph.settings.end(),
                          {{"Source", field.graph}, {"Warp Amplitude", 30.0F}});
    return {"warped_" + field.name, "warp(" + field.script + ", amplitude: 30, frequency: 0.01)",
            graph};
}

Match rotated(const Match& field) {
    return {"rotated_" + field.name,
            "rotate(rotate(" + field.script + ", 0.6, axis: x), 0.5)",
            {"DomainRotate",
             {{"Source", field.graph}, {"Yaw", 0.5F}, {"Pitch", 0.3F}, {"Roll", 0.2F}}}};
}

// FastNoise2's fractals do not scale their sums to [-1, 1], so its factors are about half ours.

Match voxel_world() {
    const Node height =
        binary("Add", binary("Multiply", flat(fbm("Simplex", 0.002F, 9)), 32.0F), 128.0F);
    const Node tunnels =
        binary("Subtract", {"Abs", {{"Source", fbm("Simplex", 0.02F, 3)}}}, 0.175F);
    return {"voxel_world",
            "let height = 128 + 64 * flat(fbm(simplex(frequency: 0.002), octaves: 9))\n"
            "let caves = 40 * (abs(fbm(simplex(frequency: 0.02, seed: 1), octaves: 3)) - 0.1)\n"
            "output density = min(height - y, caves)",
            binary("Min", less_y(height), binary("Multiply", tunnels, 23.0F))};
}

/// FastNoise2 has no comparison, so it stops at the density.
Match blocks() {
    const Node height =
        binary("Add", binary("Multiply", flat(fbm("Simplex", 0.002F, 7)), 24.0F), 64.0F);
    const Node rock =
        binary("Add", less_y(height), binary("Multiply", fbm("Simplex", 0.01F, 5), 12.0F));
    const Node caves = binary("Multiply", binary("Add", fbm("Simplex", 0.015F, 4), 0.85F), 16.0F);
    return {"blocks",
            "let rock = 64 + 48 * flat(fbm(simplex(0.002), octaves: 7)) - y + "
            "24 * fbm(simplex(0.01, seed: 1), octaves: 5)\n"
            "output solid = min(rock, 30 * (fbm(simplex(0.015, seed: 2), octaves: 4) + 0.45)) > 0",
            binary("Min", rock, caves)};
}

Match map_less_y() {
    return {"map_less_y", "flat(fbm(simplex(0.002), octaves: 16)) - y",
            less_y(flat(fbm("Simplex", 0.002F, 16)))};
}

}  // namespace noisec::bench
