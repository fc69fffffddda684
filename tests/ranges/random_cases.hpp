#pragma once

#include <cmath>
#include <initializer_list>
#include <iomanip>
#include <sstream>
#include <string>
#include <string_view>

#include "tests/support/any_dims.hpp"

namespace noisec::test {

/// Makes well-typed scripts, and the grids and options to run them with.
class RandomCases {
public:
    explicit RandomCases(std::uint64_t seed) : random_(seed) {}

    /// A script for samples of `dims` dimensions. Its fields may share parts, and each other.
    std::string script(std::size_t dims, int depth) {
        std::string text =
            "param share = 0.5 in [0, 1]\nparam free = 1\nparam count: i32 = 2\nparam flag = "
            "true\n";
        for (names_ = 0; names_ < 2; ++names_) {
            text += expand("let f" + std::to_string(names_) + " = $f\n", {depth - 1, dims});
        }
        return text + expand(pick({"output a = $f", "output a = $b"}), {depth, dims});
    }

    /// Parameters for a script of ours, and all that `any_options` gives.
    FillOptions options() {
        FillOptions chosen = any_options();
        chosen.parameters = {{"share", pick({0.0, 1.0, random_.between(0, 1)})},
                             {"free", pick({0.0, -1e30, random_.between(-3, 3)})},
                             {"count", pick({1, 2, 4})},
                             {"flag", pick({0, 1})}};
        return chosen;
    }

    FillOptions any_options() {
        FillOptions chosen{.seed = random_.bits(), .threads = 1};
        if (pick({true, false, false})) {
            chosen.lod = Lod{.spacing = std::exp2(random_.between(-2, 8)),
                             .fade = pick({true, false}),
                             .cull_layers = pick({true, false})};
        }
        return chosen;
    }

