#include "compiler/frontend/builtins/registry.hpp"

#include <utility>

#include "runtime/support/never_destroyed.hpp"

namespace noisec {
namespace sema {
namespace {

/// The rows of all groups, in two lists of the same order, since hosts see only the descriptions.
struct Rows {
    Rows() {
        for (const auto group :
             {source_builtins, fractal_builtins, detail_builtins, warp_builtins, domain_builtins,
              lattice_builtins, cell_builtins, surface_builtins, gradient_builtins,
              shaping_builtins, math_builtins, type_builtins}) {
            for (BuiltinEntry& entry : group()) {
                descriptions.push_back(entry.description);
                entries.push_back(std::move(entry));
            }
        }
    }

    std::vector<Builtin> descriptions;
    std::vector<BuiltinEntry> entries;
};

Task<Value> lower_call(Lowering& lowering, const Builtin& builtin, const syntax::Call& written,
                       const Scope& scope, const Place& place);

struct Registry {
    Rows rows;
    names::Builtins by_name{rows.descriptions};
    Library library{by_name, lower_call, lower_stack};
};

const Registry& registry() {
    return never_destroyed([] { return Registry(); });
}

Task<Value> lower_call(Lowering& lowering, const Builtin& builtin, const syntax::Call& written,
                       const Scope& scope, const Place& place) {
    const Rows& rows = registry().rows;
    const BuiltinEntry& entry =
        rows.entries[static_cast<std::size_t>(&builtin - rows.descriptions.data())];
    const auto& lower = entry.lower;
    Call call(lowering, builtin, written.callee->span, scope, place);
    co_await call.lower_arguments(written.arguments, entry.takes_more);
    Value value;
    try {
        if (call.is_well_formed() && std::holds_alternative<LowerValue>(lower)) {
            value = std::get<LowerValue>(lower)(call);
        } else if (call.is_well_formed()) {
            value = co_await std::get<LowerField>(lower)(call);
        }
    } catch (const Failure& failure) {
        lowering.spend(Lowering::exception_cost);
        value = Value::failed(failure);
    }
    if (call.has_unchecked_field()) {
        co_await call.field(place);
    }
    lowering.spend((builtin.arguments.size() - entry.later_arguments) / 2 +
                   value.size * value.depth);
    co_return value;
}

Task<Value> field_at(Call& call, Place place) {
    const Operand field = co_await call.field(place);
    co_return field.value.plain();
}

}  // namespace

const Library& builtin_library() {
    return registry().library;
}

LowerField read_at(Place (*where)(const Call&)) {
    return [where](Call& call) { return field_at(call, where(call)); };
}

}  // namespace sema

std::span<const Builtin> builtins() {
    return sema::registry().rows.descriptions;
}

}  // namespace noisec
