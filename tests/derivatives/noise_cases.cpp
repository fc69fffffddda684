// Sources, fractals, warps and level of detail.
#include <algorithm>
#include <cmath>

#include "tests/derivatives/cases.hpp"

namespace noisec::test {
namespace {

using reference::plus;
using Kernel = double (*)(const reference::Source&, const Vector&);
using WarpKernel = Vector (*)(const reference::Source&, const Vector&);

constexpr double frequency = 0.13;

Definition source(Kernel kernel) {
    return [kernel](const Place& place) { return kernel(place.source(frequency, 5), place.p); };
}

Definition constant(double value) {
    return [value](const Place& /*place*/) { return value; };
}

Definition wave(double Waves::* which) {
    return [which](const Place& place) { return Waves(place).*which; };
}

Definition product(Definition left, Definition right) {
    return [left = std::move(left), right = std::move(right)](const Place& place) {
        return left(place) * right(place);
    };
}

/// What an octave adds, and how it weights the next.
struct Shaped {
    double c;
    double m;
};

Shaped plain(double n, double /*strength*/) {
    return {n, (n + 1) / 2};
}

Shaped ridge(double n, double /*strength*/) {
    return {1 - 2 * std::abs(n), 1 - std::abs(n)};
}

Shaped fold(double n, double strength) {
    const double m = std::abs(std::remainder((n + 1) * strength, 2));
    return {2 * m - 1, m};
}

struct Octaves {
    std::uint32_t count = 3;
    double lacunarity = 2;
    Definition gain = constant(0.5);
    /// The first octave's wavelength over the limit of level of detail, if that is on.
    double headroom = HUGE_VAL;
    /// What `amplitudes:` lists, if it is given.
    std::vector<Definition> factors{};

    /// Before any weighting by the octaves' heights.
    [[nodiscard]] double amplitude(const Place& place, std::uint32_t octave) const {
        const double factor = gain(place);
        double sum = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            sum += std::pow(std::abs(factor), i);
        }
        const double fade = std::clamp(headroom / std::pow(lacunarity, octave) - 1, 0.0, 1.0);
        return std::pow(factor, octave) / sum * (octave == 0 ? 1 : fade) *
               (factors.empty() ? 1 : factors.at(octave)(place));
    }

    [[nodiscard]] Place place_of(const Place& place, std::uint32_t octave) const {
        return place.reseeded(octave).at(plus({}, std::pow(lacunarity, octave), place.p));
    }
};

struct Fractal {
    Definition field;
    Octaves octaves{};
    Shaped (*shape)(double, double) = plain;
    Definition weighted_strength = constant(0);
    Definition strength = constant(2);

    double operator()(const Place& place) const {
        double sum = 0;
        double weight = 1;
        for (std::uint32_t i = 0; i < octaves.count; ++i) {
            const auto [c, m] = shape(field(octaves.place_of(place, i)), strength(place));
            sum += c * weight * octaves.amplitude(place, i);
            weight *= 1 + (m - 1) * weighted_strength(place);
        }
        return sum;
    }
};

struct Warp {
    WarpKernel kernel;
    Definition amplitude;
    Octaves octaves{1};
    bool is_progressive = true;

    [[nodiscard]] Vector push(const Place& place) const {
        Vector sum{};
        for (std::uint32_t i = 0; i < octaves.count; ++i) {
            const Place own =
                octaves.place_of(place.at(plus(place.p, is_progressive ? 1 : 0, sum)), i);
            sum = plus(sum, amplitude(place) * octaves.amplitude(place, i),
                       kernel(own.source(frequency), own.p));
        }
        return sum;
    }

