#include "tools/cli/render/scales.hpp"

#include <algorithm>
#include <span>

#include "noisec/engine.hpp"

namespace noisec::cli {
namespace {

/// A survey takes few samples, so the interpreter is done before the JIT would have compiled.
Generator to_survey(const Program& program, const Field& field) {
    return Engine().load(program, {.outputs = {field.name}});
}

/// The range of a colour or of a direction, if a vector is proved to be one.
std::optional<ValueRange> unit_range(const Range& proved) {
    // Proofs allow for rounding.
    constexpr float slack = 1e-3F;
    if (proved.min < -1 - slack || proved.max > 1 + slack) {
        return std::nullopt;
    }
    return ValueRange{proved.min < -slack ? -1.0 : 0.0, 1};
}

/// Nothing if only the render's own samples can tell.
std::optional<ValueRange> default_range(const Program& program, const Field& field,
                                        const Request& request, const FillOptions& fill) {
    const int dims = request.canvas.dims();
    if (request.content == Content::integers && size_of(field.type) <= 2) {
        return ValueRange{0, field.type == ValueType::u8 ? 255.0 : 65535.0};
    }
    if (field.components > 1) {
        return unit_range(program.range(field.name, dims, {.parameters = fill.parameters}));
    }
    return typical_range(to_survey(program, field), dims, fill.parameters, fill.data);
}

/// The components of a vector share a range, so that it keeps its hue or its direction.
ValueRange extremes_of(std::span<const HeightStatistics> components) {
    HeightStatistics all;
    for (const HeightStatistics& component : components) {
        all.min = std::min(all.min, component.min);
        all.max = std::max(all.max, component.max);
    }
    return all.extremes();
}

std::vector<ValueRange> find_ranges(const Program& program, const FillOptions& fill,
                                    const Request& request,
                                    const std::function<std::vector<HeightStatistics>()>& measure) {
    const RenderOptions& options = request.options;
    std::vector<ValueRange> ranges;
    if (options.range || !request.needs_range()) {
        ranges.resize(request.channels(), options.range.value_or(ValueRange{}));
        return ranges;
    }
    std::vector<HeightStatistics> measured;
    for (const Field& field : request.fields) {
        std::optional<ValueRange> range;
        if (!options.normalize) {
            range = default_range(program, field, request, fill);
        }
        if (!range) {
            measured = measured.empty() ? measure() : measured;
            range = extremes_of(std::span(measured).subspan(ranges.size(), field.components));
        }
        ranges.insert(ranges.end(), field.components, *range);
    }
    return ranges;
}

}  // namespace

Scales find_scales(const Program& program, const Settings& settings, const Request& request,
                   const std::function<std::vector<HeightStatistics>()>& measure) {
    Scales scales{find_ranges(program, settings.fill, request, measure), request.options.rise};
    if (request.is_shaded() && !scales.rise) {
        Settings spaced = settings;
        spaced.take_lod_spacing_from_step();
        scales.rise = typical_rise(to_survey(program, request.fields.front()),
                                   request.canvas.steps(), spaced.fill);
    }
    return scales;
}

}  // namespace noisec::cli
