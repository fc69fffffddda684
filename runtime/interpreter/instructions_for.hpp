#pragma once

#include <cstddef>

#include "runtime/graph/operations.hpp"
#include "runtime/interpreter/instruction.hpp"
#include "runtime/kernels/sources.hpp"
#include "runtime/kernels/stages.hpp"
#include "runtime/math/extremes.hpp"

namespace noisec::lanes {

/// The instruction set of lane family L.
///
/// Each function is flattened. That is for speed, and also for safety: an inline function left out
/// of line in a file compiled for AVX could be the copy that the linker gives to everyone.
template <class L>
class InstructionsFor {
public:
    static constexpr InstructionSet set() {
        return {L::width, &pointwise, &source, &extreme, &splat};
    }

private:
    struct Batch {
        std::size_t count;

        template <class Make>
        [[nodiscard]] auto keep(Make make) const {
            std::array<decltype(make(count)), batch_vectors> kept;
            replace(kept, make);
            return kept;
        }
        template <class Kept, class Make>
        void replace(Kept& kept, Make make) const {
            each([&](std::size_t i) { kept[i] = make(i); });
        }
        template <class Use>
        void each(Use use) const {
            for (std::size_t i = 0; i < count; ++i) {
                use(i);
            }
        }
    };

    template <class T>
    static Value<L, T> load(const std::byte* scratch, Register from, std::size_t vector) {
        return Value<L, T>::from_raw(
            L::template load<T>(scratch + from.offset + vector * from.stride));
    }

    template <class T>
    static void store(std::byte* scratch, Register to, std::size_t vector, Value<L, T> value) {
        L::template store<T>(scratch + to.offset + vector * to.stride, value.raw);
    }

    template <class Operation>
    [[gnu::flatten]] static void run_pointwise(const Instruction& instruction, std::byte* scratch,
                                               std::size_t vectors) {
        // Copies, since a store to scratch might otherwise have changed them.
        const Register result = instruction.results[0];
        const auto operands =
            array_of<max_pointwise_operands>([&](auto i) { return instruction.operands[i]; });
        for (std::size_t vector = 0; vector < vectors; ++vector) {
            store(scratch, result, vector,
                  Signature<Operation>::call([&]<class T>(T, std::size_t i) {
                      return load<T>(scratch, operands[i], vector);
                  }));
        }
    }

    template <class Source, std::size_t Dims, bool MayBeTiled>
    [[gnu::flatten]] static void run_source(const Instruction& instruction, std::byte* scratch,
                                            std::size_t vectors) {
        const auto arguments =
            SourceArguments<L>::template read<Dims>([&]<class T>(T, std::size_t i) {
                return load<T>(scratch, instruction.operands[i], 0);
            });
        SourceSpec spec = instruction.spec;
        spec.tiled_axes = MayBeTiled ? spec.tiled_axes : 0;
        const Source source(spec, arguments);
        const auto results = instruction.results;
        const auto position = array_of<Dims>([&](auto axis) { return instruction.operands[axis]; });
        for (std::size_t first = 0; first < vectors; first += batch_vectors) {
            const Batch batch{vectors - first < batch_vectors ? vectors - first : batch_vectors};
            run_in_stages<L, Dims>(
                source, batch,
                [&](std::size_t i) {
                    return array_of<Dims>(
                        [&](auto axis) { return load<f64>(scratch, position[axis], first + i); });
                },
                [&](std::size_t i, const auto& values) {
                    unrolled<Source::results>(
                        [&](auto n) { store(scratch, results[n], first + i, values[n]); });
                });
        }
    }

    [[gnu::flatten]] static Instruction::Run pointwise(Op op, Type result, Type first) {
        Instruction::Run run = nullptr;
        with_operation<L>(op, result, first, [&]<class F>(F) { run = &run_pointwise<F>; });
        return run;
    }

    [[gnu::flatten]] static Instruction::Run source(const SourceSpec& spec) {
        return with_kernel<L>(
            spec, [&]<class Source, class Dims>(std::type_identity<Source>, Dims) {
                // The common kernels are faster for a copy in which their strides are constants.
                constexpr bool has_one_copy = Source::results > 1 || Dims::value > max_grid_dims ||
                                              std::is_same_v<Source, Cellular<L, Dims::value>>;
                return spec.tiled_axes == 0 ? &run_source<Source, Dims::value, has_one_copy>
                                            : &run_source<Source, Dims::value, true>;
            });
    }

    template <class T>
    static Bits extreme_of(bool is_least, const std::byte* memory, std::size_t vectors) {
        Value<L, T> found = no_extreme<T>(is_least);
        for (std::size_t vector = 0; vector < vectors; ++vector) {
            found = more_extreme(
                is_least, found,
                Value<L, T>::from_raw(L::template load<T>(memory + vector * L::width * sizeof(T))));
        }
        alignas(64) std::array<T, L::width> each;
        L::template store<T>(reinterpret_cast<std::byte*>(each.data()), found.raw);
        T best = each[0];
        for (const T own : each) {
            best = (is_least ? own < best : own > best) ? own : best;
        }
        return to_bits(best);
    }

    [[gnu::flatten]] static Bits extreme(Op op, Type type, const std::byte* memory,
                                         std::size_t vectors) {
        return (type == Type::f32 ? extreme_of<f32>(op == Op::least, memory, vectors)
                                  : extreme_of<f64>(op == Op::least, memory, vectors));
    }

    [[gnu::flatten]] static void splat(Type type, Bits bits, std::byte* memory,
                                       std::size_t vectors) {
        with_type(type, [&]<class T>(T) {
            const auto value = L::constant(from_bits<T>(bits));
            for (std::size_t vector = 0; vector < vectors; ++vector) {
                L::template store<T>(memory + vector * L::width * size_of(type_of<T>), value);
            }
        });
    }
};

}  // namespace noisec::lanes