    /// Most are small beside the noise, so that their bounds are tight and one side wins all over.
    Grid3 grid(const Grid3::Indices& size) {
        Grid3 chosen{.size = size};
        const double reach = pick({0.0, 3.0, 100.0, 100.0, 1e4, 1e4, 1e8, 1e12, 1e15});
        const double step = std::exp2(pick({random_.between(-30, -6), random_.between(-6, 1),
                                            random_.between(-6, 1), random_.between(1, 12)}));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double own_reach = pick({reach, reach, 50.0});
            chosen.origin.at(axis) = random_.between(-own_reach, own_reach);
            chosen.step.at(axis) = step * pick({1.0, 1.0, -1.0, 0.01});
            chosen.start.at(axis) = pick({0, -2, 7});
        }
        return chosen;
    }

private:
    struct Place {
        int depth = 0;
        std::size_t dims = 2;
        /// Inside `tile`, where coordinates cannot be used.
        bool is_tiled = false;
    };

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return std::data(choices)[random_.bits() % choices.size()];
    }

    /// Replaces each `$` and its letter by a random form of that kind.
    std::string expand(std::string_view form, const Place& place) {
        std::string text;
        for (std::size_t i = 0; i < form.size(); ++i) {
            if (form[i] != '$') {
                text += form[i];
                continue;
            }
            const char kind = form[++i];
            Place inner = place;
            inner.depth -= kind == 'f' ? 1 : 0;
            inner.is_tiled |= kind == 't';
            text += expand(form_of(kind, place), inner);
        }
        return text;
    }

    const char* form_of(char kind, const Place& place) {
        switch (kind) {
            case 'f': return place.depth <= 0 ? leaf(place) : field(place);
            case 't': return "$f";
            case 'b': return branch();
            case 's': return source();
            case 'x': return place.dims == 3 ? pick({"x", "y", "z"}) : pick({"x", "y"});
            case 'q': return pick({"0.002", "0.01", "0.03", "0.4", "0.05 * share"});
            case 'n': return pick({"0", "1", "2", "3"});
            case 'o': return pick({"1", "2", "3", "count"});
            case 'k': return pick({"0", "1", "0.5", "-0.3", "2", "-7", "40", "share", "free"});
            case 'd': return pick({"euclidean", "euclidean_squared", "manhattan", "hybrid"});
            case 'p': return pick({"one", "one", "poisson"});
            case 'j': return pick({"1", "1", "0", "0.4", "share"});
            case 'w': return pick({"simplex", "simplex_reduced", "grid"});
            case 'm': return pick({"progressive", "independent"});
            case 'F': return pick({"fbm", "fbm", "ridged", "ping_pong"});
            case 'g': return pick({"0.5", "-0.7", "share", "0", "2"});
            case 'l': return pick({"add", "subtract", "multiply", "min", "max", "replace"});
            case 'r':
                return pick({"f1", "f2", "f3", "f4", "f2_add_f1", "f2_sub_f1", "f2_mul_f1",
                             "f1_div_f2", "cell_value", "edge"});
            default:
                return pick({"$f < $f", "$f >= $k", "$f > 0 and $f <= $k", "flag or $f < 0",
                             "floor($f) == 0", "flag", "$f != $f"});
        }
    }

    const char* source() {
        return pick({"simplex($q, seed: $n)", "simplex($q, seed: $n)", "simplex_smooth($q)",
                     "perlin($q, seed: $n)", "value($q, seed: $n)", "value_cubic($q)", "white($q)",
                     "cellular($q, jitter: $j, distance: $d, returns: $r, points: $p)",
                     "cellular($q, distance: $d, returns: $r)",
                     "warp_offset(amplitude: 1, frequency: $q, kind: $w).y"});
    }

    const char* leaf(const Place& place) {
        if (place.is_tiled || pick({true, false})) {
            return pick({"$s", "$s", "$F($s, octaves: $o)", "($s + $k)"});
        }
        if (names_ > 0 && pick({true, false})) {
            return names_ > 1 ? pick({"f0", "f1"}) : "f0";
        }
        return pick({"$x", "f32($x * 0.02)", "(40 * $s - $x)", "($s + $x * 0.1)", "flat($s)",
                     "cell_center($q, distance: $d, points: $p).x"});
    }

    const char* branch() {
        return pick({"min($f, $f)", "max($f, $f)", "min($f, $k)", "max($k, $f)",
                     "min($f * $k, $f + $k)", "max($k - $f, -$f * $f)", "(if $c then $f else $f)",
                     "(if $c then $f else $k)", "lerp($f, $f, clamp(4 * $f, 0, 1))",
                     "lerp($f, $f, smoothstep(-0.1, 0.1, $f))", "lerp($f, $f, $k)",
                     "spline($f, knots: [-0.4, 0, 0.5], values: [$f, $k, $f])",
                     "spline($f, knots: [-1, 1], values: [$k, $f], slopes: [$k, 1])",
                     ("stack { layer u = $f with enabled: $c "
                      "layer v = $f with blend: $l, amplitude: $k, feature_size: 20 "
                      "layer w = $f with blend: lerp, t: clamp($f, 0, 1) }")});
    }

    const char* field(const Place& place) {
        switch (random_.bits() % 8) {
            case 0: return leaf(place);
            case 1:
                return pick({"($f + $f)",
                             "($f - $f)",
                             "($f * $f)",
                             "($f * $k)",
                             "abs($f)",
                             "floor(3 * $f)",
                             "round($f)",
                             "fract($f)",
                             "sin(5 * $f)",
                             "cos($f)",
                             "atan2($f, $f)",
                             "sign($f)",
                             "terrace($f, 3, share)",
                             "f32($f)",
                             "f64($f)",
                             "smooth_min($f, $f, 0.3)",
                             "length(vec2($f, $f))",
                             "f32(i32(9 * $f) % 4)",
                             "f32(lattice($f) >> 3 & 7)",
                             "f32([3, -1, 8][i32(3 * $f)])",
                             "[$f, $k, $f][i32(3 * $f)]"});
            case 2:
                return pick({"sqrt($f)", "log($f)", "exp(200 * $f)", "($f / $f)", "pow($f, $k)",
                             "pow($f, $f)", "($f % $f)", "(1 / floor($f))", "($f * 1e38 * 9)",
                             "bitcast(lattice(1e9 * $f))", "div($f, $f)"});
            case 3:
                return pick(
                    {"$F($f, octaves: $o, gain: $g, weighted_strength: $j)",
                     "$F($s, octaves: $o, gain: $s)", "$F($b, octaves: 2, lacunarity: 3)",
                     "warp($f, amplitude: 9, frequency: $q, kind: $w, octaves: $o, mode: $m)",
                     "scale($f, -2)", "reseed($f, $n)", "translate($f, 5, -0.5)"});
            case 4:
                return place.is_tiled
                           ? "$s"
                           : pick({"tile($t, x: 256, y: 64)", "tile($t, y: 100)", "rotate($f, 0.7)",
                                   "translate($f, 30 * $f)", "at($s, 50 * $f, $x)"});
            default: return branch();
        }
    }

    Random random_;
    int names_ = 0;
};

inline std::string describe(std::size_t dims, const Grid3& grid, const FillOptions& options) {
    std::ostringstream text;
    text << std::setprecision(17) << dims << "D, world seed " << options.seed;
    for (std::size_t axis = 0; axis < dims; ++axis) {
        text << "\n  " << grid.size.at(axis) << " samples at " << grid.origin.at(axis) << " + ("
             << grid.start.at(axis) << " + i) * " << grid.step.at(axis);
    }
    for (const auto& [name, value] : options.parameters) {
        text << "\n  " << name << " = " << value;
    }
    if (options.lod) {
        text << "\n  spacing " << options.lod->spacing.value_or(0) << ", fade " << options.lod->fade
             << ", cull " << options.lod->cull_layers;
    }
    return text.str();
}

}  // namespace noisec::test
