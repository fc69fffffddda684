#include "noisec/builtins.hpp"

#include <deque>
#include <vector>

#include "c_api/boundary.hpp"

using namespace noisec::c_api;

namespace {

/// The table of built-ins, with a zero after each string.
class Table {
public:
    struct Row {
        noisec_builtin builtin;
        std::vector<noisec_argument> arguments;
    };

    /// It is never destroyed, since its strings are promised for ever.
    static const Row& row(uint64_t index) {
        static const Table* const table = new Table;
        return index == NOISEC_LAYER_SETTINGS ? table->layer_settings_
                                              : element(table->rows_, index, "built-in");
    }

private:
    Table() : layer_settings_(to_row(noisec::layer_settings())) {
        for (const noisec::Builtin& builtin : noisec::builtins()) {
            rows_.push_back(to_row(builtin));
        }
    }

    const char* keep(std::string_view text) { return texts_.emplace_back(text).c_str(); }

    Row to_row(const noisec::Builtin& builtin) {
        Row made{{.struct_size = 0,
                  .reserved = 0,
                  .name = keep(builtin.name),
                  .group = keep(builtin.group),
                  .summary = keep(builtin.summary),
                  .argument_count = builtin.arguments.size()},
                 {}};
        for (const noisec::BuiltinArgument& argument : builtin.arguments) {
            made.arguments.push_back(to_argument(argument));
        }
        return made;
    }

    noisec_argument to_argument(const noisec::BuiltinArgument& argument) {
        std::vector<const char*>& options = option_lists_.emplace_back();
        for (const std::string_view option : argument.options) {
            options.push_back(keep(option));
        }
        const auto range = argument.range.value_or(noisec::BuiltinArgument::Range());
        return {.struct_size = 0,
                .kind = constant(argument.kind),
                .name = keep(argument.name),
                .summary = keep(argument.summary),
                .is_required = flag(argument.required),
                .is_named_only = flag(argument.named_only),
                .has_default = flag(argument.default_value.has_value()),
                .has_range = flag(argument.range.has_value()),
                .default_value = argument.default_value.value_or(0),
                .min = range.min,
                .max = range.max,
                .options = options.data(),
                .option_count = options.size()};
    }

    std::deque<std::string> texts_;
    std::deque<std::vector<const char*>> option_lists_;
    std::vector<Row> rows_;
    Row layer_settings_;
};

}  // namespace

noisec_status noisec_builtin_count(uint64_t* count) {
    return guarded([&] { required(count, "count") = noisec::builtins().size(); });
}

noisec_status noisec_builtin_get(uint64_t index, noisec_builtin* builtin) {
    return guarded([&] { write_struct(builtin, "builtin", Table::row(index).builtin); });
}

noisec_status noisec_builtin_argument(uint64_t builtin, uint64_t index, noisec_argument* argument) {
    return guarded([&] {
        write_struct(argument, "argument",
                     element(Table::row(builtin).arguments, index, "argument"));
    });
}
