#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "noisec/program.hpp"
#include "tools/common/raster.hpp"

namespace noisec::inline tools {

/// The values in a PNG, TIFF, EXR or .npy file, for an `image` or a `volume`.
class PixelFile {
public:
    /// Throws Error if it cannot be read. Its first bytes tell the format.
    explicit PixelFile(std::string path);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// They live as long as this does.
    [[nodiscard]] Pixels pixels() const;
    /// As "256x256 u8".
    [[nodiscard]] std::string summary() const;

    /// Throws Error if it is an image and `parameter` a volume, or the reverse.
    void require_fit(const Parameter& parameter) const;

private:
    std::string path_;
    Raster raster_;
};

/// By the names of their parameters.
using PixelPaths = std::map<std::string, std::string, std::less<>>;
using PixelFiles = std::map<std::string, std::shared_ptr<const PixelFile>, std::less<>>;

/// The image or volume that `--set name=text` is for, where `text` is no number. Throws UsageError
/// if there is none.
[[nodiscard]] const Parameter& parameter_for_file(std::span<const Parameter> parameters,
                                                  const std::string& name, const std::string& text);

}  // namespace noisec::inline tools
