#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <new>
#include <span>
#include <vector>

#include <tiffio.h>

#include "noisec/error.hpp"
#include "tools/common/raster.hpp"

namespace noisec::inline tools {
namespace {

using Kind = StoredNumber::Kind;

/// A strip or a tile, of all channels or of one.
struct Block {
    std::uint32_t left = 0;
    std::uint32_t top = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint16_t plane = 0;
};

class TiffReader {
public:
    explicit TiffReader(const std::string& path) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
            TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
        if (!options) {
            throw std::bad_alloc();
        }
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
        // GeoTIFF's tags alone would raise several warnings.
        TIFFOpenOptionsSetWarningHandlerExtR(
            options.get(), [](TIFF*, void*, const char*, const char*, std::va_list) { return 1; },
            nullptr);
        // Not mapped, since another program may cut the file short meanwhile.
        tiff_.reset(TIFFOpenExt(path.c_str(), "rm", options.get()));
        check(tiff_ != nullptr);
    }

    [[nodiscard]] Raster read() {
        const std::vector<std::uint64_t> pages = find_pages();
        const Raster::Shape page_shape = turn_to(pages.front());
        Raster::Shape shape = page_shape;
        shape.dims = pages.size() > 1 ? 3 : 2;
        shape.size[2] = std::ssize(pages);
        Raster raster(shape);
        std::byte* next = raster.bytes.get();
        const std::size_t page_bytes = page_shape.pixels() * shape.pixel_bytes();
        for (const std::uint64_t page : pages) {
            if (turn_to(page) != page_shape) {
                throw Error("its pages differ in size or type");
            }
            if (holds_plain_numbers()) {
                read_numbers(page_shape, {next, page_bytes});
            } else {
                read_colours(page_shape, next);
            }
            next += page_bytes;
        }
        return raster;
    }

private:
    static int on_error(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
                        std::va_list arguments) {
        auto& message = static_cast<TiffReader*>(handle)->message_;
        if (message[0] == 0) {
            std::vsnprintf(message.data(), message.size(), format, arguments);
        }
        return 1;
    }

    /// libtiff also reports errors that it gets over, such as a bad value of an idle tag.
    void check(bool succeeded) {
        if (!succeeded) {
            throw Error(std::string("it is damaged, cut short or of an unusual kind: ") +
                        message_.data());
        }
        message_[0] = 0;
    }

    template <class Value = std::uint16_t>
    [[nodiscard]] Value tag(ttag_t name, Value fallback = 0) const {
        TIFFGetFieldDefaulted(tiff_.get(), name, &fallback);
        return fallback;
    }

