// Worley noise in all its modes.
#include <algorithm>
#include <memory>
#include <tuple>

#include "tests/derivatives/cases.hpp"

namespace noisec::test {
namespace {

using reference::plus;
using reference::Worley;
using reference::WorleyPoint;

constexpr double frequency = 0.21;

/// The points near a place, nearest first. Differences read many places that lie close together,
/// and one search serves them all.
class NearPoints {
public:
    explicit NearPoints(const Worley& worley) : worley_(worley) {}

    std::vector<WorleyPoint> operator()(const Place& place) {
        Vector moved = plus(place.p, -1, searched_.p);
        if (found_.empty() || place.dims != searched_.dims || place.seed != searched_.seed ||
            reference::dot(moved, moved) > 0.01) {
            found_ = reference::worley_points(place.source(frequency, 5), worley_, place.p);
            sort(found_);
            found_.resize(std::min<std::size_t>(found_.size(), 48));
            searched_ = place;
            moved = {};
        }
        std::vector<WorleyPoint> points = found_;
        for (WorleyPoint& point : points) {
            point.offset = plus(point.offset, -frequency, moved);
            point.distance = reference::distance_by(worley_.distance, point.offset);
        }
        sort(points);
        return points;
    }

private:
    static void sort(std::vector<WorleyPoint>& points) {
        std::ranges::sort(points, {}, [](const WorleyPoint& point) {
            return std::tuple(point.distance, point.hash);
        });
    }

    Worley worley_;
    Place searched_;
    std::vector<WorleyPoint> found_;
};

}  // namespace

std::vector<Case> cellular_cases() {
    std::vector<Case> cases;
    for (const char* const distance :
         {"euclidean", "euclidean_squared", "manhattan", "hybrid", "chebyshev"}) {
        for (const std::string points : {"one", "poisson"}) {
            const std::string mode = joined("_", distance, "_", points);
            const std::string arguments =
                joined("(0.21, 5, jitter: 0.9, distance: ", distance, ", points: ", points);
            const auto near =
                std::make_shared<NearPoints>(Worley{distance, 0.9, points == "poisson", 3});
            for (const char* const returns : {"f1", "f2", "f3", "f4", "f2_add_f1", "f2_sub_f1",
                                              "f2_mul_f1", "f1_div_f2", "cell_value", "edge"}) {
                cases.push_back({joined("cellular", mode, "_", returns),
                                 joined("cellular", arguments, ", returns: ", returns, ")"),
                                 [=](const Place& place) {
                                     return reference::cellular((*near)(place), distance, returns);
                                 }});
            }
            cases.push_back(
                {"cell_center" + mode, joined("length(cell_center", arguments, ", rank: 2) - p)"),
                 [=](const Place& place) {
                     return reference::distance_by("euclidean", (*near)(place)[1].offset) /
                            frequency;
                 }});
            cases.push_back({"cell_id" + mode, joined("(cell_id", arguments, ") >> 28) * a"),
                             [=](const Place& place) {
                                 return ((*near)(place)[0].id() >> 28) * Waves(place).a;
                             }});
        }
    }
    return cases;
}

}  // namespace noisec::test
