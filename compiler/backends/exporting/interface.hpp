#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compiler/backends/printer/text_template.hpp"
#include "noisec/export.hpp"
#include "runtime/fill/channels.hpp"
#include "runtime/program/program_data.hpp"

namespace noisec::exporting {

/// What an exported function returns. The header gives the same numbers.
namespace status {
inline constexpr i32 ok = 0;
inline constexpr i32 null = 1;
inline constexpr i32 size = 2;
inline constexpr i32 position = 3;
inline constexpr i32 lod_spacing = 4;
inline constexpr i32 capacity = 6;
inline constexpr i32 box = 7;
inline constexpr i32 scatter_settings = 8;
/// One for each open parameter, then for each requirement, and then for each open image or volume.
inline constexpr i32 first_parameter = 16;
}  // namespace status

/// The values that a parameter may have, in words.
[[nodiscard]] std::string allowed_values(const Parameter& parameter);

/// As "uint8_t".
[[nodiscard]] std::string c_type_of(ValueType type);

/// What the caller of an exported kernel sees. Every field of its structs takes eight bytes, so
/// their layout is the same on all targets.
class Interface {
public:
    /// Throws Error for a wrong option.
    Interface(const Program& program, const KernelOptions& options);

    [[nodiscard]] const std::string& name() const { return options_.name; }
    [[nodiscard]] std::size_t dims() const { return static_cast<std::size_t>(options_.dims); }
    [[nodiscard]] const Lod& lod() const { return options_.lod; }
    /// It has only the outputs that are exported.
    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] const ProgramData& data() const { return *program_.data(); }
    [[nodiscard]] const Plan& plan(Layout layout) const;
    [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }
    [[nodiscard]] bool is_scatter() const { return data().outputs[0].is_scatter; }

    /// The options are the seed, the spacing unless it is baked in, and the open parameters.
    [[nodiscard]] bool has_lod_spacing() const { return !data().fixed_lod; }
    [[nodiscard]] const std::vector<std::size_t>& open_parameters() const { return open_; }
    /// The images and volumes among those. A struct for each ends the options.
    [[nodiscard]] std::vector<std::size_t> open_data() const;

    /// The values of the words that the header and the C source share.
    [[nodiscard]] source::Blanks blanks() const;

    /// `origin` is a sentence on what goes with it, and `more` has further declarations.
    [[nodiscard]] std::string header(std::size_t scratch_bytes, const std::string& origin,
                                     const std::string& more) const;

private:
    void add_options(source::Blanks& words) const;

    KernelOptions options_;
    Program program_;
    Fingerprint fingerprint_;
    /// By Layout, once it is asked for.
    mutable std::array<std::shared_ptr<const Plan>, 3> plans_;
    std::vector<Channel> channels_;
    std::vector<std::size_t> open_;
};

}  // namespace noisec::exporting
