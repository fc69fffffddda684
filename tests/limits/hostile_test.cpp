#include <cstdlib>
#include <iostream>

#include <gmock/gmock.h>
#include <pthread.h>

#include "tests/support/backends.hpp"
#include "tests/support/hostile_scripts.hpp"
#include "tests/support/sanitizers.hpp"
#include "tests/support/system.hpp"

namespace noisec::test {
namespace {

void on_small_stack(std::function<void()> work) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{is_sanitized ? 4096 : 512} << 10);
    const auto run = [](void* own) -> void* {
        (*static_cast<std::function<void()>*>(own))();
        return nullptr;
    };
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

/// All that a host might do with a script that compiles.
void use(const Program& program) {
    const Generator generator =
        engine().load(Program::load(program.save()), {.backend = BackendKind::simd});
    if (const Output& output = program.outputs()[0]; output.is_scatter) {
        try {
            (void)generator.scatter(ScatterBox3{.max = {200, 200, 200}});
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), testing::HasSubstr("cells"));
        }
    } else {
        const Grid3 grid{.size = {4, 4, 4}};
        std::vector<float> expected(grid.buffer_size() *
                                    static_cast<std::size_t>(output.components_3d));
        std::vector<float> values(expected.size());
        interpreted(program).fill(grid, expected);
        generator.fill(grid, values);
        EXPECT_TRUE(same_bits(expected, values));
        (void)generator.range(grid);
    }
    (void)program.explain("", 3);
    (void)program.fingerprint();
}

void try_script(const HostileScript& script) {
    const std::string text = script.text();
    try {
        use(compile(text, script.options()));
        EXPECT_EQ(script.refusal, "") << "it compiled";
    } catch (const ScriptError& error) {
        const std::string message = error.what();
        EXPECT_NE(script.refusal, "") << message;
        EXPECT_THAT(message, testing::HasSubstr(script.refusal));
    }
    try {
        (void)outline(text);
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("past the limit"));
    }
}

// Making them takes a while, and each test's name needs them.
const std::vector<HostileScript> scripts = hostile_scripts();

class Hostile : public testing::TestWithParam<std::size_t> {};

// CTest gives each its own process, so the most memory so far is its own.
TEST_P(Hostile, NeedsLittleStackAndMemory) {
    const long before = most_mebibytes_so_far();
    on_small_stack([] { try_script(scripts.at(GetParam())); });
    if (!is_sanitized) {
        EXPECT_LT(most_mebibytes_so_far() - before, 256);
    }
}

INSTANTIATE_TEST_SUITE_P(, Hostile, testing::Range<std::size_t>(0, scripts.size()),
                         [](const auto& test) { return scripts.at(test.param).name; });

TEST(SmallStack, HoldsTheDeepestNestingThatAHostCanAllow) {
    on_small_stack([] {
        for (const std::string& script :
             {nested("translate(", "x", ", 1, 1)", 256),
              nested("stack { layer a = ", "x", " with offset: 1 }", 256)}) {
            EXPECT_EQ(interpreted(compile(script, {.limits = {.nesting = 256}})).sample(256, 0),
                      script.starts_with("stack") ? 512 : 0);
            EXPECT_GT(outline(script, {.nesting = 256}).nodes.size(), 256U);
        }
    });
}

TEST(SmallStack, HoldsARoutineThatIsCutIntoPieces) {
    on_small_stack([] {
        // Uniform work before and within a loop, and values that outlive many sources.
        const Program program = compile(
            "param a = 1; fbm(simplex() * (0" + repeated(" + sin(a * @ + seed % 9)", 60) + ")" +
            repeated(" + value(seed: @)", 20) + ", 2)" + repeated(" + cos(a * @)", 60));
        const Generator reference = interpreted(program);
        const Grid2 grid{.size = {5, 3}};
        for (const auto& [name, generator] : on_every_backend(program)) {
            EXPECT_TRUE(same_bits(filled(reference, grid), filled(generator, grid))) << name;
            EXPECT_EQ(reference.sample(3, 4), generator.sample(3, 4)) << name;
            if (generator.backend(2) == BackendKind::jit) {
                EXPECT_THAT(generator.dump("llvm", 2), testing::HasSubstr("_piece"));
            }
        }
    });
}

TEST(SmallStack, HoldsTheJitAndTheExports) {
    on_small_stack([] {
        const Program program = compile(nested("fbm(", "simplex()", ", octaves: 1)", 32) +
                                        repeated(" + sin(x * @)", 50));
        const Grid2 grid{.size = {5, 3}};
        for (const auto& [name, generator] : on_every_backend(program)) {
            EXPECT_TRUE(same_bits(filled(interpreted(program), grid), filled(generator, grid)))
                << name;
        }
        EXPECT_NE(export_c(program).source, "");
        EXPECT_NE(export_shader(program, ShaderLanguage::wgsl), "");
    });
}

}  // namespace
}  // namespace noisec::test
