#include "compiler/frontend/builtins/listed_octaves.hpp"

#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "compiler/frontend/builtins/octaves.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/support/text.hpp"

namespace noisec::sema {
namespace {

std::vector<Term> listed_factors(const Call& call) {
    const auto& [list, span] = call["amplitudes"];
    const std::string what = call.describe("amplitudes");
    if (list.checked().kind != Value::Kind::array) {
        call.reporter().fail(span, what + " must be an array, but this is " + list.describe(),
                             "write a factor for each octave, as in [1, 1, 0, 2]");
    }
    const std::size_t count = list.items().size();
    const Limits& limits = call.lowering().limits();
    if (count > max_octaves) {
        call.reporter().fail(span, what + " has " + counted(count, "factor") +
                                       ", but a fractal has at most " +
                                       counted(max_octaves, "octave"));
    }
    if (std::cmp_greater(count, limits.octaves)) {
        call.reporter().fail(
            span, past_limit("this has " + counted(count, "octave"), limits, &Limits::octaves));
    }
    constexpr f64 largest = std::numeric_limits<f64>::max();
    std::vector<Term> factors;
    for (const Value& item : list.items()) {
        const Term factor = expect_number(call.reporter(), "each of " + what, {item, span}).term;
        call.require({factor.id(), -largest, largest, false, "each of " + what}, span);
        factors.push_back(factor.to(Type::f32));
    }
    return factors;
}

Term octave_count(const Call& call, std::size_t factors) {
    const auto most = static_cast<f64>(factors);
    if (!call.has("octaves")) {
        return call.lowering().number(Type::i32, most);
    }
    const Term count = call.number("octaves", Type::i32);
    call.require({call["octaves"].value.term.id(), 1, most, true,
                  "with " + counted(factors, "amplitude") + ", " + call.describe("octaves")},
                 call["octaves"].span);
    return clamp(count, 1, most);
}

/// The sum of the octaves so far.
class ListedSum {
public:
    ListedSum(const Call& call, Fractal kind)
        : call_(call),
          kind_(kind),
          factors_(listed_factors(call)),
          octaves_(octave_count(call, factors_.size())),
          gain_(call.number("gain", Type::f32)),
          strength_(call.number("weighted_strength", Type::f32)),
          amplitude_(1 / abs(gain_).apply(Op::geometric_sum, octaves_)),
          zoom_(call.lowering().number(Type::f64, 1)),
          sum_(gain_.like(0)),
          faded_(sum_),
          computed_(octaves_.like(0)) {}

    [[nodiscard]] bool is_complete() const { return index_ == factors_.size(); }

    /// That of the next octave.
    [[nodiscard]] Term factor() const {
        return select(octave() < octaves_, factors_[index_], gain_.like(0));
    }
    [[nodiscard]] Place place() const {
        return octave_place(call_, call_.place(), octave(), zoom_, call_.has("wavelength"));
    }

    void skip() { advance(gain_); }

    void add(const Operand& field) {
        const Value& value = expect_number(call_.reporter(), call_.describe("f"), field);
        Pruning pruning = pruning_of(call_, kind_, value);
        const Term k = factor();
        const Term weight = pruning.fineness && index_ > 0
                                ? octave_weight(call_, *pruning.fineness * zoom_)
                                : k.like(1);
        // Only a uniform select guards work, and the factor may vary with position.
        const Term is_kept = weight > 0;
        const Term counts = !k.apply(Op::equal, 0);
        const auto if_needed = [&](Term chosen, Term other) {
            return select(is_kept, select(counts, chosen, other), other);
        };

        const auto [c, m] = shaped(call_, kind_, if_needed(value.term.to(Type::f32), k.like(0)));
        const Term amplitude = amplitude_ * k;
        sum_ = if_needed(sum_ + c * (amplitude * weight), sum_);
        if (pruning.means) {
            faded_ = select(counts, faded_ + amplitude * (pruning.means->c * (1 - weight)), faded_);
        }
        computed_ = computed_ + (counts.varies() ? is_kept : is_kept & counts).to(Type::i32);
        if (note_.empty()) {
            note_ = std::move(pruning.note);
        }

        // A faint octave damps the next less, so that nothing jumps as its factor reaches 0.
        const Term damping = strength_.constant() == 0.0 ? strength_ : strength_ * min(abs(k), 1);
        const Term height = lerp(pruning.means ? pruning.means->m : m.like(0.5), m, weight);
        advance(gain_ * lerp(m.like(1), height, damping));
    }

    [[nodiscard]] Value finish() const {
        const Term total = faded_.constant() == 0.0 ? sum_ : sum_ + faded_;
        call_.note_detail(Detail::Kind::fractal, total, octaves_, computed_, note_);
        return Value::scalar(total);
    }

private:
    [[nodiscard]] Term octave() const { return octaves_.like(static_cast<f64>(index_)); }

    void advance(Term ratio) {
        amplitude_ = amplitude_ * ratio;
        zoom_ = zoom_ * call_.number("lacunarity", Type::f64);
        ++index_;
    }

    const Call& call_;
    Fractal kind_;
    std::vector<Term> factors_;
    Term octaves_;
    Term gain_;
    Term strength_;

    std::size_t index_ = 0;
    Term amplitude_;
    Term zoom_;
    Term sum_;
    /// The means that stand in for what has faded.
    Term faded_;
    Term computed_;
    std::string note_;
};

}  // namespace

Task<Value> sum_listed_octaves(Call& call, Fractal kind) {
    ListedSum sum(call, kind);
    while (!sum.is_complete()) {
        if (sum.factor().constant() == 0.0) {
            sum.skip();
            continue;
        }
        const Place inside = sum.place();
        const Operand octave = co_await call.field(inside);
        sum.add(octave);
    }
    co_return sum.finish();
}

}  // namespace noisec::sema
