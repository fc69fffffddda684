#include "tools/cli/render/encoder.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>
#include <limits>
#include <utility>

#include "tools/cli/formats/npy.hpp"
#include "tools/cli/formats/vox.hpp"
#include "tools/common/block_palette.hpp"

namespace noisec::cli {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Makes `values` one of the `channels` of each sample in `bytes`.
template <class Value>
void interleave(const std::vector<Value>& values, std::size_t channel, std::size_t channels,
                std::vector<std::uint8_t>& bytes) {
    bytes.resize(values.size() * channels * sizeof(Value));
    if (channels == 1) {
        std::memcpy(bytes.data(), values.data(), bytes.size());
        return;
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::memcpy(&bytes[(i * channels + channel) * sizeof(Value)], &values[i], sizeof(Value));
    }
}

void drop_alpha(std::vector<std::uint8_t>& bytes) {
    const std::size_t pixels = bytes.size() / 4;
    std::uint8_t* const first = bytes.data();
    for (std::size_t i = 0; i < pixels; ++i) {
        std::memmove(first + 3 * i, first + 4 * i, 4);
    }
    bytes.resize(3 * pixels);
}

std::vector<std::int64_t> array_shape(const Request& request) {
    const Size3& size = request.canvas.grid().size;
    std::vector<std::int64_t> shape(size.rbegin() + (request.canvas.is_volume() ? 0 : 1),
                                    size.rend());
    if (request.channels() > 1) {
        shape.push_back(static_cast<std::int64_t>(request.channels()));
    }
    return shape;
}

}  // namespace

Encoder::Encoder(const Request& request, Scales scales, int threads, OutputFile& file,
                 const std::string& description)
    : request_(request), scales_(std::move(scales)), threads_(threads), file_(file) {
    const Canvas& canvas = request.canvas;
    const int channels = request.content == Content::map ? 3 : static_cast<int>(request.channels());
    if (request.content == Content::voxels) {
        encoded_.reserve(static_cast<std::size_t>(canvas.samples()));
    }
    if (request.format == Format::png && canvas.is_volume()) {
        png_.emplace(file).begin(voxel_picture_size(canvas.grid().size), 4, 8, description);
    } else if (request.format == Format::png) {
        png_.emplace(file).begin(canvas.plane().size, channels, request.bits(), description);
    } else if (request.format == Format::tiff) {
        tiff_.emplace(file).begin(canvas.plane(), channels, request.stored_type(), description);
    } else if (request.format == Format::exr) {
        exr_.emplace(file, canvas.plane().size, channels, description);
    } else if (request.format == Format::npy) {
        const std::string header = npy_header(array_shape(request), request.stored_type());
        file.write(std::as_bytes(std::span(header)));
    }
}

std::uintmax_t Encoder::least_bytes(const Request& request) {
    const std::uintmax_t each =
        request.content == Content::values ? size_of(request.stored_type()) * request.channels()
        : request.format == Format::r16 || request.format == Format::raw ? 2
                                                                         : 0;
    std::uintmax_t bytes = 0;
    return __builtin_mul_overflow(each, request.canvas.samples(), &bytes)
               ? std::numeric_limits<std::uintmax_t>::max()
               : bytes;
}

void Encoder::encode_values(const Band& band) {
    const std::size_t channels = request_.channels();
    if (request_.stored_type() == ValueType::f32) {
        for (std::size_t channel = 0; channel < channels; ++channel) {
            interleave(band.channels[channel], channel, channels, encoded_);
        }
        return;
    }
    with_type(request_.stored_type(), [&]<class Number>(Number) {
        std::vector<Number> numbers;
        std::size_t channel = 0;
        for (const Values& values : band.exact) {
            for (std::size_t component = 0; component < values.components(); ++component) {
                values.copy_component(component, numbers);
                interleave(numbers, channel++, channels, encoded_);
            }
        }
    });
}