    [[nodiscard]] Definition of(Definition field) const {
        return [*this, field = std::move(field)](const Place& place) {
            return field(place.at(plus(place.p, 1, push(place))));
        };
    }
};

std::vector<Case> sources() {
    return {
        {"simplex", "simplex(0.13, 5)", source(reference::simplex)},
        {"simplex_smooth", "simplex_smooth(0.13, 5)", source(reference::simplex_smooth), {2, 3}},
        {"perlin", "perlin(0.13, 5)", source(reference::perlin)},
        {"value", "value(0.13, 5)", source(reference::value)},
        {"value_cubic", "value_cubic(0.13, 5)", source(reference::value_cubic), {2, 3}},
        {"white", "white(0.13, 5) * b", product(source(reference::white), wave(&Waves::b))},
    };
}

std::vector<Case> fractals() {
    const Definition simplex = source(reference::simplex);
    const Definition perlin = source(reference::perlin);
    const Definition c = wave(&Waves::c);
    return {
        {"fbm", "fbm(simplex(0.13, 5))", Fractal{simplex}},
        {"fbm_weighted",
         "fbm(perlin(0.13, 5), octaves: 4, lacunarity: 1.7, gain: -0.6, weighted_strength: 0.7)",
         Fractal{perlin, {4, 1.7, constant(-0.6)}, plain, constant(0.7)}},
        {"fbm_with_varying_gain", "fbm(simplex(0.13, 5), gain: a)",
         Fractal{simplex, {.gain = wave(&Waves::a)}}},
        {"fbm_with_a_gain_around_1", "fbm(perlin(0.13, 5), gain: b, weighted_strength: c)",
         Fractal{perlin, {.gain = wave(&Waves::b)}, plain, c}},
        {"fbm_with_amplitudes", "fbm(simplex(0.13, 5), amplitudes: [2, 0, c])",
         Fractal{simplex, {.factors = {constant(2), constant(0), c}}}},
        {"fbm_of_a_product", "fbm(a * perlin(0.13, 5))", Fractal{product(wave(&Waves::a), perlin)}},
        {"fbm_of_ridged", "fbm(ridged(perlin(0.13, 5), octaves: 2), octaves: 2, lacunarity: 1.3)",
         Fractal{Fractal{perlin, {2}, ridge}, {2, 1.3}}},
        {"ridged", "ridged(simplex(0.13, 5), weighted_strength: c)",
         Fractal{simplex, {}, ridge, c}},
        {"ping_pong", "ping_pong(perlin(0.13, 5), weighted_strength: 0.5, strength: b)",
         Fractal{perlin, {}, fold, constant(0.5), wave(&Waves::b)}},
    };
}

std::vector<Case> warps() {
    std::vector<Case> cases;
    for (const auto& [kind, kernel] : {std::pair{"simplex", &reference::warp_simplex},
                                       {"simplex_reduced", &reference::warp_simplex_reduced},
                                       {"grid", &reference::warp_grid}}) {
        for (const std::string mode : {"progressive", "independent"}) {
            const Warp warp{
                kernel, wave(&Waves::b), {2, 1.9, wave(&Waves::c)}, mode == "progressive"};
            const std::string settings =
                joined("amplitude: b, frequency: 0.13, kind: ", kind,
                       ", octaves: 2, lacunarity: 1.9, gain: c, mode: ", mode, ")");
            cases.push_back(
                {joined("warp_offset_", kind, "_", mode),
                 joined("dot(p, warp_offset(", settings, ")"),
                 [warp](const Place& place) { return reference::dot(place.p, warp.push(place)); }});
            cases.push_back({joined("warp_", kind, "_", mode),
                             "warp(perlin(0.13, 5) * a, " + settings,
                             warp.of(product(source(reference::perlin), wave(&Waves::a)))});
        }
    }
    return cases;
}

/// The limit is 1.2, so of these octaves two are whole, one fades and the rest are dropped.
std::vector<Case> coarse_cases() {
    const Definition simplex = source(reference::simplex);
    const Definition b = wave(&Waves::b);
    const Octaves pruned{.count = 5, .headroom = 1 / frequency / 1.2};
    std::vector<Case> cases{
        {"fbm_pruned", "fbm(simplex(0.13, 5), octaves: 5)", Fractal{simplex, pruned}},
        {"fbm_pruned_by_wavelength",
         "fbm(b * simplex(0.13, 5), octaves: 5, wavelength: 1 / 0.13, mean: 0)",
         Fractal{product(b, simplex), pruned}},
        {"warp_pruned", "warp(b, amplitude: 2, frequency: 0.13, octaves: 5)",
         Warp{reference::warp_simplex, constant(2), pruned}.of(b)},
        {"detail", "detail(b * simplex(0.13, 5), 1.5, mean: 2)",
         [=](const Place& place) { return 2 + (b(place) * simplex(place) - 2) * 0.25; }},
        {"detail_dropped", "detail(simplex(0.13, 5), 1.1, mean: 2) * b", product(constant(2), b)},
        {"spacing", "spacing * b", product(constant(0.6), b)},
    };
    for (Case& each : cases) {
        each.options.lod = Lod{.spacing = 0.6};
    }
    return cases;
}

}  // namespace

std::vector<Case> noise_cases() {
    std::vector<Case> cases = sources();
    for (const auto& more : {fractals(), warps(), coarse_cases()}) {
        cases.insert(cases.end(), more.begin(), more.end());
    }
    return cases;
}

}  // namespace noisec::test
