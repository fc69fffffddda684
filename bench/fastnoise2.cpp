#include "bench/fastnoise2.hpp"

#include <cctype>
#include <type_traits>

#include <dlfcn.h>

namespace noisec::bench {
namespace {

constexpr int seed = 1;

/// Its names come with spaces or without.
bool same_name(std::string a, std::string b) {
    std::erase(a, ' ');
    std::erase(b, ' ');
    return a == b;
}

/// It takes a level as a bit for each x86 or ARM feature, in order of age.
unsigned feature_set(SimdLevel level) {
    switch (level) {
        case SimdLevel::sse2: return 0xe;
        case SimdLevel::avx2: return 0x3fe;
        default: return ~0U;
    }
}

}  // namespace

template <class Function>
Function* FastNoise2::find(const std::string& function) const {
    void* const address = library_ != nullptr ? dlsym(library_, function.c_str()) : nullptr;
    if (address == nullptr) {
        throw Error(std::string("cannot use FastNoise2: ") +
                    dlerror());  // NOLINT(concurrency-mt-unsafe)
    }
    return reinterpret_cast<Function*>(address);
}

template <class Result, class... Arguments>
Result FastNoise2::call(const std::string& function, Arguments... arguments) const {
    return find<Result(Arguments...)>(function)(arguments...);
}

FastNoise2::FastNoise2(const std::string& path)
    : library_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)),
      grid_2d_(find<std::remove_pointer_t<decltype(grid_2d_)>>("fnGenUniformGrid2D")),
      grid_3d_(find<std::remove_pointer_t<decltype(grid_3d_)>>("fnGenUniformGrid3D")),
      grid_4d_(find<std::remove_pointer_t<decltype(grid_4d_)>>("fnGenUniformGrid4D")),
      points_2d_(find<std::remove_pointer_t<decltype(points_2d_)>>("fnGenPositionArray2D")),
      points_3d_(find<std::remove_pointer_t<decltype(points_3d_)>>("fnGenPositionArray3D")),
      single_3d_(find<std::remove_pointer_t<decltype(single_3d_)>>("fnGenSingle3D")) {}

FastNoise2::Graph FastNoise2::build(const Node& node, SimdLevel level) const {
    for (int type = call<int>("fnGetMetadataCount"); type-- > 0;) {
        if (same_name(call<const char*>("fnGetMetadataName", type), std::string(node.type))) {
            Graph graph(call<void*>("fnNewFromMetadata", type, feature_set(level)),
                        find<void(void*)>("fnDeleteNodeRef"));
            if (!graph) {
                break;
            }
            for (const Setting& setting : node.settings) {
                apply(graph.get(), type, setting, level);
            }
            return graph;
        }
    }
    throw Error("this FastNoise2 cannot make a node " + std::string(node.type));
}

std::optional<int> FastNoise2::index_of(const std::string& kind, int type,
                                        const Setting& setting) const {
    const std::string prefix = "fnGetMetadata" + kind;
    for (int index = call<int>(prefix + "Count", type); index-- > 0;) {
        if (same_name(call<const char*>(prefix + "Name", type, index), std::string(setting.name)) &&
            call<int>(prefix + "DimensionIdx", type, index) == setting.axis) {
            return index;
        }
    }
    return std::nullopt;
}

void FastNoise2::apply(void* node, int type, const Setting& setting, SimdLevel level) const {
    const auto set = [&](const std::string& kind, const std::string& function, auto value) {
        const std::optional<int> index = index_of(kind, type, setting);
        return index && call<bool>(function, node, *index, value);
    };
    bool is_set = false;
    if (const auto* number = std::get_if<float>(&setting.value)) {
        is_set = set("Variable", "fnSetVariableFloat", *number) ||
                 set("Hybrid", "fnSetHybridFloat", *number);
    } else if (const auto* whole = std::get_if<int>(&setting.value)) {
        is_set = set("Variable", "fnSetVariableIntEnum", *whole);
    } else {
        const Graph source = build(std::get<Node>(setting.value), level);
        is_set = set("NodeLookup", "fnSetNodeLookup", source.get()) ||
                 set("Hybrid", "fnSetHybridNodeLookup", source.get());
    }
    if (!is_set) {
        throw Error("this FastNoise2 has no setting " + std::string(setting.name));
    }
}

void FastNoise2::fill(const Graph& graph, const Workload& workload, std::uint64_t n,
                      std::span<float> out) const {
    const auto start = workload.start(n);
    const auto at = [&](std::size_t axis) { return static_cast<float>(start.at(axis)); };
    const auto size = [&](std::size_t axis) { return static_cast<int>(workload.size.at(axis)); };
    if (workload.dims == 2) {
        grid_2d_(graph.get(), out.data(), at(0), at(1), size(0), size(1), 1, 1, seed, nullptr);
    } else {
        grid_3d_(graph.get(), out.data(), at(0), at(1), at(2), size(0), size(1), size(2), 1, 1, 1,
                 seed, nullptr);
    }
}

float FastNoise2::sample(const Graph& graph, float x, float y, float z) const {
    return single_3d_(graph.get(), x, y, z, seed);
}

void FastNoise2::fill_slice(const Graph& graph, const Workload& workload, std::uint64_t n, float w,
                            std::span<float> out) const {
    const auto start = workload.start(n);
    const auto at = [&](std::size_t axis) { return static_cast<float>(start.at(axis)); };
    const auto side = static_cast<int>(workload.side);
    grid_4d_(graph.get(), out.data(), at(0), at(1), at(2), w, side, side, side, 1, 1, 1, 1, 1, seed,
             nullptr);
}

void FastNoise2::sample(const Graph& graph, std::span<const std::vector<float>> coordinates,
                        std::span<float> out) const {
    const auto count = static_cast<int>(out.size());
    const float* const x = coordinates[0].data();
    const float* const y = coordinates[1].data();
    if (coordinates.size() == 2) {
        points_2d_(graph.get(), out.data(), count, x, y, 0, 0, seed, nullptr);
    } else {
        points_3d_(graph.get(), out.data(), count, x, y, coordinates[2].data(), 0, 0, 0, seed,
                   nullptr);
    }
}

}  // namespace noisec::bench
