#include <algorithm>
#include <iterator>
#include <memory>
#include <string>
#include <typeinfo>
#include <utility>

#include "compiler/frontend/syntax/byte_stream.hpp"
#include "compiler/frontend/syntax/recognizers.hpp"
#include "compiler/frontend/syntax/tokens.hpp"
#include "compiler/frontend/syntax/tree_builder.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec::syntax {
namespace {

/// Where a parse gave up.
struct Stop {
    const antlr4::Token* token;
    bool too_deep = false;
};

/// Gives up at the first error. ANTLR's recovery guesses, and its messages name grammar rules.
class StopAtError final : public antlr4::DefaultErrorStrategy {
public:
    void reportError(antlr4::Parser* /*parser*/,
                     const antlr4::RecognitionException& error) override {
        throw Stop{error.getOffendingToken()};
    }
    antlr4::Token* recoverInline(antlr4::Parser* parser) override {
        throw Stop{parser->getCurrentToken()};
    }
    void sync(antlr4::Parser* /*parser*/) override {}
};

/// Bounds nesting, since both the parser and the walks over its tree recurse.
class NestingLimit final : public antlr4::tree::ParseTreeListener {
public:
    explicit NestingLimit(std::int64_t most) : most_(most) {}

    void enterEveryRule(antlr4::ParserRuleContext* context) override {
        if (!nests(*context)) {
            return;
        }
        // In `a.b[0]()`, each call, subscript or member has the one before it as a child, so the
        // tree gets deeper although the parser does not recurse.
        std::int64_t depth = ++depth_;
        for (const antlr4::tree::ParseTree* inner = context; wraps(*inner);
             inner = inner->children[0]) {
            ++depth;
        }
        if (depth > most_ + 1) {
            throw Stop{context->getStart(), true};
        }
    }
    void exitEveryRule(antlr4::ParserRuleContext* context) override {
        depth_ -= nests(*context) ? 1 : 0;
    }
    void visitTerminal(antlr4::tree::TerminalNode* /*node*/) override {}
    void visitErrorNode(antlr4::tree::ErrorNode* /*node*/) override {}

private:
    static bool nests(const antlr4::ParserRuleContext& context) {
        return context.getRuleIndex() == NoiseParser::RuleExpression ||
               context.getRuleIndex() == NoiseParser::RuleStatement;
    }
    static bool wraps(const antlr4::tree::ParseTree& tree) {
        return typeid(tree) == typeid(NoiseParser::CallContext) ||
               typeid(tree) == typeid(NoiseParser::SubscriptContext) ||
               typeid(tree) == typeid(NoiseParser::MemberContext);
    }

    std::int64_t most_;
    std::int64_t depth_ = 0;
};

bool starts_declaration(const Token& token) {
    return token.kind == Token::Kind::word &&
           std::ranges::any_of(declaration_keywords,
                               [&](std::string_view word) { return token.is(word); });
}

bool ends_line(antlr4::ParserRuleContext& part, std::span<const Token> piece) {
    const std::size_t next = part.getStop()->getTokenIndex() + 1;
    return next < piece.size() && piece[next].span.line() > piece[next - 1].span.line();
}

std::optional<Problem> overlong_name(std::span<const Token> piece) {
    for (const Token& token : piece) {
        if (token.kind == Token::Kind::name && token.span.text().size() > max_name_length) {
            return Problem{token.span, "a name may have " + std::to_string(max_name_length) +
                                           " characters at most"};
        }
    }
    return std::nullopt;
}

Token::Kind kind_of(const antlr4::Token& token, std::string_view text) {
    switch (token.getType()) {
        case NoiseLexer::NAME: return Token::Kind::name;
        case NoiseLexer::NUMBER: return Token::Kind::number;
        case NoiseLexer::STRING: return Token::Kind::string;
        case NoiseLexer::FOREIGN: return Token::Kind::foreign;
        case NoiseLexer::BAD_NUMBER: return Token::Kind::bad_number;
        case NoiseLexer::BAD_STRING: return Token::Kind::bad_string;
        case NoiseLexer::BAD_CHARACTER: return Token::Kind::bad_character;
        default: return text[0] >= 'a' && text[0] <= 'z' ? Token::Kind::word : Token::Kind::symbol;
    }
}

class ScriptParser {
public:
    ScriptParser(const SourceFile& file, const Limits& limits)
        : limits_(limits), input_(file.text()), lexer_(input_, lease_), builder_(file, script_) {
        for (auto token = lexer_.nextToken(); token->getType() != antlr4::Token::EOF && fits();
             token = lexer_.nextToken()) {
            const Span span = builder_.span(token.get());
            tokens_.push_back({kind_of(*token, span.text()), span});
            raw_.push_back(std::move(token));
        }
        script_.token_count = tokens_.size();
    }

    std::vector<Token> tokens() && {
        if (!fits()) {
            throw Error(
                past_limit("the script has too many tokens", limits_, &Limits::expressions));
        }
        return std::move(tokens_);
    }

