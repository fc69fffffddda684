#include <string>
#include <vector>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include "noisec/error.hpp"
#include "tools/common/raster.hpp"

namespace noisec::inline tools {
namespace {

std::vector<std::string> channels_to_read(const Imf::ChannelList& channels) {
    const auto has = [&](const char* name) { return channels.findChannel(name) != nullptr; };
    if (has("R") && has("G") && has("B")) {
        return {"R", "G", "B"};
    }
    if (has("Y")) {
        return {"Y"};
    }
    std::vector<std::string> names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        names.emplace_back(channel.name());
    }
    if (names.size() > 1) {
        std::erase(names, "A");
    }
    if (names.size() != 1) {
        throw Error("it has several channels, but neither Y nor R, G and B");
    }
    return names;
}

}  // namespace

Raster read_exr(const std::string& path) {
    Imf::InputFile file(path.c_str());
    const Imath::Box2i window = file.header().dataWindow();
    const std::vector<std::string> names = channels_to_read(file.header().channels());
    Raster raster({.size = {std::int64_t{window.max.x} - window.min.x + 1,
                            std::int64_t{window.max.y} - window.min.y + 1, 1},
                   .number = {StoredNumber::Kind::floating, sizeof(float)},
                   .channels = names.size()});

    const std::size_t pixel_bytes = raster.shape.pixel_bytes();
    const std::size_t row_bytes = pixel_bytes * static_cast<std::size_t>(raster.shape.size[0]);
    Imf::FrameBuffer frame;
    for (std::size_t i = 0; i < names.size(); ++i) {
        frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, &raster.bytes[i * sizeof(float)],
                                                window, pixel_bytes, row_bytes));
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    return raster;
}

}  // namespace noisec::inline tools
