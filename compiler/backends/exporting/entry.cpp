#include "compiler/backends/exporting/entry.hpp"

#include <algorithm>

#include "compiler/backends/exporting/traced_options.hpp"

namespace noisec::exporting {

using namespace loops;

EntryScratch::EntryScratch(const Interface& interface) {
    for (const Channel& channel : interface.channels()) {
        if (!channel.is_direct(channel.type)) {
            staged_bytes = std::max(staged_bytes, max_tile_samples * channel.kernel_bytes());
        }
    }
    tile = staging + interface.channels().size() * staged_bytes;
}

Entry::Entry(const Interface& own, Module& module, Recorder::Shared& shared)
    : interface(own), places(own), recorder_(module, shared), options_(pointer("options")) {}

Pointer Entry::pointer(std::string name, bool is_optional) {
    const Pointer given{recorder_.argument(Type::i32, Shape::pointer, std::move(name))};
    if (!is_optional) {
        required_.push_back(given);
    }
    return given;
}

Id Entry::number(Type type, std::string name) {
    return recorder_.argument(type, Shape::uniform, std::move(name));
}

TracedTile Entry::start(Layout layout) {
    const Pointer given = layout == Layout::single ? Pointer{} : pointer("scratch");
    for (const Pointer required : required_) {
        refuse_if(required.is_null(), status::null);
    }
    TracedTile tile{{}, {{{1, 1, 1}}, {0, 0}}, {}, trace_inputs(interface, options_), {}};
    if (layout == Layout::single) {
        tile.scratch = on_stack(sizeof(f64));
        return tile;
    }
    scratch_ = given.aligned(EntryScratch::alignment);
    for (std::size_t axis = 0; axis < interface.dims(); ++axis) {
        tile.coordinates.at(axis) = scratch(axis * EntryScratch::list_bytes);
    }
    tile.scratch = scratch(places.tile);
    return tile;
}

void Entry::run(Layout layout, const TracedTile& tile) {
    const std::size_t bytes = trace_tile(interface.plan(layout), layout, tile);
    if (layout == Layout::single) {
        recorder_.resolve(tile.scratch.id, static_cast<i32>(std::max(bytes, sizeof(f64))));
    } else {
        buffer_bytes = bytes;
    }
}

std::size_t Entry::finish(const std::string& name) {
    return_value(status::ok);
    return recorder_.finish(name);
}

}  // namespace noisec::exporting