    Script run() && {
        for (std::size_t first = 0;
             fits() && first < tokens_.size() && script_.problems.size() <= max_errors;) {
            const std::size_t last = end_of_piece(first);
            const std::size_t declared = script_.declarations.size();
            if (auto problem = parse_piece(first, last)) {
                script_.problems.push_back(std::move(*problem));
                if (script_.declarations.size() == declared) {
                    declare_broken(first, last);
                }
            }
            first = last;
        }
        return std::move(script_);
    }

private:
    [[nodiscard]] bool fits() const {
        return std::cmp_less_equal(tokens_.size() * expressions_per_token, limits_.expressions);
    }

    [[nodiscard]] std::size_t end_of_piece(std::size_t first) const {
        int braces = 0;
        for (std::size_t i = first + 1; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            braces += (token.is("{") ? 1 : 0) - (token.is("}") ? 1 : 0);
            const bool is_local = braces > 0 && tokens_[first].is("fn");
            const bool is_keyword = starts_declaration(token) && !(is_local && token.is("let"));
            // A keyword that is misused as a name, as in `let output = 1`, starts no declaration.
            const bool is_misused =
                i + 1 < tokens_.size() && tokens_[i + 1].kind == Token::Kind::symbol;
            if (is_keyword && !is_misused) {
                return i;
            }
        }
        return tokens_.size();
    }

    void declare_broken(std::size_t first, std::size_t last) {
        const bool is_import = tokens_[first].is("import");
        const std::size_t name = is_import ? last - 1 : first + 1;
        if (tokens_[first].kind == Token::Kind::word && name < last &&
            tokens_[name].kind == Token::Kind::name) {
            script_.declarations.push_back({tokens_[name].span, Broken{}});
        }
    }

    /// It adds the EOF, which ANTLR would make with a static factory that is destroyed at exit.
    std::vector<std::unique_ptr<antlr4::Token>> take_tokens(std::size_t first, std::size_t last) {
        std::vector<std::unique_ptr<antlr4::Token>> taken;
        taken.reserve(last - first + 1);
        std::ranges::move(std::span(raw_).subspan(first, last - first), std::back_inserter(taken));
        taken.push_back(std::make_unique<antlr4::CommonToken>(antlr4::Token::EOF));
        return taken;
    }

    std::optional<Problem> parse_piece(std::size_t first, std::size_t last) {
        const auto piece = std::span<const Token>(tokens_).subspan(first, last - first);
        if (auto problem = lexical_problem(piece)) {
            return problem;
        }
        if (auto problem = overlong_name(piece)) {
            return problem;
        }
        antlr4::ListTokenSource source(take_tokens(first, last));
        antlr4::CommonTokenStream stream(&source);
        NestingLimit limit(limits_.nesting);
        Parser parser(stream, lease_);
        parser.addParseListener(&limit);
        parser.setErrorHandler(std::make_shared<StopAtError>());
        const bool is_last = last == tokens_.size();
        NoiseParser::DeclarationContext* declared = nullptr;
        try {
            declared = starts_declaration(piece[0]) ? parser.declaration() : nullptr;
            return accept(declared, parser.ending()->expression(), piece, is_last);
        } catch (const Stop& stop) {
            // While the script's result is being typed, editors need the declaration above it.
            if (declared != nullptr && is_last && ends_line(*declared, piece)) {
                script_.declarations.push_back(builder_.declaration(declared));
            }
            const std::size_t at = std::min(stop.token->getTokenIndex(), piece.size());
            if (stop.too_deep) {
                return Problem{piece[std::min(at, piece.size() - 1)].span,
                               past_limit("this is nested too deeply", limits_, &Limits::nesting),
                               "name some of its parts with 'let'"};
            }
            return syntax_problem(piece, at);
        }
    }

    std::optional<Problem> accept(NoiseParser::DeclarationContext* declared,
                                  NoiseParser::ExpressionContext* bare,
                                  std::span<const Token> piece, bool is_last) {
        if (bare != nullptr) {
            // An expression on the same line as the declaration before it is often the rest of that
            // declaration, with an operator missing.
            const std::size_t at = bare->getStart()->getTokenIndex();
            auto* const function = dynamic_cast<NoiseParser::FunctionContext*>(declared);
            const bool follows_body = function != nullptr && function->body() != nullptr;
            const bool runs_on = at > 0 && !follows_body && !piece[at - 1].is(";") &&
                                 piece[at - 1].span.line() == piece[at].span.line();
            if (runs_on && is_last) {
                return Problem{piece[at].span,
                               "expected an operator, but found " + quoted(piece[at].span.text()),
                               "if the script's result starts here, put a ';' before it"};
            }
            if (!is_last) {
                return syntax_problem(piece, at);
            }
        }
        if (declared != nullptr) {
            script_.declarations.push_back(builder_.declaration(declared));
        }
        script_.result = builder_.expression(bare);
        return std::nullopt;
    }

    const Limits& limits_;
    CacheLease lease_;
    ByteStream input_;
    Lexer lexer_;
    Script script_;
    TreeBuilder builder_;
    std::vector<std::unique_ptr<antlr4::Token>> raw_;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(const SourceFile& file, const Limits& limits) {
    return ScriptParser(file, limits).tokens();
}

Script parse(const SourceFile& file, const Limits& limits) {
    return ScriptParser(file, limits).run();
}

}  // namespace noisec::syntax