void Encoder::encode_voxels(const Band& band) {
    const std::vector<float>& values = band.channels[0];
    if (!request_.has_block_ids()) {
        std::ranges::transform(values, std::back_inserter(encoded_),
                               [threshold = request_.options.threshold.value_or(0)](double value) {
                                   return value > threshold;
                               });
        return;
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] < 0 || values[i] > 255) {
            std::string id;
            band.exact[0].append_text(i, id);
            throw Error(
                fmt::format("'{}' has the block id {}, but voxels take ids from 0 to 255; "
                            "write .npy, or give a --threshold to show only what is solid",
                            request_.fields[0].name, id));
        }
        encoded_.push_back(static_cast<std::uint8_t>(values[i]));
    }
}

void Encoder::encode_integers(const Band& band) {
    const auto encode = [&]<class Integer>(std::vector<Integer> levels) {
        for (std::size_t channel = 0; channel < request_.channels(); ++channel) {
            quantize(band.channels[channel], scales_.ranges[channel], levels);
            interleave(levels, channel, request_.channels(), encoded_);
        }
    };
    const std::size_t samples = band.channels[0].size();
    if (request_.bits() == 8) {
        encode(std::vector<std::uint8_t>(samples));
        return;
    }
    encode(std::vector<std::uint16_t>(samples));
    if (png_) {
        const std::span<std::uint8_t> bytes = encoded_;
        for (std::size_t i = 0; i < bytes.size(); i += 2) {
            std::swap(bytes[i], bytes[i + 1]);
        }
    }
}

void Encoder::encode_map(const Band& band) {
    const RenderOptions& options = request_.options;
    encoded_.resize(static_cast<std::size_t>(4 * band.samples()));
    draw_map({band.channels[0], {band.size[0], band.size[1]}, band.has_border}, encoded_,
             {.style = options.style,
              .range = scales_.ranges[0],
              .sea_level = options.sea_level,
              .relief = options.relief.value_or(1),
              .rise = scales_.rise},
             threads_);
}

void Encoder::add(const Band& band) {
    switch (request_.content) {
        case Content::nothing: return;
        case Content::values: encode_values(band); break;
        case Content::integers: encode_integers(band); break;
        case Content::map: encode_map(band); break;
        case Content::voxels: encode_voxels(band); return;
    }
    wait_for_write();
    std::swap(encoded_, outgoing_);
    // With both policies, it runs here if no thread can be started.
    const std::launch policy =
        threads_ == 1 ? std::launch::deferred : std::launch::async | std::launch::deferred;
    writing_ = std::async(policy, [this] { write(outgoing_); });
}

void Encoder::write(Bytes& bytes) {
    if (request_.content == Content::map) {
        drop_alpha(bytes);
    }
    if (png_) {
        png_->write(bytes);
    } else if (tiff_) {
        tiff_->write(bytes);
    } else if (exr_) {
        exr_->write(bytes);
    } else {
        file_.write(std::as_bytes(std::span(bytes)));
    }
}

void Encoder::wait_for_write() {
    if (writing_.valid()) {
        writing_.get();
    }
}

void Encoder::finish() {
    wait_for_write();
    const Size3& size = request_.canvas.grid().size;
    const auto blocks = request_.has_block_ids() ? std::optional(block_palette()) : std::nullopt;
    if (request_.format == Format::vox) {
        write_vox(file_, encoded_, size, blocks);
    } else if (request_.content == Content::voxels) {
        Bytes rgba(4 * Grid2{.size = voxel_picture_size(size)}.buffer_size());
        if (blocks) {
            draw_voxels(encoded_, size, rgba, *blocks);
        } else {
            draw_voxels(encoded_, size, rgba);
        }
        write(rgba);
    }
    if (png_) {
        png_->finish();
    } else if (tiff_) {
        tiff_->finish();
    } else if (exr_) {
        exr_->finish();
    }
}

}  // namespace noisec::cli
