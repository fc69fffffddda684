#include "tests/c_api/handles.hpp"

namespace noisec::test {
namespace {

TEST(CExport, GivesWhatTheCppApiDoes) {
    const std::array outputs{"density", "height"};
    auto options = sized<noisec_kernel_options>();
    options.dims = 3;
    options.name = "world";
    options.outputs = outputs.data();
    options.output_count = outputs.size();
    options.nyquist = 3;
    options.lod_flags = NOISEC_LOD_NO_FADE;
    const KernelOptions same{"world", {"density", "height"}, 3, {.nyquist = 3, .fade = false}};

    CBlob header;
    CBlob code;
    ok(noisec_export_c(c_compile(terrain_script), &options, "w.h", header.out(), code.out()));
    const CKernel expected = export_c(compile(terrain_script), same, "w.h");
    EXPECT_EQ(text_of(header), expected.header);
    EXPECT_TRUE(text_of(code) == expected.source);

    const noisec_status status = noisec_export_object(c_compile("value()"), nullptr, "wasm32",
                                                      nullptr, header.out(), code.out());
#if NOISEC_JIT
    ok(status);
    EXPECT_THAT(text_of(header), testing::HasSubstr("noise_fill("));
    EXPECT_EQ(text_of(code).substr(0, 4), std::string("\0asm", 4));
#else
    EXPECT_TRUE(fails(status, NOISEC_ERROR_UNAVAILABLE, "needs LLVM"));
#endif
}

TEST(CExport, ABadCallMakesNothing) {
    const CProgram program = c_compile("value()");
    CBlob header;
    CBlob code;
    const auto export_with = [&](noisec_kernel_options options) {
        return noisec_export_c(program, &options, nullptr, header.out(), code.out());
    };
    EXPECT_TRUE(fails(noisec_export_c(nullptr, nullptr, nullptr, header.out(), code.out()),
                      NOISEC_ERROR_NULL, "program"));
    EXPECT_TRUE(fails(noisec_export_c(program, nullptr, nullptr, header.out(), nullptr),
                      NOISEC_ERROR_NULL, "source"));
    auto options = sized<noisec_kernel_options>();
    options.nyquist = -1;
    EXPECT_TRUE(fails(export_with(options), NOISEC_ERROR_ARGUMENT, "Nyquist"));
    options.dims = 1;
    EXPECT_TRUE(fails(export_with(options), NOISEC_ERROR_ARGUMENT, "2 or 3 dimensions"));
    options.name = "";
    EXPECT_TRUE(fails(export_with(options), NOISEC_ERROR_ARGUMENT, "a kernel's name"));
#if NOISEC_JIT
    EXPECT_TRUE(
        fails(noisec_export_object(program, nullptr, "vax", nullptr, header.out(), code.out()),
              NOISEC_ERROR_ARGUMENT, "no target 'vax'"));
#endif
    EXPECT_EQ(header, nullptr);
    EXPECT_EQ(code, nullptr);
}

}  // namespace
}  // namespace noisec::test
