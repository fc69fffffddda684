#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <string>

#include <png.h>

#include "tools/cli/output_file.hpp"

namespace noisec::cli {

/// Streams an 8-bit grey PNG to a file: `begin`, each row from the top, `finish`.
class PngWriter {
public:
    /// The longest side that libpng, and so most programs, will read.
    static constexpr std::int64_t max_side = PNG_USER_WIDTH_MAX;

    explicit PngWriter(OutputFile& file);
    ~PngWriter();
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;

    void begin(std::int64_t width, std::int64_t height, std::string comment);
    void write_row(std::span<const std::uint8_t> greys);
    void finish();

private:
    template <class Calls>
    void guarded(const Calls& calls);

    static void on_write(png_structp png, png_bytep bytes, std::size_t count);
    [[noreturn]] static void on_error(png_structp png, png_const_charp message);

    OutputFile& file_;
    std::exception_ptr failure_;
    png_structp png_;
    png_infop info_;
};

}  // namespace noisec::cli
