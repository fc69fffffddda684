#pragma once

#include "compiler/schedule/traversals/box.hpp"
#include "runtime/kernels/stages.hpp"

/// The traversals in which every sample hashes its own vertices. They are the fallback of the
/// others, for when samples lie so far apart that they have few vertices in common.
///
/// The chain of operations for one vector is longer than a CPU looks ahead, so they work in batches
/// of 16 vectors, one short stage at a time. For simplex noise, a first loop finds the corners of
/// all 16, and a second adds up their terms.
namespace noisec::loops {

/// The batch of `lanes::run_in_stages`: `count` vectors, numbered from 0.
class Batch {
public:
    Batch(Int count, Locals& locals) : count_(count), locals_(locals) {}

    template <std::size_t Words>
    struct Kept {
        Array<u32> memory;

        [[nodiscard]] Array<u32> of(Int i) const {
            return memory.from(i * (int{Words} * lane_count()));
        }
        std::array<Word, Words> operator[](Int i) const {
            return array_of<Words>(
                [&](auto n) { return of(i).vector(static_cast<i32>(n) * lane_count()); });
        }
    };

    template <class Make>
    auto keep(Make make) {
        constexpr std::size_t words = std::tuple_size_v<decltype(make(count_))>;
        const Kept<words> kept{locals_.take<u32>(int{words} * lanes::batch_vectors * max_lanes)};
        replace(kept, make);
        return kept;
    }

    template <std::size_t Words, class Make>
    void replace(const Kept<Words>& kept, Make make) const {
        each([&](Int i) {
            const auto values = make(i);
            unrolled<Words>([&](auto n) {
                kept.of(i).set_vector(static_cast<i32>(n) * lane_count(), values[n]);
            });
        });
    }

    [[nodiscard]] Int count() const { return count_; }

    void each(FunctionRef<void(Int)> use) const { for_range(0, count_, 1, use); }

private:
    Int count_;
    Locals& locals_;
};

/// Those of a batch's vectors that the sink's mask asks for. The batch starts at `base`, and goes
/// on in steps of `stride`.
class NeededVectors {
public:
    NeededVectors(const Sink& sink, const PathCounters& counters, const Indices& base,
                  const Indices& stride, Int count, Locals& locals)
        : sink_(sink),
          counters_(counters),
          base_(base),
          stride_(stride),
          count_(count),
          order_(locals.take<i32>(2 * lanes::batch_vectors)) {}

    /// Calls `compute(how many are needed)`, and gives the others Results of 0.
    template <class Results>
    void run(FunctionRef<void(Int)> compute) const {
        if (!sink_.mask) {
            compute(count_);
            return;
        }
        const Array<i32> others = order_.from(lanes::batch_vectors);
        auto needed = uniform_variable(Int(0));
        // Each goes to the end of both lists, and stays in one, so that no branch is mispredicted.
        for_range(0, count_, 1, [&](Int i) {
            const Int next = needed.get();
            order_.set(next, i);
            others.set(i - next, i);
            needed.set(next + 1);
            when(sink_.mask->is_given, [&] {
                needed.set(select(sink_.is_needed(base_, std::array<Indices, 1>{offset(i)}),
                                  next + 1, next));
            });
        });
        const Int count = needed.get();
        when(count < count_, [&] {
            counters_.add(Path::unneeded, count_ - count);
            for_range(0, count_ - count, 1, [&](Int i) {
                sink_.put(base_, offset(others[i]), array_of<std::tuple_size_v<Results>>([](auto) {
                              return typename Results::value_type(0);
                          }));
            });
        });
        when(count > 0, [&] { compute(count); });
    }

    /// The number in the batch of a needed vector.
    Int operator[](Int i) const { return sink_.mask ? order_[i] : i; }

private:
    [[nodiscard]] Indices offset(Int i) const {
        return array_of<3>([&](auto axis) { return stride_[axis] * i; });
    }

    const Sink& sink_;
    const PathCounters& counters_;
    Indices base_;
    Indices stride_;
    Int count_;
    Array<i32> order_;
};

/// Samples that each have their own coordinates, in `rows` rows of whole vectors.
template <std::size_t Dims>
struct Cloud {
    Int width;
    Int rows;
    std::array<Array<f64>, Dims> positions;
    const Sink& sink;
    PathCounters counters;

    [[nodiscard]] Int count() const { return width * rows; }
};

/// Evaluates `kernel` for each sample of `cloud` by itself.
template <class Kernel, std::size_t Dims>
void scattered(const Kernel& kernel, const Cloud<Dims>& cloud, Locals& locals) {
    using Results = decltype(kernel(lanes::Position<Tracer, Dims>()));
    cloud.counters.add(Path::scattered);
    const Int width = lane_count();
    const Int count = cloud.count();
    for_range(0, count, lanes::batch_vectors * width, [&](Int first) {
        const NeededVectors needed(cloud.sink, cloud.counters, {first, 0, 0}, {width, 0, 0},
                                   min(whole_vectors(count - first), Int(lanes::batch_vectors)),
                                   locals);
        needed.template run<Results>([&](Int vectors) {
            Batch batch(vectors, locals);
            lanes::run_in_stages<Tracer, Dims>(
                kernel, batch,
                [&](Int i) {
                    const Int offset = needed[i] * width;
                    return array_of<Dims>([&](auto axis) {
                        return cloud.positions[axis].from(first).vector(offset);
                    });
                },
                [&](Int i, const auto& values) {
                    cloud.sink.put({first, 0, 0}, {needed[i] * width, 0, 0}, values);
                });
        });
    });
}

/// Evaluates `kernel` for each sample of `part` by itself. A batch is some rows of one vector.
template <class Kernel, std::size_t Dims>
void sample_by_sample(const Kernel& kernel, const Box<Dims>& box,
                      const std::array<SplitAxis, Dims>& axes, const Part<Dims>& part,
                      Locals& locals) {
    box.counters.add(Path::sample_by_sample);
    part.for_blocks(lanes::batch_vectors, [&](const std::array<Int, 3>& block) {
        lanes::Coordinates<Tracer, Dims> at{axes[0].vector(block[0])};
        if constexpr (Dims == 4) {
            at[3] = axes[3].one(0);
        }
        if constexpr (Dims >= 3) {
            at[2] = box.is_packed ? axes[2].vector(block[0]) : axes[2].one(block[2]);
        }

        const Int rows = min(part.end[1] - block[1], Int(lanes::batch_vectors));
        const NeededVectors needed(box.sink, box.counters, block, {0, 1, 0}, rows, locals);
        needed.template run<decltype(kernel.at(at))>([&](Int count) {
            Batch batch(count, locals);
            lanes::finish_in_stages(
                kernel, batch,
                [&](Int i) {
                    at[1] = axes[1].one(block[1] + needed[i]);
                    return at;
                },
                [&](Int i, const auto& values) { box.sink.put(block, {0, needed[i], 0}, values); });
        });
    });
}

/// Evaluates `kernel` for each sample of `part`, and needs to know nothing about it.
template <class Kernel, std::size_t Dims>
void vector_by_vector(const Kernel& kernel, const Box<Dims>& box, const Part<Dims>& part) {
    part.for_blocks(1, [&](const std::array<Int, 3>& at) {
        box.sink.put(
            at, {0, 0, 0}, kernel(array_of<Dims>([&](auto axis) {
                return box.is_along_lanes(axis)
                           ? box.positions[axis].vector(at[0])
                           : in_all_lanes(box.positions[axis][axis < at.size() ? at.at(axis) : 0]);
            })));
    });
}

}  // namespace noisec::loops