    /// Leaves out overviews and masks.
    [[nodiscard]] std::vector<std::uint64_t> find_pages() {
        std::vector<std::uint64_t> pages;
        while (true) {
            if ((tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) &
                 (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) {
                pages.push_back(TIFFCurrentDirOffset(tiff_.get()));
            }
            if (TIFFLastDirectory(tiff_.get()) != 0) {
                break;
            }
            check(TIFFReadDirectory(tiff_.get()) == 1);
        }
        if (pages.empty()) {
            throw Error("it has only previews and masks");
        }
        return pages;
    }

    [[nodiscard]] std::uint16_t photometric() const {
        return tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    }

    [[nodiscard]] bool is_grey() const {
        return photometric() == PHOTOMETRIC_MINISBLACK || photometric() == PHOTOMETRIC_MINISWHITE;
    }

    [[nodiscard]] StoredNumber number() const {
        const std::uint16_t format = tag(TIFFTAG_SAMPLEFORMAT);
        if (format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP) {
            throw Error("it holds complex numbers");
        }
        const std::size_t bits = tag(TIFFTAG_BITSPERSAMPLE);
        return {format == SAMPLEFORMAT_IEEEFP ? Kind::floating
                : format == SAMPLEFORMAT_INT  ? Kind::signed_integer
                                              : Kind::unsigned_integer,
                bits % 8 == 0 ? bits / 8 : 0};
    }

    /// Otherwise libtiff must make colours of it, which have only 8 bits.
    [[nodiscard]] bool holds_plain_numbers() const {
        const bool is_rgb = photometric() == PHOTOMETRIC_RGB && tag(TIFFTAG_SAMPLESPERPIXEL) >= 3;
        return (is_grey() || is_rgb) && number().is_known();
    }

    [[nodiscard]] Raster::Shape turn_to(std::uint64_t page) {
        check(TIFFSetSubDirectory(tiff_.get(), page) == 1);
        return {.size = {tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                         tag<std::uint32_t>(TIFFTAG_IMAGELENGTH), 1},
                .number = holds_plain_numbers() ? number() : StoredNumber{},
                .channels = is_grey() ? 1U : 3U};
    }

    [[nodiscard]] bool has_planes() const {
        return tag(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    }

    void read_block(const Raster::Shape& shape, const Block& block, std::span<std::byte> buffer,
                    std::byte* page) {
        TIFF* const tiff = tiff_.get();
        const auto room = static_cast<tmsize_t>(buffer.size());
        const tmsize_t got =
            TIFFIsTiled(tiff) != 0
                ? TIFFReadEncodedTile(tiff,
                                      TIFFComputeTile(tiff, block.left, block.top, 0, block.plane),
                                      buffer.data(), room)
                : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, block.top, block.plane),
                                       buffer.data(), room);

        const auto width = static_cast<std::size_t>(shape.size[0]);
        const auto height = static_cast<std::size_t>(shape.size[1]);
        const std::size_t columns = std::min<std::size_t>(block.width, width - block.left);
        const std::size_t rows = std::min<std::size_t>(block.height, height - block.top);
        const std::size_t bytes = shape.number.bytes;
        const std::size_t stored = has_planes() ? bytes : bytes * tag(TIFFTAG_SAMPLESPERPIXEL);
        const std::size_t wanted = has_planes() ? bytes : shape.pixel_bytes();
        check(got > 0 && static_cast<std::size_t>(got) / stored >= rows * block.width);
        for (std::size_t row = 0; row < rows; ++row) {
            const std::byte* from = &buffer[row * block.width * stored];
            std::byte* to = page + ((block.top + row) * width + block.left) * shape.pixel_bytes() +
                            block.plane * bytes;
            if (stored == wanted && wanted == shape.pixel_bytes()) {
                std::memcpy(to, from, columns * stored);
                continue;
            }
            for (std::size_t column = 0; column < columns; ++column) {
                std::memcpy(to + column * shape.pixel_bytes(), from + column * stored, wanted);
            }
        }
    }

    void read_numbers(const Raster::Shape& shape, std::span<std::byte> page) {
        TIFF* const tiff = tiff_.get();
        const bool is_tiled = TIFFIsTiled(tiff) != 0;
        const auto width = tag<std::uint32_t>(is_tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH);
        const auto height =
            tag<std::uint32_t>(is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
        const tmsize_t room = is_tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
        check(room > 0 && width > 0 && height > 0);
        const RawBytes buffer = allocate_bytes(static_cast<std::size_t>(room));

        const int planes = has_planes() ? static_cast<int>(shape.channels) : 1;
        for (int plane = 0; plane < planes; ++plane) {
            for (std::int64_t top = 0; top < shape.size[1]; top += height) {
                for (std::int64_t left = 0; left < shape.size[0]; left += width) {
                    read_block(shape,
                               {static_cast<std::uint32_t>(left), static_cast<std::uint32_t>(top),
                                width, height, static_cast<std::uint16_t>(plane)},
                               {buffer.get(), static_cast<std::size_t>(room)}, page.data());
                }
            }
        }
        if (photometric() == PHOTOMETRIC_MINISWHITE &&
            shape.number.kind == Kind::unsigned_integer) {
            std::ranges::transform(page, page.begin(), [](std::byte byte) { return ~byte; });
        }
    }

    void read_colours(const Raster::Shape& shape, std::byte* page) {
        const std::size_t pixels = shape.pixels();
        const auto colours = std::make_unique_for_overwrite<std::uint32_t[]>(pixels);
        // Asking for the file's own orientation keeps the rows in the order in which they are
        // stored.
        check(TIFFReadRGBAImageOriented(tiff_.get(), static_cast<std::uint32_t>(shape.size[0]),
                                        static_cast<std::uint32_t>(shape.size[1]), colours.get(),
                                        tag(TIFFTAG_ORIENTATION), 1) == 1);
        for (std::size_t i = 0; i < pixels; ++i) {
            for (std::size_t channel = 0; channel < shape.channels; ++channel) {
                *page++ = static_cast<std::byte>(colours[i] >> (8 * channel));
            }
        }
    }

    std::array<char, 256> message_{};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace

Raster read_tiff(const std::string& path) {
    return TiffReader(path).read();
}

}  // namespace noisec::inline tools
