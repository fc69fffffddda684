#include <array>
#include <cstddef>
#include <tuple>

#include "tests/c_api/handles.hpp"

namespace noisec::test {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr const char* script =
    "param mask: image = 0\n"
    "output block: u8 = 100 * x + pixels(mask)\n"
    "output place: f64 = p\n"
    "output plain = x\n"
    "output trees = scatter(frequency: 1)";

class TypedOutputs : public ::testing::Test {
protected:
    noisec_status fill() {
        return noisec_generator_fill_typed(both, &grid, nullptr, buffers.data(), 2);
    }

    CProgram program = c_compile(script);
    CGenerator both = c_load(program, {"block", "place"});
    noisec_grid grid = c_grid(4, 1);
    std::vector<uint8_t> blocks = std::vector<uint8_t>(4, 7);
    std::vector<double> places = std::vector<double>(8, 7);
    std::array<noisec_typed_buffer, 2> buffers{
        {{blocks.data(), 4, NOISEC_TYPE_U8, 0}, {places.data(), 8, NOISEC_TYPE_F64, 0}}};
};

TEST_F(TypedOutputs, FillAGrid) {
    grid.origin[1] = 0.1;
    ok(fill());
    EXPECT_THAT(blocks, ElementsAre(0, 100, 200, 255));
    EXPECT_THAT(places, ElementsAre(0, 0.1, 1, 0.1, 2, 0.1, 3, 0.1));
}

TEST_F(TypedOutputs, AreSampledAtPoints) {
    const std::array<double, 6> points{1.5, 0.1, 0.2, -3, 4, 5};
    ok(noisec_generator_sample_points_typed(both, 3, points.data(), 2, nullptr, buffers.data(), 2));
    EXPECT_THAT(blocks, ElementsAre(150, 0, 7, 7));
    EXPECT_THAT(places, ElementsAre(1.5, 0.1, 0.2, -3, 4, 5, 7, 7));
}

TEST_F(TypedOutputs, StillFillFloats) {
    EXPECT_THAT(c_filled(c_load(program), grid), ElementsAre(0, 100, 200, 255));
}

TEST_F(TypedOutputs, RefuseBuffersThatDoNotFit) {
    const auto good = buffers;
    const auto refused = [&](noisec_status status, const char* cause) {
        const auto result = fails(fill(), status, cause);
        buffers = good;
        return result;
    };
    buffers[1].length = 7;
    EXPECT_TRUE(refused(NOISEC_ERROR_SHORT_BUFFER, "8"));
    buffers[1].type = NOISEC_TYPE_U16;
    EXPECT_TRUE(refused(NOISEC_ERROR_ARGUMENT, "u16"));
    buffers[1].type = -1;
    EXPECT_TRUE(refused(NOISEC_ERROR_ARGUMENT, "noisec_typed_buffer.type"));
    buffers[1].values = reinterpret_cast<char*>(places.data()) + 4;
    EXPECT_TRUE(refused(NOISEC_ERROR_ARGUMENT, "not aligned to 8 bytes"));
    buffers[0].values = nullptr;
    EXPECT_TRUE(refused(NOISEC_ERROR_NULL, "'values'"));
    buffers[0].reserved = 1;
    EXPECT_TRUE(refused(NOISEC_ERROR_STRUCT, "noisec_typed_buffer"));
    EXPECT_THAT(blocks, Each(7));
    EXPECT_THAT(places, Each(7));
}

TEST_F(TypedOutputs, AreDescribed) {
    const auto described = [&](uint64_t index) {
        auto output = sized<noisec_output>();
        ok(noisec_program_output(program, index, &output));
        return std::tuple(std::string(noisec_value_type_name(output.type)), output.components_2d,
                          output.components_3d, output.is_scatter);
    };
    EXPECT_EQ(described(0), std::tuple("u8", 1, 1, 0));
    EXPECT_EQ(described(1), std::tuple("f64", 2, 3, 0));
    EXPECT_EQ(described(2), std::tuple("f32", 1, 1, 0));
    EXPECT_EQ(std::get<3>(described(3)), 1);
    EXPECT_STREQ(noisec_value_type_name(6), "unknown");
}

TEST_F(TypedOutputs, AreNotDescribedPastTheStructOfAnEarlierRelease) {
    noisec_output output{};
    output.type = 77;
    ok(noisec_program_output(program, 0, &output));
    EXPECT_EQ(output.struct_size, offsetof(noisec_output, type));
    EXPECT_STREQ(output.name, "block");
    EXPECT_EQ(output.type, 77);
}

/// Fills from all that the offer says, and adds 1 to the first sample to show that it did.
int32_t fill_on_the_cpu(void* cpu, const noisec_offer* offer) {
    EXPECT_EQ(offer->buffers, nullptr);
    ok(noisec_generator_fill_typed(static_cast<noisec_generator*>(cpu), offer->grid, offer->options,
                                   offer->typed_buffers, offer->output_count));
    ++*static_cast<uint8_t*>(offer->typed_buffers[0].values);
    return NOISEC_OFFER_ACCEPTED;
}

TEST_F(TypedOutputs, AreOfferedOnlyToATypedAccelerator) {
    const std::array<float, 4> added{10, 20, 30, 40};
    const noisec_pixels mask{
        "mask", added.data(), 4, NOISEC_TYPE_F32, 2, {4, 1, 0}, {}, {-1, 0, 0}, 3, 0, 0};
    auto options = sized<noisec_fill_options>();
    options.data = &mask;
    options.data_count = 1;
    const CGenerator cpu = c_load(program);
    const auto filled_through = [&](auto create) {
        Owned<noisec_accelerator, noisec_accelerator_destroy> accelerator;
        ok(create(fill_on_the_cpu, nullptr, static_cast<noisec_generator*>(cpu),
                  accelerator.out()));
        auto settings = sized<noisec_engine_options>();
        settings.accelerator = accelerator;
        CEngine engine;
        ok(noisec_engine_create(nullptr, &settings, engine.out()));
        auto load = sized<noisec_load_options>();
        load.backend = NOISEC_BACKEND_GPU;
        CGenerator generator;
        ok(noisec_engine_load(engine, program, &load, generator.out()));
        ok(noisec_generator_fill_typed(generator, &grid, &options, buffers.data(), 1));
        return blocks;
    };
    EXPECT_THAT(filled_through(noisec_accelerator_create), ElementsAre(40, 130, 220, 255));
    EXPECT_THAT(filled_through(noisec_accelerator_create_typed), ElementsAre(41, 130, 220, 255));
}

}  // namespace
}  // namespace noisec::test
