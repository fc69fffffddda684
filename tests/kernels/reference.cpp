#include "tests/kernels/reference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <stdexcept>
#include <tuple>

namespace noisec::reference {
namespace {

using Word = std::uint32_t;
using Vertex = std::array<std::int64_t, 3>;

constexpr double almost_one = 1 - 0x1p-16;
constexpr std::array<Word, 3> primes{0x9e3779b1, 0x85ebca77, 0xc2b2ae3d};

Word mix(Word h) {
    h = (h ^ h >> 16) * 0x21f0aaad;
    h = (h ^ h >> 15) * 0x735a2d97;
    return h ^ h >> 15;
}

Word scramble(Word h) {
    return (h ^ h >> 15) * 0x2c1b3c6d;
}

double unit(Word h) {
    return static_cast<std::int32_t>(h) / 0x1p31;
}

double dot(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Vector plus(const Vector& a, double times, const Vector& b) {
    return {a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]};
}

/// The direction that the top four bits choose.
Vector direction(std::size_t dims, Word hash) {
    constexpr double degree = std::numbers::pi / 180;
    const Word index = hash >> 28;
    if (dims == 2) {
        const double angle = (11.25 + 22.5 * index) * degree;
        return {std::cos(angle), std::sin(angle), 0};
    }
    const bool is_upper_ring = index % 8 < 4;
    const double z = is_upper_ring ? std::sqrt(2.0 / 3 - 0.375 * 0.375) : 0.375;
    const double angle = ((is_upper_ring ? 22.5 : 67.5) + 90 * (index % 4)) * degree;
    const double radius = std::sqrt(1 - z * z);
    return plus({}, index < 8 ? 1 : -1, {radius * std::cos(angle), radius * std::sin(angle), z});
}

/// A sample's place among a kernel's vertices, and their hashes.
class Lattice {
public:
    Lattice(const Source& source, Word kernel, const Vector& position, double cells_per_period = 1,
            double period = 1)
        : dims_(source.dims) {
        const auto seed_high = static_cast<Word>(source.seed >> 32);
        const Word low = static_cast<Word>(source.seed) + mix(seed_high ^ source.salt);
        const Word high = seed_high + mix(low ^ kernel * 0x01000193);
        keys_ = {low + mix(high ^ primes[0]), high + mix(low ^ primes[1]),
                 low + mix(high ^ primes[2])};
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            const double shift = (keys_[axis] * 0x9e3779b9 >> 7) / 0x1p25;
            place_[axis] = (position[axis] * source.frequency / cells_per_period + shift) * period;
        }
    }

