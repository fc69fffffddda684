#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/frontend/sema/pitfalls.hpp"
#include "compiler/frontend/sema/reporter.hpp"
#include "compiler/frontend/sema/size_profile.hpp"
#include "compiler/frontend/sema/task.hpp"
#include "runtime/program/program_data.hpp"

namespace noisec::sema {

class Lowering;

/// The built-ins. They are written on top of Lowering, which knows them only through this.
struct Library {
    const names::Builtins& builtins;
    Task<Value> (*lower_call)(Lowering&, const Builtin&, const syntax::Call&, const Scope&,
                              const Place&);
    Task<Value> (*lower_stack)(Lowering&, const syntax::Stack&, Span, const Scope&, const Place&);
};

/// Checks expressions and turns them into graph nodes, in one walk. Functions are inlined and loops
/// unrolled, since any of their values may be a field that is later read somewhere else.
///
/// The walk recurses through every name that it reads, so all its recursive functions are Tasks.
class Lowering {
public:
    /// A requirement, and the argument that it is about.
    struct Demand {
        Requirement requirement;
        Span span;
    };

    /// What the budget charges for catching a Failure.
    static constexpr std::size_t exception_cost = 8;

    Lowering(const Library& library, const Limits& limits);

    GraphBuilder builder;
    Reporter reporter;
    Pitfalls pitfalls{reporter};
    /// Those of all modules, in the order of their input slots.
    std::vector<Parameter> parameters;
    std::vector<Demand> demands;
    std::vector<DetailSite> sites;
    /// Nodes of derivatives, each with the node that it was derived from, in order.
    std::vector<std::pair<NodeId, NodeId>> derived;
    /// For each source that a fractal has asked about, by its spec and jitter; see octave_mean.
    std::map<std::pair<Bits, f32>, std::vector<f32>> distributions;

    /// If set, it is told of each expression's value, each time that is lowered.
    std::function<void(Span, const Value&)> observer;

    /// Never throws a Failure, but may return one.
    Task<Operand> lower(const syntax::Expression& expression, const Scope& scope,
                        const Place& place);
    /// The value of a field's name.
    Task<Value> read(Binding& binding, const Place& place);

    /// Checks a function that nothing calls, as far as that can be done without its arguments.
    Task<> check_function(const Binding& function, const Place& place);

    /// The binding lives as long as this does.
    Binding* bind(Binding binding) {
        spend(3);
        return &bindings_.emplace_back(std::move(binding));
    }

    [[nodiscard]] const names::Builtins& builtins() const { return library_.builtins; }
    [[nodiscard]] const Limits& limits() const { return reporter.budget.limits(); }
    /// Pays for this many expressions, and for the nodes that have been asked for since last time.
    void spend(std::size_t expressions);
    /// For an argument that is left out. Looking it up is free, so that a built-in can gain
    /// arguments without costing more.
    [[nodiscard]] Term default_number(f64 value);

    /// Reports why lowering has ended early. If the script was too large, it blames the part that
    /// multiplies its size.
    void give_up(const GaveUp& reason);
    /// Throws GaveUp for a graph with too many nodes, if one part of the script multiplies them.
    void blame_graph_size(const std::string& message);

    /// An image or a volume, as it is named at `span`.
    Value data_value(std::size_t parameter, Span span);

    Term number(Type type, f64 value) { return {builder, builder.number(type, value)}; }
    Term input(Type type, std::size_t slot) {
        return {builder, builder.add({Op::input, type, slot})};
    }

private:
    /// What `lower` was asked.
    struct Request {
        Span span;
        const Scope& scope;
        const Place& place;
    };
    using Shadows = std::vector<names::Scope<Binding>::Shadow>;

    /// Numbers and names need no task, and are lowered by `lower` itself.
    Task<Value> lower_compound(const syntax::Expression& expression, const Request& at);
    Task<Value> lower_form(const syntax::Member& member, const Request& at);
    Task<Value> lower_form(const syntax::Call& call, const Request& at);
    Task<Value> lower_form(const syntax::Subscript& element, const Request& at);
    Task<Value> lower_form(const syntax::Replacement& replacement, const Request& at);
    Task<Value> lower_form(const syntax::Array& array, const Request& at);
    Task<Value> lower_form(const syntax::Unary& unary, const Request& at);
    Task<Value> lower_form(const syntax::Chain& chain, const Request& at);
    Task<Value> lower_form(const syntax::Conditional& conditional, const Request& at);
    Task<Value> lower_form(const syntax::Stack& stack, const Request& at);

    Task<Value> lower_named(Binding& binding, const Request& at);
    Value lower_undeclared(names::Kind kind, const Request& at);
    Value lower_constant(const Request& at);
    [[nodiscard]] Value coordinate(std::size_t axis, const Request& at);
    /// What `module.name` stands for, or null if the owner is not a module.
    Binding* module_member(const syntax::Member& member, const Scope& scope);
    /// Reports a call of something that is no function, and the errors in its arguments.
    Task<Value> refuse_call(const syntax::Call& call, const Binding* callee, const Request& at);
    /// Runs `work`, and turns a Failure that it throws into a value. That is quicker than letting
    /// it leave the task, which has to throw it a second time.
    template <class Work>
    Value catching(Work work);

    /// These two go around each expression and each loop.
    void enter(const Site& site);
    void leave();
    /// Makes the messages that follow speak of the site's call.
    Problem blame(const Site& site, std::string message);

    Task<Value> call_function(const Binding& function, const syntax::Call& call, const Request& at);
    Scope scope_of_body(const Binding& function);
    Binding* declare(Scope& scope, Binding binding);
    /// `made` has the arguments. Those that the body does not read are checked afterwards.
    Task<Value> run_body(const syntax::Function& function, Scope& scope, const Place& place,
                         std::vector<Binding*>& made);
    /// Adds the locals that the statements declare to `declared`, and with those of loops to
    /// `made`.
    Task<> run(std::span<const syntax::Statement> statements, Scope& scope, const Place& place,
               Shadows& declared, std::vector<Binding*>& made);
    /// The variable's new value, or null after an error.
    Binding* assign(const syntax::Statement& statement, Scope& scope);

    /// What a `for` runs over: the elements of an array, or else the numbers of a range.
    struct Rounds {
        std::size_t count = 0;
        f64 first = 0;
        f64 step = 1;
        Binding* array = nullptr;
        Value elements{};
    };
    Task<> repeat(const syntax::Statement& loop, Scope& scope, const Place& place,
                  std::vector<Binding*>& made);
    Task<> run_round(const syntax::Statement& loop, Binding* counter, Scope& scope,
                     const Place& place, std::vector<Binding*>& made);
    Task<Rounds> rounds_of_range(const syntax::Expression& range, const Scope& scope,
                                 const Place& place);
    Task<Rounds> rounds_of_array(const syntax::Statement& loop, const Scope& scope,
                                 const Place& place);
    f64 loop_bound(const Operand& given);
    std::size_t checked_rounds(f64 count, Span span);
    /// `array` is the loop's array, at the place where its element is read.
    Value element_in_loop(const Binding& counter, const Value& array);

    const Library& library_;
    std::deque<Binding> bindings_;
    std::deque<CallSite> calls_;
    std::deque<names::Locals<Binding>> locals_;
    SizeProfile expression_profile_;
    SizeProfile node_profile_;
    std::size_t paid_work_ = 0;
    std::size_t free_requests_ = 0;
};

}  // namespace noisec::sema
