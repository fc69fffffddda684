#include "tools/cli/formats/tiff_writer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <memory>
#include <new>

#include "noisec/error.hpp"

namespace noisec::cli {
namespace {

// GeoTIFF's tags, which libtiff does not know.
constexpr ttag_t pixel_scale_tag = 33550;
constexpr ttag_t tie_point_tag = 33922;

int sample_format(ValueType type) {
    if (type == ValueType::f32 || type == ValueType::f64) {
        return SAMPLEFORMAT_IEEEFP;
    }
    return type == ValueType::i32 ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
}

}  // namespace

TiffWriter::~TiffWriter() {
    if (tiff_ != nullptr) {
        TIFFCleanup(tiff_);
    }
}

/// An exception may not pass through C, so it waits in `failure_`, and libtiff gets -1.
template <class Result, class Call>
Result TiffWriter::guarded(thandle_t handle, const Call& call) {
    auto& writer = *static_cast<TiffWriter*>(handle);
    try {
        return static_cast<Result>(call(writer.file_));
    } catch (...) {
        writer.failure_ = std::current_exception();
        return static_cast<Result>(-1);
    }
}

int TiffWriter::on_error(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
                         std::va_list arguments) {
    if (auto& writer = *static_cast<TiffWriter*>(handle); !writer.failure_) {
        std::array<char, 256> message{};
        std::vsnprintf(message.data(), message.size(), format, arguments);
        writer.failure_ = std::make_exception_ptr(
            Error(std::string("cannot encode the TIFF: ") + message.data()));
    }
    return 1;
}

void TiffWriter::check(bool succeeded) const {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    if (!succeeded) {
        throw Error("cannot encode the TIFF");
    }
}

void TiffWriter::open(bool is_big) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    if (!options) {
        throw std::bad_alloc();
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    const auto read = [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; };
    const auto write = [](thandle_t handle, void* bytes, tmsize_t count) {
        return guarded<tmsize_t>(handle, [&](OutputFile& file) {
            file.write({static_cast<std::byte*>(bytes), static_cast<std::size_t>(count)});
            return count;
        });
    };
    const auto seek = [](thandle_t handle, toff_t offset, int whence) {
        return guarded<toff_t>(handle, [&](OutputFile& file) {
            return file.seek(static_cast<std::int64_t>(offset), whence);
        });
    };
    const auto close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t) -> toff_t { return 0; };
    tiff_ = TIFFClientOpenExt("", is_big ? "wl8" : "wl", this, read, write, seek, close, size,
                              nullptr, nullptr, options.get());
    check(tiff_ != nullptr);
}

void TiffWriter::begin(const Grid2& grid, int channels, ValueType type,
                       const std::string& description) {
    const auto rows = static_cast<std::uint32_t>(grid.size[1]);
    row_bytes_ = static_cast<std::size_t>(grid.size[0] * channels) * size_of(type);
    // A strip takes 8 bytes of the directory, and has at least one row.
    const std::uint64_t most_bytes = (row_bytes_ + 8) * rows + description.size() + 4096;
    open(most_bytes > std::numeric_limits<std::uint32_t>::max());

    const auto set = [&](ttag_t tag, auto value) { check(TIFFSetField(tiff_, tag, value) == 1); };
    set(TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(grid.size[0]));
    set(TIFFTAG_IMAGELENGTH, rows);
    set(TIFFTAG_SAMPLESPERPIXEL, channels);
    set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * size_of(type)));
    set(TIFFTAG_SAMPLEFORMAT, sample_format(type));
    set(TIFFTAG_PHOTOMETRIC, channels == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    if (channels == 2) {
        const std::uint16_t extra = EXTRASAMPLE_UNSPECIFIED;
        check(TIFFSetField(tiff_, TIFFTAG_EXTRASAMPLES, 1, &extra) == 1);
    }
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, std::clamp(static_cast<std::uint32_t>(65536 / row_bytes_), 1U, rows));
    set(TIFFTAG_IMAGEDESCRIPTION, description.c_str());
    place_on_map(grid);
}

/// Lets a GIS lay tiles side by side and measure slopes. East is to the right and north is up,
/// whichever way the steps run.
void TiffWriter::place_on_map(const Grid2& grid) {
    const auto first = [&](std::size_t axis) {
        const double step = grid.step[axis];
        return std::copysign(1.0, step) *
               (grid.origin[axis] + static_cast<double>(grid.start[axis]) * step);
    };
    const std::array scale{std::abs(grid.step[0]), std::abs(grid.step[1]), 0.0};
    // The outer corner of the first pixel, whose centre is the sample.
    const std::array corner{0.0, 0.0, 0.0, first(0) - scale[0] / 2, scale[1] / 2 - first(1), 0.0};
    if (scale[0] == 0 || scale[1] == 0 || !std::isfinite(corner[3] + corner[4])) {
        return;
    }
    // libtiff keeps these pointers.
    static std::array<char, 16> scale_name{"ModelPixelScale"};
    static std::array<char, 16> tie_name{"ModelTiepoint"};
    const auto field = [](ttag_t tag, char* name) -> TIFFFieldInfo {
        return {tag, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name};
    };
    const std::array fields{field(pixel_scale_tag, scale_name.data()),
                            field(tie_point_tag, tie_name.data())};
    check(TIFFMergeFieldInfo(tiff_, fields.data(), fields.size()) == 0);
    check(TIFFSetField(tiff_, pixel_scale_tag, 3, scale.data()) == 1);
    check(TIFFSetField(tiff_, tie_point_tag, 6, corner.data()) == 1);
}

void TiffWriter::write(std::span<std::uint8_t> rows) {
    for (; !rows.empty(); rows = rows.subspan(row_bytes_)) {
        check(TIFFWriteScanline(tiff_, rows.data(), next_row_++, 0) == 1);
    }
}

void TiffWriter::finish() {
    check(TIFFFlush(tiff_) == 1);
}

}  // namespace noisec::cli
