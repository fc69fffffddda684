#include "compiler/frontend/sema/pitfalls.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "compiler/frontend/sema/probe.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

/// From here on, neighbouring f32s lie 1/128 apart, which shows as bands in noise of size 1.
constexpr f64 large = 65'536;
/// Noise with fewer levels than this has bands even in an 8-bit image.
constexpr f64 fewest_levels = 256;
constexpr std::size_t probe_count = 8;

/// The distance between the f32s around `value`.
f64 f32_step(f64 value) {
    return std::ldexp(1.0, std::ilogb(value) + 1 - std::numeric_limits<f32>::digits);
}

std::vector<f64> defaults_of(std::span<const Parameter> parameters) {
    std::vector<f64> values(parameters.size());
    std::ranges::transform(parameters, values.begin(), &Parameter::default_value);
    return values;
}

/// Each number at the larger end of its range. One that has no range may be a clock.
std::vector<f64> extremes_of(std::span<const Parameter> parameters) {
    std::vector<f64> values = defaults_of(parameters);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Parameter& parameter = parameters[i];
        // They differ, so that `time - start` does not cancel.
        const f64 far = 1e9 / static_cast<f64>(1 + i % 4);
        if (parameter.kind != Parameter::Kind::boolean) {
            const f64 end =
                parameter.max >= std::min(-parameter.min, far) ? parameter.max : parameter.min;
            values[i] = std::clamp(end, -far, far);
        }
    }
    return values;
}

std::vector<Probe> probes_of(const Graph& graph, std::span<const NodeId> nodes,
                             std::span<const Parameter> parameters) {
    const std::vector<bool> wanted = graph.reachable(nodes);
    const std::vector<f64> defaults = defaults_of(parameters);
    std::vector<Probe> probes;
    probes.reserve(probe_count);
    for (std::size_t sample = 0; sample < probe_count; ++sample) {
        probes.emplace_back(graph, wanted, defaults, sample);
    }
    return probes;
}

f64 spread_of(std::span<const Probe> probes, NodeId node) {
    f64 spread = 0;
    for (const Probe& a : probes) {
        for (const Probe& b : probes) {
            spread = std::max(spread, a[node] - b[node]);
        }
    }
    return spread;
}

/// Marks the nodes that shift a position or a phase. There the digits after the point matter as
/// much in a large value as in a small one, which is not so for a height.
std::vector<bool> used_as_position(const Graph& graph, const std::vector<bool>& needed) {
    std::vector<bool> marked(needed.size());
    for (auto id = static_cast<NodeId>(needed.size()); id-- > 0;) {
        const Node& node = graph[id];
        const auto mark = [&](std::size_t operand, bool condition) {
            if (condition && needed[id]) {
                marked[node.operands[operand]] = true;
            }
        };
        const auto is_uniform = [&](std::size_t operand) {
            return !graph.dependence[node.operands[operand]].position;
        };
        switch (node.op) {
            case Op::source:
                for (std::size_t axis = 0; axis < SourceSpec::unpack(node.immediate).dims; ++axis) {
                    mark(axis, true);
                }
                break;
            case Op::sin:
            case Op::cos:
            case Op::modulo:
            case Op::lattice: mark(0, true); break;
            case Op::variable:
            case Op::twin:
            case Op::convert:
            case Op::negate:
            case Op::abs:
            case Op::floor: mark(0, marked[id]); break;
            case Op::add:
            case Op::subtract:
            case Op::lerp:
                mark(0, marked[id]);
                mark(1, marked[id]);
                break;
            case Op::select:
                mark(1, marked[id]);
                mark(2, marked[id]);
                break;
            case Op::multiply:
                mark(0, marked[id] && is_uniform(1));
                mark(1, marked[id] && is_uniform(0));
                break;
            case Op::divide: mark(0, marked[id] && is_uniform(1)); break;
            default: break;
        }
    }
    return marked;
}

std::string write_in_f64(Span span, const std::string& aim = "add") {
    return "to " + aim + " in f64, write f64(" + shortened(span.text()) + ")";
}

/// The warning for a wide number that becomes part of a position in f32.
Problem stepped_position(Span wide, bool is_added, bool is_large_by_default) {
    return {wide,
            quoted(wide.text()) + (is_added ? " is added in" : " is rounded to") +
                " f32 here, so " + (is_large_by_default ? "" : "once it is large ") +
                "the position moves in visible steps",
            write_in_f64(wide, is_added ? "add" : "keep it") +
                (is_large_by_default ? "" : "; if it stays small, give its parameter a range")};
}

}  // namespace

void Pitfalls::note_sum(const Operand& a, const Operand& b, const Value& sum) {
    const std::size_t components = sum.kind == Value::Kind::scalar ? 1 : sum.items().size();
    for (std::size_t axis = 0; axis < components; ++axis) {
        const auto component = [&](const Value& value) -> const Value& {
            return value.kind == Value::Kind::vector ? value.items()[axis] : value;
        };
        note_narrowing(component(a.value), a.span, component(b.value).term.id(), component(sum));
        note_narrowing(component(b.value), b.span, component(a.value).term.id(), component(sum));
    }
}

