#pragma once

#include <vector>

#include "compiler/backends/exporting/interface.hpp"
#include "compiler/loop_ir/memory.hpp"

namespace noisec::exporting {

/// Ends the routine with `status` if `is_wrong`.
void refuse_if(loops::Bool is_wrong, loops::Int status);

[[nodiscard]] loops::Bool is_finite(loops::Traced<f64> value);

/// An int64_t as two doubles that add up to it exactly.
struct Wide {
    explicit Wide(loops::Traced<f64> bits);

    [[nodiscard]] loops::Traced<f64> rounded() const { return high + low; }

    loops::Traced<f64> high;
    loops::Traced<f64> low;
};

struct OptionValues {
    lanes::U64Pair<loops::Tracer> seed{};
    /// The spacing, unless it is baked in, and then the open parameters.
    std::vector<loops::Traced<f64>> numbers;
};

/// The value of each input slot, for options that are allowed. No image or volume has data.
[[nodiscard]] std::vector<loops::Id> input_values(const Interface& interface,
                                                  const OptionValues& options);

/// As `bind_inputs`: checks the struct at `options`, and returns the graph's inputs, on the stack.
/// The settings of a scatter follow them, in a slot each.
[[nodiscard]] loops::Pointer trace_inputs(const Interface& interface, loops::Pointer options);

}  // namespace noisec::exporting