    /// Calls `visit(vertex, sample - vertex, hash)` for all integer points from `below` under the
    /// sample's floor to `above` over it. The hash is not yet scrambled.
    template <class Visit>
    void around(std::int64_t below, std::int64_t above, Visit visit) const {
        const std::int64_t side = below + above + 1;
        for (std::int64_t i = 0; i < side * side * (dims_ == 2 ? 1 : side); ++i) {
            Vertex vertex{};
            Vector offset{};
            Word hash = 0;
            std::int64_t digits = i;
            for (std::size_t axis = 0; axis < dims_; ++axis, digits /= side) {
                vertex[axis] = std::llround(std::floor(place_[axis])) - below + digits % side;
                offset[axis] = place_[axis] - static_cast<double>(vertex[axis]);
                hash ^= static_cast<Word>(vertex[axis]) * primes[axis] + keys_[axis];
            }
            visit(vertex, offset, hash);
        }
    }

private:
    std::size_t dims_;
    std::array<Word, 3> keys_{};
    Vector place_{};
};

/// Whether an integer point is a whole combination of (4, -1) and (-1, 4), or of (5, -1, -1) and
/// its permutations. The inverse of that basis is (3 I + all ones) / period.
bool is_simplex_vertex(std::size_t dims, const Vertex& v) {
    const std::int64_t period = dims == 2 ? 15 : 18;
    return std::all_of(v.begin(), v.begin() + dims, [&](std::int64_t own) {
        return (3 * own + v[0] + v[1] + v[2]) % period == 0;
    });
}

/// The sum of falloff × `term(d, hash)` over all vertices, divided by `bound`.
template <class Term>
Vector simplex_sum(const Source& source, Word kernel, const Vector& position, double radius_squared,
                   double bound, Term term) {
    Vector sum{};
    Lattice(source, kernel, position, 3, source.dims == 2 ? 15 : 18)
        .around(6, 7, [&](const Vertex& vertex, const Vector& d, Word hash) {
            if (dot(d, d) < radius_squared && is_simplex_vertex(source.dims, vertex)) {
                const double falloff = std::pow(radius_squared - dot(d, d), 4);
                sum = plus(sum, falloff / bound, term(d, scramble(hash)));
            }
        });
    return sum;
}

/// The sum of Π `weight(|d|)` × `term(d, hash)` over the vertices of a cubic lattice.
template <class Term>
Vector blend(const Source& source, Word kernel, const Vector& position, double (*weight)(double),
             Term term) {
    Vector sum{};
    Lattice(source, kernel, position).around(2, 3, [&](const Vertex&, const Vector& d, Word hash) {
        const double share =
            weight(std::abs(d[0])) * weight(std::abs(d[1])) * weight(std::abs(d[2]));
        sum = plus(sum, share, term(d, scramble(hash)));
    });
    return sum;
}

double hermite(double t) {
    return t < 1 ? 1 - 3 * t * t + 2 * t * t * t : 0;
}

double quintic(double t) {
    return t < 1 ? 1 - 6 * std::pow(t, 5) + 15 * std::pow(t, 4) - 10 * std::pow(t, 3) : 0;
}

double catmull_rom(double t) {
    if (t < 1) {
        return 1.5 * t * t * t - 2.5 * t * t + 1;
    }
    return t < 2 ? -0.5 * t * t * t + 2.5 * t * t - 4 * t + 2 : 0;
}

auto ramp(std::size_t dims) {
    return [dims](const Vector& d, Word hash) { return Vector{dot(direction(dims, hash), d)}; };
}

auto push(std::size_t dims) {
    return [dims](const Vector& /*d*/, Word hash) { return direction(dims, hash); };
}

Vector level(const Vector& /*d*/, Word hash) {
    return {unit(hash) * almost_one};
}

double distance_by(std::string_view name, const Vector& d) {
    const double manhattan = std::abs(d[0]) + std::abs(d[1]) + std::abs(d[2]);
    if (name == "euclidean") {
        return std::sqrt(dot(d, d));
    }
    if (name == "euclidean_squared") {
        return dot(d, d);
    }
    if (name == "chebyshev") {
        return std::max({std::abs(d[0]), std::abs(d[1]), std::abs(d[2])});
    }
    return name == "manhattan" ? manhattan : manhattan + dot(d, d);
}

int poisson_count(Word hash) {
    static const std::array<double, 10> chances = [] {
        std::array<double, 10> all{};
        for (int count = 1; count <= 9; ++count) {
            all.at(static_cast<std::size_t>(count)) = chance_of_count(count);
        }
        return all;
    }();
    double draw = (hash >> 8) / 0x1p24;
    std::size_t count = 1;
    while (count < 9 && draw > chances.at(count)) {
        draw -= chances.at(count++);
    }
    return static_cast<int>(count);
}

double distance_to_bisectors(const std::vector<WorleyPoint>& points) {
    const Vector& own = points[0].offset;
    double least = std::numeric_limits<double>::infinity();
    for (const WorleyPoint& other : points) {
        const Vector apart = plus(other.offset, -1, own);
        if (dot(apart, apart) > 0) {
            const Vector halfway = plus(own, 0.5, apart);
            least = std::min(least, dot(halfway, apart) / std::sqrt(dot(apart, apart)));
        }
    }
    return least;
}

}  // namespace

Source Source::reseeded(std::uint32_t index) const {
    if (index == 0) {
        return *this;
    }
    const auto seed_high = static_cast<Word>(seed >> 32);
    const Word low = static_cast<Word>(seed) + mix(seed_high ^ (index * 0x9e3779b9 + 0x7f4a7c15));
    const Word high = seed_high + mix(low ^ 0x6a09e667);
    return {dims, std::uint64_t{high} << 32 | low, salt, frequency};
}

double simplex(const Source& source, const Vector& position) {
    return source.dims == 2 ? simplex_sum(source, 1, position, 12.499, 19204, ramp(2))[0]
                            : simplex_sum(source, 1, position, 17.999, 93303, ramp(3))[0];
}

double simplex_smooth(const Source& source, const Vector& position) {
    return source.dims == 2 ? simplex_sum(source, 2, position, 16.999, 113918, ramp(2))[0]
                            : simplex_sum(source, 2, position, 26.999, 845317, ramp(3))[0];
}

