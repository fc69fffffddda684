#include "noisec/outline.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "compiler/frontend/names/imports.hpp"
#include "compiler/frontend/outline/outline_builder.hpp"
#include "compiler/frontend/syntax/tokens.hpp"
#include "compiler/frontend/syntax/tree.hpp"
#include "runtime/lanes/float_mode.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec::outlining {
namespace {

using Kind = Node::Kind;
using syntax::Expression;

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

/// Walks a syntax tree. The functions that add a node return its last token.
class Walk {
public:
    explicit Walk(OutlineBuilder& builder) : builder_(builder) {}

    void script(const syntax::Script& script) {
        const auto& declarations = script.declarations;
        const std::size_t end = script.result != nullptr ? bracketed(*script.result, no_limit).first
                                                         : builder_.token_count();
        std::size_t next = 0;
        for (auto at = declarations.begin(); at != declarations.end(); ++at) {
            const std::size_t first = keyword_of(*at);
            unparsed(next, first);
            next = 1 + declaration(*at, first,
                                   at + 1 == declarations.end() ? end : keyword_of(*(at + 1)));
        }
        unparsed(next, end);
        if (script.result != nullptr) {
            builder_.open(Kind::output, end).name = "result";
            builder_.close(value(*script.result));
        }
    }

private:
    [[nodiscard]] std::size_t token_at(syntax::Span span) const {
        return builder_.tokens_of(span).first;
    }

    [[nodiscard]] std::size_t next_token(std::size_t after, std::string_view text) const {
        while (++after < builder_.token_count() - 1 && !builder_.is(after, text)) {
        }
        return after;
    }

    [[nodiscard]] std::size_t keyword_of(const syntax::Declaration& declaration) const {
        const auto is_keyword = [&](std::size_t token) {
            return std::ranges::any_of(syntax::declaration_keywords, [&](std::string_view keyword) {
                return builder_.is(token, keyword);
            });
        };
        std::size_t token = token_at(declaration.name) - 1;
        while (token > 0 && !is_keyword(token)) {
            --token;
        }
        return token;
    }

    /// An expression's tokens, with the parentheses around it, which the syntax tree leaves out.
    /// `limit` is the `)` of the call that it is an argument of, which must not be taken.
    [[nodiscard]] Stretch bracketed(const Expression& expression, std::size_t limit) const {
        Stretch tokens = builder_.tokens_of(expression.span);
        while (builder_.is(tokens.first - 1, "(") && builder_.is(tokens.last + 1, ")") &&
               tokens.last + 1 < limit) {
            tokens = {tokens.first - 1, tokens.last + 1};
        }
        return tokens;
    }

    /// Makes a `broken` node of the tokens before `end`, which belong to no declaration.
    void unparsed(std::size_t first, std::size_t end) {
        while (first < end && builder_.is(first, ";")) {
            ++first;
        }
        if (first < end) {
            builder_.open(Kind::broken, first);
            recover(builder_, {first, end - 1});
            builder_.close(end - 1);
        }
    }

    std::size_t declaration(const syntax::Declaration& declared, std::size_t first,
                            std::size_t end) {
        const std::size_t name = token_at(declared.name);
        std::size_t last = name;
        std::string_view declared_name = declared.name.text();
        Symbol symbol{.role = declared_role(builder_, first)};
        if (std::holds_alternative<syntax::Edition>(declared.form)) {
            builder_.open(Kind::edition, first);
        } else if (const auto* import = std::get_if<syntax::Import>(&declared.form)) {
            builder_.open(Kind::import, first);
            if (builder_.is_name(token_at(import->target))) {
                builder_.mark(token_at(import->target), Role::module);
            }
            builder_.name(name, builder_.is_name(name) ? Role::module : Role::string);
            declared_name = names::import_name(declared_name);
            builder_.current().name = declared_name;
        } else if (const auto* parameter = std::get_if<syntax::Parameter>(&declared.form)) {
            open_named(Kind::parameter, first, name, Role::parameter);
            last = parameter_values(*parameter);
        } else if (const auto* field = std::get_if<syntax::Field>(&declared.form)) {
            open_named(field->is_output ? Kind::output : Kind::let, first, name, Role::field);
            if (field->type) {
                builder_.mark(token_at(*field->type), Role::type);
            }
            last = value(*field->value);
        } else if (const auto* function = std::get_if<syntax::Function>(&declared.form)) {
            open_named(Kind::function, first, name, Role::function);
            last = function_parts(*function);
            for (const syntax::Function::Formal& formal : function->formals) {
                symbol.formals.push_back(formal.name.text());
            }
        } else {
            open_named(Kind::broken, first, name, symbol.role);
            last = end - 1;
            recover(builder_, {name + 1, last});
        }
        symbol.node = builder_.close(last);
        builder_.declare(declared_name, std::move(symbol));
        return last;
    }

