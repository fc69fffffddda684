#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>

#include "noisec/builtins.hpp"
#include "tests/random/cases/script.hpp"

namespace noisec::test {

/// Writes one script, from the top down: each expression is made for the sort and the place that
/// are asked of it.
class Writer {
public:
    Writer(Dice& dice, const Recipe& recipe)
        : dice_(dice),
          recipe_(recipe),
          sources_left_(recipe.sources),
          rereaders_left_(recipe.rereaders) {}

    Script script();

private:
    /// Noise has no third.
    static constexpr int most_derivatives = 2;

    /// Where an expression will be read, which limits what it may hold.
    struct Place {
        int depth = 0;
        int dims = 2;
        bool is_tiled = false;
        /// Nothing here may vary with position.
        bool is_uniform = false;
        /// Those of `site`, or 0 outside `over_cells`.
        int site_dims = 0;
        /// The most `gradient`s that may lie around it.
        int derivatives = 0;

        [[nodiscard]] Sort position() const {
            return dims == 2 ? Sort::vec2 : dims == 3 ? Sort::vec3 : Sort::vec4;
        }
        [[nodiscard]] bool has_coordinates() const { return !is_tiled && !is_uniform; }
        [[nodiscard]] Place at_depth(int other) const {
            return {other, dims, is_tiled, is_uniform, site_dims, derivatives};
        }
        [[nodiscard]] Place in_dims(int other) const {
            return {depth, other, is_tiled, is_uniform, site_dims, derivatives};
        }
        [[nodiscard]] Place differentiated() const {
            return {depth, dims, is_tiled, is_uniform, site_dims, derivatives + 1};
        }
        [[nodiscard]] Place deeper() const { return at_depth(depth - 1); }
        /// With room for a leaf at most.
        [[nodiscard]] Place shallow() const { return at_depth(std::min(depth - 1, 0)); }
        [[nodiscard]] Place uniform() const {
            return {depth, dims, is_tiled, true, site_dims, derivatives};
        }
        /// Whether what was written for `other` may be read here.
        [[nodiscard]] bool admits(const Place& other) const {
            return (other.site_dims == 0 || other.site_dims == site_dims) &&
                   (other.is_uniform ||
                    (!is_uniform && dims == other.dims && derivatives <= other.derivatives &&
                     (other.is_tiled || !is_tiled)));
        }
    };

    /// A field, or a function if it has formals, of which the last has a default.
    struct Name {
        std::string text;
        Sort sort = Sort::number;
        Place place{};
        std::vector<Sort> formals{};
        bool is_read = false;
    };

    // declarations.cpp
    Phrase file(std::vector<Phrase> declarations);
    Phrase declaration();
    Phrase function(const Place& place);
    Phrase block(Sort sort, const Place& place);
    Phrase statement(const Name& variable, const Place& place);
    Phrase assignment(const Name& variable, const Place& place);
    Phrase output(int index);
    Phrase as_float(Phrase field);
    Phrase with_unread_names(Phrase field, const Place& place);
    Phrase parameter(Sort sort, std::string_view type, const std::vector<double>& values,
                     bool needs_range = false);
    Phrase any_parameter(Sort sort);
    std::string new_name(char initial);

    // expressions.cpp
    Sort any_sort();
    Phrase expression(Sort sort, const Place& place);
    std::optional<Phrase> by_recipe(Sort sort, const Place& place);
    Phrase expand(Sort sort, std::string_view form, const Place& place);
    Phrase leaf(Sort sort, const Place& place);
    Phrase coordinate(Sort sort, const Place& place);
    static Phrase axis_name(int axis);
    Phrase constant(Sort sort);
    static Phrase literal(double value, Sort sort = Sort::number);
    std::optional<Phrase> reference(Sort sort, const Place& place);
    Phrase read(std::size_t index, Sort sort, const Place& place);
    Phrase operation(Sort sort, const Place& place);
    Phrase choice(Sort sort, const Place& place);
    Phrase element(Sort sort, const Place& place);
    Phrase stack(const Place& place);
    Phrase from_standard_module(const Place& place);

    // calls.cpp
    std::optional<Phrase> any_call(Sort sort, const Place& place);
    bool can_call(const Builtin& builtin, Sort sort, const Place& place) const;
    Phrase noise(const Place& place);
    Phrase call(const Builtin& builtin, Sort sort, const Place& place);
    std::optional<Phrase> irregular_call(const Builtin& builtin, Sort sort, const Place& place);
    std::vector<Phrase> arguments(const Builtin& builtin, Sort sort, const Place& place);
    Phrase argument(const Builtin& builtin, const BuiltinArgument& formal, Sort sort,
                    const Place& place);
    Phrase ranged(const BuiltinArgument& formal, const Place& place);
    Phrase among(const std::vector<double>& values, Sort sort, const Place& place);
    Phrase unchecked(const Place& place);
    Phrase at(Sort sort, const Place& place, int dims);
    void add_amplitudes(std::vector<Phrase>& given, const Place& place);
    Phrase spline(const Place& place);

    // derivatives.cpp
    std::optional<Phrase> gradient(Sort sort, const Place& place);
    Phrase from_terrain(const Place& place);
    Phrase from_planet(const Place& place);

    // worlds.cpp
    std::optional<Phrase> world(Sort sort, const Place& place);
    /// If the script has room for one more call that reads its field so often, takes that room.
    bool affords(int reads);
    std::optional<Phrase> interpolation(Sort sort, const Place& place);
    Phrase lattice_step(const Place& place);
    std::optional<Phrase> over_cells(Sort sort, const Place& place);
    void add_cell_settings(Phrase& call, std::string_view builtin, const Place& place);
    Phrase fixed_or_set(const std::vector<double>& values, Sort sort = Sort::number);
    Phrase site(Sort sort, const Place& place);
    std::optional<Phrase> surface(const Place& place);
    Phrase pixels(const Place& place);
    std::string data(int dims);
    Phrase scatter();

    Dice& dice_;
    Recipe recipe_;
    int sources_left_;
    int rereaders_left_;
    /// Most of a script's sources are of one kind, since those share their code.
    const Builtin* usual_source_ = nullptr;
    int names_made_ = 0;
    /// Counts the coordinates, sources and fields that have been written.
    int varying_leaves_ = 0;
    std::vector<Name> names_;
    Script script_;
    /// What the file that is being written must start with.
    std::set<std::string> imports_;
    std::vector<Phrase> preamble_;
};

}  // namespace noisec::test
