#include <cstdlib>
#include <functional>
#include <new>

#include "tests/api/fake_jit.hpp"
#include "tests/api/terrain.hpp"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define NOISEC_SANITIZER_ALLOCATES
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define NOISEC_SANITIZER_ALLOCATES
#endif
#endif

namespace {

thread_local int allocations = 0;

}  // namespace

// NOLINTBEGIN: these names and signatures are not ours to choose.
#ifdef NOISEC_SANITIZER_ALLOCATES

// A sanitizer has an operator new of its own, and must keep it to do its work.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
    ++allocations;
}

#else

// The forms for arrays, and those that do not throw, call these.
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocations;
    const auto unit = static_cast<std::size_t>(alignment);
    if (void* const memory = std::aligned_alloc(unit, (size / unit + 1) * unit)) {
        return memory;
    }
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{__STDCPP_DEFAULT_NEW_ALIGNMENT__});
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    std::free(memory);
}

#endif
// NOLINTEND

namespace noisec::test {
namespace {

int allocations_in(const std::function<void()>& work) {
    const int before = allocations;
    work();
    return allocations - before;
}

TEST(Allocation, IsCounted) {
    EXPECT_GT(allocations_in([] { (void)compile("simplex()"); }), 0);
}

TEST(Allocation, NoneInFillsAfterTheFirst) {
    const FillOptions plain{.threads = 1};
    const FillOptions changed{
        .seed = 99,
        .parameters = {{"octaves", 8}, {"ruggedness", 1}, {"wavelength_of_the_hills", 7}},
        .lod = Lod{.cull_layers = true},
        .threads = 1};
    std::vector<float> height(40'000);
    std::vector<float> density(40'000);
    for (const NamedGenerator& backend : on_every_backend(terrain(), {"height", "density"})) {
        const Generator& generator = backend.generator;
        generator.fill(Grid3{.size = {1, 1, 1}}, {height, density}, plain);
        const std::function<void()> fills = [&] {
            generator.fill(Grid3::chunk({-3, 1, 8}, 32), {height, density}, plain);
            generator.fill(Grid3::chunk({9, 9, 9}, 16, 0.01), {height, density}, changed);
            generator.fill(Grid3{.size = {9, 9, 9}, .step = {50, 50, 50}, .strides = {{81, 9, 1}}},
                           {height, density}, changed);
        };
        EXPECT_EQ(allocations_in(fills), 0) << backend.name;
    }
}

TEST(Allocation, NoneAcrossTheSwitchToTheJit) {
    const auto fake = std::make_shared<FakeJit>();
    fake->hold();
    const Generator generator = Engine(fake).load(terrain(), {{"density"}});
    const Grid3 chunk = Grid3::chunk({-3, 0, 8}, 32);
    std::vector<float> density(chunk.buffer_size());
    generator.fill(chunk, density, {.threads = 1});
    const std::function<void()> fills = [&] {
        generator.fill(chunk, density, {.threads = 1});
        fake->release();
        await_switch(generator, 3);
        generator.fill(chunk, density, {.threads = 1});
    };
    EXPECT_EQ(allocations_in(fills), 0);
}

TEST(Allocation, NoneInListsAndSingleSamplesAfterTheFirst) {
    const FillOptions options{
        .parameters = {{"wavelength_of_the_hills", 7}}, .lod = Lod{.spacing = 1}, .threads = 1};
    const std::vector<Point2> points(20'000, {3, 4});
    std::vector<float> values(points.size());
    for (const NamedGenerator& backend : on_every_backend(terrain())) {
        const Generator& generator = backend.generator;
        generator.sample(std::span(points).first(1), values);
        values[0] = generator.sample(0, 0);
        const std::function<void()> samples = [&] {
            generator.sample(points, values, options);
            values[0] = generator.sample(3, 4, options);
            values[2] = generator.sample(5, 6);
        };
        EXPECT_EQ(allocations_in(samples), 0) << backend.name;
        EXPECT_EQ(values[0], values[1]) << backend.name;
    }
}

}  // namespace
}  // namespace noisec::test