    void open_named(Kind kind, std::size_t first, std::size_t name, Role role) {
        builder_.open(kind, first);
        builder_.name(name, role);
    }

    std::size_t parameter_values(const syntax::Parameter& parameter) {
        if (parameter.type) {
            builder_.mark(token_at(*parameter.type), Role::type);
        }
        const std::size_t last = value(*parameter.initial);
        if (parameter.low == nullptr) {
            return last;
        }
        value(*parameter.low);
        return next_token(value(*parameter.high), "]");
    }

    std::size_t function_parts(const syntax::Function& function) {
        builder_.enter_function();
        for (const syntax::Function::Formal& formal : function.formals) {
            const std::size_t name = token_at(formal.name);
            open_named(Kind::formal, name, name, Role::field);
            builder_.declare_local(
                name, builder_.close(formal.fallback != nullptr ? value(*formal.fallback) : name));
        }
        std::vector<OutlineBuilder::Shadow> declared;
        for (const syntax::Statement& each : function.body) {
            statement(each, declared);
        }
        const bool has_body =
            builder_.is(bracketed(*function.result, no_limit).first - 1, "return");
        const std::size_t last = value(*function.result);
        return has_body ? next_token(last, "}") : last;
    }

    /// Adds the local that it declares, if any, to those of its `block`.
    std::size_t statement(const syntax::Statement& written,
                          std::vector<OutlineBuilder::Shadow>& block) {
        using enum syntax::Statement::Kind;
        const std::size_t name = token_at(written.name);
        const Expression* assigned = written.value;
        if (written.kind == assign) {
            builder_.open(Kind::assignment, name);
            builder_.refer({name, name});
            assigned = &right_side(written);
        } else {
            const Kind local = written.kind == var ? Kind::var : Kind::let;
            open_named(written.kind == repeat ? Kind::loop : local, name - 1, name, Role::field);
        }
        std::size_t last = value(*assigned);
        if (written.kind == repeat) {
            std::vector declared{builder_.declare_local(name, builder_.current_index())};
            for (const syntax::Statement& each : written.body) {
                last = statement(each, declared);
            }
            builder_.end_block(declared);
            last = next_token(last, "}");
        } else if (written.kind != assign) {
            block.push_back(builder_.declare_local(name, builder_.current_index()));
        }
        builder_.close(last);
        return last;
    }

    /// What follows the operator of an assignment. The indices before it get their nodes here.
    const Expression& right_side(const syntax::Statement& assignment) {
        const Expression* assigned = assignment.value;
        if (const auto* const replacement = std::get_if<syntax::Replacement>(&assigned->form)) {
            for (const syntax::Replacement::Selector& selector : replacement->selectors) {
                if (selector.index != nullptr) {
                    value(*selector.index);
                }
            }
            assigned = replacement->value;
        }
        const bool is_compound = assigned->span.begin == assignment.name.begin;
        return is_compound ? *std::get<syntax::Chain>(assigned->form).links.front().operand
                           : *assigned;
    }

    /// The tokens of a name or of a module's member.
    [[nodiscard]] std::optional<Stretch> name_in(const Expression& expression) const {
        const Stretch tokens = builder_.tokens_of(expression.span);
        const bool is_member = std::holds_alternative<syntax::Member>(expression.form) &&
                               tokens.last == tokens.first + 2 && builder_.is_module(tokens.first);
        if (is_member || std::holds_alternative<syntax::Reference>(expression.form)) {
            return tokens;
        }
        return std::nullopt;
    }

