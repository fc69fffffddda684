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
using Vertex = std::array<std::int64_t, 4>;

constexpr double almost_one = 1 - 0x1p-16;
constexpr std::array<Word, 4> primes{0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f};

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

/// The direction that the top four bits choose.
Vector direction(std::size_t dims, Word hash) {
    constexpr double degree = std::numbers::pi / 180;
    const Word index = hash >> 28;
    if (dims == 2) {
        const double angle = (11.25 + 22.5 * index) * degree;
        return {std::cos(angle), std::sin(angle), 0};
    }
    if (dims == 4) {
        const double angle = (11.25 + 112.5 * index) * degree;
        return plus({}, 1 / std::sqrt(2.0),
                    {std::cos(angle), std::sin(angle), std::cos(3 * angle), std::sin(3 * angle)});
    }
    const bool is_upper_ring = index % 8 < 4;
    const double z = is_upper_ring ? std::sqrt(2.0 / 3 - 0.375 * 0.375) : 0.375;
    const double angle = ((is_upper_ring ? 22.5 : 67.5) + 90 * (index % 4)) * degree;
    const double radius = std::sqrt(1 - z * z);
    return plus({}, index < 8 ? 1 : -1, {radius * std::cos(angle), radius * std::sin(angle), z});
}

/// Calls `visit` with all integer points from `below` under the floor of `place` to `above` over
/// it.
template <class Visit>
void integer_points(std::size_t dims, const Vector& place, std::int64_t below, std::int64_t above,
                    Visit visit) {
    Vertex first{};
    for (std::size_t axis = 0; axis < dims; ++axis) {
        first[axis] = std::llround(std::floor(place[axis])) - below;
    }
    Vertex point = first;
    for (std::size_t axis = 0; axis < dims;) {
        visit(point);
        for (axis = 0; axis < dims && ++point[axis] > first[axis] + below + above; ++axis) {
            point[axis] = first[axis];
        }
    }
}

/// A sample's place among a kernel's vertices, and their hashes.
class Lattice {
public:
    Lattice(const Source& source, Word kernel, const Vector& position, double cells_per_period = 1,
            double period = 1)
        : dims_(source.dims), period_(period) {
        const auto seed_high = static_cast<Word>(source.seed >> 32);
        const Word low = static_cast<Word>(source.seed) + mix(seed_high ^ source.salt);
        const Word high = seed_high + mix(low ^ kernel * 0x01000193);
        keys_ = {low + mix(high ^ primes[0]), high + mix(low ^ primes[1]),
                 low + mix(high ^ primes[2]), high + mix(low ^ primes[3])};
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            double factor = source.frequency / cells_per_period;
            if (const double length = source.tile[axis]; length > 0) {
                const double periods = std::max(std::round(length * factor), 1.0);
                factor = periods / length;
                repeat_[axis] = std::llround(periods * period);
            }
            const double shift = (keys_[axis] * 0x9e3779b9 >> 7) / 0x1p25;
            place_[axis] = (position[axis] * factor + shift) * period;
        }
    }

    /// Calls `visit(sample - vertex, hash)` for the vertices of a cubic lattice, from `below` under
    /// the sample's floor to `above` over it. The hash is not yet scrambled.
    template <class Visit>
    void around(std::int64_t below, std::int64_t above, Visit visit) const {
        integer_points(dims_, place_, below, above, [&](const Vertex& v) { give(v, visit); });
    }

    /// The same for the simplex lattice. Its basis is (dims + 3) I - all ones, whose inverse is
    /// (3 I + all ones) / period. No kernel reaches two steps along a basis vector.
    template <class Visit>
    void around_simplex(Visit visit) const {
        const double total = dot(place_, {1, 1, 1, 1});
        const Vector steps = plus({}, 1 / period_, plus({total, total, total, total}, 3, place_));
        integer_points(dims_, steps, 1, 2, [&](const Vertex& times) {
            Vertex vertex{};
            for (std::size_t axis = 0; axis < dims_; ++axis) {
                vertex[axis] = static_cast<std::int64_t>(dims_ + 3) * times[axis] -
                               (times[0] + times[1] + times[2] + times[3]);
            }
            give(vertex, visit);
        });
    }

private:
    template <class Visit>
    void give(const Vertex& vertex, Visit& visit) const {
        Vector offset{};
        Word hash = 0;
        for (std::size_t axis = 0; axis < dims_; ++axis) {
            const std::int64_t own = vertex[axis];
            const std::int64_t repeat = repeat_[axis];
            offset[axis] = place_[axis] - static_cast<double>(own);
            hash ^= static_cast<Word>(repeat > 0 ? (own % repeat + repeat) % repeat : own) *
                        primes[axis] +
                    keys_[axis];
        }
        visit(offset, hash);
    }

    std::size_t dims_;
    double period_;
    std::array<Word, 4> keys_{};
    Vertex repeat_{};
    Vector place_{};
};

/// A constant in 2D, 3D and 4D.
using ByDims = std::array<double, 3>;

