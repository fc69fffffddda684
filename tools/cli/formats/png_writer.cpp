#include "tools/cli/formats/png_writer.hpp"

#include <csetjmp>
#include <new>

#include "noisec/error.hpp"
#include "tools/cli/formats/fast_deflate.hpp"

namespace noisec::cli {
namespace {

/// libpng's own compression makes a slightly smaller file, but takes many times as long.
constexpr std::int64_t most_pixels_for_libpng = std::int64_t{1} << 20;

int colour_type(int channels) {
    return channels == 1   ? PNG_COLOR_TYPE_GRAY
           : channels == 3 ? PNG_COLOR_TYPE_RGB
                           : PNG_COLOR_TYPE_RGB_ALPHA;
}

}  // namespace

PngWriter::PngWriter(OutputFile& file)
    : file_(file),
      png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, &guard_, PngGuard::on_error, nullptr)),
      info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) {
        png_destroy_write_struct(&png_, nullptr);
        throw std::bad_alloc();
    }
    png_set_write_fn(png_, this, on_write, [](png_structp /*png*/) {});
}

PngWriter::~PngWriter() {
    png_destroy_write_struct(&png_, &info_);
}

void PngWriter::begin(const Size2& size, int channels, int bits, std::string description) {
    std::string key = "Description";
    png_text text{};
    text.compression = PNG_TEXT_COMPRESSION_NONE;
    text.key = key.data();
    text.text = description.data();
    guard_.run(png_, [&] {
        png_set_IHDR(png_, info_, static_cast<png_uint_32>(size[0]),
                     static_cast<png_uint_32>(size[1]), bits, colour_type(channels),
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_set_text(png_, info_, &text, 1);
        png_write_info(png_, info_);
    });
    row_bytes_ = static_cast<std::size_t>(size[0] * channels * bits / 8);
    if (size[0] * size[1] > most_pixels_for_libpng) {
        fast_ = std::make_unique<FastDeflate>(
            row_bytes_,
            [this](std::span<const std::uint8_t> bytes) { write_chunk("IDAT", bytes); });
    }
}

void PngWriter::write(std::span<const std::uint8_t> rows) {
    for (; !rows.empty(); rows = rows.subspan(row_bytes_)) {
        if (fast_) {
            fast_->add_row(rows.first(row_bytes_));
        } else {
            guard_.run(png_, [&] { png_write_row(png_, rows.data()); });
        }
    }
}

void PngWriter::finish() {
    if (fast_) {
        fast_->finish();
        write_chunk("IEND", {});
    } else {
        guard_.run(png_, [&] { png_write_end(png_, nullptr); });
    }
}

void PngWriter::write_chunk(const char* name, std::span<const std::uint8_t> bytes) {
    guard_.run(png_, [&] {
        png_write_chunk(png_, reinterpret_cast<png_const_bytep>(name), bytes.data(), bytes.size());
    });
}

void PngWriter::on_write(png_structp png, png_bytep bytes, std::size_t count) {
    auto& writer = *static_cast<PngWriter*>(png_get_io_ptr(png));
    PngGuard::call_back(png, [&] { writer.file_.write(std::as_bytes(std::span(bytes, count))); });
}

}  // namespace noisec::cli
