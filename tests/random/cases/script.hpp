#pragma once

#include <string>
#include <vector>

#include "noisec/program.hpp"
#include "tests/random/cases/dice.hpp"
#include "tests/random/cases/phrase.hpp"
#include "tests/random/cases/pictures.hpp"

namespace noisec::test {

/// The kind of script that is wanted.
struct Recipe {
    int dims = 2;
    /// Of an output's expression; 0 is a leaf.
    int depth = 2;
    int outputs = 1;
    /// The most calls of sources and warps, which are what takes long to compile.
    int sources = 100;
    /// The percentage of numbers that are extreme.
    int extremes = 0;
    /// The percentage of operations that choose between fields, so that one may be skipped.
    int choices = 10;
    /// The percentage of fields that are an `interpolate`, an `over_cells`, a `surface` or
    /// `pixels`.
    int worlds = 0;
    /// The most calls of the first three.
    int rereaders = 0;
    /// The percentage of outputs that have a type, and half that of those that are vectors.
    int typed_outputs = 0;
    /// Whether a `scatter` follows the other outputs.
    bool scatters = false;
    /// The percentage of fields that are a `gradient`.
    int gradients = 0;
    /// The percentage of fields that are read in 4D.
    int in_4d = 0;
    /// The percentage of numbers that come from the modules `terrain` and `planet`.
    int landscapes = 0;
};

/// A parameter, and some values that a fill accepts for it.
struct Knob {
    std::string name;
    std::vector<double> values;
    /// For an image or a volume.
    std::vector<Picture> pictures{};
};

/// For tests that must run every script. A fractal whose octaves are not known counts as 32.
inline constexpr Limits any_cost{.sample_cost = std::int64_t{1} << 50};

struct Script {
    Phrase main;
    /// The file that `main` may import.
    Phrase module{};
    std::vector<Knob> knobs{};
    /// The steps of its coarse grids and pixels, which a grid may be fitted to.
    std::vector<double> pitches{};
    /// About the most reads of one field for a sample.
    int reads = 1;
    /// The least width of its scatter's cells.
    double scatter_cell = 1;

    /// Throws ScriptError for the few that pass a limit, or whose constants fold to a wrong value.
    [[nodiscard]] Program compile(const Limits& limits = {}) const;
    [[nodiscard]] std::string text() const;
};

/// A well-typed script, which may use any part of the language.
Script random_script(Dice& dice, const Recipe& recipe);

}  // namespace noisec::test
