#include <clocale>
#include <cstdlib>
#include <locale>
#include <sstream>

#include <gtest/gtest.h>

#include "noisec/compile.hpp"
#include "noisec/engine.hpp"
#include "noisec/export.hpp"
#include "noisec/jit.hpp"
#include "noisec/outline.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace noisec::test {
namespace {

constexpr const char* script = R"(# Größe
param scale = 1234.5 in [0.25, 12345.75]
output height = fbm(simplex(frequency: 1.5e-3), octaves: 3, gain: scale / 2469.) * [.5, 1000.25f][i32(x > 0)]
)";

template <class Call>
std::string complaint(Call call) {
    try {
        static_cast<void>(call());
    } catch (const Error& error) {
        return error.what();
    }
    ADD_FAILURE() << "nothing was thrown";
    return "";
}

std::string as_text(const std::vector<std::byte>& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// All that the library reads or writes with a number in it.
std::vector<std::string> texts() {
    const Program program = compile(script);
    const Generator generator = Engine(jit()).load(program);
    const CKernel kernel = export_c(program);
    std::vector<std::string> all{
        as_text(program.save()),
        program.fingerprint().to_string(),
        program.dump_graph("", 2),
        generator.dump("plan", 2),
        kernel.header,
        kernel.source,
        export_shader(program, ShaderLanguage::wgsl),
        export_shader(program, ShaderLanguage::glsl),
        export_shader(program, ShaderLanguage::hlsl),
        complaint([] { return compile(std::string(1234, '\n') + "param a = 2.5 in [0, 1.5]"); }),
        complaint([] { return compile("let \xe4 = 0,5"); }),
        complaint([&] { return generator.sample(0, 0, {.parameters = {{"scale", 99999.5}}}); })};
    if (jit()) {
        all.push_back(generator.dump("loops", 2));
        all.push_back(as_text(export_object(program).object));
    }
    EXPECT_EQ(outline("1234.5").nodes.back().number, 1234.5);
    return all;
}

// NOLINTBEGIN(concurrency-mt-unsafe)
void use_german() {
#ifdef _WIN32
    // MinGW's C++ library has no named locales.
    struct German : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] char do_thousands_sep() const override { return '.'; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    std::locale::global(std::locale(std::locale::classic(), new German));
    ASSERT_NE(std::setlocale(LC_ALL, "German"), nullptr);
#else
#ifdef __SANITIZE_ADDRESS__
    // glibc leaks its copy of LOCPATH.
    const __lsan::ScopedDisabler disabler;
#endif
    ASSERT_EQ(::setenv("LOCPATH", NOISEC_LOCALES, 1), 0);
    ASSERT_NE(std::setlocale(LC_ALL, "comma"), nullptr);
    std::locale::global(std::locale("comma"));
#endif
}
// NOLINTEND(concurrency-mt-unsafe)

TEST(Locale, OfTheHostChangesNothing) {
    // It comes first, so that whatever is set up once is set up under it.
    ASSERT_NO_FATAL_FAILURE(use_german());
    EXPECT_EQ(std::to_string(0.5), "0,500000");
    EXPECT_EQ((std::ostringstream() << 1234.5).str(), "1.234,5");
    const std::vector<std::string> german = texts();

    std::locale::global(std::locale::classic());
    EXPECT_EQ(std::to_string(0.5), "0.500000");
    const std::vector<std::string> plain = texts();
    for (std::size_t i = 0; i < plain.size(); ++i) {
        EXPECT_EQ(german.at(i), plain[i]) << i;
    }
}

}  // namespace
}  // namespace noisec::test
