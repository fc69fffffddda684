#include "tools/common/output_file.hpp"

#include <algorithm>
#include <cctype>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "noisec/error.hpp"
#include "runtime/platform/interrupts.hpp"
#include "runtime/platform/paths.hpp"

namespace noisec::inline tools {

namespace fs = std::filesystem;

template <class Work>
auto OutputFile::attempt(Work work) const {
    try {
        return work();
    } catch (const std::system_error& failure) {
        fail(failure.code().message());
    }
}

OutputFile::OutputFile(std::string path) : name_(std::move(path)) {
    // Through a link, it is the target that gets replaced.
    std::error_code error;
    destination_ = real_path(name_, error);
    if (error) {
        fail(error.message());
    }
    const fs::file_status earlier = fs::status(destination_, error);
    if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
        fail(fs::is_directory(earlier) ? "it is a folder" : "it is not a regular file");
    }
    attempt([&] {
        temporary_ = std::make_unique<TemporaryFile>(destination_.parent_path());
        if (fs::exists(earlier)) {
            temporary_->stand_in_for(destination_);
        }
    });
}

void OutputFile::require_room(std::uintmax_t bytes) const {
    std::error_code error;
    const fs::space_info space = fs::space(destination_.parent_path() / "", error);
    if (!error && space.capacity > 0 && space.free < bytes) {
        fail(fmt::format("it needs {} bytes, and the disk has {} free", bytes, space.free));
    }
}

void OutputFile::write(std::span<const std::byte> bytes) {
    attempt([&] { temporary_->write(bytes); });
}

std::uint64_t OutputFile::seek(std::int64_t offset, int whence) {
    return attempt([&] { return temporary_->seek(offset, whence); });
}

void OutputFile::commit_together(const std::vector<OutputFile*>& files) {
    for (OutputFile* const file : files) {
        if (std::ranges::count(files, file->destination_, &OutputFile::destination_) > 1) {
            file->fail("it is the same file as another that is being written");
        }
        file->attempt([&] { file->temporary_->flush(); });
    }
    const InterruptsHeld held;
    try {
        for (OutputFile* const file : files) {
            // The last one is never undone, so what it replaces need not be kept.
            if (file != files.back()) {
                file->keep_earlier();
            }
            file->attempt([&] { file->temporary_->move_to(file->destination_); });
        }
    } catch (...) {
        std::ranges::for_each(files, &OutputFile::restore_earlier);
        throw;
    }
    for (const OutputFile* const file : files) {
        if (std::error_code ignored; !file->kept_.empty()) {
            fs::remove(file->kept_, ignored);
        }
    }
}

void OutputFile::keep_earlier() {
    std::error_code error;
    if (!fs::is_regular_file(destination_, error)) {
        return;
    }
    fs::path kept = fs::path(temporary_->path()).replace_extension(".old");
    // With a hard link it also stays under its own name, but some file systems have no links.
    fs::create_hard_link(destination_, kept, error);
    if (error) {
        attempt([&] { replace_file(destination_, kept); });
    }
    kept_ = std::move(kept);
}

void OutputFile::restore_earlier() {
    std::error_code error;
    if (!kept_.empty() && (temporary_->was_moved() || !fs::exists(destination_, error))) {
        try {
            replace_file(kept_, destination_);
        } catch (const std::system_error&) {
            fmt::print(stderr, "noisec: warning: what '{}' held is now in '{}'\n", name_,
                       kept_.string());
        }
    } else if (!kept_.empty()) {
        // It is a second link to a file that was never replaced.
        fs::remove(kept_, error);
    } else if (temporary_->was_moved()) {
        fs::remove(destination_, error);
    }
}

void OutputFile::fail(const std::string& reason) const {
    throw Error(fmt::format("cannot write '{}': {}", name_, reason));
}

std::string extension_of(const std::string& file) {
    std::string extension = fs::path(file).extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    return extension;
}

}  // namespace noisec::inline tools
