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

/// `slope` mixes all the components of a gradient into one number, as `mixed` does for any vector.
inline constexpr const char* mixers = R"(
    param t = 37.5
    fn mixed(v) = v.x + 3 * v.y + (if dims > 2 then 7 * v.z else 0) + (if dims > 3 then 13 * v.w else 0)
    fn slope(f) = 100 * mixed(gradient(f))
    let depth = if dims == 3 then z else t
    output o = )";

/// Each kernel that has derivatives, in each of the ways that the JIT traverses it.
inline std::vector<Script> gradient_scripts() {
    std::vector<Script> all;
    const auto add = [&](const std::string& name, const std::string& field,
                         bool in_every_layout = false) {
        all.push_back({name, mixers + field, in_every_layout});
    };
    for (const std::string source :
         {"simplex", "simplex_smooth", "perlin", "value", "value_cubic"}) {
        const std::string fbm = joined("fbm(", source, "())");
        add(source, joined("slope(", source, "())"), true);
        add("beside_fbm_" + source, joined(fbm, " + slope(", fbm, ")"), source == "simplex");
        add("tiled_" + source, joined("tile(slope(", source, "()), x: 600, y: 300, z: 900)"));
        add("second_" + source, joined("slope(slope(", source, "()))"), source == "simplex");
    }
    for (const std::string kind : {"simplex", "simplex_reduced", "grid"}) {
        add("warp_" + kind, joined("slope(mixed(warp_offset(kind: ", kind, ")))"), kind == "grid");
        add("second_warp_" + kind,
            joined("slope(gradient(mixed(warp_offset(kind: ", kind, "))).y)"));
    }
    for (const std::string source : {"simplex", "perlin", "cellular"}) {
        const std::string slope = joined("slope(", source, "())");
        add("flat_" + source, joined("flat(", slope, ") - f32(y)"));
        add("permuted_" + source, joined("at(", slope, ", depth, x, y)"));
        add("diagonal_" + source, joined("at(", slope, ", x, x)"));
        add("warped_" + source, joined("slope(warp(", source, "()))"), source == "simplex");
        add("warped_a_lot_" + source, joined("warp(", slope, ", amplitude: 5000, kind: grid)"));
        add("not_finite_" + source, joined("at(", slope, ", 100 / floor(x / 5), sqrt(y) * 30)"));
    }
    add("cellular", "cellular() + slope(cellular())", true);
    add("cellular_edge", "slope(cellular(returns: edge, points: poisson))");
    add("cellular_f4", "slope(cellular(returns: f4, distance: chebyshev))");
    add("cellular_ties", "slope(cellular(returns: f2_sub_f1, distance: manhattan, jitter: 0))");
    add("ridged", "slope(ridged(simplex(), weighted_strength: 0.5, gain: 0.5 + value() / 3))");
    return all;
}

/// Each kernel that has 4D, with w fixed, along each axis of a grid, and varying in every way.
inline std::vector<Script> scripts_in_4d() {
    std::vector<Script> all;
    const auto add = [&](const std::string& name, const std::string& field,
                         const std::string& place = "x, y, depth, t",
                         bool in_every_layout = false) {
        all.push_back({name, joined(mixers, "at(", field, ", ", place, ")"), in_every_layout});
    };
    for (const std::string source : {"simplex", "perlin", "value", "white", "cellular"}) {
        add(source, source + "()", "x, y, depth, t", true);
        add("tiled_" + source, joined("tile(", source, "(), x: 600, w: 900)"));
    }
    for (const std::string source : {"simplex", "perlin"}) {
        add("fbm_" + source, joined("fbm(", source, "(), octaves: 5)"));
        add("w_along_x_" + source, source + "()", "t, y, depth, x");
        add("w_along_y_" + source, joined("tile(", source, "(), w: 300)"), "x, depth, t, y");
        add("slanted_" + source, source + "()", "x, y, depth, x - y");
        add("torus_" + source, source + "()",
            "99 * cos(x / 99), 99 * sin(x / 99), 99 * cos(y / 99), 99 * sin(y / 99)");
        add("far_w_" + source, source + "()", "x, y, depth, t * 1e11");
        add("w_not_finite_" + source, source + "()", "x, y, depth, t / 0");
        add("warped_" + source, joined("warp(", source, "())"));
        add("slope_" + source, joined("slope(fbm(", source, "(), 2))"), "x, y, depth, t",
            source == "simplex");
        add("second_" + source, joined("slope(gradient(", source, "()).w)"));
    }
    for (const std::string kind : {"simplex", "simplex_reduced", "grid"}) {
        add("warp_" + kind, joined("mixed(warp_offset(kind: ", kind, "))"));
    }
    add("cell_center", "mixed(cell_center(rank: 2) - p) + (cell_id() >> 28)");
    add("cellular_edge", "cellular(returns: edge, distance: manhattan)", "t, y, depth, x");
    add("slope_cellular", "slope(cellular())");
    return all;
}

}  // namespace noisec::test
