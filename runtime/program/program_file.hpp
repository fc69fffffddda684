#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "runtime/program/bytes.hpp"
#include "runtime/program/program_data.hpp"

// The format is defined in docs/file-format.md.

namespace noisec {

/// The newest version. All earlier ones must still be read.
inline constexpr u32 file_version = 2;
/// The edition of the language whose bits this runtime gives.
inline constexpr u32 runtime_edition = 1;

/// The greatest line, column or length in a file, so that sums of them fit an int.
inline constexpr u32 max_source_position = 1U << 30;

/// A file's body. Nothing is checked.
[[nodiscard]] std::vector<std::byte> write_body(const ProgramData& program);
/// Throws Error if the fields cannot be read. What they hold is yet to be verified.
[[nodiscard]] ProgramData read_body(std::span<const std::byte> body, const Limits& limits,
                                    u32 version = file_version);

/// The parts of a body that a fingerprint also takes.
void write(ByteWriter& out, const Parameter& parameter);
void write(ByteWriter& out, const std::optional<Lod>& lod);
void write(ByteWriter& out, const Table& table);
/// What an output is, besides its name and its first nodes.
void write_form(ByteWriter& out, const Output& output, const std::array<Root, 2>& roots,
                const std::function<void(NodeId)>& write_node);

/// A whole file: the header, `body` and the checksum.
[[nodiscard]] std::vector<std::byte> seal(std::span<const std::byte> body,
                                          u32 version = file_version);
/// The body of a file. Throws Error with the reason if the file is not whole, or is too new.
[[nodiscard]] std::span<const std::byte> unseal(std::span<const std::byte> file);

/// Throws Error unless `program` is safe to run, and sets all that follows from the rest: its
/// graph's dependence and `requirement_nodes`. The caller holds an IeeeFloatMode.
void verify(ProgramData& program, const Limits& limits);

}  // namespace noisec
