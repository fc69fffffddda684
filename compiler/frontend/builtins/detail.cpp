#include <array>

#include "compiler/frontend/builtins/octaves.hpp"
#include "compiler/frontend/builtins/registry.hpp"

namespace noisec::sema {
namespace {

Value detail(const Call& call) {
    const Term fineness = call.place().lod_limit / call.number("wavelength", Type::f64);
    const Term weight = octave_weight(call, fineness);
    const Term needs_field = weight > 0;
    const Term needs_mean = weight < 1;
    const auto fade = [&](const Scalars& given) {
        const Scalars in = given.as_floats();
        // Each side has a uniform select of its own, which guards the work behind it.
        const Term field = select(needs_field, in[0], in[0].like(0));
        const Term mean = select(needs_mean, in[1], in[1].like(0));
        return in.result(lerp(mean, field, weight.to(in.common.type)));
    };
    Value value =
        componentwise(call.reporter(), call.name(), std::array{call["f"], call["mean"]}, fade);
    const Value& first = value.kind == Value::Kind::vector ? value.checked().items()[0] : value;
    call.note_detail(Detail::Kind::detail, first.term, needs_field.like(1), needs_field);
    return value;
}

}  // namespace

BuiltinGroup detail_builtins() {
    using namespace argument;
    BuiltinArgument wavelength = optional("wavelength", Kind::number, std::nullopt, positive,
                                          "The size of its features, in units of length.");
    wavelength.required = true;
    return {{{"detail",
              "Fractals",
              "Lets level of detail fade a field as it would an octave, and then leave it out.",
              {required("f", "The field: a number or a vector."), wavelength,
               optional("mean", Kind::value, 0, std::nullopt,
                        "What it fades to, which may be another field.")}},
             detail}};
}

}  // namespace noisec::sema
