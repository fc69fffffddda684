#include <algorithm>
#include <functional>
#include <stdexcept>

#include <gmock/gmock.h>

#include "noisec/noisec.h"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

using Outcome = AcceleratorReport::Outcome;
using Answer = std::optional<std::string>;
using testing::HasSubstr;

constexpr const char* script =
    "param size = 20\noutput a = fbm(simplex(1 / size), 3)\noutput b = value(0.1) + z";
const Grid2 grid{.size = {19, 7}, .step = {3, 3}};
const FillOptions options{.seed = 7, .parameters = {{"size", 31}}, .lod = Lod{}};

class Scripted final : public Accelerator {
public:
    explicit Scripted(std::function<Answer(const Offer&)> answer) : answer_(std::move(answer)) {}
    Answer fill(const Offer& offer) override { return answer_(offer); }

private:
    std::function<Answer(const Offer&)> answer_;
};

Generator on_gpu(const std::function<Answer(const Offer&)>& answer,
                 const std::vector<std::string>& outputs = {}) {
    return Engine(nullptr, {.accelerator = answer ? std::make_shared<Scripted>(answer) : nullptr})
        .load(compile(script), {outputs, BackendKind::gpu});
}

void expect_fallback(const Generator& generator, Outcome outcome, const std::string& reason) {
    const Generator cpu = interpreted(compile(script));
    EXPECT_TRUE(same_bits(filled(cpu, grid, options), filled(generator, grid, options)));
    const std::vector<Point2> points{{1.5, 2}, {-30, 1e9}};
    std::vector<float> values(2);
    generator.sample(points, values, {.seed = 3});
    EXPECT_EQ(values[1], cpu.sample(-30, 1e9, {.seed = 3}));

    const AcceleratorReport report = generator.accelerator_report();
    EXPECT_EQ(report.last, outcome);
    EXPECT_THAT(report.reason, HasSubstr(reason));
    EXPECT_EQ(report.cpu_fills, 2);
    EXPECT_EQ(report.accelerated_fills, 0);
    EXPECT_NE(generator.backend(2), BackendKind::gpu);
}

TEST(Accelerator, IsOfferedEachFill) {
    const Generator generator = on_gpu([](const Offer& offer) {
        EXPECT_THAT(offer.outputs, testing::ElementsAre("a"));
        EXPECT_EQ(std::get<Grid2>(offer.samples).size, grid.size);
        std::ranges::fill(offer.buffers[0], static_cast<float>(offer.options.seed));
        return Answer();
    });
    EXPECT_EQ(generator.accelerator_report().last, Outcome::none);
    EXPECT_THAT(filled(generator, grid, options), testing::Each(7.0F));
    EXPECT_EQ(generator.accelerator_report().last, Outcome::accepted);
    EXPECT_EQ(generator.accelerator_report().accelerated_fills, 1);
    EXPECT_EQ(generator.backend(2), BackendKind::gpu);
    EXPECT_NE(generator.backend(2, Layout::single), BackendKind::gpu);
}

TEST(Accelerator, FallsBackIfThereIsNone) {
    expect_fallback(on_gpu({}), Outcome::absent, "no accelerator");
}

TEST(Accelerator, FallsBackIfItDeclines) {
    expect_fallback(on_gpu([](const Offer&) { return "busy"; }), Outcome::declined, "busy");
}

TEST(Accelerator, FallsBackIfItFailsHalfWay) {
    expect_fallback(on_gpu([](const Offer& offer) -> Answer {
                        std::ranges::fill(offer.buffers[0], 99.0F);
                        // Fills of its own must not disturb the one that was offered.
                        filled(interpreted(offer.program), grid, {.seed = 1});
                        throw std::runtime_error("unplugged");
                    }),
                    Outcome::failed, "unplugged");
    expect_fallback(on_gpu([](const Offer&) -> Answer { throw 5; }), Outcome::failed,
                    "did not say why");
}

TEST(Accelerator, SeesNoWrongCallsAndNoSingleSamples) {
    int offers = 0;
    const auto count = [&](const Offer&) { return ++offers, Answer(); };
    const Generator generator = on_gpu(count);
    std::vector<float> few(3);
    EXPECT_THROW(generator.fill(grid, few), Error);
    EXPECT_THROW(filled(generator, grid, {.parameters = {{"wrong", 1}}}), Error);
    EXPECT_THROW(filled(on_gpu(count, {"b"}), grid), Error);
    EXPECT_EQ(generator.sample(1, 2), interpreted(compile(script)).sample(1, 2));
    EXPECT_EQ(offers, 0);

    generator.prepare(3, Layout::points);
    EXPECT_EQ(offers, 1);
    EXPECT_EQ(generator.accelerator_report().accelerated_fills, 0);
}

struct Host {
    int32_t answer = NOISEC_OFFER_ACCEPTED;
    noisec_engine* cpu = nullptr;
    int releases = 0;
};

