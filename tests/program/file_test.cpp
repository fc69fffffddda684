// Saving and loading: the same program comes back, and a file that is not whole is refused.
#include <gmock/gmock.h>

#include "runtime/program/digest.hpp"
#include "runtime/program/file_numbers.hpp"
#include "runtime/program/program_file.hpp"
#include "tests/program/programs.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

using testing::HasSubstr;

const Grid2 plane{.size = {9, 5}, .origin = {-40.5, 7}, .step = {13, 29}};
const Grid3 volume{.size = {5, 3, 2}, .origin = {-40.5, 7, -3}, .step = {13, 29, 5}};

/// All that explain and range say.
std::string description(const Program& program, const std::string& output, int dims,
                        const FillOptions& options) {
    const Explanation explanation = program.explain(output, dims, options);
    const Range range = program.range(output, dims, options);
    std::ostringstream text;
    text << std::hexfloat << range.min << ' ' << range.max << ' ' << range.may_be_nan << ' '
         << explanation.source_evaluations << ' ' << explanation.operations << '\n';
    for (const Detail& detail : explanation.details) {
        text << static_cast<int>(detail.kind) << detail.name << ' ' << detail.owner << ' '
             << detail.file << ':' << detail.line << ':' << detail.column << ' ' << detail.active
             << '/' << detail.total << '\n';
    }
    return text.str();
}

template <std::size_t Dims>
void expect_alike(const Program& expected, const Program& actual, const std::string& output,
                  const Grid<Dims>& grid, const FillOptions& options) {
    EXPECT_TRUE(same_bits(results_of(expected, output, BackendKind::simd, grid, options),
                          results_of(actual, output, BackendKind::simd, grid, options)))
        << output;
    EXPECT_EQ(description(expected, output, Dims, options),
              description(actual, output, Dims, options))
        << output;
}

void expect_alike(const Program& expected, const Program& actual, const FillOptions& options) {
    ASSERT_EQ(actual.outputs().size(), expected.outputs().size());
    for (const Output& output : expected.outputs()) {
        if (output.has_2d) {
            expect_alike(expected, actual, output.name, plane, options);
        }
        if (output.has_3d) {
            expect_alike(expected, actual, output.name, volume, options);
        }
    }
}

Program small_program(CompileOptions options = {}) {
    options.name = "small.noise";
    return compile(small_script(), options);
}

Bytes saved_file() {
    return bytes_of(read_text(source_path("tests/program/data/version1.nprog")));
}

/// The file with one byte changed, and a checksum to match.
Bytes resealed(Bytes file, std::size_t at, std::uint8_t value) {
    file.at(at) = std::byte{value};
    ByteWriter out;
    out.raw(std::span(file).first(file.size() - 8));
    out.wide(checksum(out.bytes()));
    return out.bytes();
}

