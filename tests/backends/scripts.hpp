#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace noisec::test {

/// A script whose sources start at the default frequency, 0.01, unless the point is that they do
/// not.
struct Script {
    std::string name;
    std::string text;
    /// The JIT compiles anew for lists and for single samples, so variants ask only for grids.
    bool in_every_layout = true;
};

template <class... Parts>
std::string joined(const Parts&... parts) {
    std::string whole;
    return (whole.append(parts), ...);
}

inline std::vector<Script> kernel_scripts() {
    std::vector<Script> all;
    for (const std::string source :
         {"simplex", "simplex_smooth", "perlin", "value", "value_cubic", "white"}) {
        all.push_back({source, source + "()"});
        all.push_back({"fbm_" + source, "fbm(" + source + "(), octaves: 4)", source == "simplex"});
        all.push_back({"tiled_" + source, "tile(" + source + "(), x: 600, y: 300, z: 900)", false});
    }
    for (const std::string kind : {"simplex", "simplex_reduced", "grid"}) {
        all.push_back({"warp_" + kind, "dot(warp_offset(kind: " + kind +
                                           "), if dims == 2 then vec2(1, 3) else vec3(1, 3, 7))"});
    }
    all.push_back({"cell_center", "length(cell_center() - p)"});
    all.push_back({"cell_center_poisson",
                   "length(cell_center(points: poisson, distance: manhattan) - p)", false});
    all.push_back({"tiled_cell_center", "tile(cell_center(), x: 500, y: 300).x", false});
    all.push_back({"tiled_cellular", "tile(cellular(returns: f2), x: 500, z: 100)"});
    all.push_back({"tiled_warp", "tile(warp(value(), octaves: 2), y: 600)", false});
    return all;
}

/// Every distance with every result in both point modes, and the ties that come with no jitter.
inline std::vector<Script> cellular_scripts() {
    constexpr std::array distances{"euclidean", "euclidean_squared", "manhattan", "hybrid"};
    constexpr std::array results{"f1",        "f2",        "f3",        "f4",         "f2_add_f1",
                                 "f2_sub_f1", "f2_mul_f1", "f1_div_f2", "cell_value", "edge"};
    std::vector<Script> all;
    for (std::size_t i = 0; i < 2 * distances.size(); ++i) {
        for (std::size_t j = 0; j < results.size(); ++j) {
            const std::string distance = distances.at(i / 2);
            const std::string returns = results.at(j);
            const std::string points = i % 2 == 0 ? "one" : "poisson";
            all.push_back({joined(distance, "_", returns, "_", points),
                           joined("cellular(distance: ", distance, ", returns: ", returns,
                                  ", points: ", points, ")"),
                           i == j % 8});
        }
    }
    all.push_back({"some_jitter", "param j = 0.4\noutput o = cellular(jitter: j)", false});
    all.push_back(
        {"no_jitter", "cellular(jitter: 0, returns: cell_value, points: poisson)", false});
    all.push_back({"no_jitter_edge", "cellular(jitter: 0, returns: edge, points: poisson)", false});
    return all;
}

inline std::vector<Script> fractal_scripts() {
    return {
        {"weighted", "fbm(perlin(), octaves: 4, weighted_strength: 0.7, lacunarity: 2.3)"},
        {"ridged", "ridged(simplex(), octaves: 4, weighted_strength: 0.5)"},
        {"ping_pong", "ping_pong(value(), strength: 2.5, weighted_strength: 1, gain: -0.6)"},
        {"many_octaves", "fbm(simplex(), octaves: 12)", false},
        {"odd_lacunarity", "fbm(simplex(), lacunarity: 1.93)", false},
        {"cellular", "ridged(cellular())", false},
        {"nested", "fbm(ridged(value(), octaves: 2) * perlin(), octaves: 2)", false},
        {"varying_gain", "fbm(value(), gain: 0.5 + 0.3 * simplex())", false},
        {"tiled", "tile(fbm(simplex()) + fbm(perlin()), x: 900)", false},
        {"parameters", R"(param n: i32 = 3 in [1, 8]
                          param f = 0.01
                          param l = 2
                          output o = fbm(simplex(frequency: f), octaves: n, lacunarity: l))"},
    };
}

/// Each of the three families of kernels, which the JIT traverses in its own way, under each change
/// of coordinates.
inline std::vector<Script> domain_scripts() {
    const std::vector<std::pair<std::string, std::string>> domains{
        {"flat", "flat(f) - f32(y)"},
        {"permuted", "if dims == 3 then at(f, z, x) + at(f, y, z, x) else at(f, y, x)"},
        {"slice_at_z", "at(f, x, y, 7)"},
        {"slice_at_x", "at(f, 7, x, y)"},
        {"diagonal", "at(f, x, x)"},
        {"constant", "at(f, 7, 11) + f32(x)"},
        {"bent_axes", "at(f, 300 * sin(x / 100), abs(y))"},
        {"moved", "translate(scale(f, -2, y: 0.1), 1234.5, -0.25, 9)"},
        {"rotated", "rotate(f, 0.6)"},
        {"warped", "param push = 30\noutput o = warp(f, amplitude: push, octaves: 2)"},
        {"warped_a_little", "warp(f, amplitude: 0.5, kind: grid)"},
        {"warped_a_lot", "warp(f, amplitude: 5000, kind: simplex_reduced, mode: independent)"},
        {"not_finite", "at(f, 100 / floor(x / 5), sqrt(y) * 30)"},
    };
    const std::vector<std::pair<std::string, std::string>> families{
        {"simplex", "fbm(simplex(), octaves: 2)"},
        {"perlin", "perlin()"},
        {"cellular", "cellular()"}};
    std::vector<Script> all;
    for (const auto& [domain, text] : domains) {
        for (const auto& [family, field] : families) {
            all.push_back({joined(domain, "_", family),
                           joined("let f = ", field,
                                  text.starts_with("param") ? "\n" : "\noutput o = ", text),
                           family == "simplex" && (domain == "rotated" || domain == "warped")});
        }
    }
    all.push_back({"branches", R"(
        let land = simplex(frequency: 0.002)
        output o = stack {
            layer base = if land > 0 then ridged(perlin()) else value()
            layer cliffs = cellular() with blend: lerp, t: smoothstep(0.1, 0.3, land)
        })"});
    return all;
}

}  // namespace noisec::test
