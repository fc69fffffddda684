#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

/// The sources as docs/kernels.md defines them: slowly, in f64, and with no code from runtime/.
namespace noisec::reference {

/// The axes that a source lacks are ignored in a position, and 0 in a result.
using Vector = std::array<double, 4>;

double dot(const Vector& a, const Vector& b);
/// a + `times` × b.
Vector plus(const Vector& a, double times, const Vector& b);

/// What picks one field out of a kernel's family.
struct Source {
    std::size_t dims = 2;
    std::uint64_t seed = 0;
    std::uint32_t salt = 0;
    double frequency = 1;
    /// The length of the repeat along each axis, or 0.
    Vector tile{};

    /// The source as octave `index` of a fractal, or inside `reseed(f, index)`.
    [[nodiscard]] Source reseeded(std::uint32_t index) const;
};

double simplex(const Source& source, const Vector& position);
double simplex_smooth(const Source& source, const Vector& position);
double perlin(const Source& source, const Vector& position);
double value(const Source& source, const Vector& position);
double value_cubic(const Source& source, const Vector& position);
double white(const Source& source, const Vector& position);

/// One octave of each kind of warp, at amplitude 1.
Vector warp_simplex(const Source& source, const Vector& position);
Vector warp_simplex_reduced(const Source& source, const Vector& position);
Vector warp_grid(const Source& source, const Vector& position);

struct Worley {
    std::string_view distance = "euclidean";
    double jitter = 1;
    bool poisson = false;
    int window = 4;  ///< Cells searched on each side of the sample's.
};

struct WorleyPoint {
    Vector offset{};  ///< From the sample, in cells.
    double distance = 0;
    std::uint32_t hash = 0;

    /// What `cell_id` gives.
    [[nodiscard]] std::uint32_t id() const;
};

/// Every point in the window. The nearest four come first, in order.
std::vector<WorleyPoint> worley_points(const Source& source, const Worley& worley,
                                       const Vector& position);

/// `name` is a word that `distance:` takes.
double distance_by(std::string_view name, const Vector& d);

/// What `cellular` returns, given `worley_points`.
double cellular(const std::vector<WorleyPoint>& points, std::string_view distance,
                std::string_view returns);

/// The chance that a cell of `points: poisson` holds `count` points, from 1 to 9.
double chance_of_count(int count);

}  // namespace noisec::reference
