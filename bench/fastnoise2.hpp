#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bench/workload.hpp"

namespace noisec::bench {

/// FastNoise2's shared library, loaded at run time and used through its C API.
class FastNoise2 {
public:
    struct Setting;
    /// A node of its graph, and what is set on it, by the names that its editor shows.
    struct Node {
        std::string_view type;
        std::vector<Setting> settings{};
    };
    struct Setting {
        std::string_view name;
        std::variant<float, int, Node> value;
        /// Of a setting that has one value for each axis.
        int axis = -1;
    };
    using Graph = std::shared_ptr<void>;

    /// Throws Error if the library cannot be loaded.
    explicit FastNoise2(const std::string& path);

    [[nodiscard]] Graph build(const Node& node, SimdLevel level) const;

    void fill(const Graph& graph, const Workload& workload, std::uint64_t n,
              std::span<float> out) const;
    /// A 3D workload, as a slice of 4D noise.
    void fill_slice(const Graph& graph, const Workload& workload, std::uint64_t n, float w,
                    std::span<float> out) const;
    [[nodiscard]] float sample(const Graph& graph, float x, float y, float z) const;
    /// `coordinates` has an array for each axis.
    void sample(const Graph& graph, std::span<const std::vector<float>> coordinates,
                std::span<float> out) const;

private:
    template <class Result, class... Arguments>
    Result call(const std::string& function, Arguments... arguments) const;
    template <class Function>
    Function* find(const std::string& function) const;
    [[nodiscard]] std::optional<int> index_of(const std::string& kind, int type,
                                              const Setting& setting) const;
    void apply(void* node, int type, const Setting& setting, SimdLevel level) const;

    void* library_;
    // Found once, since they are timed.
    void (*grid_2d_)(const void*, float*, float, float, int, int, float, float, int, float*);
    void (*grid_3d_)(const void*, float*, float, float, float, int, int, int, float, float, float,
                     int, float*);
    void (*grid_4d_)(const void*, float*, float, float, float, float, int, int, int, int, float,
                     float, float, float, int, float*);
    void (*points_2d_)(const void*, float*, int, const float*, const float*, float, float, int,
                       float*);
    void (*points_3d_)(const void*, float*, int, const float*, const float*, const float*, float,
                       float, float, int, float*);
    float (*single_3d_)(const void*, float, float, float, int);
};

}  // namespace noisec::bench
