#include <algorithm>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include <NoiseLexer.h>

#include "compiler/syntax/tokens.hpp"
#include "compiler/syntax/tree_builder.hpp"
#include "runtime/text.hpp"

namespace noisec::syntax {
namespace {

constexpr int max_nesting = 256;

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
    void enterEveryRule(antlr4::ParserRuleContext* context) override {
        // Each of a row of calls, subscripts or members wraps the one before it.
        int depth = context->depth();
        for (const antlr4::tree::ParseTree* inner = context;
             !inner->children.empty() &&
             dynamic_cast<const NoiseParser::BinaryContext*>(inner) == nullptr;
             inner = inner->children[0]) {
            ++depth;
        }
        if (depth > max_nesting) {
            throw Stop{context->getStart(), true};
        }
    }
    void exitEveryRule(antlr4::ParserRuleContext* /*context*/) override {}
    void visitTerminal(antlr4::tree::TerminalNode* /*node*/) override {}
    void visitErrorNode(antlr4::tree::ErrorNode* /*node*/) override {}
};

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

/// The lexer sees only ASCII, so that its indices count bytes and no encoding can upset it.
std::string masked(std::string_view text) {
    std::string ascii(text);
    std::ranges::replace_if(
        ascii, [](char c) { return static_cast<unsigned char>(c) > 0x7f; }, '\x7f');
    return ascii;
}

class ScriptParser {
public:
    explicit ScriptParser(const SourceFile& file)
        : input_(masked(file.text())), lexer_(&input_), builder_(file, script_) {
        lexer_.removeErrorListeners();
        raw_ = lexer_.getAllTokens();
        for (const auto& token : raw_) {
            const Span span = builder_.span(token.get());
            tokens_.push_back({kind_of(*token, span.text()), span});
        }
    }

    std::vector<Token> tokens() && { return std::move(tokens_); }

    Script run() && {
        for (std::size_t first = 0; first < tokens_.size();) {
            const std::size_t last = end_of_piece(first);
            if (auto problem = parse_piece(first, last)) {
                script_.problems.push_back(std::move(*problem));
                declare_broken(first, last);
            }
            first = last;
        }
        return std::move(script_);
    }

private:
    [[nodiscard]] std::size_t end_of_piece(std::size_t first) const {
        int braces = 0;
        for (std::size_t i = first + 1; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            braces += (token.is("{") ? 1 : 0) - (token.is("}") ? 1 : 0);
            const bool is_local = braces > 0 && tokens_[first].is("fn");
            const bool is_keyword = (token.is("let") && !is_local) || token.is("output") ||
                                    token.is("param") || token.is("fn") || token.is("import") ||
                                    token.is("edition");
            // A keyword that is misused as a name starts nothing.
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

    std::optional<Problem> parse_piece(std::size_t first, std::size_t last) {
        const auto piece = std::span<const Token>(tokens_).subspan(first, last - first);
        if (auto problem = lexical_problem(piece)) {
            return problem;
        }
        const auto begin = std::make_move_iterator(raw_.begin());
        antlr4::ListTokenSource source({begin + static_cast<std::ptrdiff_t>(first),
                                        begin + static_cast<std::ptrdiff_t>(last)});
        antlr4::CommonTokenStream stream(&source);
        NestingLimit limit;
        NoiseParser parser(&stream);
        parser.removeErrorListeners();
        parser.addParseListener(&limit);
        parser.setErrorHandler(std::make_shared<StopAtError>());
        parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
            antlr4::atn::PredictionMode::SLL);
        try {
            return accept(*parser.piece(), piece, last == tokens_.size());
        } catch (const Stop& stop) {
            const std::size_t at = std::min(stop.token->getTokenIndex(), piece.size());
            if (stop.too_deep) {
                return Problem{piece[std::min(at, piece.size() - 1)].span,
                               "this is nested too deeply", "name some of its parts with 'let'"};
            }
            return syntax_problem(piece, at);
        }
    }

    std::optional<Problem> accept(NoiseParser::PieceContext& parsed, std::span<const Token> piece,
                                  bool is_last) {
        if (NoiseParser::ExpressionContext* bare = parsed.expression()) {
            // As likely as not, what runs on from a declaration on one line has lost an operator.
            const std::size_t at = bare->getStart()->getTokenIndex();
            auto* const function =
                dynamic_cast<NoiseParser::FunctionContext*>(parsed.declaration());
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
        if (parsed.declaration() != nullptr) {
            script_.declarations.push_back(builder_.declaration(parsed.declaration()));
        }
        script_.result = builder_.expression(parsed.expression());
        return std::nullopt;
    }

    antlr4::ANTLRInputStream input_;
    NoiseLexer lexer_;
    Script script_;
    TreeBuilder builder_;
    std::vector<std::unique_ptr<antlr4::Token>> raw_;
    std::vector<Token> tokens_;
};

/// ANTLR's generated code shares its caches among all parsers, and does not guard them all.
std::mutex antlr_caches;

}  // namespace

std::vector<Token> tokenize(const SourceFile& file) {
    const std::scoped_lock lock(antlr_caches);
    return ScriptParser(file).tokens();
}

Script parse(const SourceFile& file) {
    const std::scoped_lock lock(antlr_caches);
    return ScriptParser(file).run();
}

}  // namespace noisec::syntax