void Pitfalls::note_mixture(const Operand& given, const Value& result) {
    if (given.value.kind == Value::Kind::scalar && result.kind == Value::Kind::scalar) {
        note_narrowing(given.value, given.span, std::nullopt, result);
    }
}

void Pitfalls::note_narrowing(const Value& wide, Span span, std::optional<NodeId> other,
                              const Value& sum) {
    if (sum.term.type() == Type::f32 && wide.term.type() != Type::f32 && !wide.term.varies() &&
        std::abs(wide.term.constant().value_or(large)) >= large && !sum.term.constant()) {
        sums_.try_emplace(sum.term.id(),
                          NarrowedSum{wide.term.id(), other, span, reporter_.call()});
    }
}

void Pitfalls::note_output(const Value& value, Span span) {
    if (is_integer(value.term.type()) || value.literal == Literal::whole) {
        integer_outputs_.try_emplace(value.term.id(), span);
    }
}

void Pitfalls::note_loop(Span range, f64 first, f64 end, f64 step) {
    if (first != end) {
        Loop& loop = loops_.try_emplace(range, Loop{false, first, end, step, reporter_.call()})
                         .first->second;
        loop.has_run = loop.has_run || (first < end) == (step > 0);
    }
}

void Pitfalls::report(const Graph& graph, const std::vector<bool>& needed,
                      std::span<const Parameter> parameters) const {
    report_loops();
    report_sums(graph, needed, parameters);
    report_outputs(graph, parameters);
}

void Pitfalls::report_sums(const Graph& graph, const std::vector<bool>& needed,
                           std::span<const Parameter> parameters) const {
    std::vector<NodeId> sides;
    for (const auto& [node, sum] : sums_) {
        if (needed[node]) {
            sides.push_back(sum.wide);
        }
    }
    if (sides.empty()) {
        return;
    }
    const std::vector<bool> wanted = graph.reachable(sides);
    const Probe usual(graph, wanted, defaults_of(parameters), 0);
    const Probe extreme(graph, wanted, extremes_of(parameters), 0);
    const std::vector<bool> is_position = used_as_position(graph, needed);

    std::vector<const NarrowedSum*> large_now;
    std::vector<NodeId> others;
    for (const auto& [node, sum] : sums_) {
        if (!needed[node]) {
            continue;
        }
        const bool is_large = std::abs(usual[sum.wide]) >= large;
        if (is_position[node] && (is_large || std::abs(extreme[sum.wide]) >= large)) {
            reporter_.advise(stepped_position(sum.span, sum.other.has_value(), is_large), sum.call);
        } else if (sum.other && is_large && std::isfinite(usual[sum.wide])) {
            large_now.push_back(&sum);
            others.push_back(*sum.other);
        }
    }
    if (large_now.empty()) {
        return;
    }

    const std::vector<Probe> probes = probes_of(graph, others, parameters);
    for (const NarrowedSum* sum : large_now) {
        const f64 step = f32_step(usual[sum->wide]);
        const f64 spread = spread_of(probes, *sum->other);
        if (spread > 0 && spread < fewest_levels * step) {
            reporter_.advise(
                {sum->span,
                 quoted(sum->span.text()) +
                     " is added in f32 here, which rounds the sum to steps of " + number_text(step),
                 write_in_f64(sum->span) +
                     "; an output is f32 too, so leave its large offsets to the host"},
                sum->call);
        }
    }
}

void Pitfalls::report_outputs(const Graph& graph, std::span<const Parameter> parameters) const {
    std::vector<NodeId> nodes;
    nodes.reserve(integer_outputs_.size());
    for (const auto& [node, span] : integer_outputs_) {
        nodes.push_back(node);
    }
    if (nodes.empty()) {
        return;
    }
    for (const Probe& probe : probes_of(graph, nodes, parameters)) {
        for (const auto& [node, span] : integer_outputs_) {
            const f64 exact = probe[node];
            const f64 rounded = static_cast<f32>(exact);
            if (std::abs(exact) < 0x1p32 && rounded != exact) {
                reporter_.advise({span,
                                  "an output is f32, which rounds an integer such as " +
                                      std::to_string(static_cast<std::int64_t>(exact)) + " to " +
                                      std::to_string(static_cast<std::int64_t>(rounded)),
                                  "declare its type, as in 'output id: u32 = ...', keep it to 24 "
                                  "bits, as with 'v >> 8' or 'v & 0xffffff', or write f32(v) to "
                                  "accept the rounding"},
                                 nullptr);
            }
        }
    }
}

void Pitfalls::report_loops() const {
    // A loop that runs in some rounds of an outer loop, or in some calls, is empty on purpose.
    for (const auto& [range, loop] : loops_) {
        if (!loop.has_run) {
            const auto text = [](f64 whole) {
                return std::to_string(static_cast<std::int64_t>(whole));
            };
            reporter_.advise(
                {range,
                 "this loop never runs, since a step of " + text(loop.step) +
                     " does not lead from " + text(loop.first) + " to " + text(loop.end),
                 "write range(" + text(loop.first) + ", " + text(loop.end) + ", " +
                     text(-loop.step) + ")"},
                loop.call);
        }
    }
}

}  // namespace noisec::sema
