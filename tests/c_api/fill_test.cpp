// Each result of the C API is compared with that of the C++ API.
#include <array>
#include <set>
#include <thread>

#include "tests/c_api/handles.hpp"
#include "tests/support/counted_allocations.hpp"

namespace noisec::test {
namespace {

constexpr std::array<noisec_value, 2> changed{{{"wavelength_of_the_hills", 7}, {"octaves", 6}}};

noisec_fill_options c_options() {
    auto options = sized<noisec_fill_options>();
    options.threads = 1;
    options.seed = 0xfedcba9876543210;
    options.parameters = changed.data();
    options.parameter_count = changed.size();
    options.lod = {NOISEC_LOD_SPACING, 0, 0.3, 0};
    return options;
}

FillOptions cpp_options() {
    return {.seed = 0xfedcba9876543210,
            .parameters = {{"wavelength_of_the_hills", 7}, {"octaves", 6}},
            .lod = Lod{.spacing = 0.3}};
}

TEST(Fill, GivesTheBitsOfCppOnEachBackend) {
    const auto expected = filled(interpreted(terrain(), {"density"}),
                                 Grid3::chunk({4, -1, 7}, 9, 0.5), cpp_options());
    auto grid = sized<noisec_grid>();
    ok(noisec_grid_chunk(3, std::array<int64_t, 3>{4, -1, 7}.data(), 9, 0.5, &grid));
    const noisec_fill_options options = c_options();
    for (const int32_t backend : {NOISEC_BACKEND_SCALAR, NOISEC_BACKEND_SIMD,
                                  NOISEC_JIT ? NOISEC_BACKEND_JIT : NOISEC_BACKEND_SIMD}) {
        const CGenerator generator = c_load(c_compile(terrain_script), {"density"}, backend);
        EXPECT_TRUE(same_bits(expected, c_filled(generator, grid, &options)));
        int32_t used = -1;
        ok(noisec_generator_backend(generator, 3, NOISEC_LAYOUT_GRID, &used));
        EXPECT_EQ(used, backend);
    }
}

TEST(Fill, InterleavesTwoOutputs) {
    std::vector<float> expected(60, untouched);
    std::vector<float> actual = expected;
    interpreted(terrain(), {"density", "height"})
        .fill(Grid2{{5, 4}, {0.5, -9}, {2, -3}, {7, 100}, {{2, 14}}},
              {expected, std::span(expected).subspan(1)});

    const noisec_grid grid{
        sizeof(noisec_grid), 2, {5, 4}, {0.5, -9}, {2, -3}, {7, 100}, {2, 14}, 0, 0};
    const std::array<noisec_buffer, 2> buffers{{{actual.data(), 60}, {actual.data() + 1, 59}}};
    ok(noisec_generator_fill_many(c_load(c_compile(terrain_script), {"density", "height"}), &grid,
                                  nullptr, buffers.data(), 2));
    EXPECT_TRUE(same_bits(expected, actual));
}

TEST(Fill, TakesStepsOfZeroForOneUnlessTold) {
    const CGenerator generator = c_load(c_compile("x + 10 * y"));
    noisec_grid grid = c_grid(2, 2);
    EXPECT_THAT(c_filled(generator, grid), ::testing::ElementsAre(0, 1, 10, 11));
    grid.step[1] = 2;
    EXPECT_THAT(c_filled(generator, grid), ::testing::ElementsAre(0, 0, 20, 20));
    grid.step[1] = 0;
    grid.has_step = 1;
    EXPECT_THAT(c_filled(generator, grid), ::testing::Each(0));
}

TEST(Fill, PassesEachSettingOfTheLevelOfDetail) {
    const char* const script = R"(stack {
        layer hills = fbm(simplex(frequency: 0.03), octaves: 6)
        layer grit = x with feature_size: 1
    })";
    const std::vector<std::pair<noisec_lod, std::optional<Lod>>> cases{
        {{NOISEC_LOD_OFF, 0, 3, 0}, std::nullopt},
        {{NOISEC_LOD_GRID, 0, 3, 0}, Lod{}},
        {{NOISEC_LOD_SPACING, 0, 3, 0}, Lod{.spacing = 3}},
        {{NOISEC_LOD_GRID, 0, 0, 5}, Lod{.nyquist = 5}},
        {{NOISEC_LOD_GRID, NOISEC_LOD_NO_FADE, 0, 0}, Lod{.fade = false}},
        {{NOISEC_LOD_GRID, NOISEC_LOD_CULL_LAYERS, 0, 0}, Lod{.cull_layers = true}}};
    const Generator reference = interpreted(compile(script));
    const CGenerator generator = c_load(c_compile(script));
    std::set<std::vector<float>> fields;
    for (const auto& [lod, same] : cases) {
        auto options = sized<noisec_fill_options>();
        options.lod = lod;
        const auto values = c_filled(generator, c_grid(8, 8), &options);
        EXPECT_TRUE(same_bits(filled(reference, Grid2{.size = {8, 8}}, {.lod = same}), values));
        fields.insert(values);
    }
    EXPECT_EQ(fields.size(), cases.size());
}

