#pragma once

#include <memory>
#include <string>

#include "tools/common/pixel_file.hpp"
#include "tools/designer/server/compile_cache.hpp"
#include "tools/designer/server/kept_files.hpp"
#include "tools/designer/server/recent.hpp"
#include "tools/designer/server/serve.hpp"

namespace noisec::designer {

/// What `--set` gave, and the files that were dropped on the page. A file is read again when it
/// changes. Threads may share it.
class GivenParameters {
public:
    GivenParameters(const Launch& launch, const KeptFiles& kept);

    /// Throws what another command would, if they do not suit the program.
    void check(const Program& program);
    /// Throws Error if a file cannot be read.
    void check_files();

    /// Passes over those that the subject lacks, since the script is being edited.
    void apply_to(Subject& subject);

    /// A dropped file takes the place of that of `--set`.
    [[nodiscard]] PixelPaths paths() const;

    /// It changes when a file does.
    [[nodiscard]] std::string stamp() const;

private:
    [[nodiscard]] std::shared_ptr<const PixelFile> read(const std::string& path);

    struct Version {
        std::string stamp;
        std::shared_ptr<const PixelFile> file;
    };

    const Launch& launch_;
    const KeptFiles& kept_;
    Recent<Version> files_;
};

}  // namespace noisec::designer
