#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "noisec/error.hpp"
#include "noisec/limits.hpp"
#include "noisec/options.hpp"
#include "noisec/value_type.hpp"
#include "noisec/visibility.h"

namespace noisec {

struct ProgramData;

/// A script's `param`.
struct Parameter {
    /// An image or a volume takes its data from FillOptions::data. As a number, it is the value
    /// that stands wherever there is no data.
    enum class Kind { number, integer, boolean, image, volume };

    std::string name;
    Kind kind = Kind::number;
    double default_value = 0;
    double min = 0;      ///< The least value allowed; minus infinity if there is no limit.
    double max = 0;      ///< The greatest value allowed; infinity if there is no limit.
    bool fixed = false;  ///< Fixed at compile time, to `default_value`.

    /// 2 for an image, 3 for a volume, and otherwise 0.
    [[nodiscard]] int data_dims() const {
        return kind == Kind::image ? 2 : kind == Kind::volume ? 3 : 0;
    }
};

/// A script's `output`.
struct Output {
    std::string name;
    bool has_2d = false;  ///< False if it needs `z`, for example.
    bool has_3d = false;
    ValueType type = ValueType::f32;
    /// The values in each sample, which are several for a vector.
    int components_2d = 1;
    int components_3d = 1;
    /// Whether it is a set of points, for Generator::scatter, and not a field.
    bool is_scatter = false;

    [[nodiscard]] int components(int dims) const {
        return dims == 2 ? components_2d : components_3d;
    }
};

/// A structured binding of an Output has its first three members, however many it gains.
template <std::size_t Index, class Self>
    requires std::is_same_v<std::remove_cvref_t<Self>, Output>
[[nodiscard]] constexpr auto&& get(Self&& output) {
    return std::forward<Self>(output).*
           std::get<Index>(std::tuple(&Output::name, &Output::has_2d, &Output::has_3d));
}

/// Bounds that no sample leaves. They are proved, not measured, so samples may stay well inside.
struct Range {
    float min = 0;
    float max = 0;
    bool may_be_nan = false;
};

/// What level of detail leaves of one fractal, warp, layer or call of `detail`, or how often an
/// `interpolate`, an `over_cells` or a `surface` may read its field.
struct Detail {
    /// The last four are calls of the built-ins with those names.
    enum class Kind { fractal, warp, layer, interpolate, over_cells, surface, detail };

    Kind kind = Kind::fractal;
    std::string name;   ///< The function's name, or the layer's.
    std::string owner;  ///< The `let` or `output` that holds it, or calls the `fn` that does.
    std::string file;
    int line = 0;
    int column = 0;
    int total = 0;   ///< Octaves, or the most reads for one sample; 1 for a layer or a `detail`.
    int active = 0;  ///< Those that are computed; 0 in or for a layer that is skipped.
    /// For people: why level of detail cannot act on it as it might, and what to write. It is empty
    /// if all is well.
    std::string note{};
};

/// The work that one sample of an output takes.
struct Explanation {
    std::vector<Detail> details;
    std::int64_t source_evaluations = 0;  ///< Octaves of noise.
    std::int64_t operations = 0;          ///< Other arithmetic that varies with position.
};

/// What a program computes, in 128 bits. Store it in a save, to notice when the world has changed.
struct Fingerprint {
    std::array<std::uint8_t, 16> bytes{};

    /// The bytes in order, as 32 lower-case hexadecimal digits.
    [[nodiscard]] NOISEC_API std::string to_string() const;

    friend auto operator<=>(const Fingerprint&, const Fingerprint&) = default;
};

/// The choices of CompileOptions that can still be made once a script is compiled.
struct Specialization {
    /// The outputs to keep, in this order; by default all.
    std::vector<std::string> outputs{};
    /// Parameters to turn into constants.
    ParameterValues fixed_parameters{};
    /// A level of detail to bake in, with its spacing.
    std::optional<Lod> fixed_lod{};
};

/// A compiled script. It is immutable and cheap to copy, and threads may share it.
/// Get one from compile() or load(), and run it through an Engine.
class NOISEC_API Program {
public:
    explicit Program(std::shared_ptr<const ProgramData> data);

    [[nodiscard]] std::span<const Parameter> parameters() const;
    [[nodiscard]] std::span<const Output> outputs() const;
    /// Those of compiling. A program file does not keep them.
    [[nodiscard]] std::span<const Diagnostic> warnings() const;
    /// The level of detail that is baked in, if there is one.
    [[nodiscard]] const std::optional<Lod>& fixed_lod() const;

    /// The bytes of a program file, which are the same on every machine and which every later
    /// release loads.
    [[nodiscard]] std::vector<std::byte> save() const;

    /// The program in a file that `save` wrote. The bytes need not be trusted, and are not kept.
    /// Throws Error with the reason if they are cut short, altered, too new, past a limit or
    /// something else.
    [[nodiscard]] static Program load(std::span<const std::byte> bytes, const Limits& limits = {});

    /// Whether `bytes` start as a program file does, which no script can. The first four tell.
    [[nodiscard]] static bool is_program_file(std::span<const std::byte> bytes);

    /// It changes with anything that can change a sample's bits, and with the outputs and
    /// parameters. It is blind to comments, layout, inner names and unused code.
    [[nodiscard]] Fingerprint fingerprint() const;

    /// The program that compiling with these choices would have given. Throws Error for an unknown
    /// name, a wrong value, or something that is already fixed to another value.
    [[nodiscard]] Program specialized(const Specialization& choices) const;

    /// The layers and octaves of `output` that are active under `options`, and what they cost.
    /// An empty name means the first output. If level of detail is on, it must give its spacing.
    [[nodiscard]] Explanation explain(std::string_view output, int dims,
                                      const FillOptions& options = {}) const;

    /// Bounds of `output` over all of space and for every seed, with the parameters and the level
    /// of detail of `options`. Generator::range gives tighter ones for a grid.
    [[nodiscard]] Range range(std::string_view output, int dims,
                              const FillOptions& options = {}) const;

    /// The graph IR of `output`, as text for people. The form may change between releases.
    [[nodiscard]] std::string dump_graph(std::string_view output, int dims) const;

    /// For noisec's own libraries.
    [[nodiscard]] const std::shared_ptr<const ProgramData>& data() const { return data_; }

private:
    std::shared_ptr<const ProgramData> data_;
};

}  // namespace noisec

template <>
struct std::tuple_size<noisec::Output> : std::integral_constant<std::size_t, 3> {};

template <std::size_t Index>
struct std::tuple_element<Index, noisec::Output> : std::conditional<Index == 0, std::string, bool> {
};