TEST(Fill, ForgetsTheOptionsOfTheLastCall) {
    const CGenerator generator = c_load(c_compile(terrain_script));
    const noisec_fill_options options = c_options();
    c_filled(generator, c_grid(4, 4), &options);
    EXPECT_TRUE(same_bits(filled(interpreted(terrain()), Grid2{.size = {4, 4}}),
                          c_filled(generator, c_grid(4, 4))));
}

TEST(Sample, GivesTheBitsOfCpp) {
    const Generator reference = interpreted(terrain(), {"density"});
    const CGenerator generator = c_load(c_compile(terrain_script), {"density"});
    const noisec_fill_options options = c_options();
    const std::array<double, 6> points{1.5, -2, 30, 4.25, 5, -6};
    std::array<float, 3> values{};

    ok(noisec_generator_sample_points(generator, 2, points.data(), 3, &options, values.data(), 3));
    EXPECT_EQ(values[2], reference.sample(5, -6, cpp_options()));
    ok(noisec_generator_sample_points(generator, 3, points.data(), 2, &options, values.data(), 2));
    EXPECT_EQ(values[1], reference.sample(4.25, 5, -6, cpp_options()));
    ok(noisec_generator_sample_2d(generator, 7, 8, &options, values.data()));
    EXPECT_EQ(values[0], reference.sample(7, 8, cpp_options()));
    ok(noisec_generator_sample_3d(generator, 7, 8, 9, &options, values.data()));
    EXPECT_EQ(values[0], reference.sample(7, 8, 9, cpp_options()));
    EXPECT_EQ(noisec_generator_sample_points(generator, 3, nullptr, 0, nullptr, nullptr, 0),
              NOISEC_OK);
}

TEST(Generator, BoundsAndDumpsAsCppDoes) {
    const Generator reference = Engine().load(terrain(), {{"height", "density"}});
    const CGenerator generator = c_load(c_compile(terrain_script), {"height", "density"});
    const noisec_fill_options options = c_options();
    const noisec_grid grid = c_grid(4, 90, 6);
    noisec_range range{};
    ok(noisec_generator_range(generator, &grid, &options, 1, &range));
    const Range expected = reference.range(Grid3{.size = {4, 90, 6}}, cpp_options(), 1);
    EXPECT_EQ(range.min, expected.min);
    EXPECT_EQ(range.max, expected.max);

    CBlob text;
    ok(noisec_generator_dump(generator, "plan", 3, NOISEC_LAYOUT_POINTS, text.out()));
    EXPECT_EQ(text_of(text), reference.dump("plan", 3, Layout::points));
}

TEST(Engine, WithNoBackgroundThreadInterpretsUntilPrepared) {
    CJit jit;
    ok(noisec_jit_create(NOISEC_SIMD_BEST, jit.out()));
    ASSERT_EQ(jit != nullptr, NOISEC_JIT != 0);
    const CProgram program = c_compile("value()");
    const auto backend = [](const noisec_generator* generator, int32_t layout) {
        int32_t used = -1;
        ok(noisec_generator_backend(generator, 2, layout, &used));
        return used;
    };
    const int32_t fastest = NOISEC_JIT ? NOISEC_BACKEND_JIT : NOISEC_BACKEND_SIMD;
    for (const int64_t capacity : {0, -1}) {
        const noisec_engine_options options{sizeof(options), 1, capacity, nullptr};
        CEngine engine;
        ok(noisec_engine_create(jit, &options, engine.out()));
        CGenerator generator;
        ok(noisec_engine_load(engine, program, nullptr, generator.out()));
        EXPECT_EQ(backend(generator, NOISEC_LAYOUT_SINGLE), NOISEC_BACKEND_SIMD);
        ok(noisec_generator_prepare(generator, 2, NOISEC_LAYOUT_SINGLE));
        EXPECT_EQ(backend(generator, NOISEC_LAYOUT_SINGLE), fastest);
        EXPECT_EQ(backend(generator, NOISEC_LAYOUT_GRID), NOISEC_BACKEND_SIMD);

        ok(noisec_engine_load(engine, program, nullptr, generator.out()));
        EXPECT_EQ(backend(generator, NOISEC_LAYOUT_SINGLE),
                  capacity == 0 ? fastest : NOISEC_BACKEND_SIMD);
    }
}

