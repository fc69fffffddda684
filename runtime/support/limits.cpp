#include "runtime/support/limits.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "noisec/error.hpp"
#include "runtime/support/text.hpp"

namespace noisec {
namespace {

struct Row {
    std::string_view name;
    Limit limit;
    /// Counts of a script's parts, and its lines and columns, must fit 32 bits.
    std::int64_t most = std::int64_t{1} << 30;
};

constexpr auto rows = std::to_array<Row>({
    {"source_bytes", &Limits::source_bytes},
    {"nesting", &Limits::nesting, 256},  // The parser recurses, on the caller's stack.
    {"imports", &Limits::imports},
    {"loop_rounds", &Limits::loop_rounds},
    {"octaves", &Limits::octaves, max_octaves},
    {"array_size", &Limits::array_size},
    {"expressions", &Limits::expressions},
    {"program_size", &Limits::program_size},
    {"sample_cost", &Limits::sample_cost, std::int64_t{1} << 53},
});

void check_value(const Row& row, std::int64_t value) {
    if (value < 1 || value > row.most) {
        throw Error("the limit " + quoted(row.name) + " must be from 1 to " +
                    std::to_string(row.most) + ", not " + std::to_string(value));
    }
}

}  // namespace

void Limits::set(std::string_view name, std::int64_t value) {
    const std::span all(rows);
    const auto row = std::ranges::find(all, name, &Row::name);
    if (row == all.end()) {
        throw Error("there is no limit " + quoted(name) + "; " +
                    suggestion(name, names_of(rows), "there are"));
    }
    check_value(*row, value);
    this->*row->limit = value;
}

void check(const Limits& limits) {
    for (const Row& row : rows) {
        check_value(row, limits.*row.limit);
    }
}

Limits widest_limits() {
    Limits limits;
    for (const Row& row : rows) {
        limits.*row.limit = row.most;
    }
    return limits;
}

std::string past_limit(std::string what, const Limits& limits, Limit limit) {
    return std::move(what)
        .append(", which is past the limit ")
        .append(std::ranges::find(rows, limit, &Row::limit)->name)
        .append(" = ")
        .append(std::to_string(limits.*limit));
}

}  // namespace noisec
