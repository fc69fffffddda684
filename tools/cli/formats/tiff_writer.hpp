#pragma once

#include <cstdarg>
#include <cstdint>
#include <exception>
#include <span>
#include <string>

#include <tiffio.h>

#include "noisec/grid.hpp"
#include "noisec/value_type.hpp"
#include "tools/common/output_file.hpp"

namespace noisec::cli {

/// Streams a TIFF to a file: `begin`, the rows from the top, `finish`. It is a
/// BigTIFF if it must be.
class TiffWriter {
public:
    explicit TiffWriter(OutputFile& file) : file_(file) {}
    ~TiffWriter();
    TiffWriter(const TiffWriter&) = delete;
    TiffWriter& operator=(const TiffWriter&) = delete;

    /// There are 1 to 3 `channels`. The description must be ASCII.
    void begin(const Grid2& grid, int channels, ValueType type, const std::string& description);
    /// Whole rows, little-endian.
    void write(std::span<std::uint8_t> rows);
    void finish();

private:
    void open(bool is_big);
    void place_on_map(const Grid2& grid);
    void check(bool succeeded) const;

    template <class Result, class Call>
    static Result guarded(thandle_t handle, const Call& call);
    static int on_error(TIFF* tiff, void* handle, const char* module, const char* format,
                        std::va_list arguments);

    OutputFile& file_;
    std::exception_ptr failure_;
    TIFF* tiff_ = nullptr;
    std::size_t row_bytes_ = 0;
    std::uint32_t next_row_ = 0;
};

}  // namespace noisec::cli
