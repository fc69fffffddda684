#include <array>
#include <cstring>
#include <tuple>

#include "tests/c_api/handles.hpp"

namespace noisec::test {
namespace {

/// Marks an argument that may be null.
constexpr std::nullptr_t none = nullptr;

/// The call must succeed as it is, and be refused with any one of its pointers null.
template <class... Parameters, class... Arguments>
void expect_nulls_refused(noisec_status (*function)(Parameters...), Arguments&&... arguments) {
    const std::tuple<Parameters...> good(static_cast<Parameters>(arguments)...);
    const auto without = [&]<std::size_t Index>() {
        auto bad = good;
        auto& argument = std::get<Index>(bad);
        if constexpr (std::is_pointer_v<std::remove_reference_t<decltype(argument)>>) {
            if (std::exchange(argument, nullptr) != nullptr) {
                EXPECT_TRUE(fails(std::apply(function, bad), NOISEC_ERROR_NULL, "' is null"))
                    << "argument " << Index;
            }
        }
    };
    [&]<std::size_t... Indices>(std::index_sequence<Indices...>) {
        (without.template operator()<Indices>(), ...);
    }(std::index_sequence_for<Parameters...>());
    ASSERT_EQ(std::apply(function, good), NOISEC_OK) << noisec_last_error();
}

#define NULLS_REFUSED(...)                 \
    {                                      \
        SCOPED_TRACE(#__VA_ARGS__);        \
        expect_nulls_refused(__VA_ARGS__); \
    }

class BadCalls : public ::testing::Test {
protected:
    noisec_status fill(const noisec_fill_options* given = nullptr) {
        return noisec_generator_fill(generator, &grid, given, values.data(), values.size());
    }

    noisec_status fill_with(std::vector<noisec_value> parameters) {
        options.parameters = parameters.data();
        options.parameter_count = parameters.size();
        return fill(&options);
    }

    void expect_untouched() { EXPECT_THAT(values, ::testing::Each(untouched)); }

    CProgram program = c_compile(terrain_script);
    CGenerator generator = c_load(program);
    noisec_grid grid = c_grid(4, 4);
    noisec_fill_options options = sized<noisec_fill_options>();
    std::vector<float> values = std::vector<float>(16, untouched);
    uint64_t count = 0;
};

TEST_F(BadCalls, NullsToTheCompilerAndPrograms) {
    CProgram made;
    CDiagnostics warnings;
    CExplanation explanation;
    CBlob blob;
    const char* data = nullptr;
    noisec_range range{};
    noisec_diagnostic diagnostic{};
    noisec_parameter parameter{};
    noisec_output output{};
    noisec_work work{};
    noisec_detail detail{};
    noisec_builtin builtin{};
    noisec_argument argument{};
    NULLS_REFUSED(noisec_check, "x", 1, none, none);
    NULLS_REFUSED(noisec_compile, "param p = 1\noutput o = x", NOISEC_ZERO_TERMINATED, none,
                  made.out(), none);
    NULLS_REFUSED(noisec_program_warnings, made, warnings.out());
    NULLS_REFUSED(noisec_diagnostics_count, warnings, &count);
    NULLS_REFUSED(noisec_diagnostics_get, warnings, 0, &diagnostic);
    NULLS_REFUSED(noisec_program_parameter_count, program, &count);
    NULLS_REFUSED(noisec_program_parameter, program, 0, &parameter);
    NULLS_REFUSED(noisec_program_output_count, program, &count);
    NULLS_REFUSED(noisec_program_output, program, 0, &output);
    NULLS_REFUSED(noisec_program_range, program, none, 2, none, &range);
    NULLS_REFUSED(noisec_program_dump_graph, program, none, 2, blob.out());
    NULLS_REFUSED(noisec_blob_data, blob, &data, none);
    NULLS_REFUSED(noisec_program_explain, program, none, 2, none, explanation.out());
    NULLS_REFUSED(noisec_explanation_work, explanation, &work);
    NULLS_REFUSED(noisec_explanation_detail_count, explanation, &count);
    NULLS_REFUSED(noisec_explanation_detail, explanation, 0, &detail);

    NULLS_REFUSED(noisec_builtin_count, &count);
    NULLS_REFUSED(noisec_builtin_get, 0, &builtin);
    NULLS_REFUSED(noisec_builtin_argument, NOISEC_LAYER_SETTINGS, 0, &argument);
    EXPECT_TRUE(fails(noisec_import_provide(nullptr, "a", "b", 1), NOISEC_ERROR_NULL, "'request'"));
    EXPECT_TRUE(fails(noisec_import_refuse(nullptr, "no"), NOISEC_ERROR_NULL, "'request'"));
}

TEST_F(BadCalls, NullsToEnginesAndGenerators) {
    CJit jit;
    CEngine engine;
    CGenerator made;
    CBlob blob;
    int32_t number = 0;
    noisec_range range{};
    float* const out = values.data();
    const noisec_buffer buffer{out, 16};
    const std::array<double, 2> point{};
    const std::array<int64_t, 2> index{};
    NULLS_REFUSED(noisec_simd_level_count, &count);
    NULLS_REFUSED(noisec_simd_level_get, 0, &number);
    NULLS_REFUSED(noisec_jit_create, 0, jit.out());
    NULLS_REFUSED(noisec_engine_create, none, none, engine.out());
    NULLS_REFUSED(noisec_engine_load, engine, program, none, made.out());
    NULLS_REFUSED(noisec_grid_chunk, 2, index.data(), 4, 1, &grid);
    NULLS_REFUSED(noisec_grid_buffer_size, &grid, &count);
    NULLS_REFUSED(noisec_generator_fill, made, &grid, none, out, 16);
    NULLS_REFUSED(noisec_generator_fill_many, made, &grid, none, &buffer, 1);
    NULLS_REFUSED(noisec_generator_sample_points, made, 2, point.data(), 1, none, out, 1);
    NULLS_REFUSED(noisec_generator_sample_points_many, made, 2, point.data(), 1, none, &buffer, 1);
    NULLS_REFUSED(noisec_generator_sample_2d, made, 0, 0, none, out);
    NULLS_REFUSED(noisec_generator_sample_3d, made, 0, 0, 0, none, out);
    NULLS_REFUSED(noisec_generator_range, made, &grid, none, 0, &range);
    NULLS_REFUSED(noisec_generator_prepare, made, 2, 0);
    NULLS_REFUSED(noisec_generator_backend, made, 2, 0, &number);
    NULLS_REFUSED(noisec_generator_dump, made, "plan", 2, 0, blob.out());
}

TEST_F(BadCalls, NullsToTypedFillsAndScatters) {
    const noisec_typed_buffer buffer{values.data(), 16, NOISEC_TYPE_F32, 0};
    const std::array<double, 2> point{};
    NULLS_REFUSED(noisec_generator_fill_typed, generator, &grid, none, &buffer, 1);
    NULLS_REFUSED(noisec_generator_sample_points_typed, generator, 2, point.data(), 1, none,
                  &buffer, 1);

    const CGenerator trees = c_load(c_compile("output trees = scatter(frequency: 1)"));
    const noisec_scatter_box box{sizeof box, 2, {}, {4, 4, 0}, 0};
    CScatter scatter;
    NULLS_REFUSED(noisec_generator_scatter, trees, &box, none, scatter.out());
    NULLS_REFUSED(noisec_scatter_points, scatter, none, none, &count);
}

TEST_F(BadCalls, NullsToMapsAndErosion) {
    float* const heights = values.data();
    std::vector<uint8_t> bytes(std::size_t{4} * 64 * 64);
    uint16_t word = 0;
    double number = 0;
    int64_t side = 0;
    noisec_value_range range{};
    noisec_height_statistics statistics{};
    const noisec_height_map own{sizeof(own), 0, heights, 16, {4, 4}};
    const std::array<int64_t, 3> size{1, 1, 1};
    const uint8_t solid = 1;
    NULLS_REFUSED(noisec_generator_typical_range, generator, 2, none, &range);
    NULLS_REFUSED(noisec_generator_typical_rise, generator, &grid, none, &number);
    NULLS_REFUSED(noisec_default_sea_level, &range, &number);
    NULLS_REFUSED(noisec_quantize_8, heights, 1, &range, bytes.data(), 1);
    NULLS_REFUSED(noisec_quantize_16, heights, 1, &range, &word, 1);
    NULLS_REFUSED(noisec_generator_draw_map, generator, &grid, none, none, bytes.data(), 64);
    NULLS_REFUSED(noisec_draw_map, &own, none, 0, bytes.data(), 64);
    NULLS_REFUSED(noisec_height_statistics_add, &statistics, heights, 16, none, none);
    NULLS_REFUSED(noisec_voxel_picture_size, size.data(), &side, &side);
    NULLS_REFUSED(noisec_draw_voxels, &solid, 1, size.data(), bytes.data(), bytes.size());
    const std::array<std::uint8_t, 768> palette{};
    NULLS_REFUSED(noisec_draw_voxels_with_palette, &solid, 1, size.data(), palette.data(),
                  bytes.data(), bytes.size());
    NULLS_REFUSED(noisec_erode, heights, 16, 4, 4, 1, none, none);
}

TEST_F(BadCalls, ShortBuffers) {
    float* const out = values.data();
    EXPECT_TRUE(fails(noisec_generator_fill(generator, &grid, nullptr, out, 15),
                      NOISEC_ERROR_SHORT_BUFFER, "it holds 15 floats, and needs 16"));
    const std::array<double, 4> points{};
    EXPECT_TRUE(fails(noisec_generator_sample_points(generator, 2, points.data(), 2, none, out, 1),
                      NOISEC_ERROR_SHORT_BUFFER, "needs 2"));

    const CGenerator both = c_load(program, {"height", "density"});
    const std::array<noisec_buffer, 2> buffers{{{out, 16}, {out, 3}}};
    EXPECT_TRUE(fails(noisec_generator_fill_many(both, &grid, nullptr, buffers.data(), 2),
                      NOISEC_ERROR_SHORT_BUFFER, "'density' is too short"));
    EXPECT_TRUE(fails(noisec_generator_fill(both, &grid, nullptr, out, 3), NOISEC_ERROR_ARGUMENT,
                      "2 outputs, but was given 1 buffer"));
    EXPECT_TRUE(fails(noisec_generator_fill(generator, &grid, nullptr, out, ~uint64_t{0}),
                      NOISEC_ERROR_ARGUMENT, "negative"));
    auto* const odd = reinterpret_cast<float*>(reinterpret_cast<char*>(out) + 1);
    EXPECT_TRUE(fails(noisec_generator_fill(generator, &grid, nullptr, odd, 15),
                      NOISEC_ERROR_ARGUMENT, "not aligned to 4 bytes"));
    expect_untouched();
}

TEST_F(BadCalls, WrongFills) {
    EXPECT_TRUE(fails(fill_with({{"octavs", 1}}), NOISEC_ERROR_ARGUMENT, "mean 'octaves'"));
    EXPECT_TRUE(fails(fill_with({{"octaves", 99}}), NOISEC_ERROR_ARGUMENT, "not 99"));
    EXPECT_TRUE(fails(fill_with({{"octaves", 1}, {"octaves", 2}}), NOISEC_ERROR_ARGUMENT, "twice"));
    EXPECT_TRUE(fails(fill_with({{nullptr, 1}}), NOISEC_ERROR_NULL, "noisec_value.name"));
    options.lod.mode = 3;
    EXPECT_TRUE(fails(fill_with({}), NOISEC_ERROR_ARGUMENT, "noisec_lod.mode"));
    options.lod = {NOISEC_LOD_GRID, 4, 0, 0};
    EXPECT_TRUE(fails(fill_with({}), NOISEC_ERROR_ARGUMENT, "unknown flag"));
    options.lod = {};
    options.threads = -1;
    EXPECT_TRUE(fails(fill_with({}), NOISEC_ERROR_ARGUMENT, "threads"));
    grid.size[1] = -4;
    EXPECT_TRUE(fails(fill(), NOISEC_ERROR_ARGUMENT, "size along y is negative"));
    grid.dims = 0;
    EXPECT_TRUE(fails(fill(), NOISEC_ERROR_ARGUMENT, "'dims' must be 2 or 3, not 0"));
    EXPECT_TRUE(fails(noisec_generator_prepare(generator, 2, 4), NOISEC_ERROR_ARGUMENT, "layout"));
    expect_untouched();
}

TEST_F(BadCalls, WrongLoadsGiveNoHandle) {
    CEngine engine;
    const noisec_engine_options negative{sizeof(negative), 0, -2, nullptr};
    EXPECT_TRUE(fails(noisec_engine_create(nullptr, &negative, engine.out()), NOISEC_ERROR_ARGUMENT,
                      "cache_capacity"));
    ok(noisec_engine_create(nullptr, nullptr, engine.out()));
    const auto load = [&](int32_t backend, int32_t level, const char* output) {
        const noisec_load_options wanted{sizeof(wanted), backend, &output, 1, level, 0};
        noisec_generator* made = generator;
        const noisec_status status = noisec_engine_load(engine, program, &wanted, &made);
        EXPECT_EQ(made, nullptr);
        return status;
    };
    const int32_t foreign =
        simd_levels().back() == SimdLevel::neon ? NOISEC_SIMD_SSE2 : NOISEC_SIMD_NEON;
    EXPECT_TRUE(fails(load(0, 0, "hieght"), NOISEC_ERROR_ARGUMENT, "'hieght'"));
    EXPECT_TRUE(fails(load(0, 0, nullptr), NOISEC_ERROR_NULL, "'outputs[0]'"));
    EXPECT_TRUE(fails(load(-1, 0, "height"), NOISEC_ERROR_ARGUMENT, "'backend'"));
    EXPECT_TRUE(
        fails(load(0, NOISEC_SIMD_WASM + 1, "height"), NOISEC_ERROR_ARGUMENT, "'simd_level'"));
    EXPECT_TRUE(fails(load(NOISEC_BACKEND_JIT, 0, "height"), NOISEC_ERROR_UNAVAILABLE, "no JIT"));
    EXPECT_TRUE(fails(load(0, foreign, "height"), NOISEC_ERROR_UNAVAILABLE,
                      noisec_simd_level_name(foreign)));
#if NOISEC_JIT
    EXPECT_TRUE(fails(noisec_jit_create(foreign, CJit().out()), NOISEC_ERROR_UNAVAILABLE,
                      noisec_simd_level_name(foreign)));
#endif
}

TEST_F(BadCalls, IndicesPastTheEnd) {
    noisec_parameter parameter{};
    EXPECT_TRUE(fails(noisec_program_parameter(program, 4, &parameter), NOISEC_ERROR_ARGUMENT,
                      "the index 4 is out of range for 4 parameters"));
    noisec_builtin builtin{};
    EXPECT_TRUE(
        fails(noisec_builtin_get(builtins().size(), &builtin), NOISEC_ERROR_ARGUMENT, "built-ins"));
}

using Structs = BadCalls;

TEST_F(Structs, AllZeroIsTheDefaults) {
    const auto expected = c_filled(generator, grid);
    noisec_fill_options zero{};
    EXPECT_EQ(c_filled(generator, grid, &zero), expected);
    EXPECT_EQ(c_filled(generator, grid, &options), expected);
    zero.seed = 1;
    EXPECT_TRUE(fails(fill(&zero), NOISEC_ERROR_STRUCT, "struct_size of 'options' is 0"));
}

TEST_F(Structs, AnOlderOneIsReadAndWrittenNoFurtherThanItsSize) {
    options.seed = 5;
    const auto expected = c_filled(generator, grid, &options);
    std::memset(&options, 0xff, sizeof(options));
    options.struct_size = offsetof(noisec_fill_options, parameters);
    options.threads = 0;
    options.seed = 5;
    EXPECT_EQ(c_filled(generator, grid, &options), expected);

    noisec_parameter parameter{};
    parameter.struct_size = offsetof(noisec_parameter, max);
    parameter.max = 77;
    ok(noisec_program_parameter(program, 1, &parameter));
    EXPECT_EQ(parameter.min, 1);
    EXPECT_EQ(parameter.max, 77);
}

TEST_F(Structs, ANewerOneWorksUnlessItSetsWhatIsUnknown) {
    struct {
        noisec_fill_options known;
        uint64_t later;
    } newer{options, 1};
    newer.known.struct_size = sizeof(newer);
    EXPECT_TRUE(fails(fill(&newer.known), NOISEC_ERROR_STRUCT, "needs a later version"));
    newer.later = 0;
    EXPECT_EQ(fill(&newer.known), NOISEC_OK);
    grid.reserved = 1;
    EXPECT_TRUE(fails(fill(), NOISEC_ERROR_STRUCT, "'grid' sets a field"));

    struct {
        noisec_output known;
        uint64_t later;
    } result{{}, 7};
    result.known.struct_size = sizeof(result);
    ok(noisec_program_output(program, 0, &result.known));
    EXPECT_EQ(result.known.struct_size, sizeof(noisec_output));
    EXPECT_EQ(result.later, 7);
}

TEST_F(Structs, ASizeThatNoneCouldHaveIsRefused) {
    for (const uint32_t size : {1U, 21U, 0xccccccc8U}) {
        options.struct_size = size;
        EXPECT_TRUE(fails(fill(&options), NOISEC_ERROR_STRUCT, std::to_string(size)));
    }
    expect_untouched();
}

}  // namespace
}  // namespace noisec::test