template <class Call>
std::string complaint(const Call& call) {
    try {
        static_cast<void>(call());
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

TEST(ProgramFile, KeepsEveryScript) {
    const std::vector<NamedProgram> programs = all_programs();
    ASSERT_GE(programs.size(), 25U);
    for (const auto& [name, program] : programs) {
        SCOPED_TRACE(name);
        const Bytes file = program.save();
        const Program loaded = Program::load(file);
        expect_alike(program, loaded, {.seed = 5});
        expect_alike(program, loaded, {.seed = 6, .lod = Lod{.spacing = 8, .cull_layers = true}});
        EXPECT_EQ(loaded.fingerprint(), program.fingerprint());
        EXPECT_EQ(loaded.save(), file);
    }
}

TEST(ProgramFile, GivesEachNodeTheDependenceThatTheCompilerDid) {
    for (const auto& [name, program] : all_programs()) {
        const Program in_file_order = program.specialized({});
        const Program loaded = Program::load(program.save());
        const auto parts = [](const Dependence& on) {
            return std::tuple(on.position, on.seed, on.parameters, on.region_levels);
        };
        EXPECT_TRUE(std::ranges::equal(in_file_order.data()->graph.dependence,
                                       loaded.data()->graph.dependence, {}, parts, parts))
            << name;
    }
}

TEST(ProgramFile, RunsOnEveryBackEnd) {
    const FillOptions options{.seed = 9, .parameters = {{"octaves", 5}}};
    const std::vector<float> expected = filled(interpreted(small_program()), plane, options);
    for (const auto& [name, generator] : on_every_backend(Program::load(small_program().save()))) {
        EXPECT_TRUE(same_bits(expected, filled(generator, plane, options))) << name;
    }
}

TEST(ProgramFile, KeepsParametersAndWhatIsFixed) {
    const Lod lod{.spacing = 24, .nyquist = 3, .fade = false, .cull_layers = true};
    const Program program = small_program({.fixed_parameters = {{"scale", 2}}, .fixed_lod = lod});
    const Program loaded = Program::load(program.save());
    expect_alike(program, loaded, {});
    EXPECT_EQ(loaded.fixed_lod(), lod);
    const auto parts = [](const Parameter& p) {
        return std::tuple(p.name, p.kind, p.default_value, p.min, p.max, p.fixed);
    };
    EXPECT_TRUE(std::ranges::equal(loaded.parameters(), program.parameters(), {}, parts, parts));
}

TEST(ProgramFile, KeepsTheReasonsForRefusingAFill) {
    const Program program = compile("param n = 2\nfbm(perlin(), octaves: n * 2) + z");
    const Program loaded = Program::load(program.save());
    const auto in_2d = [](const Program& which) {
        return complaint([&] { return which.range("", 2); });
    };
    const auto too_many = [](const Program& which) {
        return complaint([&] { return which.range("", 3, {.parameters = {{"n", 20}}}); });
    };
    EXPECT_THAT(in_2d(loaded), HasSubstr("script:2:33"));
    EXPECT_EQ(in_2d(loaded), in_2d(program));
    EXPECT_THAT(too_many(loaded), HasSubstr("but the parameters make it 40"));
    EXPECT_EQ(too_many(loaded), too_many(program));
}

TEST(ProgramFile, DoesNotShowTheOrderInWhichNodesWereMade) {
    EXPECT_EQ(compile("fn f() { let a = sin(x) let b = cos(y) return a - b } f()").save(),
              compile("fn f() { let b = cos(y) let a = sin(x) return a - b } f()").save());
}

TEST(ProgramFile, OfVersionOneStillOpens) {
    const Program loaded = Program::load(saved_file());
    expect_alike(small_program(), loaded, {.seed = 3, .parameters = {{"scale", 3}}});
    expect_alike(small_program(), loaded, {.lod = Lod{.spacing = 24, .cull_layers = true}});
    EXPECT_EQ(loaded.fingerprint().to_string(), "c53c5056b5e308e5453f2a0a5fc2b6a2");
    EXPECT_EQ(loaded.save(), saved_file());
}

TEST(ProgramFile, OfVersionTwoStillOpens) {
    const Bytes file = bytes_of(read_text(source_path("tests/program/data/version2.nprog")));
    const Program loaded = Program::load(file);
    const std::string script = read_text(source_path("tests/golden/scripts/version2.noise"));
    expect_alike(compile(script, {.name = "version2.noise"}), loaded, {});
    EXPECT_EQ(loaded.fingerprint().to_string(), "b8fa02dd573a63346698685cb54dd67b");
    EXPECT_EQ(loaded.save(), file);
}

TEST(ProgramFile, OfVersionTwoHoldsAllThatIsNew) {
    const Program loaded =
        Program::load(bytes_of(read_text(source_path("tests/program/data/version2.nprog"))));
    const ProgramData& data = *loaded.data();
    const auto expect_all = [](const auto& numbering, int last_of_version_1, const auto& items,
                               auto value_of) {
        for (const auto& [number, value] : numbering.entries) {
            EXPECT_TRUE(number <= last_of_version_1 ||
                        std::ranges::count(items, value, value_of) > 0)
                << numbering.noun << " " << int{number};
        }
    };
    using namespace file_numbers;
    expect_all(operations, last_operation_of_version_1, data.graph.nodes, &Node::op);
    expect_all(kernels, last_kernel_of_version_1, data.graph.nodes, [](const Node& node) {
        return node.op == Op::source ? SourceSpec::unpack(node.immediate).kernel : Kernel::simplex;
    });
    expect_all(parameter_kinds, 2, loaded.parameters(), &Parameter::kind);
    expect_all(output_types, 0, loaded.outputs(), &Output::type);
    expect_all(detail_kinds, 2, data.sites,
               [](const DetailSite& site) { return site.detail.kind; });
}

TEST(ProgramFile, HasTheOldestVersionThatCanHoldIt) {
    const auto version = [](std::string_view script) { return int(compile(script).save().at(8)); };
    EXPECT_EQ(version("log(x) + asin(y)"), 1);
    EXPECT_EQ(version("let unused = tanh(x); x * log2(8)"), 1);
    EXPECT_EQ(version("log2(x)"), 2);
    EXPECT_EQ(version("fbm(tanh(simplex()))"), 2);
}

template <class Numbering, class Name>
std::string listing(const Numbering& numbering, Name name) {
    std::string text;
    for (const auto& [number, value] : numbering.entries) {
        text.append(text.empty() ? "" : ", ").append(std::to_string(number)).append(" ");
        text.append(name(value));
    }
    return text;
}

TEST(ProgramFile, HasPermanentNumbers) {
    const auto name = [](auto value) { return to_string(value); };
    const auto name_in = [](const auto& names) {
        return [&names](auto value) { return names.at(static_cast<std::size_t>(value)); };
    };
    EXPECT_EQ(listing(file_numbers::types, name), "1 bool, 2 i32, 3 u32, 4 f32, 5 f64");
    EXPECT_EQ(
        listing(file_numbers::operations, name),
        "1 constant, 2 coordinate, 3 input, 4 index, 5 carried, 6 loop, 7 source, 8 result, "
        "9 lookup, 10 add, 11 subtract, 12 multiply, 13 divide, 14 floor_divide, 15 modulo, "
        "16 negate, 17 abs, 18 min, 19 max, 20 floor, 21 round, 22 sqrt, 23 and, 24 or, "
        "25 xor, 26 shift_left, 27 shift_right, 28 less, 29 less_equal, 30 equal, 31 select, "
        "32 convert, 33 bitcast, 34 canonical, 35 lattice, 36 lerp, 37 ease, 38 exp, 39 log, "
        "40 pow, 41 sin, 42 cos, 43 atan2, 44 stir, 45 geometric_sum, 46 kept_octaves, 47 "
        "log2, 48 tanh, 49 position, 50 site, 51 interpolate, 52 over_cells, 53 descend, 54 pixel");
    EXPECT_EQ(listing(file_numbers::kernels, name),
              "1 simplex, 2 simplex_smooth, 3 perlin, 4 value, 5 value_cubic, 6 white, 7 cellular, "
              "8 cell_center, 9 warp_simplex, 10 warp_simplex_reduced, 11 warp_grid, 12 cell_id, "
              "13 cell_offset");
    EXPECT_EQ(listing(file_numbers::distances, name_in(distance_names)),
              "0 euclidean, 1 euclidean_squared, 2 manhattan, 3 hybrid, 4 chebyshev");
    EXPECT_EQ(listing(file_numbers::output_types, name), "2 i32, 3 u32, 4 f32, 5 f64, 6 u8, 7 u16");
    EXPECT_EQ(listing(file_numbers::returns, name_in(returns_names)),
              "0 f1, 1 f2, 2 f3, 3 f4, 4 f2_add_f1, 5 f2_sub_f1, 6 f2_mul_f1, 7 f1_div_f2, "
              "8 cell_value, 9 edge");
    EXPECT_EQ(listing(file_numbers::inputs,
                      [](Bits slot) { return describe_immediate(Op::input, Type::u32, slot); }),
              "0 [seed_low], 1 [seed_high], 2 [lod_limit], 3 [lod_fade], 4 [lod_cull], "
              "5 [lod_spacing]");
}

TEST(ProgramFile, IsToldFromAScriptByItsFirstBytes) {
    EXPECT_TRUE(Program::is_program_file(saved_file()));
    for (const char* other : {"", "simplex()", "\xef\xbb\xbfx", "\x89PNG\r\n\x1a\n"}) {
        EXPECT_FALSE(Program::is_program_file(bytes_of(other))) << other;
        EXPECT_THAT(refusal(bytes_of(other)), HasSubstr("this is not a noisec program file"));
    }
}

TEST(ProgramFile, IsRefusedWhereverItIsCut) {
    const Bytes file = saved_file();
    for (std::size_t size = 1; size < file.size(); ++size) {
        ASSERT_THAT(refusal(std::span(file).first(size)), HasSubstr("is cut short")) << size;
    }
}

TEST(ProgramFile, IsRefusedWhereverItIsAltered) {
    Bytes file = saved_file();
    for (std::size_t at = 4; at < file.size(); ++at) {
        const auto bit = static_cast<std::byte>(1U << at % 8);
        file[at] ^= bit;
        // A greater size in the header looks just like a cut.
        const bool is_size = at >= 16 && at < 24 && (file[at] & bit) == bit;
        ASSERT_THAT(refusal(file), HasSubstr(is_size ? "is cut short" : "has been altered")) << at;
        file[at] ^= bit;
    }
    file.push_back({});
    EXPECT_THAT(refusal(file), HasSubstr("it goes on for 1 byte past its end"));
    file.erase(file.begin() + 4);
    EXPECT_THAT(refusal(file), HasSubstr("copied as text"));
}

TEST(ProgramFile, IsRefusedIfItIsNewer) {
    EXPECT_EQ(refusal(resealed(saved_file(), 8, 3)),
              "the program file needs a newer noisec: it is of file version 3, and this one knows "
              "up to 2");
    EXPECT_THAT(refusal(resealed(saved_file(), 12, 7)),
                HasSubstr("newer noisec: it is of language edition 7"));
    EXPECT_THAT(refusal(resealed(saved_file(), 8, 0)), HasSubstr("start at 1"));
}

TEST(ProgramFile, IsRefusedIfItsFieldsDoNotFitItsBytes) {
    EXPECT_THAT(refusal(resealed(saved_file(), 27, 0xff)),
                HasSubstr("more items than there are bytes"));
    const Bytes file = saved_file();
    const std::span<const std::byte> whole = unseal(file);
    EXPECT_THAT(refusal(seal(whole.first(whole.size() - 1))), HasSubstr("runs past the end"));
    // The outputs' types come last, and a file may do without them.
    const Bytes typed = compile("output o: u8 = x").save();
    const std::span<const std::byte> with_types = unseal(typed);
    Bytes longer(with_types.begin(), with_types.end());
    longer.push_back({});
    EXPECT_THAT(refusal(seal(longer)), HasSubstr("left over"));
}

TEST(Specializing, GivesWhatCompilingWithThoseChoicesDoes) {
    const Specialization choices{{"density", "height"}, {{"octaves", 6}}, Lod{.spacing = 32}};
    const Program compiled = small_program({.outputs = choices.outputs,
                                            .fixed_parameters = choices.fixed_parameters,
                                            .fixed_lod = choices.fixed_lod});
    const Program specialized = Program::load(saved_file()).specialized(choices);
    expect_alike(compiled, specialized, {.seed = 1});
    EXPECT_EQ(small_program().specialized(choices).save(), compiled.save());
    EXPECT_EQ(small_program().specialized({{"density"}}).save(),
              small_program({.outputs = {"density"}}).save());
}

TEST(Specializing, RefusesWrongChoices) {
    const Program fixed = small_program({.fixed_parameters = {{"scale", 2}}, .fixed_lod = Lod{4}});
    const auto refused = [&](const Specialization& choices) {
        return complaint([&] { return fixed.specialized(choices); });
    };
    EXPECT_THAT(refused({.outputs = {"cells"}}), HasSubstr("no output 'cells'"));
    EXPECT_THAT(refused({.fixed_parameters = {{"octaves", 9}}}), HasSubstr("from 1 to 8"));
    EXPECT_THAT(refused({.fixed_parameters = {{"scale", 3}}}), HasSubstr("as it was fixed"));
    EXPECT_THAT(refused({.fixed_lod = Lod{8}}), HasSubstr("was fixed at compile time"));
    EXPECT_THAT(refused({.fixed_lod = Lod{}}), HasSubstr("needs its spacing"));
}

}  // namespace
}  // namespace noisec::test
