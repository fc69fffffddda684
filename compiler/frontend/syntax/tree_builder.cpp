#include "compiler/frontend/syntax/tree_builder.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "runtime/support/from_chars.hpp"
#include "runtime/support/text.hpp"

namespace noisec::syntax {

using P = NoiseParser;

Span TreeBuilder::span(const antlr4::Token* token) const {
    return {&file_, token->getStartIndex(), token->getStopIndex() + 1};
}

Declaration TreeBuilder::declaration(P::DeclarationContext* context) {
    if (auto* edition = dynamic_cast<P::EditionContext*>(context)) {
        return {span(edition->NUMBER()), Edition{}};
    }
    if (auto* import = dynamic_cast<P::ImportModuleContext*>(context)) {
        const Span target = span(import->module != nullptr ? import->module : import->path);
        return {import->alias != nullptr ? span(import->alias) : target, Import{target}};
    }
    if (auto* parameter = dynamic_cast<P::ParameterContext*>(context)) {
        const auto type =
            parameter->type != nullptr ? std::optional(span(parameter->type)) : std::nullopt;
        return {span(parameter->name),
                Parameter{type, expression(parameter->initial), expression(parameter->low),
                          expression(parameter->high)}};
    }
    if (auto* field = dynamic_cast<P::FieldContext*>(context)) {
        const auto type = field->type != nullptr ? std::optional(span(field->type)) : std::nullopt;
        return {span(field->name), Field{span(field->keyword).text() == "output",
                                         expression(field->expression()), type}};
    }
    auto& declared = dynamic_cast<P::FunctionContext&>(*context);
    return {span(declared.NAME()), function(&declared)};
}

Function TreeBuilder::function(P::FunctionContext* context) {
    Function built;
    for (P::FormalContext* formal : context->formal()) {
        built.formals.push_back({span(formal->NAME()), expression(formal->expression())});
    }
    if (P::BodyContext* body = context->body()) {
        built.body = statements(body->statement());
        built.result = expression(body->expression());
    } else {
        built.result = expression(context->expression());
    }
    return built;
}

std::vector<Statement> TreeBuilder::statements(const std::vector<P::StatementContext*>& contexts) {
    using enum Statement::Kind;
    std::vector<Statement> built;
    for (P::StatementContext* context : contexts) {
        if (auto* local = dynamic_cast<P::LocalContext*>(context)) {
            built.push_back({span(local->keyword).text() == "var" ? var : let, span(local->NAME()),
                             expression(local->expression())});
        } else if (auto* loop = dynamic_cast<P::RepetitionContext*>(context)) {
            built.push_back({repeat, span(loop->NAME()), expression(loop->expression()),
                             statements(loop->statement())});
        } else {
            built.push_back(assignment(dynamic_cast<P::AssignmentContext&>(*context)));
        }
    }
    return built;
}

Statement TreeBuilder::assignment(P::AssignmentContext& context) {
    const Span name = span(context.NAME());
    const Expression* const whole = keep({name, Reference{}});
    const Expression* target = whole;
    std::vector<Replacement::Selector> selectors;
    for (P::SelectorContext* written : context.selector()) {
        const Span last = span(written->getStop());
        const Expression* const index = expression(written->expression());
        const Span so_far{&file_, name.begin, last.end};
        selectors.push_back({index, last});
        target = index != nullptr ? keep({so_far, Subscript{target, index}})
                                  : keep({so_far, Member{target, last}});
    }

    const Expression* value = expression(context.expression());
    const Span all{&file_, name.begin, value->span.end};
    Span op = span(context.op);
    if (--op.end > op.begin) {
        value = keep({all, Chain{target, {{op, value}}}});
    }
    if (!selectors.empty()) {
        value = keep({all, Replacement{whole, std::move(selectors), value}});
    }
    return {Statement::Kind::assign, name, value};
}

const Expression* TreeBuilder::keep(Expression expression) {
    return &script_.expressions.emplace_back(std::move(expression));
}

const Expression* TreeBuilder::expression(P::ExpressionContext* context) {
    while (auto* parenthesized = dynamic_cast<P::ParenthesizedContext*>(context)) {
        context = parenthesized->expression();
    }
    if (context == nullptr) {
        return nullptr;
    }
    return keep(
        {{&file_, span(context->getStart()).begin, span(context->getStop()).end}, form(context)});
}

decltype(Expression::form) TreeBuilder::form(P::ExpressionContext* context) {
    if (auto* literal = dynamic_cast<P::NumberContext*>(context)) {
        return number(span(literal->NUMBER()));
    }
    if (auto* binary = dynamic_cast<P::BinaryContext*>(context)) {
        return chain(binary);
    }
    if (auto* call = dynamic_cast<P::CallContext*>(context)) {
        Call built{expression(call->expression()), {}};
        if (P::ArgumentsContext* arguments = call->arguments()) {
            for (P::ArgumentContext* argument : arguments->argument()) {
                antlr4::tree::TerminalNode* name = argument->NAME();
                built.arguments.push_back(
                    {name != nullptr ? std::optional(span(name)) : std::nullopt,
                     expression(argument->expression())});
            }
        }
        return built;
    }
    if (auto* member = dynamic_cast<P::MemberContext*>(context)) {
        return Member{expression(member->expression()), span(member->NAME())};
    }
    if (auto* unary = dynamic_cast<P::UnaryContext*>(context)) {
        return Unary{span(unary->op), expression(unary->expression())};
    }
    if (auto* subscript = dynamic_cast<P::SubscriptContext*>(context)) {
        return Subscript{expression(subscript->expression(0)),
                         expression(subscript->expression(1))};
    }
    if (auto* conditional = dynamic_cast<P::ConditionalContext*>(context)) {
        return Conditional{expression(conditional->expression(0)),
                           expression(conditional->expression(1)),
                           expression(conditional->expression(2))};
    }
    if (auto* array = dynamic_cast<P::ArrayContext*>(context)) {
        Array built;
        for (P::ExpressionContext* item : array->expression()) {
            built.items.push_back(expression(item));
        }
        return built;
    }
    if (auto* layers = dynamic_cast<P::StackContext*>(context)) {
        return stack(layers);
    }
    return Reference{};
}

Chain TreeBuilder::chain(P::BinaryContext* context) {
    Chain built{nullptr, {}};
    P::ExpressionContext* left = context;
    while (auto* binary = dynamic_cast<P::BinaryContext*>(left)) {
        built.links.push_back({span(binary->op), expression(binary->expression(1))});
        left = binary->expression(0);
    }
    built.first = expression(left);
    std::ranges::reverse(built.links);
    return built;
}

Stack TreeBuilder::stack(P::StackContext* context) {
    Stack built;
    for (P::LayerContext* written : context->layer()) {
        Layer& layer = built.layers.emplace_back(
            Layer{span(written->NAME()), expression(written->expression()), {}});
        for (P::SettingContext* setting : written->setting()) {
            layer.settings.push_back({span(setting->NAME()), expression(setting->expression())});
        }
    }
    return built;
}

Number TreeBuilder::number(Span text) {
    const std::string_view digits = text.text();
    const char* const begin = std::to_address(digits.begin());
    const char* const end = std::to_address(digits.end());
    Number parsed{0, true};
    std::errc error{};
    if (digits.starts_with("0x") || digits.starts_with("0X")) {
        std::uint32_t bits = 0;
        error = from_chars(begin + 2, end, bits, 16).ec;
        parsed.value = bits;
    } else {
        error = from_chars(begin, end, parsed.value).ec;
        parsed.whole = digits.find_first_of(".eEfF") == std::string_view::npos;
    }
    if (error != std::errc{}) {
        script_.problems.push_back({text, quoted(digits) + " is out of range",
                                    "a number must fit an f64, or 32 bits if it is hexadecimal"});
    }
    return parsed;
}

}  // namespace noisec::syntax
