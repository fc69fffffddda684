#include <bit>
#include <csetjmp>
#include <new>

#include <png.h>

#include "noisec/error.hpp"
#include "tools/common/input_file.hpp"
#include "tools/common/png_guard.hpp"
#include "tools/common/raster.hpp"

namespace noisec::inline tools {
namespace {

static_assert(std::endian::native == std::endian::little);

class PngReader {
public:
    explicit PngReader(const std::string& path)
        : file_(path),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &guard_, PngGuard::on_error,
                                      [](png_structp, png_const_charp /*warning*/) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
        png_set_read_fn(png_, this, on_read);
    }
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;

    [[nodiscard]] Raster read() {
        int passes = 1;
        guard_.run(png_, [&] {
            png_read_info(png_, info_);
            // No gamma is applied, since the numbers are data.
            png_set_expand(png_);
            png_set_strip_alpha(png_);
            png_set_swap(png_);
            passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        const png_uint_32 height = png_get_image_height(png_, info_);
        Raster raster({.size = {png_get_image_width(png_, info_), height, 1},
                       .number = {.bytes = png_get_bit_depth(png_, info_) / 8U},
                       .channels = png_get_channels(png_, info_)});
        auto* const rows = reinterpret_cast<png_bytep>(raster.bytes.get());
        const std::size_t row_bytes = png_get_rowbytes(png_, info_);
        guard_.run(png_, [&] {
            for (int pass = 0; pass < passes; ++pass) {
                for (std::size_t row = 0; row < height; ++row) {
                    png_read_row(png_, rows + row * row_bytes, nullptr);
                }
            }
            png_read_end(png_, nullptr);
        });
        return raster;
    }

private:
    static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
        auto& reader = *static_cast<PngReader*>(png_get_io_ptr(png));
        PngGuard::call_back(png, [&] {
            reader.file_.read_exactly(std::as_writable_bytes(std::span(bytes, count)));
        });
    }

    InputFile file_;
    PngGuard guard_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

Raster read_png(const std::string& path) {
    return PngReader(path).read();
}

}  // namespace noisec::inline tools