double perlin(const Source& source, const Vector& position) {
    return blend(source, 3, position, quintic, ramp(source.dims))[0] /
           (source.dims == 2 ? 0.69675 : 0.81402);
}

double value(const Source& source, const Vector& position) {
    return blend(source, 4, position, hermite, level)[0];
}

double value_cubic(const Source& source, const Vector& position) {
    return blend(source, 5, position, catmull_rom, level)[0] / std::pow(1.25, source.dims);
}

double white(const Source& source, const Vector& position) {
    double result = 0;
    Lattice(source, 6, position).around(0, 0, [&](const Vertex&, const Vector&, Word hash) {
        result = unit(scramble(scramble(hash)));
    });
    return result;
}

Vector warp_simplex(const Source& source, const Vector& position) {
    const std::size_t dims = source.dims;
    const auto term = [dims](const Vector& d, Word hash) {
        return plus({}, dot(direction(dims, hash), d) * almost_one, direction(dims, hash << 4));
    };
    return dims == 2 ? simplex_sum(source, 9, position, 12.499, 19204, term)
                     : simplex_sum(source, 9, position, 17.999, 93303, term);
}

Vector warp_simplex_reduced(const Source& source, const Vector& position) {
    return source.dims == 2 ? simplex_sum(source, 10, position, 12.499, 24455, push(2))
                            : simplex_sum(source, 10, position, 17.999, 105163, push(3));
}

Vector warp_grid(const Source& source, const Vector& position) {
    return plus({}, almost_one, blend(source, 11, position, hermite, push(source.dims)));
}

double chance_of_count(int count) {
    const auto poisson = [](int k) { return std::exp(-4.0) * std::pow(4, k) / std::tgamma(k + 1); };
    double chance = 0;
    for (int k = 0; k < 40; ++k) {
        chance += std::clamp(k, 1, 9) == count ? poisson(k) : 0;
    }
    return chance;
}

std::uint32_t WorleyPoint::id() const {
    return mix(hash);
}

std::vector<WorleyPoint> worley_points(const Source& source, const Worley& worley,
                                       const Vector& position) {
    std::vector<WorleyPoint> points;
    const auto add = [&](const Vector& from_corner, Word hash) {
        Vector offset{};
        for (std::size_t axis = 0; axis < source.dims; ++axis) {
            const double scatter = unit(hash << axis * (source.dims == 2 ? 16 : 11));
            offset[axis] = 0.5 + scatter * worley.jitter / 2 - from_corner[axis];
        }
        points.push_back({offset, distance_by(worley.distance, offset), hash});
    };
    Lattice(source, 7, position)
        .around(worley.window, worley.window, [&](const Vertex&, const Vector& d, Word hash) {
            const Word cell = scramble(hash * 0x297a2d39);
            const int count = worley.poisson ? poisson_count(cell) : 1;
            for (int n = 0; n < count; ++n) {
                add(d, worley.poisson ? mix(cell + static_cast<Word>(n) * 0x9e3779b9) : cell);
            }
        });
    std::partial_sort(points.begin(),
                      points.begin() + std::min<std::ptrdiff_t>(4, std::ssize(points)),
                      points.end(), [](const WorleyPoint& a, const WorleyPoint& b) {
                          return std::tie(a.distance, a.hash) < std::tie(b.distance, b.hash);
                      });
    return points;
}

double cellular(const std::vector<WorleyPoint>& points, std::string_view distance,
                std::string_view returns) {
    const double f1 = points[0].distance;
    const double f2 = points[1].distance;
    if (returns == "edge" && distance.starts_with("euclidean")) {
        return std::pow(distance_to_bisectors(points), distance == "euclidean" ? 1 : 2);
    }
    const std::array<std::pair<std::string_view, double>, 10> results{{
        {"f1", f1},
        {"f2", f2},
        {"f3", points[2].distance},
        {"f4", points[3].distance},
        {"f2_add_f1", f2 + f1},
        {"f2_sub_f1", f2 - f1},
        {"f2_mul_f1", f2 * f1},
        {"f1_div_f2", f2 > 0 ? f1 / f2 : 1},
        {"cell_value", unit(mix(points[0].hash))},
        {"edge", (f2 - f1) / 2},
    }};
    for (const auto& [name, result] : results) {
        if (name == returns) {
            return result;
        }
    }
    throw std::invalid_argument("cellular cannot return that");
}

}  // namespace noisec::reference
