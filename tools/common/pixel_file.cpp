#include "tools/common/pixel_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <new>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/support/printable.hpp"
#include "runtime/support/text.hpp"
#include "tools/common/input_file.hpp"
#include "tools/common/numbers.hpp"
#include "tools/common/usage_error.hpp"

namespace noisec::inline tools {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

struct Reader {
    std::string_view signature;
    std::string_view name;
    Raster (*read)(const std::string& path);
};

constexpr std::array readers{
    Reader{"\x89PNG", "a PNG", read_png},         Reader{"II*\0"sv, "a TIFF", read_tiff},
    Reader{"MM\0*"sv, "a TIFF", read_tiff},       Reader{"II+\0"sv, "a TIFF", read_tiff},
    Reader{"MM\0+"sv, "a TIFF", read_tiff},       Reader{"v/1\x01", "an EXR", read_exr},
    Reader{"\x93NUMPY", "a .npy file", read_npy},
};

const Reader& reader_for(const std::string& path) {
    // The file is opened twice, which a pipe would not survive.
    std::error_code ignored;
    if (path == "-" || (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))) {
        throw Error(fmt::format("cannot read '{}': it is not a regular file", path));
    }
    const std::string start = InputFile(path).read(8);
    for (const Reader& reader : readers) {
        if (start.starts_with(reader.signature)) {
            return reader;
        }
    }
    throw Error(fmt::format("cannot read '{}': it is not a PNG, TIFF, EXR or .npy file", path));
}

Raster read_grey(const std::string& path) {
    const Reader& reader = reader_for(path);
    try {
        return to_grey(reader.read(path));
    } catch (const std::bad_alloc&) {
        throw Error(fmt::format("cannot read '{}': it does not fit in memory", path));
    } catch (const std::exception& error) {
        throw Error(
            fmt::format("cannot read '{}' as {}: {}", path, reader.name, printable(error.what())));
    }
}

}  // namespace

PixelFile::PixelFile(std::string path) : path_(std::move(path)), raster_(read_grey(path_)) {}

Pixels PixelFile::pixels() const {
    const Raster::Shape& shape = raster_.shape;
    const std::size_t bytes = shape.number.bytes;
    Pixels pixels{.values = raster_.bytes.get(),
                  .length = shape.pixels(),
                  .type = bytes == 1   ? ValueType::u8
                          : bytes == 2 ? ValueType::u16
                                       : ValueType::f32,
                  .dims = shape.dims,
                  .size = shape.size};
    if (!shape.is_x_fastest) {
        pixels.strides = {shape.size[1] * shape.size[2], shape.size[2], 1};
    }
    return pixels;
}

std::string PixelFile::summary() const {
    const Pixels all = pixels();
    return fmt::format("{} {}", fmt::join(all.size.begin(), all.size.begin() + all.dims, "x"),
                       to_string(all.type));
}

void PixelFile::require_fit(const Parameter& parameter) const {
    if (parameter.data_dims() != raster_.shape.dims) {
        throw Error(fmt::format("'{}' is {}, but '{}' has {} axes ({})", parameter.name,
                                parameter.data_dims() == 2
                                    ? "an image, which needs 2 axes"
                                    : "a volume, which needs 3 axes or several pages",
                                path_, raster_.shape.dims, summary()));
    }
}

const Parameter& parameter_for_file(std::span<const Parameter> parameters, const std::string& name,
                                    const std::string& text) {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    if (found == parameters.end()) {
        throw UsageError(fmt::format(
            "--set {0}: the script has no parameter '{0}'; {1}", name,
            parameters.empty() ? "it has none" : suggestion(name, names_of(parameters), "it has")));
    }
    if (found->data_dims() == 0) {
        try {
            static_cast<void>(parse_finite("--set " + name, text));
        } catch (const UsageError& error) {
            throw UsageError(
                fmt::format("{}; only an image or a volume takes a file", error.what()));
        }
    }
    if (found->fixed) {
        throw UsageError(fmt::format(
            "--set {0}: '{0}' takes no file, as it was fixed at {1} when it was exported", name,
            found->default_value));
    }
    return *found;
}

}  // namespace noisec::inline tools
