#include "runtime/program/program_file.hpp"

#include <algorithm>
#include <utility>

#include "runtime/lanes/float_mode.hpp"
#include "runtime/program/digest.hpp"
#include "runtime/program/extract.hpp"
#include "runtime/program/file_numbers.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec {
namespace {

/// No UTF-8 text starts with the first byte. The last four show a change of line ends.
constexpr std::string_view magic = "\x89NSC\r\n\x1a\n";
constexpr std::size_t telling_bytes = 4;
constexpr std::size_t header_bytes = 24;
constexpr std::size_t checksum_bytes = 8;
/// Far more than nodes take, since tables and messages are in the file too.
constexpr std::size_t bytes_per_part = 1024;

/// Whether `bytes` agree with `start` as far as both go.
bool agree(std::span<const std::byte> bytes, std::string_view start) {
    const std::size_t size = std::min(bytes.size(), start.size());
    return std::ranges::equal(bytes.first(size), std::as_bytes(std::span(start)).first(size));
}

[[noreturn]] void refuse(const std::string& reason) {
    throw Error("the program file " + reason);
}

void check_start(std::span<const std::byte> file) {
    if (!Program::is_program_file(file)) {
        throw Error(std::string("this is not a noisec program file: ") +
                    (file.empty() ? "it is empty" : "it does not start as one does"));
    }
    if (!agree(file, magic)) {
        refuse("has been altered, perhaps by being copied as text: its first bytes are wrong");
    }
    if (file.size() < header_bytes + checksum_bytes) {
        refuse("is cut short: it has only " + counted(file.size(), "byte"));
    }
}

/// A program is saved in the oldest version that can hold it, so that most releases can load it.
u32 oldest_version_for(const ProgramData& program) {
    const auto is_new_source = [](const SourceSpec& spec) {
        return spec.row().file_number > file_numbers::last_kernel_of_version_1 ||
               spec.distance == Distance::chebyshev || spec.dims > 3 || spec.derivatives != 0 ||
               (spec.kernel == Kernel::cell_center && spec.rank() > 1);
    };
    const auto is_new = [&](const Node& node) {
        return row_of(node.op).file_number > file_numbers::last_operation_of_version_1 ||
               (node.op == Op::input && node.immediate == input_slot::lod_spacing) ||
               (node.op == Op::source && is_new_source(SourceSpec::unpack(node.immediate)));
    };
    const bool is_old = std::ranges::none_of(program.graph.nodes, is_new) &&
                        std::ranges::all_of(program.outputs, is_plain) &&
                        std::ranges::none_of(program.parameters, &Parameter::data_dims) &&
                        std::ranges::none_of(program.sites, [](const DetailSite& site) {
                            return site.detail.kind > Detail::Kind::layer;
                        });
    return is_old ? 1 : 2;
}

}  // namespace

std::vector<std::byte> seal(std::span<const std::byte> body, u32 version) {
    ByteWriter out;
    out.raw(std::as_bytes(std::span(magic)));
    out.word(version);
    out.word(runtime_edition);
    out.wide(header_bytes + body.size() + checksum_bytes);
    out.raw(body);
    out.wide(checksum(out.bytes()));
    return out.bytes();
}

std::span<const std::byte> unseal(std::span<const std::byte> file) {
    check_start(file);
    ByteReader header(file.subspan(magic.size()));
    const u32 version = header.word();
    const u32 edition = header.word();
    const std::uint64_t size = header.wide();
    const std::span<const std::byte> checked = file.first(file.size() - checksum_bytes);
    const bool is_intact = checksum(checked) == ByteReader(file.last(checksum_bytes)).wide();

    const auto refuse_newer = [&](const std::string& what, u32 found, u32 known) {
        if (found > known) {
            refuse("needs a newer noisec: it is of " + what + " " + std::to_string(found) +
                   ", and this one knows up to " + std::to_string(known) +
                   (is_intact ? "" : "; or it has been altered, as its checksum does not match"));
        }
    };
    refuse_newer("file version", version, file_version);
    refuse_newer("language edition", edition, runtime_edition);
    if (size > file.size()) {
        refuse("is cut short: it has " + std::to_string(file.size()) + " of its " +
               std::to_string(size) + " bytes");
    }
    if (size < file.size()) {
        refuse("has been altered: it goes on for " + counted(file.size() - size, "byte") +
               " past its end");
    }
    if (!is_intact) {
        refuse("has been altered: its checksum does not match");
    }
    if (version == 0 || edition == 0) {
        refuse("is not valid: versions and editions start at 1");
    }
    return checked.subspan(header_bytes);
}

bool Program::is_program_file(std::span<const std::byte> bytes) {
    return !bytes.empty() && agree(bytes, magic.substr(0, telling_bytes));
}

std::vector<std::byte> Program::save() const {
    const IeeeFloatMode mode;
    ProgramData program = extract(*data_, {});
    try {
        // So that no file is written that would then be refused.
        verify(program, widest_limits());
        return seal(write_body(program), oldest_version_for(program));
    } catch (const Error& error) {
        throw Error(std::string("this program does not fit in a program file: ") + error.what());
    }
}

Program Program::load(std::span<const std::byte> bytes, const Limits& limits) {
    const IeeeFloatMode mode;
    check(limits);
    if (std::cmp_greater(bytes.size() / bytes_per_part, limits.program_size)) {
        refuse(past_limit("has " + counted(bytes.size(), "byte"), limits, &Limits::program_size));
    }
    const std::span<const std::byte> body = unseal(bytes);
    try {
        ProgramData program =
            read_body(body, limits, ByteReader(bytes.subspan(magic.size())).word());
        verify(program, limits);
        return Program(std::make_shared<const ProgramData>(std::move(program)));
    } catch (const Error& error) {
        refuse(std::string("is not valid: ") + error.what());
    }
}

}  // namespace noisec
