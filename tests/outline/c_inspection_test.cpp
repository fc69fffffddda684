#include <gmock/gmock.h>

#include "noisec/noisec.h"

namespace {

using namespace std::string_view_literals;

TEST(InspectionInC, HasTheScriptsAndTheirFacts) {
    constexpr auto source = "import terrain\nterrain.billow(cellular(returns: f2), 4) + nothing"sv;
    noisec_inspection* inspection = nullptr;
    noisec_diagnostics* diagnostics = nullptr;
    ASSERT_EQ(noisec_inspect(source.data(), source.size(), nullptr, &inspection, &diagnostics),
              NOISEC_OK);
    uint64_t count = 0;
    EXPECT_EQ(noisec_diagnostics_count(diagnostics, &count), NOISEC_OK);
    EXPECT_EQ(count, 1U);
    EXPECT_EQ(noisec_inspection_script_count(inspection, &count), NOISEC_OK);
    EXPECT_EQ(count, 2U);

    const auto facts_of = [&](uint64_t node) {
        noisec_facts facts{};
        EXPECT_EQ(noisec_inspection_facts(inspection, 0, node, &facts), NOISEC_OK);
        return facts;
    };
    // The import, the output, the sum, and then the call and its parts.
    EXPECT_EQ(facts_of(0).module, 1);
    EXPECT_STREQ(facts_of(5).type, "f32");
    EXPECT_STREQ(facts_of(6).options[1], "f2");
    EXPECT_EQ(facts_of(9).accepts, NOISEC_ARGUMENT_INTEGER);
    EXPECT_EQ(facts_of(9).definition_script, -1);

    const noisec_facts call = facts_of(3);
    noisec_inspected_script module{};
    noisec_node declared{};
    ASSERT_EQ(noisec_inspection_script(inspection, static_cast<uint64_t>(call.definition_script),
                                       &module),
              NOISEC_OK);
    ASSERT_EQ(
        noisec_outline_node(module.outline, static_cast<uint64_t>(call.definition_node), &declared),
        NOISEC_OK);
    EXPECT_EQ(module.is_standard, 1);
    EXPECT_THAT(module.text + declared.span.begin, testing::StartsWith("fn billow("));
    EXPECT_NE(noisec_inspection_script(inspection, 2, &module), NOISEC_OK);
    noisec_diagnostics_destroy(diagnostics);
    noisec_inspection_destroy(inspection);
}

TEST(FormatInC, GivesTheTextOrTheErrors) {
    noisec_blob* text = nullptr;
    const char* data = nullptr;
    ASSERT_EQ(noisec_format_script("x+1", 3, nullptr, &text, nullptr), NOISEC_OK);
    EXPECT_EQ(noisec_blob_data(text, &data, nullptr), NOISEC_OK);
    EXPECT_STREQ(data, "x + 1\n");
    noisec_blob_destroy(text);

    noisec_diagnostics* diagnostics = nullptr;
    EXPECT_EQ(noisec_format_script("x+", 2, nullptr, &text, &diagnostics), NOISEC_ERROR_SCRIPT);
    EXPECT_EQ(text, nullptr);
    EXPECT_NE(diagnostics, nullptr);
    noisec_diagnostics_destroy(diagnostics);
}

}  // namespace
