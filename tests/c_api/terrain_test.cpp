#include <array>
#include <cmath>

#include "tests/c_api/handles.hpp"
#include "tests/support/hills.hpp"

namespace noisec::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using Bytes = std::vector<std::uint8_t>;

class CTerrain : public ::testing::Test {
protected:
    CTerrain() {
        options.seed = 9;
        options.parameters = &ruggedness;
        options.parameter_count = 1;
        own.heights = heights.data();
        own.length = heights.size();
        own.size[0] = size[0];
        own.size[1] = size[1];
    }

    static constexpr Size2 size{40, 30};
    static constexpr std::size_t picture_bytes = std::size_t{4} * 40 * 30;

    CGenerator generator = c_load(c_compile(terrain_script));
    Generator cpp = interpreted(terrain());
    noisec_grid grid = c_grid(size[0], size[1]);
    noisec_value ruggedness{"ruggedness", 0.9};
    noisec_fill_options options = sized<noisec_fill_options>();
    FillOptions fill{.seed = 9, .parameters = {{"ruggedness", 0.9}}};
    noisec_map_options map = sized<noisec_map_options>();
    std::vector<float> heights = rough_hills(size);
    noisec_height_map own = sized<noisec_height_map>();
    Bytes rgba = Bytes(picture_bytes, 7);
    Bytes expected = Bytes(picture_bytes, 7);
};

TEST_F(CTerrain, EachMapOptionReachesThePicture) {
    std::vector<Bytes> pictures;
    const auto expect_as = [&](const MapOptions& same) {
        ok(noisec_draw_map(&own, &map, 0, rgba.data(), rgba.size()));
        draw_map({heights, size}, expected, same);
        EXPECT_EQ(rgba, expected) << pictures.size();
        ok(noisec_generator_draw_map(generator, &grid, &options, &map, rgba.data(), rgba.size()));
        draw_map(cpp, {.size = size}, expected, same, fill);
        EXPECT_EQ(rgba, expected) << pictures.size();
        EXPECT_THAT(pictures, Each(::testing::Ne(rgba)));
        pictures.push_back(rgba);
        map = sized<noisec_map_options>();
    };
    expect_as({});
    map.style = NOISEC_MAP_HEIGHT;
    expect_as({.style = MapStyle::height});
    map.style = NOISEC_MAP_SLOPE;
    expect_as({.style = MapStyle::slope});
    map.style = NOISEC_MAP_GRAY;
    expect_as({.style = MapStyle::gray});
    map.style = NOISEC_MAP_NORMAL;
    expect_as({.style = MapStyle::normal});
    map.range.low = -20;
    expect_as({.range = ValueRange{-20, 0}});
    map.sea_level = 0.8;
    expect_as({.sea_level = 0.8});
    map.has_sea_level = 1;
    expect_as({.sea_level = 0});
    map.relief = 3;
    expect_as({.relief = 3});
    map.has_relief = 1;
    expect_as({.relief = 0});
    map.rise = 0.02;
    expect_as({.rise = 0.02});

    EXPECT_STREQ(noisec_map_style_name(NOISEC_MAP_SLOPE), "slope");
    EXPECT_STREQ(noisec_map_style_name(NOISEC_MAP_NORMAL), "normal");
    EXPECT_STREQ(noisec_map_style_name(5), "unknown");
}

TEST_F(CTerrain, BorderedHeightsWithTheTypicalScalesGiveTheGeneratorsPicture) {
    grid.step[0] = grid.step[1] = 3;
    ok(noisec_generator_draw_map(generator, &grid, &options, nullptr, expected.data(),
                                 expected.size()));
    ok(noisec_generator_typical_range(generator, 2, &options, &map.range));
    ok(noisec_generator_typical_rise(generator, &grid, &options, &map.rise));
    ok(noisec_default_sea_level(&map.range, &map.sea_level));
    for (const int axis : {0, 1}) {
        grid.size[axis] += 2;
        grid.start[axis] = -1;
    }
    heights = c_filled(generator, grid, &options);
    own.heights = heights.data();
    own.has_border = 1;
    EXPECT_TRUE(fails(noisec_draw_map(&own, &map, 1, rgba.data(), rgba.size()),
                      NOISEC_ERROR_SHORT_BUFFER, "'heights' is too short"));
    own.length = heights.size();
    ok(noisec_draw_map(&own, &map, 1, rgba.data(), rgba.size()));
    EXPECT_EQ(rgba, expected);
}

TEST_F(CTerrain, QuantizesAndCounts) {
    const std::array values{std::nanf(""), 1.0F, 4.0F, 12.0F};
    const noisec_value_range range{0, 10};
    std::array<std::uint8_t, 4> bytes{};
    std::array<std::uint16_t, 4> words{};
    ok(noisec_quantize_8(values.data(), 4, &range, bytes.data(), 4));
    ok(noisec_quantize_16(values.data(), 4, &range, words.data(), 4));
    EXPECT_THAT(bytes, ElementsAre(0, 26, 102, 255));
    EXPECT_THAT(words, ElementsAre(0, 6554, 26214, 65535));

    noisec_height_statistics all{};
    const double sea_level = 0.2;
    ok(noisec_height_statistics_add(&all, values.data(), 1, nullptr, nullptr));
    EXPECT_TRUE(std::isnan(all.min) && std::isnan(all.max) && std::isnan(all.mean));
    ok(noisec_height_statistics_add(&all, &values[1], 1, &range, &sea_level));
    ok(noisec_height_statistics_add(&all, &values[2], 2, &range, &sea_level));
    EXPECT_THAT((std::array{all.min, all.max, all.sum, all.mean}),
                ElementsAre(1, 12, 17, 17 / 3.0));
    EXPECT_THAT((std::array{all.finite, all.water, all.land, all.mountain, all.not_numbers,
                            all.out_of_range}),
                ElementsAre(3, 1, 1, 1, 1, 1));
}

