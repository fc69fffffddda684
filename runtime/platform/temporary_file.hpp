#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "runtime/platform/interrupts.hpp"

namespace noisec::inline platform {

/// Renames a file over any other, in one step. Throws std::system_error.
void replace_file(const std::filesystem::path& source, const std::filesystem::path& destination);

/// A file that is open for writing, and that does not outlast its process unless it is moved.
///
/// Where the file system allows, it has no name until then, so even `kill -9` leaves nothing.
/// Elsewhere it has a hidden name and a lock, and the next one in that folder removes any such file
/// whose lock is free. Windows itself removes it with its process. Failures throw
/// std::system_error.
class TemporaryFile {
public:
    enum class Naming { unnamed_if_possible, named };

    explicit TemporaryFile(const std::filesystem::path& folder,
                           Naming naming = Naming::unnamed_if_possible);
    ~TemporaryFile();
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    /// The hidden name that it has or would have. No other file has it.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] bool was_moved() const { return !removal_; }

    /// Takes the permissions of a file that it will replace, which must be open to writing.
    void stand_in_for(const std::filesystem::path& earlier);

    void write(std::span<const std::byte> bytes);

    /// As lseek: moves the place of the next write, and returns it.
    std::uint64_t seek(std::int64_t offset, int whence);

    /// Waits until the bytes are on the disk.
    void flush();

    /// Replaces any file at `destination`, which is in the same folder, in one step.
    void move_to(const std::filesystem::path& destination);

private:
    /// What the system knows it by.
    struct Handle;

    std::filesystem::path path_;
    std::optional<RemovedOnInterrupt> removal_;
    std::unique_ptr<Handle> handle_;
};

}  // namespace noisec::inline platform
