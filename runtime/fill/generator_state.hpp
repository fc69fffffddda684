#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "noisec/generator.hpp"
#include "runtime/fill/accelerator_dispatch.hpp"
#include "runtime/fill/background.hpp"
#include "runtime/fill/channels.hpp"
#include "runtime/fill/kernel_set.hpp"
#include "runtime/fill/tiles.hpp"
#include "runtime/platform/fork.hpp"
#include "runtime/program/program_data.hpp"

namespace noisec {

/// Some outputs of a program, and the choice of kernel for each call.
struct Generator::State {
    std::shared_ptr<const ProgramData> program;
    std::vector<std::size_t> outputs;
    /// For 2D and for 3D.
    std::array<std::vector<Channel>, 2> channels;
    /// The first output that is a scatter, if any is.
    const Output* scatter = nullptr;

    /// Null if the JIT was asked for by name.
    std::shared_ptr<Backend> interpreter;
    /// The reference computes everything, so that skipping can be tested against it.
    bool skips = true;
    /// Null if an interpreter was asked for, or there is no JIT.
    std::shared_ptr<Backend> jit;
    std::shared_ptr<KernelSet> compiled;
    /// Null if the host forbids it.
    std::shared_ptr<Background> background;
    /// Null unless `gpu` was asked for.
    std::unique_ptr<AcceleratorDispatch> accelerator_dispatch;

    /// The best kernel that can be had without waiting for the JIT, if there is a choice.
    /// These throw Error if an output has no samples in `dims`.
    const TileKernel& kernel(int dims, Layout layout) {
        const TileKernel* const ready = jit ? compiled->slot(dims, layout).ready() : nullptr;
        return ready != nullptr ? *ready : kernel_until_compiled(dims, layout);
    }
    void prepare(int dims, Layout layout);
    void prepare_margins(int dims);
    /// The margin of a grid whose own kernel is `own`, if code for it is at hand. Later fills must
    /// not allocate, so only the first one has such code made.
    std::optional<MarginJob> margin(const Volume& volume, const TileKernel& own);
    [[nodiscard]] std::shared_ptr<const Plan> plan(int dims, Layout layout) const;
    /// The plan that computes everything, for bounds.
    const Plan& full_plan(int dims);
    f64 worst_sample_seconds(int dims);

private:
    const TileKernel& kernel_until_compiled(int dims, Layout layout);
    const TileKernel& interpreted(Backend& backend, int dims, Layout layout);
    const TileKernel& compile_now(int dims, Layout layout);

    void compile_later(int dims, Layout layout) const;
    MarginLayouts margin_layouts();

    KernelSet interpreted_;
    Mutex full_plans_mutex_;
    std::array<std::shared_ptr<const Plan>, 2> full_plans_;
    /// 0 until it is needed.
    std::array<std::atomic<f64>, 2> worst_sample_seconds_{};
    std::atomic<bool> has_margin_layouts_ = false;
    std::atomic<MarginLayouts> margin_layouts_{};
    std::atomic<bool> has_filled_a_volume_ = false;
    std::atomic<bool> is_prepared_ = false;
};

}  // namespace noisec