TEST_F(CTerrain, DrawsVoxels) {
    const Size3 sides{3, 2, 1};
    const Bytes solid{1, 0, 1, 1, 0, 0};
    Size2 picture{};
    ok(noisec_voxel_picture_size(sides.data(), picture.data(), &picture[1]));
    ASSERT_EQ(picture, voxel_picture_size(sides));
    rgba.resize(4 * Grid2{.size = picture}.buffer_size());
    expected.resize(rgba.size());
    ok(noisec_draw_voxels(solid.data(), 6, sides.data(), rgba.data(), rgba.size()));
    draw_voxels(solid, sides, expected);
    EXPECT_EQ(rgba, expected);
    EXPECT_TRUE(fails(noisec_draw_voxels(solid.data(), 5, sides.data(), rgba.data(), rgba.size()),
                      NOISEC_ERROR_SHORT_BUFFER, "'solid'"));

    const BlockPalette palette{{{0, 0, 0}, {10, 200, 30}}};
    ok(noisec_draw_voxels_with_palette(solid.data(), 6, sides.data(), palette[0].data(),
                                       rgba.data(), rgba.size()));
    EXPECT_NE(rgba, expected);
    draw_voxels(solid, sides, expected, palette);
    EXPECT_EQ(rgba, expected);
}

TEST_F(CTerrain, ErodesAndCanBeCancelled) {
    std::vector<float> same = heights;
    double stop_at = 0.5;
    auto erosion = sized<noisec_erosion_options>();
    erosion.seed = 5;
    erosion.user_data = &stop_at;
    erosion.progress = [](void* stop, double done) -> int32_t {
        return done > *static_cast<double*>(stop) ? 1 : 0;
    };
    noisec_erosion_report report{};
    const auto call = [&] {
        return noisec_erode(heights.data(), heights.size(), 40, 30, 70, &erosion, &report);
    };
    EXPECT_TRUE(fails(call(), NOISEC_ERROR_CANCELLED, "cancelled"));
    stop_at = 1;
    report.struct_size = 3;
    EXPECT_TRUE(fails(call(), NOISEC_ERROR_STRUCT, "'report'"));
    EXPECT_EQ(heights, same);

    report.struct_size = sizeof(report);
    ok(call());
    const ErosionReport done = erode(same, size, {.passes = 70, .seed = 5});
    EXPECT_EQ(heights, same);
    EXPECT_EQ(std::tuple(report.droplets, report.eroded, report.lost),
              std::tuple(done.droplets, done.eroded, done.lost));
}

TEST_F(CTerrain, ErosionWrapsUnlessTheOptionsAreOfTheFirstRelease) {
    const auto expect_as = [&](const noisec_erosion_options& given, std::array<bool, 2> wrap) {
        std::vector<float> actual = heights;
        std::vector<float> same = heights;
        ok(noisec_erode(actual.data(), actual.size(), 40, 30, 70, &given, nullptr));
        erode(same, size, {.passes = 70, .wrap = wrap});
        EXPECT_EQ(actual, same);
    };
    auto erosion = sized<noisec_erosion_options>();
    erosion.wrap[1] = 1;
    expect_as(erosion, {false, true});
    // To an older host, `wrap` is whatever follows its struct in memory.
    erosion.struct_size = offsetof(noisec_erosion_options, wrap);
    expect_as(erosion, {});
    erosion.struct_size = 0;
    expect_as(erosion, {});
}

TEST_F(CTerrain, RefusesBadCallsAndWritesNothing) {
    const auto draw = [&](uint64_t length = picture_bytes) {
        return noisec_generator_draw_map(generator, &grid, nullptr, &map, rgba.data(), length);
    };
    EXPECT_TRUE(fails(draw(picture_bytes - 1), NOISEC_ERROR_SHORT_BUFFER, "needs 4800"));
    map.sea_level = 2;
    EXPECT_TRUE(fails(draw(), NOISEC_ERROR_ARGUMENT, "sea level"));
    map.style = 5;
    EXPECT_TRUE(fails(draw(), NOISEC_ERROR_ARGUMENT, "'style'"));
    grid.dims = 3;
    EXPECT_TRUE(fails(draw(), NOISEC_ERROR_ARGUMENT, "must be 2"));
    const noisec_value_range range{0, 1};
    EXPECT_TRUE(fails(noisec_quantize_8(heights.data(), 9, &range, rgba.data(), 8),
                      NOISEC_ERROR_SHORT_BUFFER, "'levels'"));
    EXPECT_THAT(rgba, Each(7));

    const auto erode_with = [&](int64_t width, int32_t passes) {
        return noisec_erode(heights.data(), heights.size(), width, 30, passes, nullptr, nullptr);
    };
    EXPECT_TRUE(fails(erode_with(41, 1), NOISEC_ERROR_SHORT_BUFFER, "'heights'"));
    EXPECT_TRUE(fails(erode_with(-40, 1), NOISEC_ERROR_ARGUMENT, "negative"));
    EXPECT_TRUE(fails(erode_with(40, -1), NOISEC_ERROR_ARGUMENT, "passes"));
    EXPECT_EQ(heights, rough_hills(size));
}

}  // namespace
}  // namespace noisec::test
