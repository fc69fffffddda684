#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>

#include "tools/common/pixel_file.hpp"

namespace noisec::designer {

/// What the designer keeps for one script from run to run, among the user's state: the page's draft
/// of unsaved edits, and the files that were dropped on parameters. Failures throw. Threads may
/// share it.
class KeptFiles {
public:
    explicit KeptFiles(const std::filesystem::path& script);

    [[nodiscard]] std::optional<std::string> draft() const;
    /// Nothing removes it.
    void set_draft(const std::optional<std::string>& draft);

    [[nodiscard]] PixelPaths dropped() const;
    /// Keeps a copy of a file in place of the parameter's earlier one, unless `check(path)` throws.
    void drop(const std::string& parameter, const std::string& file_name, std::string_view bytes,
              const std::function<void(const std::string&)>& check);
    void forget_dropped(const std::string& parameter);

private:
    /// Throws Error if the user has no home.
    [[nodiscard]] std::filesystem::path folder() const;
    [[nodiscard]] std::filesystem::path folder_of(const std::string& parameter) const;
    void write(const std::filesystem::path& file, std::string_view bytes) const;
    /// With the folders that this leaves empty.
    void remove(const std::filesystem::path& path) const;

    std::string key_;
    bool has_home_ = true;
    mutable std::mutex mutex_;
};

}  // namespace noisec::designer
