#include "tools/designer/server/kept_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runtime/platform/machine.hpp"
#include "runtime/support/words.hpp"
#include "tools/common/input_file.hpp"
#include "tools/common/output_file.hpp"
#include "tools/common/stable_hash.hpp"
#include "tools/designer/server/refusal.hpp"

namespace noisec::designer {

namespace fs = std::filesystem;

KeptFiles::KeptFiles(const fs::path& script)
    : key_(fmt::format("{:016x}", stable_hash(script.string()))) {
    try {
        static_cast<void>(folder());
    } catch (const Error& error) {
        has_home_ = false;
        fmt::print(stderr, "noisec: warning: only the browser will keep unsaved edits, since {}\n",
                   error.what());
    }
}

fs::path KeptFiles::folder() const {
    return state_folder() / "designer" / key_;
}

fs::path KeptFiles::folder_of(const std::string& parameter) const {
    const auto is_allowed = [](char letter) { return is_word_character(letter) || letter == '.'; };
    if (parameter.empty() || parameter[0] == '.' || !std::ranges::all_of(parameter, is_allowed)) {
        throw Refusal(Status::malformed, "that is not the name of a parameter");
    }
    return folder() / "dropped" / parameter;
}

void KeptFiles::write(const fs::path& file, std::string_view bytes) const {
    fs::create_directories(file.parent_path());
    fs::permissions(folder(), fs::perms::owner_all);
    OutputFile output(file.string());
    output.write(std::as_bytes(std::span(bytes)));
    output.commit();
}

void KeptFiles::remove(const fs::path& path) const {
    fs::remove_all(path);
    std::error_code not_empty;
    fs::remove(folder() / "dropped", not_empty);
    fs::remove(folder(), not_empty);
}

std::optional<std::string> KeptFiles::draft() const {
    const std::scoped_lock lock(mutex_);
    std::error_code ignored;
    if (!has_home_ || !fs::is_regular_file(folder() / "draft.json", ignored)) {
        return std::nullopt;
    }
    return InputFile((folder() / "draft.json").string()).read(limit::request_bytes);
}

void KeptFiles::set_draft(const std::optional<std::string>& draft) {
    const std::scoped_lock lock(mutex_);
    draft ? write(folder() / "draft.json", *draft) : remove(folder() / "draft.json");
}

PixelPaths KeptFiles::dropped() const {
    const std::scoped_lock lock(mutex_);
    PixelPaths paths;
    std::error_code none;
    for (const fs::path& parameter : has_home_ ? fs::directory_iterator(folder() / "dropped", none)
                                               : fs::directory_iterator()) {
        for (const fs::path& file : fs::directory_iterator(parameter, none)) {
            paths[parameter.filename().string()] = file.string();
        }
    }
    return paths;
}

void KeptFiles::drop(const std::string& parameter, const std::string& file_name,
                     std::string_view bytes, const std::function<void(const std::string&)>& check) {
    const std::scoped_lock lock(mutex_);
    const fs::path own = folder_of(parameter);
    const fs::path name = fs::path(file_name).filename();
    if (name.empty() || name == "." || name == "..") {
        throw Refusal(Status::malformed, "that is not the name of a file");
    }
    const fs::path trial = folder() / "trial";
    try {
        write(trial / name, bytes);
        check((trial / name).string());
    } catch (const Error& error) {
        remove(trial);
        // The user knows the file by its name, and not by the place of this copy.
        std::string message = error.what();
        const std::string place = (trial / "").string();
        if (const std::size_t at = message.find(place); at != std::string::npos) {
            message.erase(at, place.size());
        }
        throw Error(message);
    }
    fs::remove_all(own);
    fs::create_directories(own.parent_path());
    fs::rename(trial, own);
}

void KeptFiles::forget_dropped(const std::string& parameter) {
    const std::scoped_lock lock(mutex_);
    remove(folder_of(parameter));
}

}  // namespace noisec::designer
