#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "noisec/engine.hpp"
#include "noisec/inspect.hpp"
#include "noisec/outline.hpp"
#include "tools/common/pixel_file.hpp"
#include "tools/designer/server/recent.hpp"
#include "tools/designer/server/script_folder.hpp"

namespace noisec::designer {

/// The result of compiling one text.
struct Compiled {
    struct Import {
        std::string path;
        std::string importer;
        std::optional<ImportedScript> script;  ///< Nothing if it was refused.
    };

    /// It has a program, or else an error.
    Inspection inspection;
    std::vector<Import> imports;
    /// Equal for two texts that differ only in comments, layout and their parameters' defaults.
    std::string shape;
};

/// One field of a script, ready to fill.
struct Subject {
    Program program;
    Output output;
    /// It may come from another text of the same shape, so every fill must pass `parameters`.
    Generator generator;
    ParameterValues parameters;
    /// Equal for subjects that share their generator; empty for one that is not cached.
    std::string identity;
    PixelFiles files{};
    /// It changes when one of the files does.
    std::string data_stamp{};

    [[nodiscard]] int dims(bool is_volume) const { return is_volume || !output.has_2d ? 3 : 2; }
};

/// The script up to the end of `field`, which is a vector, with that cut down to one component.
[[nodiscard]] std::string with_one_component(const std::string& text, const std::string& field,
                                             std::size_t component, const Limits& limits);

/// Compiles what the page sends. A slider rewrites a parameter's default many times a second, and
/// all those texts share one generator, and so the JIT's code. Threads may share it.
class CompileCache {
public:
    explicit CompileCache(ScriptFolder& folder);

    [[nodiscard]] std::shared_ptr<const Compiled> compiled(const std::string& text,
                                                           const std::string& field = "");

    /// An empty `field` is the first output. Throws Error if the script has errors.
    [[nodiscard]] Subject subject(const std::string& text, const std::string& field);

    /// The same for a single fill, which should push nothing out of the caches.
    [[nodiscard]] Subject passing_subject(const std::string& text, const std::string& field);

private:
    /// They note each import in `made`.
    [[nodiscard]] CompileOptions options_for(const std::string& field, Compiled& made);
    [[nodiscard]] Compiled compile_now(const std::string& text, const std::string& field);
    [[nodiscard]] std::optional<ImportedScript> reread(const Compiled::Import& import);

    ScriptFolder& folder_;
    Engine engine_;
    Recent<std::shared_ptr<const Compiled>> compiled_{8};
    Recent<Generator> generators_{16};
};

}  // namespace noisec::designer
