#include <array>
#include <cstddef>

#include "tests/c_api/handles.hpp"

namespace noisec::test {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr const char* script =
    "param a_mask_with_a_long_name: image = -1\n"
    "param rock: volume = 0\n"
    "output shown = pixels(a_mask_with_a_long_name, filter: constant, edge: default)\n"
    "output deep = pixels(rock, filter: constant)";

class HostPixels : public ::testing::Test {
protected:
    HostPixels() {
        pixels.name = "a_mask_with_a_long_name";
        pixels.values = ramp.data();
        pixels.length = ramp.size();
        pixels.dims = 2;
        pixels.size[0] = 3;
        pixels.size[1] = 2;
        options.threads = 1;
        options.data = &pixels;
        options.data_count = 1;
    }

    std::vector<float> shown() { return c_filled(generator, grid, &options); }

    testing::AssertionResult is_refused(noisec_status status, std::string_view cause) {
        std::vector<float> values(6, untouched);
        const auto result = fails(
            noisec_generator_fill(generator, &grid, &options, values.data(), 6), status, cause);
        EXPECT_THAT(values, Each(untouched));
        return result;
    }

    const std::array<float, 6> ramp{1, 2, 3, 4, 5, 6};
    CProgram program = c_compile(script);
    CGenerator generator = c_load(program);
    noisec_grid grid = c_grid(3, 2);
    noisec_pixels pixels{};
    noisec_fill_options options = sized<noisec_fill_options>();
};

TEST_F(HostPixels, AreDenseByDefault) {
    EXPECT_THAT(shown(), ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST_F(HostPixels, HaveAnOrigin) {
    pixels.origin[0] = 1;
    pixels.origin[1] = -1;
    EXPECT_THAT(shown(), ElementsAre(-1, 4, 5, -1, -1, -1));
}

TEST_F(HostPixels, MayHaveAnyStrides) {
    pixels.strides[0] = -2;
    pixels.strides[1] = 1;
    pixels.offset = 4;
    EXPECT_THAT(shown(), ElementsAre(5, 3, 1, 6, 4, 2));

    pixels.strides[0] = pixels.strides[1] = 0;
    pixels.has_strides = 1;
    EXPECT_THAT(shown(), Each(5));
}

TEST_F(HostPixels, OfIntegersStandForZeroToOne) {
    const std::array<uint8_t, 6> bytes{0, 255, 0, 255, 255, 0};
    pixels.values = bytes.data();
    pixels.type = NOISEC_TYPE_U8;
    EXPECT_THAT(shown(), ElementsAre(0, 1, 0, 1, 1, 0));

    const std::array<uint16_t, 6> words{65535, 0, 0, 0, 65535, 65535};
    pixels.values = words.data();
    pixels.type = NOISEC_TYPE_U16;
    EXPECT_THAT(shown(), ElementsAre(1, 0, 0, 0, 1, 1));
}

TEST_F(HostPixels, MakeAVolume) {
    pixels.name = "rock";
    pixels.dims = 3;
    pixels.size[1] = 1;
    pixels.size[2] = 2;
    float value = 0;
    ok(noisec_generator_sample_3d(c_load(program, {"deep"}), 1, 0, 1, &options, &value));
    EXPECT_EQ(value, 5);
}

TEST_F(HostPixels, AreNotKeptForTheNextCall) {
    (void)shown();
    options.data_count = 0;
    EXPECT_THAT(shown(), Each(-1));
}

TEST_F(HostPixels, AreNotReadFromTheOptionsOfAnEarlierRelease) {
    options.struct_size = offsetof(noisec_fill_options, data);
    EXPECT_THAT(shown(), Each(-1));

    options.struct_size = 0;
    options.threads = 0;
    EXPECT_THAT(shown(), Each(-1));
}

TEST_F(HostPixels, AreDescribedByTheProgram) {
    auto parameter = sized<noisec_parameter>();
    ok(noisec_program_parameter(program, 0, &parameter));
    EXPECT_EQ(parameter.kind, NOISEC_PARAMETER_IMAGE);
    ok(noisec_program_parameter(program, 1, &parameter));
    EXPECT_EQ(parameter.kind, NOISEC_PARAMETER_VOLUME);
}

TEST_F(HostPixels, ThatAreWrongAreRefused) {
    struct Case {
        void (*spoil)(noisec_pixels&);
        noisec_status status;
        const char* cause;
    };
    const char* const name = pixels.name;
    const std::vector<Case> cases{
        {[](noisec_pixels& p) { p.name = nullptr; }, NOISEC_ERROR_NULL, "noisec_pixels.name"},
        {[](noisec_pixels& p) { p.values = nullptr; }, NOISEC_ERROR_NULL, "noisec_pixels.values"},
        {[](noisec_pixels& p) { p.values = static_cast<const char*>(p.values) + 1; },
         NOISEC_ERROR_ARGUMENT, "not aligned to 4 bytes"},
        {[](noisec_pixels& p) { p.type = 6; }, NOISEC_ERROR_ARGUMENT, "noisec_pixels.type"},
        {[](noisec_pixels& p) { p.type = NOISEC_TYPE_I32; }, NOISEC_ERROR_ARGUMENT, "i32"},
        {[](noisec_pixels& p) { p.dims = 0; }, NOISEC_ERROR_ARGUMENT, "noisec_pixels.dims"},
        {[](noisec_pixels& p) { p.reserved = 1; }, NOISEC_ERROR_STRUCT, "noisec_pixels"},
        {[](noisec_pixels& p) { p.name = "other"; }, NOISEC_ERROR_ARGUMENT, "'other'"},
        {[](noisec_pixels& p) { p.name = "rock"; }, NOISEC_ERROR_ARGUMENT, "volume"},
        {[](noisec_pixels& p) { p.length = 5; }, NOISEC_ERROR_ARGUMENT, name},
        {[](noisec_pixels& p) { p.length = UINT64_MAX; }, NOISEC_ERROR_ARGUMENT, "negative"},
        {[](noisec_pixels& p) { p.size[0] = -3; }, NOISEC_ERROR_ARGUMENT, name},
        {[](noisec_pixels& p) { p.strides[0] = -1; }, NOISEC_ERROR_ARGUMENT, name},
        {[](noisec_pixels& p) { p.strides[0] = INT64_MIN; }, NOISEC_ERROR_ARGUMENT, name},
        {[](noisec_pixels& p) { p.offset = INT64_MAX; }, NOISEC_ERROR_ARGUMENT, name}};
    const noisec_pixels good = pixels;
    for (const Case& wrong : cases) {
        pixels = good;
        wrong.spoil(pixels);
        EXPECT_TRUE(is_refused(wrong.status, wrong.cause)) << &wrong - cases.data();
    }

    const std::array twice{good, good};
    options.data = twice.data();
    options.data_count = 2;
    EXPECT_TRUE(is_refused(NOISEC_ERROR_ARGUMENT, "given twice"));
    options.data = nullptr;
    EXPECT_TRUE(is_refused(NOISEC_ERROR_NULL, "'data'"));
}

}  // namespace
}  // namespace noisec::test
