#include "c_api/options.hpp"

#include <bit>

#include "c_api/pixels.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec::c_api {
namespace {

/// Adds an entry to `map`, taking its node from `spare` if that has one.
template <class Map>
void add(std::string_view name, const typename Map::mapped_type& value, Map& map, Map& spare) {
    if (const auto found = spare.find(name); found != spare.end()) {
        map.insert(spare.extract(found)).position->second = value;
    } else if (!map.emplace(name, value).second) {
        throw Error("parameter " + quoted(name) + " is given twice");
    }
}

template <class Map>
void keep_nodes(Map& map, std::optional<ThreadMemory<Map>>& memory) {
    constexpr std::size_t max_spare = 4096;
    if (memory) {
        Map& spare = **memory;
        if (spare.size() > max_spare) {
            spare.clear();
        }
        spare.merge(map);
    }
}

void add_values(std::span<const noisec_value> values, ParameterValues& map,
                ParameterValues& spare) {
    for (const noisec_value& value : values) {
        add(required_text(value.name, "noisec_value.name"), value.value, map, spare);
    }
}

}  // namespace

CallOptions::CallOptions(const noisec_fill_options& given) {
    seed = given.seed;
    lod = level_of_detail(given.lod);
    threads = given.threads;
    if (given.parallel_threshold != 0) {
        parallel_threshold = given.parallel_threshold;
    }
    if (given.parameter_count > 0) {
        add_values(array(given.parameters, given.parameter_count, "parameters"), parameters,
                   *spare_values_.emplace());
    }
    if (given.data_count > 0) {
        ParameterData& spare = *spare_data_.emplace();
        for (const noisec_pixels& pixels : array(given.data, given.data_count, "data")) {
            add(required_text(pixels.name, "noisec_pixels.name"), to_pixels(pixels), data, spare);
        }
    }
    progress = to_progress(given.progress, given.user_data);
}

CallOptions::~CallOptions() {
    keep_nodes(parameters, spare_values_);
    keep_nodes(data, spare_data_);
}

CallOptions fill_options(const noisec_fill_options* given) {
    // A copy of what the host has just written would take a fifth of a single sample's time.
    if (given != nullptr &&
        reinterpret_cast<std::uintptr_t>(given) % alignof(noisec_fill_options) == 0 &&
        given->struct_size == sizeof *given) {
        return CallOptions(*given);
    }
    return CallOptions(read_struct(given, "options"));
}

std::function<void(double)> to_progress(noisec_progress progress, void* user_data) {
    if (progress == nullptr) {
        return {};
    }
    return [=](double done) {
        if (progress(user_data, done) != 0) {
            throw Failure(NOISEC_ERROR_CANCELLED, "the call was cancelled");
        }
    };
}

Limits to_limits(const noisec_limits* given) {
    const noisec_limits known = read_struct(given, "limits");
    Limits limits;
    const auto take = [&](std::int64_t value, Limit limit) {
        limits.*limit = value != 0 ? value : limits.*limit;
    };
    take(known.source_bytes, &Limits::source_bytes);
    take(known.nesting, &Limits::nesting);
    take(known.imports, &Limits::imports);
    take(known.loop_rounds, &Limits::loop_rounds);
    take(known.octaves, &Limits::octaves);
    take(known.array_size, &Limits::array_size);
    take(known.expressions, &Limits::expressions);
    take(known.program_size, &Limits::program_size);
    take(known.sample_cost, &Limits::sample_cost);
    check(limits);
    return limits;
}

ParameterValues parameter_values(std::span<const noisec_value> values) {
    ParameterValues map;
    ParameterValues none;
    add_values(values, map, none);
    return map;
}

std::optional<Lod> level_of_detail(const noisec_lod& lod) {
    check_choice(lod.mode, NOISEC_LOD_SPACING, "noisec_lod.mode");
    if ((lod.flags & ~std::uint32_t{NOISEC_LOD_NO_FADE | NOISEC_LOD_CULL_LAYERS}) != 0) {
        throw Error("'noisec_lod.flags' has an unknown flag: it is " + std::to_string(lod.flags));
    }
    if (lod.mode == NOISEC_LOD_OFF) {
        return std::nullopt;
    }
    // By its bits, since a host that flushes to zero would take a tiny factor for 0.
    const bool has_nyquist = std::bit_cast<std::uint64_t>(lod.nyquist) != 0;
    return Lod{
        .spacing = lod.mode == NOISEC_LOD_SPACING ? std::optional(lod.spacing) : std::nullopt,
        .nyquist = has_nyquist ? lod.nyquist : Lod().nyquist,
        .fade = (lod.flags & NOISEC_LOD_NO_FADE) == 0,
        .cull_layers = (lod.flags & NOISEC_LOD_CULL_LAYERS) != 0};
}

std::vector<std::string> strings(const char* const* first, std::uint64_t count,
                                 std::string_view name) {
    std::vector<std::string> all;
    for (const char* const text : array(first, count, name)) {
        all.emplace_back(
            required_text(text, std::string(name) + "[" + std::to_string(all.size()) + "]"));
    }
    return all;
}

std::optional<SimdLevel> to_simd_level(std::int32_t level) {
    check_choice(level, NOISEC_SIMD_WASM, "simd_level");
    if (level == NOISEC_SIMD_BEST) {
        return std::nullopt;
    }
    return static_cast<SimdLevel>(level - NOISEC_SIMD_SSE2);
}

}  // namespace noisec::c_api
