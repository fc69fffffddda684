#pragma once

#include <string>

#include "noisec/builtins.hpp"
#include "tests/random/cases/dice.hpp"

/// Finite numbers, for literals and parameters. `extremes` is the percentage that lie at the edge
/// of a type or a range.
namespace noisec::test {

double extreme_number(Dice& dice);
double any_number(Dice& dice, int extremes);
/// From the least i32 to the greatest u32.
double any_integer(Dice& dice, int extremes);
/// Within the range of the argument, which must have one.
double number_for(Dice& dice, const BuiltinArgument& argument, int extremes);

/// The shortest text that reads back as the same bits.
std::string exact_text(double value);

}  // namespace noisec::test