/// Fills from all that the offer says, and negates the first sample to show that it did.
int32_t handle(void* user_data, const noisec_offer* offer) {
    const Host& host = *static_cast<Host*>(user_data);
    noisec_load_options load{};
    load.struct_size = sizeof load;
    load.outputs = offer->outputs;
    load.output_count = offer->output_count;
    noisec_generator* own = nullptr;
    noisec_engine_load(host.cpu, offer->program, &load, &own);
    noisec_generator_fill_many(own, offer->grid, offer->options, offer->buffers, 1);
    float other = 0;
    noisec_generator_sample_2d(own, 0, 0, nullptr, &other);
    noisec_generator_destroy(own);
    offer->buffers[0].values[0] *= -1;
    noisec_set_last_error("my reason");
    return host.answer;
}

TEST(Accelerator, CanBeWrittenInC) {
    Host host;
    noisec_accelerator* accelerator = nullptr;
    EXPECT_EQ(noisec_accelerator_create(nullptr, nullptr, &host, &accelerator), NOISEC_ERROR_NULL);
    const auto release = [](void* data) { ++static_cast<Host*>(data)->releases; };
    ASSERT_EQ(noisec_accelerator_create(handle, release, &host, &accelerator), NOISEC_OK);
    noisec_engine_options settings{};
    settings.struct_size = sizeof settings;
    settings.accelerator = accelerator;
    ASSERT_EQ(noisec_engine_create(nullptr, &settings, &host.cpu), NOISEC_OK);
    noisec_accelerator_destroy(accelerator);
    noisec_program* program = nullptr;
    noisec_compile(script, NOISEC_ZERO_TERMINATED, nullptr, &program, nullptr);
    noisec_load_options load{};
    load.struct_size = sizeof load;
    load.backend = NOISEC_BACKEND_GPU;
    noisec_generator* generator = nullptr;
    ASSERT_EQ(noisec_engine_load(host.cpu, program, &load, &generator), NOISEC_OK);

    const noisec_value size{"size", 31};
    const noisec_fill_options fill{
        sizeof fill, 0, 7, &size, 1, {NOISEC_LOD_GRID, 0, 0, 0}, 0, nullptr, nullptr, nullptr, 0};
    const noisec_grid same{sizeof same, 2, {19, 7, 0}, {}, {3, 3, 0}, {}, {}, 0, 0};
    for (const int32_t answer :
         {NOISEC_OFFER_DECLINED, NOISEC_OFFER_FAILED, NOISEC_OFFER_ACCEPTED}) {
        host.answer = answer;
        std::vector<float> values(grid.buffer_size());
        ASSERT_EQ(noisec_generator_fill(generator, &same, &fill, values.data(), values.size()),
                  NOISEC_OK);
        values[0] *= answer == NOISEC_OFFER_ACCEPTED ? -1.0F : 1.0F;
        EXPECT_TRUE(same_bits(filled(interpreted(compile(script)), grid, options), values));

        noisec_accelerator_report report{};
        noisec_blob* reason = nullptr;
        const char* text = nullptr;
        ASSERT_EQ(noisec_generator_accelerator_report(generator, &report, &reason), NOISEC_OK);
        noisec_blob_data(reason, &text, nullptr);
        EXPECT_EQ(report.last, answer);
        EXPECT_THAT(text, HasSubstr("my reason"));
        noisec_blob_destroy(reason);
    }
    noisec_program_destroy(program);
    noisec_engine_destroy(host.cpu);
    EXPECT_EQ(host.releases, 0);
    noisec_generator_destroy(generator);
    EXPECT_EQ(host.releases, 1);
}

TEST(Shader, WrongOptionsAreRefused) {
    const Program program = compile(script);
    const auto refuses = [&](const KernelOptions& wrong, const char* cause) {
        EXPECT_THAT([&] { return export_shader(program, ShaderLanguage::glsl, wrong); },
                    testing::ThrowsMessage<Error>(HasSubstr(cause)));
    };
    refuses({.name = "a b", .dims = 3}, "name");
    refuses({.name = "gl", .dims = 3}, "GLSL reserves");
    refuses({.name = "a_", .dims = 3}, "GLSL reserves");
    refuses({.outputs = {"c"}}, "'c'");
    refuses({.dims = 2}, "2D");
}

TEST(Shader, TheCApiGivesTheSameTextAndOctavesStayALoop) {
    const auto wgsl = [](const char* source) {
        return export_shader(compile(source), ShaderLanguage::wgsl);
    };
    EXPECT_LT(wgsl("fbm(simplex(), 20)").size(), wgsl("fbm(simplex(), 3)").size() + 100);

    noisec_program* program = nullptr;
    noisec_compile("perlin()", NOISEC_ZERO_TERMINATED, nullptr, &program, nullptr);
    noisec_blob* blob = nullptr;
    EXPECT_EQ(noisec_export_shader(program, 3, nullptr, &blob), NOISEC_ERROR_ARGUMENT);
    ASSERT_EQ(noisec_export_shader(program, NOISEC_SHADER_WGSL, nullptr, &blob), NOISEC_OK);
    const char* text = nullptr;
    noisec_blob_data(blob, &text, nullptr);
    EXPECT_EQ(text, wgsl("perlin()"));
    noisec_blob_destroy(blob);
    noisec_program_destroy(program);
}

}  // namespace
}  // namespace noisec::test
