#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include <png.h>

#include "noisec/terrain.hpp"
#include "tools/common/output_file.hpp"
#include "tools/common/png_guard.hpp"

namespace noisec::cli {

class FastDeflate;

/// Streams a PNG to a file: `begin`, the rows from the top, `finish`.
class PngWriter {
public:
    /// The longest side that libpng, and so most programs, will read.
    static constexpr std::int64_t max_side = PNG_USER_WIDTH_MAX;

    explicit PngWriter(OutputFile& file);
    ~PngWriter();
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;

    /// There are 1, 3 or 4 `channels`, of 8 or 16 `bits`. The description must be ASCII.
    void begin(const Size2& size, int channels, int bits, std::string description);
    /// Whole rows, with 16-bit numbers big-endian.
    void write(std::span<const std::uint8_t> rows);
    void finish();

private:
    void write_chunk(const char* name, std::span<const std::uint8_t> bytes);

    static void on_write(png_structp png, png_bytep bytes, std::size_t count);

    OutputFile& file_;
    PngGuard guard_{"cannot encode the PNG: "};
    png_structp png_;
    png_infop info_;
    std::size_t row_bytes_ = 0;
    /// Null for a small picture, which libpng compresses itself.
    std::unique_ptr<FastDeflate> fast_;
};

}  // namespace noisec::cli