    static std::optional<double> number_in(const Expression& expression) {
        const auto* const unary = std::get_if<syntax::Unary>(&expression.form);
        const bool is_signed =
            unary != nullptr && (unary->op.text() == "-" || unary->op.text() == "+");
        const auto* const number =
            std::get_if<syntax::Number>(is_signed ? &unary->operand->form : &expression.form);
        if (number == nullptr) {
            return std::nullopt;
        }
        return is_signed && unary->op.text() == "-" ? -number->value : number->value;
    }

    std::size_t value(const Expression& expression, std::size_t limit = no_limit) {
        const Stretch tokens = bracketed(expression, limit);
        if (const auto number = number_in(expression)) {
            builder_.open(Kind::number, tokens.first).number = *number;
        } else if (const auto name = name_in(expression)) {
            builder_.open(Kind::reference, tokens.first);
            builder_.refer(*name);
        } else if (const auto* call = std::get_if<syntax::Call>(&expression.form)) {
            builder_.open(Kind::call, tokens.first);
            if (const auto callee = name_in(*call->callee)) {
                builder_.refer(*callee);
            }
            arguments(call->arguments, builder_.tokens_of(expression.span).last);
        } else if (const auto* stack = std::get_if<syntax::Stack>(&expression.form)) {
            builder_.open(Kind::stack, tokens.first);
            std::ranges::for_each(stack->layers, [&](const syntax::Layer& each) { layer(each); });
        } else {
            const bool is_array = std::holds_alternative<syntax::Array>(expression.form);
            builder_.open(is_array ? Kind::array : Kind::operation, tokens.first);
            std::ranges::for_each(operands(expression), [&](const auto* each) { value(*each); });
        }
        builder_.close(tokens.last);
        return tokens.last;
    }

    static std::vector<const Expression*> operands(const Expression& expression) {
        const auto& form = expression.form;
        if (const auto* chain = std::get_if<syntax::Chain>(&form)) {
            std::vector<const Expression*> all{chain->first};
            for (const syntax::Chain::Link& link : chain->links) {
                all.push_back(link.operand);
            }
            return all;
        }
        if (const auto* choice = std::get_if<syntax::Conditional>(&form)) {
            return {choice->condition, choice->chosen, choice->other};
        }
        if (const auto* subscript = std::get_if<syntax::Subscript>(&form)) {
            return {subscript->array, subscript->index};
        }
        if (const auto* member = std::get_if<syntax::Member>(&form)) {
            return {member->owner};
        }
        if (const auto* unary = std::get_if<syntax::Unary>(&form)) {
            return {unary->operand};
        }
        return std::get<syntax::Array>(form).items;
    }

    void layer(const syntax::Layer& written) {
        const std::size_t name = token_at(written.name);
        open_named(Kind::layer, name - 1, name, Role::label);
        const std::size_t last = value(*written.value);
        builder_.close(std::max(last, arguments(written.settings, no_limit)));
    }

    std::size_t arguments(const std::vector<syntax::Argument>& written, std::size_t limit) {
        std::size_t last = 0;
        for (std::size_t position = 0; position < written.size(); ++position) {
            const auto& [label, given] = written[position];
            builder_.open_argument(label ? token_at(*label) : bracketed(*given, limit).first,
                                   position, label.has_value());
            last = value(*given, limit);
            builder_.close(last);
        }
        return last;
    }

    OutlineBuilder& builder_;
};

}  // namespace
}  // namespace noisec::outlining

noisec::Outline noisec::outline(std::string_view source, const Limits& limits) {
    const IeeeFloatMode mode;
    check(limits);
    if (std::cmp_greater(source.size(), limits.source_bytes)) {
        throw Error(past_limit("the script has " + counted(source.size(), "byte"), limits,
                               &Limits::source_bytes));
    }
    const syntax::SourceFile file(source);
    outlining::OutlineBuilder builder(file, limits);
    outlining::Walk(builder).script(syntax::parse(file, limits));
    // The file has dropped any byte order mark.
    return std::move(builder).finish(source.size() - file.text().size());
}