constexpr ByDims crisp_radius_squared{12.499, 17.999, 23.209};
constexpr ByDims crisp_bound{19204, 93303, 291546};

/// The sum of falloff × `term(d, hash)` over all vertices, divided by `bounds`.
template <class Term>
Vector simplex_sum(const Source& source, Word kernel, const Vector& position,
                   const ByDims& radii_squared, const ByDims& bounds, Term term) {
    const std::size_t column = source.dims - 2;
    Vector sum{};
    Lattice(source, kernel, position, 3, ByDims{15, 18, 21}.at(column))
        .around_simplex([&](const Vector& d, Word hash) {
            if (const double room = radii_squared[column] - dot(d, d); room > 0) {
                sum = plus(sum, std::pow(room, 4) / bounds[column], term(d, scramble(hash)));
            }
        });
    return sum;
}

/// The sum of Π `weight(|d|)` × `term(d, hash)` over the vertices of a cubic lattice. No weight
/// reaches two cells.
template <class Term>
Vector blend(const Source& source, Word kernel, const Vector& position, double (*weight)(double),
             Term term) {
    Vector sum{};
    Lattice(source, kernel, position).around(1, 2, [&](const Vector& d, Word hash) {
        double share = 1;
        for (const double part : d) {
            share *= weight(std::abs(part));
        }
        if (share != 0) {
            sum = plus(sum, share, term(d, scramble(hash)));
        }
    });
    return sum;
}

double hermite(double t) {
    return t < 1 ? 1 - 3 * t * t + 2 * t * t * t : 0;
}

double quintic(double t) {
    return t < 1 ? 1 - t * t * t * (10 - 15 * t + 6 * t * t) : 0;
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

double dot(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

Vector plus(const Vector& a, double times, const Vector& b) {
    return {a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2], a[3] + times * b[3]};
}

double distance_by(std::string_view name, const Vector& d) {
    const double manhattan = std::abs(d[0]) + std::abs(d[1]) + std::abs(d[2]) + std::abs(d[3]);
    if (name == "euclidean") {
        return std::sqrt(dot(d, d));
    }
    if (name == "euclidean_squared") {
        return dot(d, d);
    }
    if (name == "chebyshev") {
        return std::max({std::abs(d[0]), std::abs(d[1]), std::abs(d[2]), std::abs(d[3])});
    }
    return name == "manhattan" ? manhattan : manhattan + dot(d, d);
}

Source Source::reseeded(std::uint32_t index) const {
    if (index == 0) {
        return *this;
    }
    const auto seed_high = static_cast<Word>(seed >> 32);
    const Word low = static_cast<Word>(seed) + mix(seed_high ^ (index * 0x9e3779b9 + 0x7f4a7c15));
    const Word high = seed_high + mix(low ^ 0x6a09e667);
    return {dims, std::uint64_t{high} << 32 | low, salt, frequency, tile};
}

double simplex(const Source& source, const Vector& position) {
    return simplex_sum(source, 1, position, crisp_radius_squared, crisp_bound,
                       ramp(source.dims))[0];
}

double simplex_smooth(const Source& source, const Vector& position) {
    return simplex_sum(source, 2, position, {16.999, 26.999}, {113918, 845317},
                       ramp(source.dims))[0];
}

double perlin(const Source& source, const Vector& position) {
    return blend(source, 3, position, quintic, ramp(source.dims))[0] /
           ByDims{0.69675, 0.81402, 0.87654}.at(source.dims - 2);
}

double value(const Source& source, const Vector& position) {
    return blend(source, 4, position, hermite, level)[0];
}

double value_cubic(const Source& source, const Vector& position) {
    return blend(source, 5, position, catmull_rom, level)[0] / std::pow(1.25, source.dims);
}

double white(const Source& source, const Vector& position) {
    double result = 0;
    Lattice(source, 6, position).around(0, 0, [&](const Vector&, Word hash) {
        result = unit(scramble(scramble(hash)));
    });
    return result;
}

Vector warp_simplex(const Source& source, const Vector& position) {
    const std::size_t dims = source.dims;
    const auto term = [dims](const Vector& d, Word hash) {
        return plus({}, dot(direction(dims, hash), d) * almost_one, direction(dims, hash << 4));
    };
    return simplex_sum(source, 9, position, crisp_radius_squared, crisp_bound, term);
}

Vector warp_simplex_reduced(const Source& source, const Vector& position) {
    return simplex_sum(source, 10, position, crisp_radius_squared, {24455, 105163, 290733},
                       push(source.dims));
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
            const double scatter =
                unit(axis == 3 ? scramble(hash) : hash << axis * (source.dims == 2 ? 16 : 11));
            offset[axis] = 0.5 + scatter * worley.jitter / 2 - from_corner[axis];
        }
        points.push_back({offset, distance_by(worley.distance, offset), hash});
    };
    Lattice(source, 7, position)
        .around(worley.window, worley.window, [&](const Vector& d, Word hash) {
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
