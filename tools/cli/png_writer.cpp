#include "tools/cli/png_writer.hpp"

#include <csetjmp>
#include <new>

#include "noisec/error.hpp"

namespace noisec::cli {

PngWriter::PngWriter(OutputFile& file)
    : file_(file),
      png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, nullptr)),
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

/// An exception may not pass through C, so it waits in `failure_` while libpng jumps back here.
/// `calls` may therefore own nothing with a destructor.
template <class Calls>
void PngWriter::guarded(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
        std::rethrow_exception(failure_);
    }
    calls();
}

void PngWriter::begin(std::int64_t width, std::int64_t height, std::string comment) {
    std::string key = "Comment";
    png_text text{};
    text.compression = PNG_TEXT_COMPRESSION_NONE;
    text.key = key.data();
    text.text = comment.data();
    guarded([&] {
        png_set_IHDR(png_, info_, static_cast<png_uint_32>(width), static_cast<png_uint_32>(height),
                     8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                     PNG_FILTER_TYPE_DEFAULT);
        png_set_text(png_, info_, &text, 1);
        png_write_info(png_, info_);
    });
}

void PngWriter::write_row(std::span<const std::uint8_t> greys) {
    guarded([&] { png_write_row(png_, greys.data()); });
}

void PngWriter::finish() {
    guarded([&] { png_write_end(png_, nullptr); });
}

void PngWriter::on_write(png_structp png, png_bytep bytes, std::size_t count) {
    auto& writer = *static_cast<PngWriter*>(png_get_io_ptr(png));
    try {
        writer.file_.write(std::as_bytes(std::span(bytes, count)));
        return;
    } catch (...) {
        writer.failure_ = std::current_exception();
    }
    png_longjmp(png, 1);
}

void PngWriter::on_error(png_structp png, png_const_charp message) {
    static_cast<PngWriter*>(png_get_error_ptr(png))->failure_ =
        std::make_exception_ptr(Error(std::string("cannot encode the PNG: ") + message));
    png_longjmp(png, 1);
}

}  // namespace noisec::cli