TEST(Engine, NamesItsBackendsAndLevels) {
    EXPECT_STREQ(noisec_backend_name(NOISEC_BACKEND_AUTO), "auto");
    EXPECT_STREQ(noisec_backend_name(NOISEC_BACKEND_JIT), "jit");
    EXPECT_STREQ(noisec_backend_name(NOISEC_BACKEND_GPU), "gpu");
    EXPECT_STREQ(noisec_backend_name(5), "unknown");
    EXPECT_STREQ(noisec_simd_level_name(NOISEC_SIMD_SSE2), "sse2");
    EXPECT_STREQ(noisec_simd_level_name(NOISEC_SIMD_AVX2), "avx2");
    EXPECT_STREQ(noisec_simd_level_name(NOISEC_SIMD_AVX512), "avx512");
    EXPECT_STREQ(noisec_simd_level_name(NOISEC_SIMD_NEON), "neon");
    EXPECT_STREQ(noisec_simd_level_name(NOISEC_SIMD_WASM), "wasm");
    EXPECT_STREQ(noisec_simd_level_name(-1), "unknown");

    uint64_t count = 0;
    ok(noisec_simd_level_count(&count));
    ASSERT_EQ(count, simd_levels().size());
    for (uint64_t i = 0; i < count; ++i) {
        int32_t level = 0;
        ok(noisec_simd_level_get(i, &level));
        EXPECT_EQ(noisec_simd_level_name(level), to_string(simd_levels()[i]));
    }
}

TEST(Allocation, NoneInRepeatedCallsEvenWithParameters) {
    const CGenerator both = c_load(c_compile(terrain_script), {"height", "density"});
    const CGenerator one = c_load(c_compile(terrain_script));
    const noisec_fill_options many = c_options();
    noisec_fill_options fewer = many;
    fewer.parameter_count = 1;
    const noisec_grid grid = c_grid(32, 32, 32);
    constexpr std::size_t length = 32768;
    std::vector<float> values(2 * length);
    const std::array<noisec_buffer, 2> buffers{
        {{values.data(), length}, {&values[length], length}}};
    const std::array<double, 4> points{1, 2, 3, 4};
    const std::function<void()> calls = [&] {
        ok(noisec_generator_fill_many(both, &grid, &many, buffers.data(), 2));
        ok(noisec_generator_fill(one, &grid, &fewer, values.data(), length));
        ok(noisec_generator_sample_2d(one, 1, 2, nullptr, values.data()));
        ok(noisec_generator_sample_points(one, 2, points.data(), 2, &many, values.data(), 2));
    };
    EXPECT_GT(allocations_in(calls), 0);
    EXPECT_EQ(allocations_in(calls), 0);
}

TEST(Allocation, NoneInRepeatedCallsWithDataAndTypedBuffers) {
    const CGenerator generator =
        c_load(c_compile("param a_mask_with_a_long_name: image = 0\n"
                         "output block: u8 = 9 * pixels(a_mask_with_a_long_name)"));
    const float one = 1;
    const noisec_pixels mask{
        "a_mask_with_a_long_name", &one, 1, NOISEC_TYPE_F32, 2, {1, 1, 0}, {}, {}, 0, 0, 0};
    auto options = sized<noisec_fill_options>();
    options.threads = 1;
    options.data = &mask;
    options.data_count = 1;
    const noisec_grid grid = c_grid(4, 4);
    std::array<uint8_t, 16> blocks{};
    const noisec_typed_buffer buffer{blocks.data(), 16, NOISEC_TYPE_U8, 0};
    const std::function<void()> call = [&] {
        ok(noisec_generator_fill_typed(generator, &grid, &options, &buffer, 1));
    };
    call();
    EXPECT_EQ(allocations_in(call), 0);
    EXPECT_THAT(blocks, ::testing::Each(9));
}

TEST(Concurrency, EachThreadHasItsOwnOptionsAndMessage) {
    const CGenerator generator = c_load(c_compile("param p = 0 in [0, 9]\noutput o = p"));
    const auto work = [&](int id) {
        noisec_value value{"p", 0};
        auto options = sized<noisec_fill_options>();
        options.parameters = &value;
        options.parameter_count = 1;
        for (int round = 0; round < 500; ++round) {
            float sample = 0;
            value.value = 100 + id;
            const noisec_status refused =
                noisec_generator_sample_2d(generator, 0, 0, &options, &sample);
            value.value = id;
            ASSERT_EQ(noisec_generator_sample_2d(generator, 0, 0, &options, &sample), NOISEC_OK);
            ASSERT_EQ(sample, static_cast<float>(id));
            ASSERT_TRUE(fails(refused, NOISEC_ERROR_ARGUMENT, std::to_string(100 + id)));
        }
    };
    const std::array threads{std::jthread(work, 1), std::jthread(work, 2), std::jthread(work, 3)};
}

}  // namespace
}  // namespace noisec::test
