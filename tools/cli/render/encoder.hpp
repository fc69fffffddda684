#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "noisec/terrain.hpp"
#include "tools/cli/formats/exr_writer.hpp"
#include "tools/cli/formats/png_writer.hpp"
#include "tools/cli/formats/tiff_writer.hpp"
#include "tools/cli/render/request.hpp"
#include "tools/cli/render/scales.hpp"
#include "tools/common/output_file.hpp"

namespace noisec::cli {

/// Turns the bands of a render into its file.
class Encoder {
public:
    Encoder(const Request& request, Scales scales, int threads, OutputFile& file,
            const std::string& description);

    void add(const Band& band);
    void finish();

    /// The fewest bytes that the file can take.
    [[nodiscard]] static std::uintmax_t least_bytes(const Request& request);

private:
    using Bytes = std::vector<std::uint8_t>;

    void encode_values(const Band& band);
    void encode_voxels(const Band& band);
    void encode_integers(const Band& band);
    void encode_map(const Band& band);
    void write(Bytes& bytes);
    void wait_for_write();

    const Request& request_;
    Scales scales_;
    int threads_;
    OutputFile& file_;
    std::optional<PngWriter> png_;
    std::optional<TiffWriter> tiff_;
    std::optional<ExrWriter> exr_;
    /// The band that is being encoded; of a volume, all its voxels so far.
    Bytes encoded_;
    /// The band before it, which is compressed and written meanwhile.
    Bytes outgoing_;
    /// Last, so that the write ends before what it uses is destroyed.
    std::future<void> writing_;
};

}  // namespace noisec::cli
