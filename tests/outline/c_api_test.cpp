#include "noisec/outline.hpp"
#include "tests/c_api/handles.hpp"

namespace noisec::test {
namespace {

using COutline = Owned<noisec_outline, noisec_outline_destroy>;

static_assert(NOISEC_TOKEN_INVALID == static_cast<int>(Outline::Token::Kind::invalid));
static_assert(NOISEC_TOKEN_LABEL == static_cast<int>(Outline::Token::Kind::label));
static_assert(NOISEC_NODE_BROKEN == static_cast<int>(Outline::Node::Kind::broken));
static_assert(NOISEC_NODE_OPERATION == static_cast<int>(Outline::Node::Kind::operation));

TEST(COutline, GivesTokensAndNodes) {
    COutline outline;
    ok(noisec_outline_create("let a = perlin(-2) a # cut here", 18, nullptr, outline.out()));
    uint64_t count = 0;
    ok(noisec_outline_token_count(outline, &count));
    EXPECT_EQ(count, 8U);
    auto token = sized<noisec_token>();
    ok(noisec_outline_token(outline, 3, &token));
    EXPECT_EQ(std::tuple(token.kind, token.span.begin, token.span.end),
              std::tuple(NOISEC_TOKEN_BUILTIN, 8U, 14U));

    ok(noisec_outline_create("let a = perlin(-2); a", NOISEC_ZERO_TERMINATED, nullptr,
                             outline.out()));
    ok(noisec_outline_node_count(outline, &count));
    std::vector nodes(count, sized<noisec_node>());
    std::vector<std::string> rows;
    for (noisec_node& node : nodes) {
        ok(noisec_outline_node(outline, rows.size(), &node));
        rows.push_back(::testing::PrintToString(std::tuple(
            node.kind, std::string(node.name), node.span.begin, node.span.end, node.parent)));
    }
    const auto row = [](int kind, const std::string& name, int begin, int end, int parent) {
        return ::testing::PrintToString(std::tuple(kind, name, begin, end, parent));
    };
    ASSERT_THAT(rows, ::testing::ElementsAre(row(NOISEC_NODE_LET, "a", 0, 18, -1),
                                             row(NOISEC_NODE_CALL, "perlin", 8, 18, 0),
                                             row(NOISEC_NODE_ARGUMENT, "frequency", 15, 17, 1),
                                             row(NOISEC_NODE_NUMBER, "", 15, 17, 2),
                                             row(NOISEC_NODE_OUTPUT, "result", 20, 21, -1),
                                             row(NOISEC_NODE_REFERENCE, "a", 20, 21, 4)));
    EXPECT_EQ(nodes[0].name_span.begin, 4U);
    EXPECT_EQ(nodes[0].builtin, -1);
    EXPECT_EQ(nodes[3].number, -2);
    EXPECT_EQ(nodes[5].declaration, 0);
    auto called = sized<noisec_builtin>();
    ok(noisec_builtin_get(static_cast<uint64_t>(nodes[1].builtin), &called));
    EXPECT_STREQ(called.name, "perlin");
}

TEST(COutline, GivesTheWords) {
    uint64_t count = 0;
    ok(noisec_word_count(&count));
    ASSERT_EQ(count, words().size());
    for (uint64_t i = 0; i < count; ++i) {
        auto word = sized<noisec_word>();
        ok(noisec_word_get(i, &word));
        EXPECT_EQ(word.kind, static_cast<int>(words()[i].kind));
        EXPECT_EQ(word.name, words()[i].name);
        EXPECT_EQ(word.summary, words()[i].summary);
        EXPECT_EQ(word.source, words()[i].source);
    }
}

TEST(COutline, RefusesBadCalls) {
    COutline outline;
    auto token = sized<noisec_token>();
    auto node = sized<noisec_node>();
    auto word = sized<noisec_word>();
    EXPECT_TRUE(fails(noisec_outline_create(nullptr, 1, nullptr, outline.out()), NOISEC_ERROR_NULL,
                      "source"));
    EXPECT_TRUE(
        fails(noisec_outline_create("x", 1, nullptr, nullptr), NOISEC_ERROR_NULL, "outline"));
    EXPECT_TRUE(fails(noisec_outline_node(nullptr, 0, &node), NOISEC_ERROR_NULL, "outline"));
    ok(noisec_outline_create("x", 1, nullptr, outline.out()));
    EXPECT_TRUE(fails(noisec_outline_token_count(outline, nullptr), NOISEC_ERROR_NULL, "count"));
    EXPECT_TRUE(fails(noisec_outline_token(outline, 1, &token), NOISEC_ERROR_ARGUMENT, "token"));
    EXPECT_TRUE(fails(noisec_outline_node(outline, 2, &node), NOISEC_ERROR_ARGUMENT, "node"));
    EXPECT_TRUE(fails(noisec_word_get(words().size(), &word), NOISEC_ERROR_ARGUMENT, "word"));
}

}  // namespace
}  // namespace noisec::test
