#include "tests/c_api/handles.hpp"

namespace noisec::test {
namespace {

constexpr const char* script =
    "param gain = 2\n"
    "output hills = gain * fbm(simplex(frequency: 0.05), octaves: 4)\n"
    "output ramp = x";

std::string saved(const noisec_program* program) {
    CBlob file;
    ok(noisec_program_save(program, file.out()));
    return text_of(file);
}

Fingerprint fingerprint_of(const noisec_program* program) {
    noisec_fingerprint found{};
    ok(noisec_program_fingerprint(program, &found));
    return {std::to_array(found.bytes)};
}

bool is_file(std::string_view bytes) {
    int32_t answer = -1;
    ok(noisec_is_program_file(bytes.data(), bytes.size(), &answer));
    return answer == 1;
}

TEST(ProgramFile, LoadsAsItWasSaved) {
    const CProgram original = c_compile(script);
    const std::string file = saved(original);
    EXPECT_TRUE(is_file(file));
    EXPECT_FALSE(is_file(script));

    CProgram loaded;
    ok(noisec_program_load(file.data(), file.size(), nullptr, loaded.out()));
    EXPECT_EQ(fingerprint_of(loaded), compile(script).fingerprint());
    EXPECT_EQ(c_filled(c_load(loaded), c_grid(9, 7)), c_filled(c_load(original), c_grid(9, 7)));
}

TEST(ProgramFile, HasItsOwnStatus) {
    const std::string file = saved(c_compile(script));
    CProgram loaded;
    EXPECT_TRUE(fails(noisec_program_load(file.data(), file.size() - 1, nullptr, loaded.out()),
                      NOISEC_ERROR_FILE, "cut short"));
    EXPECT_TRUE(
        fails(noisec_program_load(nullptr, 0, nullptr, loaded.out()), NOISEC_ERROR_FILE, "empty"));
    EXPECT_TRUE(
        fails(noisec_program_load(nullptr, 9, nullptr, loaded.out()), NOISEC_ERROR_NULL, "bytes"));
    EXPECT_EQ(loaded, nullptr);
}

TEST(ProgramFile, SpecializesAsCompilingDoes) {
    const CProgram open = c_compile(script);
    const char* const output = "hills";
    const noisec_value gain{"gain", 3};
    auto choices = sized<noisec_specialization>();
    choices.outputs = &output;
    choices.output_count = 1;
    choices.fixed_parameters = &gain;
    choices.fixed_parameter_count = 1;
    choices.fixed_lod = {NOISEC_LOD_SPACING, NOISEC_LOD_NO_FADE, 4, 0};
    CProgram fixed;
    ok(noisec_program_specialize(open, &choices, fixed.out()));
    EXPECT_EQ(fingerprint_of(fixed),
              compile(script, {.outputs = {"hills"},
                               .fixed_parameters = {{"gain", 3}},
                               .fixed_lod = Lod{.spacing = 4, .fade = false}})
                  .fingerprint());

    noisec_lod lod{};
    ok(noisec_program_fixed_lod(fixed, &lod));
    EXPECT_THAT(lod, testing::FieldsAre(NOISEC_LOD_SPACING, NOISEC_LOD_NO_FADE, 4, 2));
    ok(noisec_program_fixed_lod(open, &lod));
    EXPECT_EQ(lod.mode, NOISEC_LOD_OFF);

    choices.fixed_lod.mode = NOISEC_LOD_GRID;
    EXPECT_TRUE(fails(noisec_program_specialize(open, &choices, fixed.out()), NOISEC_ERROR_ARGUMENT,
                      "needs its spacing"));
}

}  // namespace
}  // namespace noisec::test
