#if defined(NOISEC_TESTS_OPENCL)

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include <gmock/gmock.h>

#include "compiler/backends/opencl/accelerator.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/system.hpp"

// These run on the machine's OpenCL, which is PoCL if it has no GPU. To meet devices that are
// small, inexact or broken, they stand in for single functions of it.
namespace noisec::test {
namespace {

using Outcome = AcceleratorReport::Outcome;

const Program& program() {
    static const Program shared =
        compile("param k = 2\noutput a = fbm(value(0.05), 2) / k + f32(x)\noutput b = f32(y) * 3");
    return shared;
}

const cl::Api& real() {
    static const cl::Api api = cl::system_api();
    return api;
}

Generator on(const cl::Api& api, const OpenClOptions& options = {}) {
    return Engine(nullptr, {.accelerator = cl::make_accelerator([api] { return api; }, options)})
        .load(program(), {{"a", "b"}, BackendKind::gpu});
}

/// Compares both outputs, and the gaps between strided samples, with the CPU's.
template <class Call>
void expect_the_cpus_bits(const Generator& generator, std::size_t floats, Call call) {
    const auto run = [&](const Generator& own) {
        std::vector<float> values(2 * floats, -7.0F);
        const std::array buffers{std::span(values).first(floats), std::span(values).last(floats)};
        call(own, buffers, FillOptions{.seed = 5, .parameters = {{"k", 3}}});
        return values;
    };
    EXPECT_TRUE(same_bits(run(interpreted(program(), {"a", "b"})), run(generator)));
}

void expect_grid(const Generator& generator, const Grid3& grid) {
    expect_the_cpus_bits(generator, grid.buffer_size(),
                         [&](const Generator& own, auto& buffers, const FillOptions& options) {
                             own.fill(grid, buffers, options);
                         });
}

void expect_outcome(const Generator& generator, Outcome outcome, const std::string& reason) {
    expect_grid(generator, {.size = {9, 4, 3}});
    EXPECT_EQ(generator.accelerator_report().last, outcome);
    EXPECT_THAT(generator.accelerator_report().reason, testing::HasSubstr(reason));
}

template <cl_device_info Which, cl_device_fp_config Lacking>
cl::Api lacking() {
    cl::Api api = real();
    api.GetDeviceInfo = [](cl_device_id device, cl_device_info which, size_t size, void* value,
                           size_t* written) {
        const cl_int status = real().GetDeviceInfo(device, which, size, value, written);
        if (which == Which) {
            *static_cast<cl_device_fp_config*>(value) &= ~Lacking;
        }
        return status;
    };
    return api;
}

TEST(OpenCl, LargeFillsGoInPiecesThatFit) {
    static constexpr std::size_t limit = 1000;
    static std::size_t taken = 0;
    cl::Api api = real();
    api.CreateBuffer = [](cl_context context, cl_mem_flags flags, size_t size, void* content,
                          cl_int* status) {
        taken += size;
        return real().CreateBuffer(context, flags, size, content, status);
    };
    api.ReleaseMemObject = [](cl_mem memory) {
        EXPECT_LE(std::exchange(taken, 0), limit);
        return real().ReleaseMemObject(memory);
    };
    const Generator generator = on(api, {.memory_limit = limit});
    expect_grid(generator, {.size = {70, 3, 2}, .step = {0.1, 7, -3}, .start = {1LL << 40, 0, 5}});
    expect_grid(generator, {.size = {5, 13, 2}, .strides = {{2, 11, 150}}});
    expect_grid(generator, {.size = {2, 3, 11}});
    std::vector<Point3> points(101);
    for (double next = 0; Point3 & point : points) {
        point = {next += 1.7, -next, next * next};
    }
    expect_the_cpus_bits(generator, points.size(),
                         [&](const Generator& own, auto& buffers, const FillOptions& options) {
                             own.sample(points, buffers, options);
                         });
    EXPECT_EQ(generator.accelerator_report().reason, "");
    EXPECT_EQ(generator.accelerator_report().accelerated_fills, 4);
}

TEST(OpenCl, DeclinesDevicesThatCannotPromiseTheBits) {
    expect_outcome(on(lacking<CL_DEVICE_DOUBLE_FP_CONFIG, ~0ULL>()), Outcome::declined, "no f64");
    expect_outcome(on(lacking<CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_DENORM>()), Outcome::declined,
                   "denormals");
    expect_outcome(on(lacking<CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT>()),
                   Outcome::declined, "exact division");
}

TEST(OpenCl, DeclinesWithoutADevice) {
    cl::Api api = real();
    api.GetPlatformIDs = [](cl_uint, cl_platform_id*, cl_uint*) { return -1001; };
    expect_outcome(on(api), Outcome::declined, "has no device");
    expect_outcome(on(real(), {.device = "abacus"}), Outcome::declined, "not named like 'abacus'");
    expect_outcome(on(real(), {.memory_limit = 8}), Outcome::declined, "one sample needs");
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread reads the environment meanwhile.
TEST(OpenCl, TheEnvironmentNamesTheDeviceUnlessTheOptionsDo) {
    const char* const variable = "NOISEC_OPENCL_DEVICE";
    const char* const found = std::getenv(variable);
    const std::string before = found != nullptr ? found : "";
    set_variable(variable, "abacus");
    const Generator by_default = on(real());
    const Generator by_name = on(real(), {.device = "slide rule"});
    set_variable(variable, before.c_str());
    expect_outcome(by_default, Outcome::declined, "not named like 'abacus'");
    expect_outcome(by_name, Outcome::declined, "not named like 'slide rule'");
}
// NOLINTEND(concurrency-mt-unsafe)

TEST(OpenCl, ReportsProgressToAHostThatFillsMeanwhile) {
    const Generator generator = on(real(), {.memory_limit = 1000});
    const Grid3 grid{.size = {9, 4, 3}};
    std::vector<double> shares;
    expect_the_cpus_bits(generator, grid.buffer_size(),
                         [&](const Generator& own, auto& buffers, FillOptions options) {
                             options.progress = [&](double done) {
                                 shares.push_back(done);
                                 expect_grid(generator, {.size = {2, 2, 1}, .start = {7, 7, 7}});
                             };
                             own.fill(grid, buffers, options);
                         });
    EXPECT_THAT(shares, testing::SizeIs(testing::Ge(3U)));
    EXPECT_EQ(std::ranges::adjacent_find(shares, std::greater_equal()), shares.end());
    EXPECT_THAT(shares, testing::Each(testing::AllOf(testing::Gt(0), testing::Lt(1))));
    EXPECT_EQ(generator.accelerator_report().cpu_fills, 0);
}

TEST(OpenCl, ACancelledFillStopsAfterItsPiece) {
    struct Stop {};
    const Generator generator = on(real(), {.memory_limit = 1000});
    const FillOptions options{.progress = [](double /*done*/) { throw Stop(); }};
    const auto expect_to_stop = [](auto call) {
        std::vector<float> values(200, -7.0F);
        const std::array buffers{std::span(values).first(100), std::span(values).last(100)};
        EXPECT_THROW(call(buffers), Stop);
        EXPECT_NE(buffers[0].front(), -7.0F);
        EXPECT_EQ(buffers[0].back(), -7.0F);
    };
    expect_to_stop([&](auto& to) { generator.fill(Grid3{.size = {5, 5, 4}}, to, options); });
    expect_to_stop([&](auto& to) { generator.sample(std::vector<Point3>(100), to, options); });
    expect_outcome(generator, Outcome::accepted, "");
    EXPECT_EQ(generator.accelerator_report().cpu_fills, 0);
}

TEST(OpenCl, DeclinesADeviceThatBreaksItsPromise) {
    cl::Api api = real();
    api.EnqueueReadBuffer = [](cl_command_queue queue, cl_mem memory, cl_bool waits, size_t offset,
                               size_t size, void* to, cl_uint, const cl_event*, cl_event*) {
        const cl_int status =
            real().EnqueueReadBuffer(queue, memory, waits, offset, size, to, 0, nullptr, nullptr);
        *static_cast<unsigned char*>(to) ^= 1;
        return status;
    };
    expect_outcome(on(api), Outcome::declined, "does not give the CPU's bits");
}

TEST(OpenCl, DoesNotRetryABuildThatFailed) {
    static int builds = 0;
    cl::Api api = real();
    api.CreateProgramWithSource = [](cl_context context, cl_uint, const char**, const size_t*,
                                     cl_int* status) {
        ++builds;
        const char* text = "#error too hard\n";
        return real().CreateProgramWithSource(context, 1, &text, nullptr, status);
    };
    const Generator generator = on(api);
    expect_outcome(generator, Outcome::failed, "could not build");
    expect_outcome(generator, Outcome::failed, "too hard");
    EXPECT_EQ(builds, 1);
}

TEST(OpenCl, RecoversFromAFailureBetweenPieces) {
    static int buffers_left = -1;
    cl::Api api = real();
    api.CreateBuffer = [](cl_context context, cl_mem_flags flags, size_t size, void* content,
                          cl_int* status) -> cl_mem {
        *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
        return buffers_left-- == 0 ? nullptr
                                   : real().CreateBuffer(context, flags, size, content, status);
    };
    const Generator generator = on(api, {.memory_limit = 1000});
    generator.prepare(3);
    buffers_left = 7;
    expect_outcome(generator, Outcome::failed, "out of memory");
    expect_outcome(generator, Outcome::accepted, "out of memory");
    EXPECT_EQ(generator.accelerator_report().cpu_fills, 1);
}

}  // namespace
}  // namespace noisec::test

#endif
