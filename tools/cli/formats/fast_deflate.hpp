#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <isa-l/igzip_lib.h>

namespace noisec::cli {

/// Filters and compresses the rows of a large PNG. It uses ISA-L, since zlib at its fastest takes
/// longer than all the rest of a render.
class FastDeflate {
public:
    using Sink = std::function<void(std::span<const std::uint8_t>)>;

    /// `sink` gets the zlib stream, piece by piece.
    FastDeflate(std::size_t row_bytes, Sink sink);

    void add_row(std::span<const std::uint8_t> row);
    void finish();

private:
    void compress(std::span<std::uint8_t> bytes);

    Sink sink_;
    isal_zstream stream_{};
    std::vector<std::uint8_t> tables_;
    std::vector<std::uint8_t> above_;
    std::vector<std::uint8_t> filtered_;
    std::vector<std::uint8_t> compressed_;
};

}  // namespace noisec::cli
